//! Virtual connections by H-search.
//!
//! A *full* connection joins two vertices even if the opponent moves first, a *semi* connection if
//! its owner does. Each needs only its *carrier*, a set of empty cells. An end that is an empty cell
//! counts as a stone. Two full connections that meet in a group make a full one, and a semi if they
//! meet in an empty cell (the AND rule). Semis with no cell in common make a full one (the OR rule).

use super::Rules;
use super::bits::Bits;
use super::graph::{EDGES, Graph};
use super::inferior::Useless;
use super::state::State;
use super::tune;
use crate::engine::Limit;
use crate::game::Color;

const MAX_SEMIS: usize = 24;
/// Bounds the memory of one search, in pairs of vertices that hold semis.
const MAX_SEMI_LISTS: usize = 12_000;
/// Carriers up to this size are processed smallest first.
const SORTED_SIZES: usize = 48;
const NO_LIST: u16 = u16::MAX;

/// What is known about two vertices.
#[derive(Clone, Copy)]
struct Pair<const W: usize> {
    /// The cells in every full carrier. A new connection is only worth keeping if it avoids one.
    common: Bits<W>,
    smallest: u16,
    semi_list: u16,
}

impl<const W: usize> Pair<W> {
    const UNKNOWN: Self = Pair { common: Bits::ALL, smallest: u16::MAX, semi_list: NO_LIST };
}

#[derive(Clone)]
struct SemiList<const W: usize> {
    ends: [u16; 2],
    len: usize,
    has_news: bool,
    carriers: [Bits<W>; MAX_SEMIS],
}

/// A full connection, seen from one of its ends.
#[derive(Clone, Copy)]
struct Arm<const W: usize> {
    /// The far end, and the cells of the carrier that neither end captures.
    exclusive: Bits<W>,
    carrier: Bits<W>,
    far_end: u16,
    size: u16,
}

/// A way for a side to join its edges.
#[derive(Clone, Copy)]
pub(super) struct Threat<const W: usize> {
    /// The move that it needs, unless the connection is full.
    pub key: Option<usize>,
    pub carrier: Bits<W>,
}

/// One side's connections. The buffers serve one position after another.
#[derive(Default)]
pub(super) struct Connections<const W: usize> {
    vertex_count: usize,
    empty: Bits<W>,
    gains: Vec<Useless<W>>,
    pairs: Vec<Pair<W>>,
    known_pairs: Vec<u32>,
    semi_lists: Vec<SemiList<W>>,
    used_lists: usize,
    lists_with_news: Vec<u16>,
    /// Full connections that the AND rule has yet to see, by size.
    waiting: Vec<Vec<([u16; 2], Bits<W>)>>,
    /// Those that it has seen, by vertex: first to groups, then to empty cells.
    arms: Vec<[Vec<Arm<W>>; 2]>,
    partners: Vec<Bits<W>>,
    threats: Vec<Threat<W>>,
    /// The cells in every threat.
    must_play: Bits<W>,
    t: [usize; 8],
}

impl<const W: usize> Connections<W> {
    /// Finds connections of `color`. What it has found when `limit` is reached is still true.
    pub fn search(
        &mut self,
        graph: &Graph<W>,
        state: &State<W>,
        color: Color,
        rules: Rules,
        limit: &Limit,
    ) {
        self.reset(graph.touching[color].len(), state.empty);
        self.t = [
            tune(0, 4.) as usize,
            tune(1, 4.) as usize,
            tune(2, 1.) as usize,
            tune(3, 99.) as usize,
            tune(4, 24.) as usize,
            tune(5, 99.) as usize,
            0,
            0,
        ];
        if rules.captured_overlaps {
            let opposing = state.paths(!color);
            for cell in state.empty {
                self.gains[cell] = opposing.useless_after(cell);
            }
        }
        self.add_contacts(&graph.touching[color], graph.solid[color] | state.owned[color]);
        let mut steps = 0u32;
        while let Some(size) = self.waiting.iter().position(|fulls| !fulls.is_empty()) {
            while let Some(([one, other], carrier)) = self.waiting[size].pop() {
                steps += 1;
                if self.must_play.is_empty() || (steps.is_multiple_of(256) && limit.is_reached()) {
                    return;
                }
                let size = carrier.len();
                self.and_rule(one.into(), other.into(), carrier, size);
                self.and_rule(other.into(), one.into(), carrier, size);
            }
            while let Some(list) = self.lists_with_news.pop() {
                self.or_rule(list.into());
            }
        }
    }

    /// The cells where the opponent can stop every threat; all cells if there is no threat.
    pub fn must_play(&self) -> Bits<W> {
        self.must_play & self.empty
    }

    /// A few threats' cells, enough to answer every move outside the must-play region.
    pub fn threat_carrier(&self) -> Bits<W> {
        let carriers: Vec<_> = self.threats.iter().map(|threat| threat.carrier).collect();
        small_union(&carriers, self.must_play)
    }

    /// How the side wins if it moves first.
    pub fn best_threat(&self) -> Option<Threat<W>> {
        self.threats.iter().copied().min_by_key(|threat| threat.carrier.len())
    }

    /// For each vertex, those to which it has a full connection.
    pub fn partners(&self) -> &[Bits<W>] {
        &self.partners[..self.vertex_count]
    }

    fn reset(&mut self, vertex_count: usize, empty: Bits<W>) {
        for pair in self.known_pairs.drain(..) {
            self.pairs[pair as usize] = Pair::UNKNOWN;
        }
        if self.arms.len() < vertex_count {
            self.pairs.resize(pair_index(0, vertex_count), Pair::UNKNOWN);
            self.arms.resize_with(vertex_count, Default::default);
            self.waiting.resize_with(SORTED_SIZES + 1, Vec::new);
        }
        self.arms.iter_mut().flatten().for_each(Vec::clear);
        self.waiting.iter_mut().for_each(Vec::clear);
        self.gains.clear();
        self.gains.resize(vertex_count, Useless::default());
        self.partners.clear();
        self.partners.resize(vertex_count, Bits::NONE);
        self.lists_with_news.clear();
        self.threats.clear();
        (self.vertex_count, self.empty) = (vertex_count, empty);
        (self.used_lists, self.must_play) = (0, Bits::ALL);
    }

    /// Connects what touches. A group goes by its lowest vertex, so an edge's group by the edge.
    fn add_contacts(&mut self, touching: &[Bits<W>], mut solid: Bits<W>) {
        while let Some(group) = solid.first() {
            let (mut joining, mut around) = (Bits::only(group), Bits::NONE);
            while let Some(stone) = joining.first() {
                solid -= Bits::only(stone);
                around |= touching[stone];
                joining = around & solid;
            }
            for cell in around & self.empty {
                self.add_full(group, cell, Bits::NONE);
            }
        }
        for cell in self.empty {
            for next in (touching[cell] & self.empty).into_iter().take_while(|&next| next < cell) {
                self.add_full(cell, next, Bits::NONE);
            }
        }
    }

    /// Extends a full connection from `end` to `middle` by each one that goes on from there.
    fn and_rule(&mut self, end: usize, middle: usize, carrier: Bits<W>, size: usize) {
        let gained = self.gains[end].all() | self.gains[middle].all();
        let exclusive = (carrier - gained).with(end);
        let (end_is_cell, middle_is_cell) = (self.empty.contains(end), self.empty.contains(middle));
        let arms = std::mem::take(&mut self.arms[middle]);
        for (to_cells, arms) in arms.iter().enumerate() {
            let mut room = 999;
            if end_is_cell && to_cells == 1 {
                room = if middle_is_cell {
                    self.t[0]
                } else if middle < 2 {
                    self.t[2]
                } else {
                    self.t[1] + 1
                };
            }
            if size >= room {
                continue;
            }
            room -= size;
            for arm in arms {
                if arm.exclusive.meets(exclusive) || usize::from(arm.size) >= room {
                    continue;
                }
                let far_end = usize::from(arm.far_end);
                let mut joint = carrier | arm.carrier;
                let overlap = carrier & arm.carrier;
                if !overlap.is_empty() {
                    joint |= self.cover(overlap, [end, middle, far_end]);
                }
                joint = joint.without(end).without(far_end);
                if !middle_is_cell {
                    self.add_full(end, far_end, joint);
                } else {
                    self.add_semi(end, far_end, joint.with(middle), middle);
                }
            }
        }
        self.arms[middle] = arms;
        let arm = Arm { exclusive, carrier, far_end: end as u16, size: size as u16 };
        self.arms[middle][usize::from(end_is_cell)].push(arm);
    }

    /// The captured cells that make `overlap` safe once there are stones on `stones`.
    fn cover<const N: usize>(&self, mut overlap: Bits<W>, stones: [usize; N]) -> Bits<W> {
        let mut cover = Bits::NONE;
        for gain in stones.map(|stone| self.gains[stone]) {
            if gain.all().meets(overlap) {
                overlap -= gain.all();
                cover |= gain.captured;
            }
        }
        cover
    }

    #[inline]
    fn add_full(&mut self, one: usize, other: usize, carrier: Bits<W>) {
        let index = pair_index(one, other);
        if index == pair_index(EDGES[0], EDGES[1]) {
            self.threats = vec![Threat { key: None, carrier }];
            self.must_play = Bits::NONE;
            return;
        }
        let pair = &mut self.pairs[index];
        let size = carrier.len();
        if pair.common.is_within(carrier) && size >= pair.smallest.into() {
            return;
        }
        if pair.smallest == u16::MAX {
            self.known_pairs.push(index as u32);
            self.partners[one] |= Bits::only(other);
            self.partners[other] |= Bits::only(one);
        }
        pair.common &= carrier;
        pair.smallest = pair.smallest.min(size as u16);
        self.waiting[size.min(SORTED_SIZES)].push(([one as u16, other as u16], carrier));
    }

    #[inline]
    fn add_semi(&mut self, one: usize, other: usize, carrier: Bits<W>, key: usize) {
        let index = pair_index(one, other);
        let pair = &mut self.pairs[index];
        if pair.common.is_within(carrier) {
            return;
        }
        if index == pair_index(EDGES[0], EDGES[1]) {
            return self.add_threat(carrier, key);
        }
        if pair.semi_list == NO_LIST {
            if self.used_lists == MAX_SEMI_LISTS {
                return;
            }
            let ends = [one as u16, other as u16];
            match self.semi_lists.get_mut(self.used_lists) {
                Some(list) => (list.ends, list.len, list.has_news) = (ends, 0, false),
                None => self.semi_lists.push(SemiList {
                    ends,
                    len: 0,
                    has_news: false,
                    carriers: [Bits::NONE; MAX_SEMIS],
                }),
            }
            pair.semi_list = self.used_lists as u16;
            self.used_lists += 1;
            self.known_pairs.push(index as u32);
        }
        let list = &mut self.semi_lists[usize::from(pair.semi_list)];
        let mut shared = Bits::ALL;
        for &known in &list.carriers[..list.len] {
            if known.is_within(carrier) {
                return;
            }
            shared &= known;
        }
        if list.len == MAX_SEMIS || (list.len >= self.t[4] && shared.is_within(carrier)) {
            return;
        }
        list.carriers[list.len] = carrier;
        list.len += 1;
        if !list.has_news
            && (shared & carrier).is_within(self.gains[one].all() | self.gains[other].all())
        {
            list.has_news = true;
            self.lists_with_news.push(pair.semi_list);
        }
    }

    fn add_threat(&mut self, carrier: Bits<W>, key: usize) {
        if !self.threats.iter().any(|threat| threat.carrier.is_within(carrier))
            && (self.threats.len() < 64 || !self.must_play.is_within(carrier))
        {
            self.threats.retain(|threat| !carrier.is_within(threat.carrier));
            self.threats.push(Threat { key: Some(key), carrier });
            self.must_play &= carrier;
        }
    }

    /// Combines a pair's semis into a first full connection, and into others that avoid one of the
    /// cells which all full ones have needed so far.
    fn or_rule(&mut self, list: usize) {
        let semis = &mut self.semi_lists[list];
        semis.has_news = false;
        let [one, other] = semis.ends.map(usize::from);
        let index = pair_index(one, other);
        if self.pairs[index].smallest == u16::MAX {
            self.combine(list, Bits::NONE);
        }
        for cell in self.pairs[index].common & self.empty {
            if self.pairs[index].common.contains(cell) {
                self.combine(list, Bits::only(cell));
            }
        }
        let (semis, common) = (&mut self.semi_lists[list], self.pairs[index].common);
        let mut kept = 0;
        for semi in 0..semis.len {
            semis.carriers[kept] = semis.carriers[semi];
            kept += usize::from(!common.is_within(semis.carriers[semi]));
        }
        semis.len = kept;
    }

    fn combine(&mut self, list: usize, avoided: Bits<W>) {
        let semis = &self.semi_lists[list];
        let [one, other] = semis.ends.map(usize::from);
        let gained = self.gains[one].all() | self.gains[other].all();
        let all = &semis.carriers[..semis.len];
        let shared = all.iter().fold(Bits::ALL, |shared, &semi| {
            shared & if semi.meets(avoided) { Bits::ALL } else { semi }
        });
        if !shared.is_within(gained) {
            return;
        }
        let usable: smallvec::SmallVec<[Bits<W>; MAX_SEMIS]> =
            all.iter().copied().filter(|semi| !semi.meets(avoided)).collect();
        let carrier = small_union(&usable, shared) | self.cover(shared, [one, other]);
        self.add_full(one, other, carrier.without(one).without(other));
    }
}

fn pair_index(one: usize, other: usize) -> usize {
    let (low, high) = (one.min(other), one.max(other));
    high * (high - 1) / 2 + low
}

/// The union of a few carriers that have only `shared` in common, as all of them together do.
fn small_union<const W: usize>(carriers: &[Bits<W>], shared: Bits<W>) -> Bits<W> {
    let (mut union, mut left) = (Bits::NONE, Bits::ALL - shared);
    while let Some(&next) = carriers
        .iter()
        .filter(|&&carrier| !left.is_within(carrier))
        .min_by_key(|&&carrier| (carrier - union).len() + (carrier & left).len())
    {
        union |= next;
        left &= next;
    }
    union
}
