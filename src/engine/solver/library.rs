//! Finished proofs, kept as patterns that apply to other positions.
//!
//! A proof needs only its winner's stones and its carrier. Wherever the opponent has stayed out of
//! both, it wins again, and if one stone is missing it is a threat. Its independent parts are kept
//! too, as lemmas.

use std::sync::{PoisonError, RwLock};

use super::Rules;
use super::graph::{EDGES, Graph};
use super::lemma::{self, Lemma};
use super::node::Node;
use super::state::State;
use super::threat::{self, Threat};
use crate::engine::bits::Bits;
use crate::game::{Color, PerColor};

/// Patterns, and lemmas, kept for each side. Every node scans them all, so the oldest make way.
const CAPACITY: usize = 8192;

/// A win with the opponent to move.
#[derive(Clone, Copy)]
struct Pattern<const W: usize> {
    stones: Bits<W>,
    /// The stones and the carrier.
    area: Bits<W>,
}

#[derive(Default)]
pub(super) struct Library<const W: usize> {
    patterns: RwLock<PerColor<Vec<Pattern<W>>>>,
    lemmas: RwLock<PerColor<Vec<Lemma<W>>>>,
}

impl<const W: usize> Library<W> {
    /// Keeps the proof that the side to move loses `state`.
    pub fn add(&self, graph: &Graph<W>, root: &State<W>, state: &State<W>, carrier: Bits<W>) {
        let winner = !state.to_move;
        let area = carrier | state.captured[winner] | state.played[winner];
        let [first, second] = EDGES.map(|edge| graph.reached(winner, edge, area));
        let mut area = area & first & second;
        // A stone that the proof can do without would only keep the pattern from matching.
        for stone in state.played[winner] & area {
            let mut others = root.clone();
            others.give(state.played[winner] & area.without(stone), winner);
            if others.paths(winner).within(area & others.empty).is_dead(stone) {
                area -= Bits::only(stone);
            }
        }
        let stones = state.played[winner] & area;
        let cells = (area & graph.empty) - stones;
        for lemma in lemma::split(&graph.touching[winner], graph.solid[winner], stones, cells) {
            self.add_lemma(lemma, winner);
        }
        let mut patterns = self.patterns.write().unwrap_or_else(PoisonError::into_inner);
        push_within_capacity(&mut patterns[winner], Pattern { stones, area });
    }

    fn add_lemma(&self, new: Lemma<W>, color: Color) {
        let lemmas = &mut self.lemmas.write().unwrap_or_else(PoisonError::into_inner)[color];
        if !lemmas.iter().any(|known| known.covers(&new)) {
            lemmas.retain(|known| !new.covers(known));
            push_within_capacity(lemmas, new);
        }
    }

    /// The lemmas of `color` that hold in `state` with at most one more stone.
    pub fn lemmas(&self, state: &State<W>, color: Color) -> Vec<Lemma<W>> {
        let lemmas = self.lemmas.read().unwrap_or_else(PoisonError::into_inner);
        let (own, opposing) = (state.owned[color], state.owned[!color]);
        let holds = |lemma: &&Lemma<W>| {
            !lemma.area.meets(opposing) & (lemma.stones - own).has_at_most_one()
        };
        lemmas[color].iter().filter(holds).copied().collect()
    }

    /// Brings an open node up to date with the patterns, and returns the opponent's threats.
    pub fn apply(&self, state: &State<W>, node: &mut Node<W>, rules: Rules) -> Vec<Threat<W>> {
        if let Some(threat) = threat::smallest(self.threats(state, state.to_move)) {
            node.win(threat);
            return Vec::new();
        }
        let threats = self.threats(state, !state.to_move);
        if threats
            .iter()
            .any(|threat| threat.key.is_none() || !node.must_play.is_within(threat.carrier))
        {
            node.heed(&threats);
            node.shortlist(state, rules);
        }
        threats
    }

    /// The known ways for `color` to win `state` with at most one more stone.
    fn threats(&self, state: &State<W>, color: Color) -> Vec<Threat<W>> {
        let patterns = self.patterns.read().unwrap_or_else(PoisonError::into_inner);
        let (own, opposing) = (state.owned[color], state.owned[!color]);
        let mut threats = Vec::new();
        for pattern in &patterns[color] {
            let missing = pattern.stones - own;
            if !pattern.area.meets(opposing) & missing.has_at_most_one() {
                threats.push(Threat { key: missing.first(), carrier: pattern.area - own });
            }
        }
        threats
    }
}

fn push_within_capacity<T>(list: &mut Vec<T>, item: T) {
    if list.len() >= CAPACITY {
        list.drain(..CAPACITY / 4);
    }
    list.push(item);
}
