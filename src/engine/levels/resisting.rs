//! Playing on in a hopeless game. Every move loses there, so the search wanders; but the network's
//! value for a game between careless players still tells a stubborn move from an idle one.

use rand::{Rng, RngExt};

use super::DECIDED;
use crate::engine::network::{Evaluation, Evaluator};
use crate::engine::{Limit, heuristic};
use crate::game::{Board, Cell, Color};

/// A move with this much of the policy shows that the network still has a plan.
const PREFERRED: f32 = 0.1;
/// Only this many of the cells that matter most to the two sides' routes are looked at.
const TRIED_MOVES: usize = 32;
/// Log odds this close count as equal, so that games vary.
const JITTER: f32 = 0.067;

/// The move that leaves the opponent least sure, if the network sees neither hope nor a plan.
pub(crate) fn stubborn_move(
    board: &Board,
    mover: Color,
    evaluator: &mut Evaluator,
    limit: &Limit,
    rng: &mut impl Rng,
) -> Option<Cell> {
    let look = (!limit.is_reached()).then(|| evaluator.evaluate(board, mover, false))?;
    let is_urgent = Color::BOTH.iter().any(|&color| look.stones_needed[color] == 1);
    if !is_at_a_loss(&look) || is_urgent {
        return None;
    }
    by_stubbornness(board, mover, evaluator, limit, rng)?.first().copied()
}

/// The cells that matter most to the routes, from the one that leaves the opponent least sure.
pub(super) fn by_stubbornness(
    board: &Board,
    mover: Color,
    evaluator: &mut Evaluator,
    limit: &Limit,
    rng: &mut impl Rng,
) -> Option<Vec<Cell>> {
    let cells = heuristic::busiest_cells(board, TRIED_MOVES, limit)?;
    let odds = cells.into_iter().take_while(|_| !limit.is_reached()).map(|cell| {
        let reply = evaluator.evaluate(&board.with(cell, mover), !mover, rng.random());
        (cell, log_odds(reply.careless_value) + rng.random_range(0.0..JITTER))
    });
    let mut odds: Vec<(Cell, f32)> = odds.collect();
    odds.sort_by(|a, b| a.1.total_cmp(&b.1));
    Some(odds.into_iter().map(|(cell, _)| cell).collect())
}

/// Whether the network sees neither hope nor a plan.
pub(super) fn is_at_a_loss(look: &Evaluation) -> bool {
    is_hopeless(look.value) && look.policy.iter().all(|&(_, prior)| prior < PREFERRED)
}

pub(crate) fn is_hopeless(value: f32) -> bool {
    value < -DECIDED
}

/// Finite even for a value that has rounded to ±1.
fn log_odds(value: f32) -> f32 {
    ((1.0 + f32::EPSILON + value) / (1.0 + f32::EPSILON - value)).ln()
}
