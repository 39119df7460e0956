//! Sharing out one move's limit, whether that counts time, visits or both.

use std::time::Duration;

use crate::engine::Limit;
use crate::engine::search::Searcher;
use crate::engine::solver::{Proof, Solver};
use crate::game::{Board, Color};

/// A position takes the solver about as long as this many visits take the search.
const VISITS_PER_SOLVER_NODE: u32 = 4;

/// Shares are parts of the whole limit, from 0 to 1.
pub(super) struct Budget<'a> {
    limit: &'a Limit,
    time: Option<Duration>,
    visits_spent: u32,
}

impl<'a> Budget<'a> {
    pub fn new(limit: &'a Limit) -> Budget<'a> {
        Budget { limit, time: limit.remaining(), visits_spent: 0 }
    }

    pub fn limit(&self) -> &'a Limit {
        self.limit
    }

    /// The share that a move of ordinary difficulty should take.
    pub fn usual(&self) -> f32 {
        self.limit.usual_share().unwrap_or(1.0)
    }

    pub fn spent(&self) -> f32 {
        if self.limit.is_reached() {
            return 1.0;
        }
        let time = self.time.zip(self.limit.remaining());
        let of_time = time.map_or(0.0, |(whole, left)| 1.0 - left.div_duration_f32(whole));
        let visits = self.limit.visits();
        of_time.max(visits.map_or(0.0, |whole| self.visits_spent as f32 / whole.max(1) as f32))
    }

    /// What is left of a usual move's share, for a last piece of work.
    pub fn rest_of_usual(&self) -> Limit {
        self.part((self.usual() - self.spent()).max(0.0))
    }

    /// Searches for a share at most, and returns the number of new visits.
    pub fn search(&mut self, searcher: &mut Searcher, share: f32) -> u32 {
        let before = searcher.visits();
        searcher.run(u32::MAX, &self.part(share));
        let added = searcher.visits().saturating_sub(before);
        self.visits_spent = self.visits_spent.saturating_add(added);
        added
    }

    pub fn solve(
        &mut self,
        solver: &mut Solver,
        board: &Board,
        mover: Color,
        share: f32,
    ) -> Option<Proof> {
        let part = self.part(share);
        solver.options.max_nodes =
            part.visits().map(|visits| visits.div_ceil(VISITS_PER_SOLVER_NODE).into());
        let proof = solver.solve(board, mover, &part);
        let nodes = u32::try_from(solver.nodes()).unwrap_or(u32::MAX);
        self.visits_spent =
            self.visits_spent.saturating_add(nodes.saturating_mul(VISITS_PER_SOLVER_NODE));
        proof
    }

    fn part(&self, share: f32) -> Limit {
        let mut part = self.limit.clone();
        if let Some(whole) = self.time {
            part = part.at_most(whole.mul_f32(share));
        }
        if let Some(whole) = self.limit.visits() {
            let left = whole.saturating_sub(self.visits_spent);
            part = part.at_most_visits(left.min((whole as f32 * share).ceil() as u32));
        }
        part
    }
}
