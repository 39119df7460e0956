//! Playing on in a hopeless game. Every move loses there, so the policy is flat and the search
//! wanders; but the odds behind the value still tell a stubborn move from an idle one.

use rand::{Rng, RngExt};

use super::choice::favourite;
use crate::engine::network::Evaluator;
use crate::engine::search::Searcher;
use crate::engine::{Limit, heuristic};
use crate::game::{Board, Cell, Color};

/// Below this value, a game counts as hopeless.
const HOPELESS: f32 = -0.95;
/// A move with this much of the policy shows that the network still has a plan.
const PREFERRED: f32 = 0.1;
/// Only this many of the cells that matter most to the two sides' routes are looked at.
const TRIED_MOVES: usize = 32;
/// Log odds this close count as equal, so that games vary.
const JITTER: f32 = 0.2;

/// The move that leaves the opponent least sure, if the network sees neither hope nor a plan.
pub(crate) fn stubborn_move(
    board: &Board,
    mover: Color,
    evaluator: &mut Evaluator,
    limit: &Limit,
    rng: &mut impl Rng,
) -> Option<Cell> {
    let look = (!limit.is_reached()).then(|| evaluator.evaluate(board, mover, false))?;
    let has_plan = look.policy.iter().any(|&(_, prior)| prior >= PREFERRED);
    let is_urgent = Color::BOTH.iter().any(|&color| look.stones_needed[color] == 1);
    if !is_hopeless(look.value) || has_plan || is_urgent {
        return None;
    }
    let cells = heuristic::busiest_cells(board, TRIED_MOVES, limit)?;
    let odds = cells.into_iter().take_while(|_| !limit.is_reached()).map(|cell| {
        let value = evaluator.evaluate(&board.with(cell, mover), !mover, rng.random()).value;
        (cell, log_odds(value) + rng.random_range(0.0..JITTER))
    });
    odds.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
}

/// A certain loss needs no help: the search plays the slowest.
pub(super) fn is_needed(searcher: &Searcher) -> bool {
    searcher.verdict().is_none()
        && favourite(&searcher.candidates()).is_some_and(|best| is_hopeless(best.value))
}

pub(crate) fn is_hopeless(value: f32) -> bool {
    value < HOPELESS
}

/// Finite even for a value that has rounded to ±1.
fn log_odds(value: f32) -> f32 {
    ((1.0 + f32::EPSILON + value) / (1.0 + f32::EPSILON - value)).ln()
}
