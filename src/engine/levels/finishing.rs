//! Ending a won game by moves that shorten the winner's chain.

use rand::Rng;
use rand::seq::IteratorRandom;

use super::DECIDED;
use super::choice::favourite;
use crate::engine::Limit;
use crate::engine::network::{Features, View};
use crate::engine::search::{Candidate, Searcher};
use crate::game::{Board, Cell, Color};

/// The most value that a direct move may give up.
const TOLERANCE: f32 = 0.01;
/// Only this many of the likeliest direct moves are looked at.
const TRIED_MOVES: usize = 4;

/// How a level chooses among the direct moves that seem safe.
#[derive(Clone, Copy)]
pub(super) enum Finishing {
    /// It looks once at each, and takes any.
    Casual,
    /// It searches a little, and takes the best.
    Careful,
}

/// The cells that leave the mover one stone fewer to place, in board order.
pub(super) fn direct_cells(board: &Board, mover: Color) -> Vec<Cell> {
    let (mut features, view) =
        (Features::default(), View { board_size: board.size(), mover, turned: false });
    features.read(board, view);
    board.empty_cells().filter(|&cell| features.is_on_shortest_route(view.index(cell))).collect()
}

/// A direct move that is as safe as the search's favourite.
pub(super) fn direct_move(
    board: &Board,
    mover: Color,
    searcher: &mut Searcher,
    finishing: Finishing,
    limit: &Limit,
    rng: &mut impl Rng,
) -> Option<Cell> {
    let trusted_visits: u32 = match finishing {
        Finishing::Casual => 1,
        Finishing::Careful => 16,
    };
    searcher.look_at(board, mover);
    let best = *favourite(&searcher.candidates()).filter(|best| best.value >= DECIDED)?;
    let direct = direct_cells(board, mover);
    let direct_moves = |searcher: &Searcher| {
        let mut moves = searcher.candidates();
        moves.retain(|candidate| is_among(&direct, candidate.cell));
        moves
    };
    let by_value = |a: &&Candidate, b: &&Candidate| a.value.total_cmp(&b.value);
    for _ in 0..(2 * trusted_visits).max(TRIED_MOVES as u32) {
        let mut moves = direct_moves(searcher);
        moves.sort_by(|a, b| b.prior.total_cmp(&a.prior));
        moves.truncate(TRIED_MOVES);
        let untried = moves.iter().find(|candidate| candidate.visits == 0);
        match untried.or_else(|| moves.iter().max_by(by_value)) {
            Some(next) if next.visits < trusted_visits && !limit.is_reached() => {
                searcher.try_move(next.cell);
            }
            _ => break,
        }
    }
    if searcher.verdict().is_some() {
        return favourite(&searcher.candidates()).map(|quickest| quickest.cell);
    }
    let is_safe = |candidate: &&Candidate| {
        candidate.visits >= best.visits.clamp(1, trusted_visits)
            && candidate.value >= DECIDED.max(best.value - TOLERANCE)
    };
    let moves = direct_moves(searcher);
    let safe = moves.iter().filter(is_safe);
    let chosen = match finishing {
        Finishing::Casual => safe.choose(rng),
        Finishing::Careful => safe.max_by(by_value),
    };
    chosen.map(|direct| direct.cell)
}

/// Of the search's leading moves, those that leave the fewest stones to place. The values of won
/// positions are too alike to tell.
pub(super) fn most_direct(
    mut candidates: Vec<Candidate>,
    board: &Board,
    mover: Color,
) -> Vec<Candidate> {
    const LEADING: usize = 6;
    candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.visits));
    candidates.truncate(LEADING);
    let direct = direct_cells(board, mover);
    let is_direct = |candidate: &Candidate| is_among(&direct, candidate.cell);
    if candidates.iter().any(is_direct) {
        candidates.retain(is_direct);
    }
    candidates
}

pub(super) fn is_among(cells: &[Cell], cell: Cell) -> bool {
    cells.binary_search(&cell).is_ok()
}
