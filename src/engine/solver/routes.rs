//! Shortest routes between a side's edges, on the board itself.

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

/// For each cell, a measure of the shortest chain of `color` through it that uses only `cells`.
fn chain_lengths(board: &Board, color: Color, cells: &[Cell]) -> Vec<usize> {
    let size = board.size();
    let mut open = vec![false; size.area()];
    cells.iter().for_each(|&cell| open[size.index(cell)] = true);
    let [first, second] = edge_distances(board, color, |cell| open[size.index(cell)]);
    first.iter().zip(second).map(|(first, second)| first + second).collect()
}

/// The cells of `carrier` that a chain of `color` inside it can use, those of the shortest first.
pub(super) fn usable_cells(board: &Board, color: Color, mut carrier: Vec<Cell>) -> Vec<Cell> {
    let lengths = chain_lengths(board, color, &carrier);
    let length = |cell: &Cell| lengths[board.size().index(*cell)];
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

/// Whether a chain of `color` can use each cell, by its index, if only `cells` stay empty.
pub(super) fn usable_places(
    board: &Board,
    color: Color,
    cells: &[Cell],
) -> impl Iterator<Item = bool> {
    chain_lengths(board, color, cells).into_iter().map(|length| length < UNREACHED)
}
