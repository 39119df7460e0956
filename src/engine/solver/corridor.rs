//! Shortest routes between a side's edges, on the board itself.
//!
//! They trim proofs, finish won games, and cut boards that fit no bitboard down to a corridor.

use std::collections::VecDeque;

use crate::game::{Board, Cell, Color};

const UNREACHED: usize = usize::MAX / 8;

/// For each cell, the fewest stones that `color` must add to get there from one of `starts`, using
/// only the empty cells that are `open`. Both ends count.
fn distances(
    board: &Board,
    color: Color,
    starts: impl Iterator<Item = Cell>,
    open: impl Fn(Cell) -> bool,
) -> Vec<usize> {
    let size = board.size();
    let mut distances = vec![UNREACHED; size.area()];
    let mut queue: VecDeque<(Cell, usize)> = starts.map(|cell| (cell, 0)).collect();
    while let Some((cell, before)) = queue.pop_front() {
        let is_own = board.get(cell) == Some(color);
        if distances[size.index(cell)] != UNREACHED
            || !(is_own || board.is_free(cell) && open(cell))
        {
            continue;
        }
        let distance = before + usize::from(!is_own);
        distances[size.index(cell)] = distance;
        for next in size.neighbours(cell).filter(|&next| distances[size.index(next)] == UNREACHED) {
            if is_own {
                queue.push_front((next, distance));
            } else {
                queue.push_back((next, distance));
            }
        }
    }
    distances
}

/// For each cell, its distances from the two edges of `color`.
fn edge_distances(board: &Board, color: Color, open: impl Fn(Cell) -> bool) -> [Vec<usize>; 2] {
    let size = board.size();
    [0, 1].map(|edge| {
        let starts = size.cells().filter(|&cell| size.touches_edges(cell, color)[edge]);
        distances(board, color, starts, &open)
    })
}

/// The cells of `carrier` that a chain of `color` inside it can use, those of the shortest first.
pub(super) fn usable_cells(board: &Board, color: Color, mut carrier: Vec<Cell>) -> Vec<Cell> {
    let size = board.size();
    let mut open = vec![false; size.area()];
    carrier.iter().for_each(|&cell| open[size.index(cell)] = true);
    let [first, second] = edge_distances(board, color, |cell| open[size.index(cell)]);
    let length = |cell: &Cell| first[size.index(*cell)] + second[size.index(*cell)];
    carrier.retain(|cell| length(cell) < UNREACHED);
    carrier.sort_by_key(|cell| (length(cell), *cell));
    carrier
}

/// The empty cells, those first that `color` is most likely to need.
pub(super) fn cells_by_promise(board: &Board, color: Color) -> Vec<Cell> {
    let size = board.size();
    let [first, second] = edge_distances(board, color, |_| true);
    let length = |cell: Cell| first[size.index(cell)] + second[size.index(cell)];
    let mut cells: Vec<Cell> = board.empty_cells().collect();
    // An open board has shortest routes everywhere, so one of them is singled out.
    let centre = Cell::new(size.columns() / 2, size.rows() / 2);
    let Some(&anchor) = cells.iter().min_by_key(|&&cell| (length(cell), cell.distance(centre)))
    else {
        return cells;
    };
    let from_anchor = distances(board, color, [anchor].into_iter(), |_| true);
    cells.sort_by_cached_key(|&cell| {
        let index = size.index(cell);
        let via = |near: &[usize], far: &[usize]| {
            near[size.index(anchor)] + from_anchor[index] + far[index]
        };
        length(cell) + via(&first, &second).min(via(&second, &first))
    });
    cells
}

/// The board with all but the first `kept` of `cells` given to the opponent of `color`, and without
/// the stones of `color` that this walls in. If `color` wins there, it wins on `board`.
pub(super) fn narrowed(board: &Board, color: Color, cells: &[Cell], kept: usize) -> Board {
    let size = board.size();
    let mut open = vec![false; size.area()];
    cells.iter().take(kept).for_each(|&cell| open[size.index(cell)] = true);
    let [first, second] = edge_distances(board, color, |cell| open[size.index(cell)]);
    let stones = size.cells().filter_map(|cell| {
        let is_usable = first[size.index(cell)] + second[size.index(cell)] < UNREACHED;
        Some((cell, if is_usable { board.get(cell)? } else { !color }))
    });
    Board::with_stones(size, stones)
}
