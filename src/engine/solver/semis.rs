//! The semi connections between one pair of vertices, and the OR rule over them.

use super::threat::small_union;
use crate::engine::bits::Bits;

const CAPACITY: usize = 32;

#[derive(Clone)]
pub(super) struct Semis<const W: usize> {
    pub ends: [u16; 2],
    /// Whether the list waits for the OR rule.
    pub is_queued: bool,
    shared: Bits<W>,
    carriers: Vec<Bits<W>>,
}

impl<const W: usize> Semis<W> {
    pub fn new(ends: [u16; 2]) -> Semis<W> {
        Semis { ends, is_queued: false, shared: Bits::ALL, carriers: Vec::new() }
    }

    pub fn reuse(&mut self, ends: [u16; 2]) {
        (self.ends, self.is_queued, self.shared) = (ends, false, Bits::ALL);
        self.carriers.clear();
    }

    /// The cells in every carrier.
    pub fn shared(&self) -> Bits<W> {
        self.shared
    }

    /// Adds a carrier, unless it contains another or there is no room.
    #[inline(always)]
    pub fn add(&mut self, carrier: Bits<W>) -> bool {
        let known = &self.carriers;
        let is_full = known.len() == CAPACITY;
        if self.shared.is_within(carrier)
            && (is_full || known.iter().any(|known| known.is_within(carrier)))
        {
            return false;
        }
        if !is_full {
            self.carriers.push(carrier);
        } else if let Some(slot) = self.spare_slot(carrier) {
            self.carriers[slot] = carrier;
        } else {
            return false;
        }
        self.shared &= carrier;
        true
    }

    /// A carrier that the intersection can do without, once `carrier` has joined.
    fn spare_slot(&self, carrier: Bits<W>) -> Option<usize> {
        (0..CAPACITY).rev().find(|&skipped| {
            let others = (0..CAPACITY).filter(|&kept| kept != skipped);
            others.fold(carrier, |shared, kept| shared & self.carriers[kept]).is_within(self.shared)
        })
    }

    /// A full connection that stays out of `avoided`, from semis that share only `safe` cells:
    /// its carrier, and the cells that they share.
    pub fn combine(&self, avoided: Bits<W>, safe: Bits<W>) -> Option<(Bits<W>, Bits<W>)> {
        let known = &self.carriers;
        let shared = known
            .iter()
            .fold(Bits::ALL, |shared, &semi| shared & semi.or_all_if(semi.meets(avoided)));
        if !shared.is_within(safe) {
            return None;
        }
        let (mut usable, mut count) = ([Bits::NONE; CAPACITY], 0);
        for &semi in known {
            usable[count] = semi;
            count += usize::from(!semi.meets(avoided));
        }
        Some((small_union(&mut usable[..count], shared), shared))
    }

    /// Forgets the carriers that contain all of `cells`.
    pub fn forget_containing(&mut self, cells: Bits<W>) {
        let mut kept = 0;
        self.shared = Bits::ALL;
        for index in 0..self.carriers.len() {
            let carrier = self.carriers[index];
            let is_useless = cells.is_within(carrier);
            self.carriers[kept] = carrier;
            self.shared &= carrier.or_all_if(is_useless);
            kept += usize::from(!is_useless);
        }
        self.carriers.truncate(kept);
    }
}
