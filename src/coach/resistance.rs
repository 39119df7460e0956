//! Judges a stone in a game that is as good as lost, by how much harder it makes the opponent's task.

use std::cmp::Reverse;

use super::Verdict;
use super::explain::{is_inside_bridge, is_wasted};
use super::playouts::Playouts;
use crate::engine::network::Evaluator;
use crate::game::{Board, Cell, Color};

/// With no better chance than this, the chance alone cannot tell a stubborn move from an idle one.
pub(super) const AS_GOOD_AS_LOST: f32 = 0.2;
/// A move with this much of the network's policy has a point that careless games may not show.
const PLAUSIBLE: f32 = 0.08;
/// This many moves are tried from the top of the policy, and as many from the careless games.
const RIVALS: usize = 3;
/// Unless some move wins this share of the games back, and this many, little is left to try, and
/// only a stone that is plainly wasted is marked down.
const LEAST_SHARE: f32 = 0.03;
const LEAST_GAMES: f32 = 24.0;
/// The search's move is the one to name if it does this well against the most stubborn.
const NEARLY_AS_STUBBORN: f32 = 0.7;

pub(super) struct Resistance {
    pub verdict: Verdict,
    pub best: Cell,
}

/// `None` where the move may be as good as any. `favourite` is the search's move.
pub(super) fn resistance(
    evaluator: &mut Evaluator,
    board: &Board,
    mover: Color,
    played: Cell,
    favourite: Option<Cell>,
) -> Option<Resistance> {
    let mut policy = evaluator.evaluate(board, mover, false).policy;
    let is_plausible = policy.iter().any(|&(cell, prior)| cell == played && prior >= PLAUSIBLE);
    // A step into a bridge asks the opponent a question, which is all that a lost side can do.
    if is_plausible || is_inside_bridge(board, !mover, played) {
        return None;
    }
    policy.sort_by(|a, b| b.1.total_cmp(&a.1));
    let playouts = Playouts::new(board, mover);
    let (after_pass, held) = playouts.wins_after_pass();
    let mut busiest: Vec<Cell> = board.empty_cells().collect();
    busiest.sort_by_key(|&cell| Reverse(held[board.size().index(cell)]));
    let likeliest = policy.iter().map(|&(cell, _)| cell).take(RIVALS);
    let mut rivals: Vec<Cell> =
        likeliest.chain(busiest.into_iter().take(RIVALS)).chain(favourite).collect();
    rivals.sort();
    rivals.dedup();

    let gain = |cell| playouts.wins_after(cell) as f32 - after_pass as f32;
    let gains: Vec<(Cell, f32)> = rivals.into_iter().map(|cell| (cell, gain(cell))).collect();
    let most = gains.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let is_preferred = |&&(cell, gain): &&(Cell, f32)| {
        Some(cell) == favourite && gain >= NEARLY_AS_STUBBORN * most.1
    };
    let &(best, offered) = gains.iter().find(is_preferred).unwrap_or(&most);
    let kept = gain(played);
    if offered < LEAST_GAMES.max(LEAST_SHARE * playouts.count() as f32) {
        let is_idle =
            offered > kept && is_wasted(board, mover, played) && !is_wasted(board, mover, best);
        return is_idle.then_some(Resistance { verdict: Verdict::Inaccuracy, best });
    }
    let verdict = match kept / offered {
        _ if kept >= most.1 => return Some(Resistance { verdict: Verdict::Best, best: played }),
        ..0.25 => Verdict::Mistake,
        ..0.5 => Verdict::Inaccuracy,
        _ => return None,
    };
    // The network has to agree. Its careless value keeps the order of moves in a decided game.
    let mut danger = |cell| -> f32 {
        let after = board.with(cell, mover);
        [false, true].iter().map(|&it| evaluator.evaluate(&after, !mover, it).careless_value).sum()
    };
    (board.would_win(best, mover) || danger(played) > danger(best))
        .then_some(Resistance { verdict, best })
}
