//! Judges a stone in a game that is as good as lost, by how much harder it makes the opponent's task.

use std::cmp::Reverse;

use super::Verdict;
use super::explain::{is_inside_bridge, is_wasted};
use super::playouts::Playouts;
use crate::engine::network::Evaluator;
use crate::game::{Board, Cell, Color};

/// With no better chance than this, the chance alone cannot tell a stubborn move from an idle one.
pub(super) const AS_GOOD_AS_LOST: f32 = 0.2;
/// A move with this much of the policy has a point that careless games may not show.
const PLAUSIBLE: f32 = 0.08;
/// This many moves are tried from the top of the policy, and as many from the careless games.
const RIVALS: usize = 3;
/// Unless some move wins this share of the games back, and this many, little is left to try.
const LEAST_SHARE: f32 = 0.03;
const LEAST_GAMES: f32 = 24.0;
/// A side that wins this share of the games even after a pass still has something to play for.
const STILL_OPEN: f32 = 0.1;
/// The search's move is the one to name if it does this well against the most stubborn.
const NEARLY_AS_STUBBORN: f32 = 0.7;
/// A step into a bridge has to be answered, so it costs no turn and need not be worth more than this.
const WORTH_OF_A_FORCING_MOVE: f32 = 0.1;
/// Smaller differences of the network's value are noise in a decided game.
const REAL_HOPE: f32 = 0.05;

/// The ways to play on. A move's worth is the number of careless games that it wins beyond a pass.
pub(super) struct Resistance<'a> {
    board: &'a Board,
    mover: Color,
    playouts: Playouts,
    wins_after_pass: usize,
    /// The move to name, and its worth.
    pub best: Cell,
    offered: f32,
    /// The worth of the most stubborn move that was tried.
    most: f32,
}

impl<'a> Resistance<'a> {
    /// `None` if the network sees a point in the move `in_question`. `favourite` is the search's move.
    pub fn against(
        in_question: Cell,
        board: &'a Board,
        mover: Color,
        favourite: Option<Cell>,
        evaluator: &mut Evaluator,
    ) -> Option<Resistance<'a>> {
        let mut policy = evaluator.evaluate(board, mover, false).policy;
        if policy.iter().any(|&(cell, prior)| cell == in_question && prior >= PLAUSIBLE) {
            return None;
        }
        policy.sort_by(|a, b| b.1.total_cmp(&a.1));
        let playouts = Playouts::new(board, mover);
        let (wins_after_pass, held) = playouts.wins_after_pass();
        let mut busiest: Vec<Cell> = board.empty_cells().collect();
        busiest.sort_by_key(|&cell| Reverse(held[board.size().index(cell)]));
        let likeliest = policy.iter().map(|&(cell, _)| cell).take(RIVALS);
        let mut rivals: Vec<Cell> =
            likeliest.chain(busiest.into_iter().take(RIVALS)).chain(favourite).collect();
        rivals.sort();
        rivals.dedup();

        let rate = |cell| (cell, playouts.wins_after(cell) as f32 - wins_after_pass as f32);
        let rated: Vec<(Cell, f32)> = rivals.into_iter().map(rate).collect();
        let most = rated.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let is_preferred = |&(cell, worth): &(Cell, f32)| {
            Some(cell) == favourite && worth >= NEARLY_AS_STUBBORN * most.1
        };
        let (best, offered) = rated.into_iter().find(is_preferred).unwrap_or(most);
        Some(Resistance { board, mover, playouts, wins_after_pass, best, offered, most: most.1 })
    }

    /// Whether the best move is worth enough to be told from the others.
    pub fn matters(&self) -> bool {
        self.offered >= LEAST_GAMES.max(LEAST_SHARE * self.playouts.count() as f32)
    }

    /// `None` where too little is left to try for a verdict.
    pub fn verdict(&self, played: Cell, evaluator: &mut Evaluator) -> Option<Verdict> {
        let Resistance { board, mover, best, offered, .. } = *self;
        let kept = self.playouts.wins_after(played) as f32 - self.wins_after_pass as f32;
        if !self.matters() {
            let is_idle = is_wasted(board, mover, played) && !is_wasted(board, mover, best);
            // On a large board no single stone is worth much, although the game is still open.
            let is_open = self.wins_after_pass as f32 >= STILL_OPEN * self.playouts.count() as f32;
            let verdict = if is_open { Verdict::Mistake } else { Verdict::Inaccuracy };
            return (is_idle && offered > kept).then_some(verdict);
        }
        let mut value_after = |cell| match board.would_win(cell, mover) {
            true => 1.0,
            false => -evaluator.evaluate(&board.with(cell, mover), !mover, false).value,
        };
        Some(match kept / offered {
            _ if kept >= self.most => Verdict::Best,
            0.5.. => Verdict::Good,
            WORTH_OF_A_FORCING_MOVE.. if is_inside_bridge(board, !mover, played) => Verdict::Good,
            _ if value_after(played) > value_after(best) + REAL_HOPE => Verdict::Good,
            0.25.. => Verdict::Inaccuracy,
            _ => Verdict::Mistake,
        })
    }
}
