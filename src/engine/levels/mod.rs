//! Levels 1 to 8: the network, from a careless glance at it to a full search with the solver.

mod budget;
mod casual;
mod choice;
mod finishing;
mod prover;
pub(crate) mod resisting;
mod strongest;
mod table;
#[cfg(test)]
mod tests;
mod traps;
mod variety;

use std::sync::Arc;
use std::time::Duration;

use rand::{Rng, RngExt};

use self::budget::Budget;
pub(crate) use self::choice::favourite;
use self::prover::Prover;
use self::table::{Effort, Profile};
use self::variety::Variety;
use super::network::{Evaluator, Network};
use super::search::{Searcher, Tuning};
use super::{Level, Limit, openings};
use crate::game::{Board, Cell, Color, Move, Position};

/// From this value on a game counts as won, and from its negative on as hopeless. Nearly every move
/// has the same result there, so the network has no preference and would play idle ones.
const DECIDED: f32 = 0.95;
/// What Level 8 takes when its limit names neither a time nor visits.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// A level's first choice, which the later stages may replace.
struct Thought {
    cell: Cell,
    /// From −1 to 1, for the mover. `None` if the move is to stand even in a decided game.
    value: Option<f32>,
}

impl Thought {
    /// A certain result needs no help: the search plays the quickest win or the slowest loss.
    fn after(searcher: &Searcher, board: &Board, rng: &mut impl Rng) -> Option<Thought> {
        let candidates = searcher.candidates();
        let value = favourite(&candidates).map(|best| best.value);
        let cell = choice::pick(&candidates, board, rng)?;
        Some(Thought { cell, value: value.filter(|_| searcher.verdict().is_none()) })
    }
}

pub(super) struct LevelPlayer {
    profile: Profile,
    evaluator: Evaluator,
    searcher: Searcher,
    prover: Prover,
    variety: Variety,
    products_per_cell: usize,
}

impl LevelPlayer {
    /// Only the strongest level uses the threads and the tuning. The others play alike on every
    /// machine and in every release.
    pub fn new(
        level: Level,
        network: &Arc<Network>,
        threads: usize,
        tuning: Tuning,
        rng: &mut impl Rng,
    ) -> LevelPlayer {
        let (threads, tuning) =
            if level == Level::STRONGEST { (threads, tuning) } else { (1, Tuning::FROZEN) };
        LevelPlayer {
            profile: Profile::of(level),
            evaluator: Evaluator::new(network.clone()),
            searcher: Searcher::new(network, threads, rng.random()).with_tuning(tuning),
            prover: Prover::new(threads),
            variety: Variety::default(),
            products_per_cell: network.products_per_cell(),
        }
    }

    pub fn start_game(&mut self, rng: &mut impl Rng) {
        self.searcher.start_afresh(rng.random());
        self.prover.forget();
        self.variety.start_game();
    }

    /// Every level goes through the same stages. The game must not be over.
    pub fn choose(
        &mut self,
        position: &Position,
        limit: &Limit,
        rng: &mut impl Rng,
    ) -> Option<Move> {
        if let Some(opening) = openings::swap_rule_move(position, rng) {
            return Some(opening);
        }
        let (board, mover) = (&position.board, position.to_move);
        let limit = self.own_limit(limit, board);
        let mut budget = Budget::new(&limit);

        let thought = self.think(position, &mut budget, rng)?;
        let purposeful = thought.value.and_then(|value| self.end(board, mover, value, &limit, rng));
        let cell = purposeful.unwrap_or(thought.cell);
        let candidates = self.variety.survey(board, mover, cell, &mut self.searcher, &limit);
        let cell = self.variety.detour(board, mover, cell, &candidates).unwrap_or(cell);
        let cell = self.prover.keeping_the_win(cell, board, mover, &mut budget);
        self.variety.note(board, mover, cell, &candidates);
        Some(Move::Place(cell))
    }

    fn think(
        &mut self,
        position: &Position,
        budget: &mut Budget,
        rng: &mut impl Rng,
    ) -> Option<Thought> {
        let (board, mover, searcher) = (&position.board, position.to_move, &mut self.searcher);
        match self.profile.effort {
            Effort::Glance(habits) => habits.think(position, &mut self.evaluator, rng),
            Effort::Visits(visits) => {
                searcher.look_at(board, mover);
                searcher.run(u32::MAX, &budget.limit().at_most_visits(visits));
                Thought::after(searcher, board, rng)
            }
            Effort::WholeLimit => {
                let (prover, evaluator) = (&mut self.prover, &mut self.evaluator);
                strongest::think(board, mover, searcher, prover, evaluator, budget, rng)
            }
        }
    }

    /// A move that finishes a won game or resists in a hopeless one.
    fn end(
        &mut self,
        board: &Board,
        mover: Color,
        value: f32,
        limit: &Limit,
        rng: &mut impl Rng,
    ) -> Option<Cell> {
        let manner = self.profile.finishing?;
        if value >= DECIDED {
            finishing::direct_move(board, mover, &mut self.searcher, manner, limit, rng)
        } else if resisting::is_hopeless(value) {
            resisting::stubborn_move(board, mover, &mut self.evaluator, limit, rng)
        } else {
            None
        }
    }

    fn own_limit(&self, limit: &Limit, board: &Board) -> Limit {
        // A deadline does not cut an evaluation short, and that takes longer the more products it has.
        const PRODUCTS_PER_MICROSECOND: usize = 50_000;
        let products = self.products_per_cell * board.size().area();
        let reserve = Duration::from_micros((500 + products / PRODUCTS_PER_MICROSECOND) as u64);
        let is_endless =
            matches!(self.profile.effort, Effort::WholeLimit) && limit.visits().is_none();
        let time = limit.remaining().or(is_endless.then_some(DEFAULT_TIME));
        time.map_or(limit.clone(), |time| limit.at_most(time.saturating_sub(reserve)))
    }
}
