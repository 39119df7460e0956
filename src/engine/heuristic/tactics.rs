//! Moves that need no look-ahead: wins, blocks, and answers to an intrusion into a bridge.

use std::collections::VecDeque;

use super::with_stone;
use crate::game::{Board, Cell, Color, NEIGHBOUR_STEPS, Position};

pub(super) fn urgent_move(position: &Position) -> Option<Cell> {
    let (board, mover) = (&position.board, position.to_move);
    board
        .winning_cell(mover)
        .or_else(|| board.winning_cell(!mover))
        .or_else(|| needed_repair(position))
}

/// A sensible move for when there is no time to think: the free cell nearest the centre that
/// extends a stone of `mover`, or else any.
pub(super) fn quick_move(board: &Board, mover: Color) -> Option<Cell> {
    let size = board.size();
    let centre = Cell::new(size.columns() / 2, size.rows() / 2);
    let extends = |cell| size.neighbours(cell).any(|next| board.get(next) == Some(mover));
    board.empty_cells().min_by_key(|&cell| (!extends(cell), cell.distance(centre)))
}

/// The cells a bridge away from `cell`, with both cells between them empty.
pub(super) fn bridges_from(board: &Board, cell: Cell) -> impl Iterator<Item = Cell> {
    let size = board.size();
    (0..6).filter_map(move |n| {
        let (left, right) = (NEIGHBOUR_STEPS[n], NEIGHBOUR_STEPS[(n + 1) % 6]);
        let free = |step| size.step(cell, step).filter(|&between| board.get(between).is_none());
        free(right)?;
        size.step(free(left)?, right)
    })
}

/// Whether two empty cells lie between `cell` and each edge of `color`.
pub(super) fn bridges_to_edges(board: &Board, cell: Cell, color: Color) -> [bool; 2] {
    let size = board.size();
    [0, 1].map(|edge| {
        let between =
            |next: &Cell| size.touches_edges(*next, color)[edge] && board.get(*next).is_none();
        size.neighbours(cell).filter(between).count() == 2
    })
}

/// The open half of a broken bridge whose loss would lengthen the mover's best route.
fn needed_repair(position: &Position) -> Option<Cell> {
    /// Each check walks the whole board; older intrusions than these are left to the search.
    const MOST_CHECKS: usize = 6;
    let (board, mover) = (&position.board, position.to_move);
    let is_broken_bridge = |cell: &Cell| {
        let around = board.owners_around(*cell);
        (0..6).any(|n| [0, 1, 2].map(|k| around[(n + k) % 6]) == [mover, !mover, mover].map(Some))
    };
    let mut broken: Vec<Cell> = board.empty_cells().filter(is_broken_bridge).collect();
    broken.sort_by_key(|cell| position.last_stone.map(|last| cell.distance(last)));
    broken.into_iter().take(MOST_CHECKS).find(|&cell| {
        let route_after = |color| stones_needed(&with_stone(board, cell, color), mover);
        route_after(mover) < route_after(!mover)
    })
}

/// The fewest new stones that join the edges of `color`, counting the bridges of its stones as
/// joined.
fn stones_needed(board: &Board, color: Color) -> usize {
    let size = board.size();
    let owned = |cell| board.get(cell) == Some(color);
    let reaches = |cell, edge: usize| {
        size.touches_edges(cell, color)[edge]
            || (owned(cell) && bridges_to_edges(board, cell, color)[edge])
    };
    let mut seen = vec![false; size.area()];
    let mut queue = VecDeque::new();
    let mut enter = |queue: &mut VecDeque<(Cell, usize)>, cell: Cell, needed: usize| {
        if board.get(cell) != Some(!color) && !std::mem::replace(&mut seen[size.index(cell)], true)
        {
            if owned(cell) {
                queue.push_front((cell, needed))
            } else {
                queue.push_back((cell, needed + 1))
            }
        }
    };
    size.cells().filter(|&cell| reaches(cell, 0)).for_each(|cell| enter(&mut queue, cell, 0));
    while let Some((cell, needed)) = queue.pop_front() {
        if reaches(cell, 1) {
            return needed;
        }
        let bridged = bridges_from(board, cell).filter(|&next| owned(cell) || owned(next));
        size.neighbours(cell).chain(bridged).for_each(|next| enter(&mut queue, next, needed));
    }
    usize::MAX
}
