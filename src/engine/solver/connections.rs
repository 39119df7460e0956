//! Virtual connections by H-search.
//!
//! A *full* connection joins two vertices even if the opponent moves first, a *semi* connection if
//! its owner does. Each needs only its *carrier*, a set of empty cells. An end that is an empty cell
//! counts as a stone. Two full connections that meet in a group make a full one, and a semi if they
//! meet in an empty cell (the AND rule). Semis with no cell in common make a full one (the OR rule).

use super::Rules;
use super::graph::{EDGES, Graph};
use super::inferior::Useless;
use super::lemma::Lemma;
use super::semis::Semis;
use super::state::State;
use super::threat::{self, Threat};
use crate::engine::Limit;
use crate::engine::bits::Bits;
use crate::game::Color;

/// Bounds the memory of one search. Only large, open boards come near it.
const MAX_PAIRS_WITH_SEMIS: usize = 16_000;
/// Beyond this many threats, a new one must be the smallest or shrink the must-play region.
const SPARE_THREATS: usize = 64;
const STEPS_PER_LOOK_AT_LIMIT: u32 = 64;
const BRIDGE_SIZE: usize = 2;
const NONE_YET: u16 = u16::MAX;

/// Connections between two empty cells take most of the time. They are made only from carriers
/// whose sizes add up to less than this, by where the two meet.
#[derive(Clone, Copy, Default)]
struct Reach {
    over_cell: usize,
    over_group: usize,
    over_edge: usize,
}

impl Reach {
    /// Bridges, the common edge templates, and simple ladders. A search finds the rest sooner
    /// than a longer reach would.
    const NEAR: Reach = Reach { over_cell: 4, over_group: 5, over_edge: 0 };
    /// Several times as slow; finds larger templates and forks.
    const FAR: Reach = Reach { over_cell: 9, over_group: 5, over_edge: 9 };
}

#[derive(Clone, Copy)]
enum Goal {
    /// A full connection between the edges.
    Win,
    /// Goes on past that, in case a semi is more direct for the side to move.
    DirectWin,
    /// Every connection whose carrier has at most this many cells.
    UpTo(usize),
}

/// What is known about two vertices.
#[derive(Clone, Copy)]
struct Pair<const W: usize> {
    /// The cells in every full carrier. A new connection is only worth keeping if it avoids one.
    common: Bits<W>,
    smallest: u16,
    semis: u16,
}

impl<const W: usize> Pair<W> {
    const UNKNOWN: Self = Pair { common: Bits::ALL, smallest: NONE_YET, semis: NONE_YET };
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

/// One side's connections. The buffers serve one position after another.
#[derive(Default)]
pub(super) struct Connections<const W: usize> {
    reach: Reach,
    empty: Bits<W>,
    /// What a stone on each vertex would take from the opponent. Carriers may overlap there.
    gains: Vec<Useless<W>>,
    /// The vertex by which each stone's group goes. An empty cell goes by its own.
    groups: Vec<usize>,
    pairs: Vec<Pair<W>>,
    known_pairs: Vec<u32>,
    semis: Vec<Semis<W>>,
    semis_in_use: usize,
    queued_semis: Vec<u16>,
    /// Full connections that the AND rule has yet to see, by size. It takes the smallest first.
    waiting: Vec<Vec<([u16; 2], Bits<W>)>>,
    /// Those that it has seen, by vertex: first to groups, then to empty cells.
    arms: Vec<[Vec<Arm<W>>; 2]>,
    matches: Vec<u32>,
    threats: Vec<Threat<W>>,
    /// The cells in every threat.
    must_play: Bits<W>,
    smallest_threat: usize,
}

impl<const W: usize> Connections<W> {
    /// The ways in which `color` joins its edges. Those found before a limit are still true.
    pub fn threats(
        &mut self,
        graph: &Graph<W>,
        state: &State<W>,
        color: Color,
        rules: Rules,
        lemmas: &[Lemma<W>],
        limit: &Limit,
    ) -> &[Threat<W>] {
        self.reset(graph.touching[color].len());
        (self.empty, self.reach) = (state.empty, Reach::NEAR);
        if rules.captured_overlaps {
            let opposing = state.paths(!color);
            for cell in state.empty {
                self.gains[cell] = opposing.useless_after(cell);
            }
        }
        self.add_contacts(&graph.touching[color], graph.solid[color] | state.owned[color]);
        lemmas.iter().for_each(|lemma| self.add_lemma(lemma));
        self.apply_rules(if color == state.to_move { Goal::DirectWin } else { Goal::Win }, limit);
        &self.threats
    }

    /// The full connections among the groups and edges of `color`, as two ends and a carrier.
    /// They hold by themselves, whatever goes on elsewhere.
    pub fn between_groups(
        &mut self,
        graph: &Graph<W>,
        color: Color,
        widest: usize,
        limit: &Limit,
    ) -> Vec<([usize; 2], Bits<W>)> {
        self.reset(graph.touching[color].len());
        (self.empty, self.reach) = (graph.empty, Reach::FAR);
        self.add_contacts(&graph.touching[color], graph.solid[color]);
        self.apply_rules(Goal::UpTo(widest), limit);
        let (fulls, semis): (Vec<Threat<W>>, Vec<_>) =
            self.threats.iter().partition(|threat| threat.key.is_none());
        // Semis between the edges are kept as threats, which the OR rule has not seen.
        let (shared, union) = threat::must_play(&semis);
        let whole = fulls.iter().map(|full| full.carrier).chain(shared.is_empty().then_some(union));
        self.links().chain(whole.map(|carrier| (EDGES, carrier))).collect()
    }

    /// The last search's full connections between groups, other than from edge to edge.
    pub fn links(&self) -> impl Iterator<Item = ([usize; 2], Bits<W>)> {
        let groups = self.arms.iter().enumerate().filter(|&(end, _)| !self.empty.contains(end));
        groups.flat_map(|(group, [to_groups, _])| {
            let arms = to_groups.iter().filter(move |arm| usize::from(arm.far_end) < group);
            arms.map(move |arm| ([arm.far_end.into(), group], arm.carrier))
        })
    }

    fn reset(&mut self, vertex_count: usize) {
        for pair in self.known_pairs.drain(..) {
            self.pairs[pair as usize] = Pair::UNKNOWN;
        }
        if self.arms.len() < vertex_count {
            self.pairs.resize(pair_index(0, vertex_count), Pair::UNKNOWN);
            self.arms.resize_with(vertex_count, Default::default);
            self.waiting.resize_with(vertex_count, Vec::new);
        }
        self.arms.iter_mut().flatten().for_each(Vec::clear);
        self.waiting.iter_mut().for_each(Vec::clear);
        self.groups.clear();
        self.groups.extend(0..vertex_count);
        self.gains.clear();
        self.gains.resize(vertex_count, Useless::default());
        self.queued_semis.clear();
        self.threats.clear();
        (self.semis_in_use, self.must_play, self.smallest_threat) = (0, Bits::ALL, usize::MAX);
    }

    /// Connects what touches. A group goes by its lowest vertex, so an edge's group by the edge.
    fn add_contacts(&mut self, touching: &[Bits<W>], mut solid: Bits<W>) {
        while let Some(group) = solid.first() {
            let (mut joining, mut around) = (Bits::only(group), Bits::NONE);
            while let Some(stone) = joining.first() {
                solid -= Bits::only(stone);
                self.groups[stone] = group;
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

    /// A missing stone is the key of a semi, unless it is a whole end: that may be an empty cell.
    fn add_lemma(&mut self, lemma: &Lemma<W>) {
        let vertex = |end: Bits<W>| Some(self.groups[(end - self.empty).first().or(end.first())?]);
        let [Some(one), Some(other)] = lemma.ends.map(vertex) else { return };
        let carrier = (lemma.area & self.empty).without(one).without(other);
        match (lemma.stones & carrier).first() {
            _ if one == other => {}
            None => self.add_full(one, other, carrier),
            Some(key) => self.add_semi(one, other, carrier, key),
        }
    }

    /// Goes on until nothing new follows, or the goal or the limit is reached.
    fn apply_rules(&mut self, goal: Goal, limit: &Limit) {
        let mut steps = 0u32;
        let mut is_out_of_time = || {
            steps += 1;
            steps.is_multiple_of(STEPS_PER_LOOK_AT_LIMIT) && limit.is_reached()
        };
        while let Some(size) = self.waiting.iter().position(|fulls| !fulls.is_empty()) {
            while let Some(([one, other], carrier)) = self.waiting[size].pop() {
                let is_done = match goal {
                    Goal::Win => self.must_play.is_empty(),
                    Goal::DirectWin => self.must_play.is_empty() && size >= self.smallest_threat,
                    Goal::UpTo(widest) => size > widest,
                };
                if is_done || is_out_of_time() {
                    return;
                }
                let size = carrier.len();
                self.and_rule(one.into(), other.into(), carrier, size);
                self.and_rule(other.into(), one.into(), carrier, size);
            }
            while let Some(list) = self.queued_semis.pop() {
                if is_out_of_time() {
                    return;
                }
                self.or_rule(list.into());
            }
        }
    }

    /// Extends a full connection from `end` to `middle` by each one that goes on from there.
    fn and_rule(&mut self, end: usize, middle: usize, carrier: Bits<W>, size: usize) {
        let gained = self.gains[end].all() | self.gains[middle].all();
        let exclusive = (carrier - gained).with(end);
        let own = Arm { exclusive, carrier, far_end: end as u16, size: size as u16 };
        let end_is_cell = self.empty.contains(end);
        let room = if !end_is_cell {
            usize::MAX
        } else if self.empty.contains(middle) {
            self.reach.over_cell.saturating_sub(size)
        } else if !EDGES.contains(&middle) {
            self.reach.over_group.saturating_sub(size)
        } else {
            // A way over the edge matters where one of the cells is all but part of the edge.
            let room = self.reach.over_edge.saturating_sub(size);
            if size > BRIDGE_SIZE { room.min(BRIDGE_SIZE + 1) } else { room }
        };
        self.join_arms(own, middle, false, usize::MAX);
        if room > 0 {
            self.join_arms(own, middle, true, room);
        }
        self.arms[middle][usize::from(end_is_cell)].push(own);
    }

    /// Joins `own` to the arms of `middle` that are smaller than `room`.
    #[inline(always)]
    fn join_arms(&mut self, own: Arm<W>, middle: usize, to_cells: bool, room: usize) {
        let arms = self.arms[middle][usize::from(to_cells)].as_slice();
        let end = usize::from(own.far_end);
        let middle_is_cell = self.empty.contains(middle);
        let base = if middle_is_cell { own.carrier.with(middle) } else { own.carrier };
        if self.matches.len() < arms.len() {
            self.matches.resize(2 * arms.len(), 0);
        }
        // Few arms pass and no pattern tells which, so they are sifted without a branch.
        let (matches, pairs) = (self.matches.as_mut_slice(), self.pairs.as_slice());
        let mut fitting = 0;
        for (index, arm) in (0..).zip(arms) {
            matches[fitting] = index;
            fitting +=
                usize::from(!arm.exclusive.meets(own.exclusive) & (usize::from(arm.size) < room));
        }
        let mut useful = 0;
        for found in 0..fitting {
            matches[useful] = matches[found];
            let arm = &arms[matches[useful] as usize];
            let pair = &pairs[pair_index(end, arm.far_end.into())];
            let is_smallest = !middle_is_cell & (own.size + arm.size < pair.smallest);
            useful += usize::from(!pair.common.is_within(base | arm.carrier) | is_smallest);
        }
        for found in 0..useful {
            let arm = self.arms[middle][usize::from(to_cells)][self.matches[found] as usize];
            let far_end = usize::from(arm.far_end);
            let mut joint = base | arm.carrier;
            let overlap = own.carrier & arm.carrier;
            if !overlap.is_empty() {
                joint |= self.cover(overlap, [end, middle, far_end]);
            }
            joint = joint.without(end).without(far_end);
            if middle_is_cell {
                self.add_semi(end, far_end, joint, middle);
            } else {
                self.add_full(end, far_end, joint);
            }
        }
    }

    /// Combines a pair's semis into a first full connection, and into others that avoid one of the
    /// cells which all full ones have needed so far.
    fn or_rule(&mut self, list: usize) {
        let [one, other] = self.semis[list].ends.map(usize::from);
        let index = pair_index(one, other);
        let safe = self.gains[one].all() | self.gains[other].all();
        let combine = |this: &mut Self, avoided| {
            if let Some((union, shared)) = this.semis[list].combine(avoided, safe) {
                let carrier = union | this.cover(shared, [one, other]);
                this.add_full(one, other, carrier.without(one).without(other));
            }
        };
        if self.pairs[index].smallest == NONE_YET {
            combine(self, Bits::NONE);
        }
        for cell in self.pairs[index].common - self.semis[list].shared() {
            if self.pairs[index].common.contains(cell) {
                combine(self, Bits::only(cell));
            }
        }
        self.semis[list].forget_containing(self.pairs[index].common);
        self.semis[list].is_queued = false;
    }

    /// The captured cells that make `overlap` safe once there are stones on `stones`.
    fn cover<const N: usize>(&self, mut overlap: Bits<W>, stones: [usize; N]) -> Bits<W> {
        let mut cover = Bits::NONE;
        for stone in stones {
            let gain = self.gains[stone];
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
            return self.add_threat(Threat { key: None, carrier });
        }
        let pair = &mut self.pairs[index];
        let size = carrier.len();
        if pair.common.is_within(carrier) && size >= pair.smallest.into() {
            return;
        }
        if pair.smallest == NONE_YET {
            self.known_pairs.push(index as u32);
        }
        pair.common &= carrier;
        pair.smallest = pair.smallest.min(size as u16);
        self.waiting[size].push(([one as u16, other as u16], carrier));
    }

    #[inline(always)]
    fn add_semi(&mut self, one: usize, other: usize, carrier: Bits<W>, key: usize) {
        let index = pair_index(one, other);
        if index == pair_index(EDGES[0], EDGES[1]) {
            return self.add_threat(Threat { key: Some(key), carrier });
        }
        let pair = &mut self.pairs[index];
        if pair.semis == NONE_YET {
            let ends = [one as u16, other as u16];
            match self.semis.get_mut(self.semis_in_use) {
                Some(semis) => semis.reuse(ends),
                None if self.semis_in_use == MAX_PAIRS_WITH_SEMIS => return,
                None => self.semis.push(Semis::new(ends)),
            }
            pair.semis = self.semis_in_use as u16;
            self.semis_in_use += 1;
            self.known_pairs.push(index as u32);
        }
        let semis = &mut self.semis[usize::from(pair.semis)];
        if semis.add(carrier)
            && !semis.is_queued
            && semis.shared().is_within(self.gains[one].all() | self.gains[other].all())
        {
            semis.is_queued = true;
            self.queued_semis.push(pair.semis);
        }
    }

    fn add_threat(&mut self, threat: Threat<W>) {
        let Threat { key, carrier } = threat;
        let unrefuted = if key.is_some() { carrier } else { Bits::NONE };
        let is_new = || !self.threats.iter().any(|known| known.carrier.is_within(carrier));
        if !self.must_play.is_within(unrefuted)
            || carrier.len() < self.smallest_threat
            || (self.threats.len() < SPARE_THREATS && is_new())
        {
            self.threats.retain(|known| known.key.is_none() || !carrier.is_within(known.carrier));
            self.threats.push(threat);
            self.must_play &= unrefuted;
            self.smallest_threat = self.smallest_threat.min(carrier.len());
        }
    }
}

fn pair_index(one: usize, other: usize) -> usize {
    let (low, high) = (one.min(other), one.max(other));
    high * (high - 1) / 2 + low
}
