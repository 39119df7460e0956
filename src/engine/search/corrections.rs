//! Learning the network's mistakes during a game.
//!
//! The same local exchange turns up all over a search, and the network misjudges it in the same way
//! each time. What the search has found below one such position corrects the first look at the
//! others. The idea is KataGo's subtree value bias correction.

use std::collections::HashMap;

use super::key::Exchange;

/// Less than 1, so that one deeply searched position does not outvote all the others.
const VISITS_POWER: f32 = 0.8;

/// By how much searches found positions better than the first look did.
#[derive(Clone, Copy, Default)]
pub(super) struct Misjudgement {
    weighted_sum: f32,
    weight: f32,
}

impl Misjudgement {
    pub fn new(first_look: f32, searched: f32, visits: f32) -> Misjudgement {
        let weight = visits.powf(VISITS_POWER);
        Misjudgement { weighted_sum: weight * (searched - first_look), weight }
    }
}

#[derive(Default)]
pub(super) struct Corrections(HashMap<Exchange, Misjudgement>);

impl Corrections {
    /// The mean misjudgement of the positions after an exchange.
    pub fn after(&self, exchange: Exchange) -> f32 {
        let total = self.0.get(&exchange).filter(|total| total.weight > 0.0);
        total.map_or(0.0, |total| total.weighted_sum / total.weight)
    }

    /// Replaces what one position has contributed so far.
    pub fn revise(&mut self, exchange: Exchange, old: Misjudgement, new: Misjudgement) {
        let total = self.0.entry(exchange).or_default();
        total.weighted_sum += new.weighted_sum - old.weighted_sum;
        total.weight += new.weight - old.weight;
    }

    pub fn bytes(&self) -> usize {
        // A hash table may be half empty.
        2 * self.0.len() * size_of::<(Exchange, Misjudgement)>()
    }
}
