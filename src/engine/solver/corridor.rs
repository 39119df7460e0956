//! Boards with more empty cells than the widest bitboard holds.
//!
//! A side that wins with only a corridor of cells, all others being its opponent's, wins the whole
//! board. A side that loses there may still win, so such boards can stay unknown for good.

use std::collections::VecDeque;

use super::{Analysis, Exhausted, Proof, Rules, routes, width};
use crate::engine::Limit;
use crate::game::{Board, Cell, Color};

/// The numbers of empty cells that a corridor keeps.
const CORRIDOR_CELLS: [usize; 4] = [40, 100, 170, 300];
/// Each round gives every corridor this many times the nodes of the last.
const EFFORT_GROWTH: u64 = 8;

/// Tries to prove a win for either side. `search` takes a board and the most nodes to spend on it.
pub(super) fn search(
    board: &Board,
    to_move: Color,
    limit: &Limit,
    mut search: impl FnMut(&Board, u64) -> Result<Option<Proof>, Exhausted>,
) -> Option<Proof> {
    let with_color = |color| corridors(board, color, limit).map(move |narrow| (color, narrow, 1));
    let mut untried = [to_move, !to_move].into_iter().flat_map(with_color);
    let mut undecided = VecDeque::new();
    while !limit.is_reached() {
        let (color, narrow, effort) = untried.next().or_else(|| undecided.pop_front())?;
        match search(&narrow, effort).ok()? {
            Some(proof) if proof.winner == color => return Some(proof),
            Some(_) => {}
            None => undecided.push_back((color, narrow, EFFORT_GROWTH.saturating_mul(effort))),
        }
    }
    None
}

pub(super) fn examine(board: &Board, to_move: Color, rules: Rules, limit: &Limit) -> Analysis {
    let win = |narrow: &Board, color, to_move| match width::examine(narrow, to_move, rules, limit) {
        Analysis::Proven(proof) if proof.winner == color => Some(proof),
        _ => None,
    };
    let widest = |color| corridors(board, color, limit).last();
    if let Some(proof) = widest(to_move).and_then(|narrow| win(&narrow, to_move, to_move)) {
        return Analysis::Proven(proof);
    }
    if let Some(narrow) = widest(!to_move) {
        if let Some(proof) = win(&narrow, !to_move, to_move) {
            return Analysis::Proven(proof);
        }
        if let Some(threat) = win(&narrow, !to_move, !to_move) {
            return Analysis::Open(threat.polished(board, !to_move).carrier);
        }
    }
    Analysis::Open(board.empty_cells().collect())
}

/// Ever wider cuts of the board that leave `color` a chance and fit a bitboard.
fn corridors(board: &Board, color: Color, limit: &Limit) -> impl Iterator<Item = Board> {
    let cells =
        if limit.is_reached() { Vec::new() } else { routes::cells_by_promise(board, color) };
    let kept = CORRIDOR_CELLS.into_iter().take_while(|_| !limit.is_reached());
    kept.map(move |kept| narrowed(board, color, &cells[..kept.min(cells.len())]))
        .filter(|narrow| narrow.winner().is_none() && width::fits(narrow))
}

/// The board on which the opponent has every cell that `color` cannot use with only `cells` empty.
fn narrowed(board: &Board, color: Color, cells: &[Cell]) -> Board {
    let places = board.size().cells().zip(routes::usable_places(board, color, cells));
    let stones = places.filter_map(|(cell, is_usable)| {
        Some((cell, if is_usable { board.get(cell)? } else { !color }))
    });
    Board::with_stones(board.size(), stones)
}
