//! The parts of a finished proof that hold by themselves.
//!
//! Where every winning path runs through one group, the winner must win on each side of it. Each
//! side is then a full connection, whatever goes on in the other, and often one that H-search
//! cannot find. Knowing it saves proving one fight again for each outcome of the other.

use super::graph::EDGES;
use super::reach::{around, component, components};
use crate::engine::bits::Bits;

/// H-search finds connections of up to so many cells at once.
const TRIVIAL_CARRIER: usize = 2;

/// A full connection between two groups, once their owner has all the stones.
#[derive(Clone, Copy)]
pub(super) struct Lemma<const W: usize> {
    /// The vertices of each group.
    pub ends: [Bits<W>; 2],
    /// The stones that it needs and the root does not have.
    pub stones: Bits<W>,
    /// Those stones and the carrier.
    pub area: Bits<W>,
}

impl<const W: usize> Lemma<W> {
    /// Whether this one says all that `other` does.
    pub fn covers(&self, other: &Lemma<W>) -> bool {
        self.area.is_within(other.area)
            && self.stones.is_within(other.stones)
            && self.ends[0].meets(other.ends[0])
            && self.ends[1].meets(other.ends[1])
    }
}

/// Splits a win with the opponent to move. It needs the groups and edges in `given`, the `stones`
/// played since, and the empty `cells`.
pub(super) fn split<const W: usize>(
    touching: &[Bits<W>],
    given: Bits<W>,
    stones: Bits<W>,
    cells: Bits<W>,
) -> Vec<Lemma<W>> {
    let (solid, all) = (given | stones, given | stones | cells);
    let edges: Bits<W> = EDGES.into_iter().collect();
    // Each group that separates the edges, with what lies before it.
    let mut cuts: Vec<(Bits<W>, Bits<W>)> = components(touching, solid)
        .map(|group| (group, component(touching, all - group, Bits::only(EDGES[0]) - group)))
        .filter(|(_, before)| !before.contains(EDGES[1]))
        .collect();
    cuts.sort_by_key(|(_, before)| before.len());
    let lemma = |(&(first, _), &(second, before)): (&(Bits<W>, _), &(_, Bits<W>))| {
        let between =
            component(touching, before - first, around(touching, second) & (before - first));
        let ends = [first, second].map(|group| touching_part(touching, group, between, stones));
        let stones = stones & (between | ends[0] | ends[1]);
        let is_whole = edges.is_within(ends[0] | ends[1]);
        let carrier = cells & between;
        let is_news = !is_whole && carrier.len() > TRIVIAL_CARRIER;
        is_news.then_some(Lemma { ends, stones, area: stones | carrier })
    };
    cuts.iter().zip(cuts.iter().skip(1)).filter_map(lemma).collect()
}

/// A small connected part of `group` that touches as much of `region` as the whole does. The played
/// `stones` go first, because each one that stays keeps the lemma from other positions.
fn touching_part<const W: usize>(
    touching: &[Bits<W>],
    mut group: Bits<W>,
    region: Bits<W>,
    stones: Bits<W>,
) -> Bits<W> {
    let contacts = around(touching, group) & region;
    for spare in (group & stones).into_iter().chain(group - stones) {
        let is_enough = |part: &Bits<W>| contacts.is_within(around(touching, *part));
        if group.contains(spare) {
            group = components(touching, group.without(spare)).find(is_enough).unwrap_or(group);
        }
    }
    group
}
