//! Ending a game that is decided. Nearly every move wins there, so the network has no preference and
//! would play idle ones.

use rand::Rng;
use rand::seq::IteratorRandom;

use super::choice::favourite;
use crate::engine::Limit;
use crate::engine::network::{Evaluation, Evaluator, Features, View};
use crate::engine::search::{Candidate, Searcher};
use crate::game::{Board, Cell, Color};

/// From this value on, a game counts as decided.
const DECIDED: f32 = 0.95;
/// The most value that a direct move may give up.
const TOLERANCE: f32 = 0.01;
/// Only this many of the likeliest direct moves are looked at.
const TRIED_MOVES: usize = 4;
/// A search trusts a direct move once it has this many visits.
const TRUSTED_VISITS: u32 = 16;

/// The cells that leave the mover one stone fewer to place, in board order.
pub(super) fn direct_cells(board: &Board, mover: Color) -> Vec<Cell> {
    let (mut features, view) =
        (Features::default(), View { board_size: board.size(), mover, turned: false });
    features.read(board, view);
    board.empty_cells().filter(|&cell| features.is_on_shortest_route(view.index(cell))).collect()
}

/// A direct move after which the game still looks as decided as in `evaluation`.
pub(super) fn at_a_glance(
    board: &Board,
    mover: Color,
    evaluation: &Evaluation,
    evaluator: &mut Evaluator,
    rng: &mut impl Rng,
) -> Option<Cell> {
    if evaluation.value < DECIDED {
        return None;
    }
    let mut moves = evaluation.policy.clone();
    moves.sort_by(|a, b| b.1.total_cmp(&a.1));
    let direct = direct_cells(board, mover);
    let likeliest = moves.into_iter().map(|(cell, _)| cell).filter(|cell| is_among(&direct, *cell));
    let safe = likeliest.take(TRIED_MOVES).filter(|&cell| {
        let value = -evaluator.evaluate(&board.with(cell, mover), !mover, false).value;
        keeps(value, evaluation.value)
    });
    safe.choose(rng)
}

/// In a decided game, spends a few playouts on the direct moves, so that [`after_search`] can
/// judge them.
pub(super) fn search(board: &Board, mover: Color, searcher: &mut Searcher, limit: &Limit) {
    if limit.is_reached() || undecided_or_certain(&searcher.candidates()) {
        return;
    }
    let direct = direct_cells(board, mover);
    for _ in 0..2 * TRUSTED_VISITS {
        let mut moves = searcher.candidates();
        moves.retain(|candidate| is_among(&direct, candidate.cell));
        moves.sort_by(|a, b| b.prior.total_cmp(&a.prior));
        moves.truncate(TRIED_MOVES);
        let untried = moves.iter().find(|candidate| candidate.visits == 0);
        match untried.or_else(|| moves.iter().max_by(|a, b| a.value.total_cmp(&b.value))) {
            Some(next) if next.visits < TRUSTED_VISITS && !limit.is_reached() => {
                searcher.try_move(next.cell);
            }
            _ => return,
        }
    }
}

/// The best direct move that the search finds as safe as its favourite.
pub(super) fn after_search(board: &Board, mover: Color, candidates: &[Candidate]) -> Option<Cell> {
    if undecided_or_certain(candidates) {
        return None;
    }
    let (direct, best) = (direct_cells(board, mover), favourite(candidates)?);
    let is_safe = |candidate: &&Candidate| {
        candidate.visits >= TRUSTED_VISITS.min(best.visits) && keeps(candidate.value, best.value)
    };
    let moves = candidates.iter().filter(|candidate| is_among(&direct, candidate.cell));
    moves.filter(is_safe).max_by(|a, b| a.value.total_cmp(&b.value)).map(|direct| direct.cell)
}

/// A certain win needs no help: the search plays the quickest.
fn undecided_or_certain(candidates: &[Candidate]) -> bool {
    favourite(candidates)
        .is_none_or(|best| best.visits == 0 || best.verdict.is_some() || best.value < DECIDED)
}

fn keeps(value: f32, before: f32) -> bool {
    value >= DECIDED.max(before - TOLERANCE)
}

pub(super) fn is_among(cells: &[Cell], cell: Cell) -> bool {
    cells.binary_search(&cell).is_ok()
}
