//! A side's shortest route from edge to edge, where a bridge counts as joined.

use std::collections::VecDeque;

use super::patterns::{bridge_to_edge, bridges_from};
use crate::game::{Board, Cell, Color};

pub(super) struct Route {
    /// Its stones and empty cells in order, each touching the next or a bridge away.
    pub cells: Vec<Cell>,
    pub missing_stones: usize,
}

/// `None` if the opponent has cut every route.
pub(super) fn shortest_route(board: &Board, color: Color) -> Option<Route> {
    let size = board.size();
    let reaches = |cell, edge: usize| {
        size.touches_edges(cell, color)[edge] || bridge_to_edge(board, color, cell, edge).is_some()
    };
    let mut came_from: Vec<Option<Cell>> = vec![None; size.area()];
    let mut queue = VecDeque::new();
    // A cell costs the same from every side, so the first visit is the cheapest.
    let enter = |queue: &mut VecDeque<_>, came_from: &mut [Option<Cell>], cell, from, missing| {
        if board.get(cell) != Some(!color) && came_from[size.index(cell)].is_none() {
            came_from[size.index(cell)] = Some(from);
            match board.get(cell) {
                Some(_) => queue.push_front((cell, missing)),
                None => queue.push_back((cell, missing + 1)),
            }
        }
    };
    for cell in size.cells().filter(|&cell| reaches(cell, 0)) {
        enter(&mut queue, &mut came_from, cell, cell, 0);
    }
    while let Some((cell, missing_stones)) = queue.pop_front() {
        if reaches(cell, 1) {
            let back = |cell: &Cell| came_from[size.index(*cell)].filter(|from| from != cell);
            let cells = std::iter::successors(Some(cell), back).collect();
            return Some(Route { cells, missing_stones });
        }
        for next in size.neighbours(cell).chain(bridges_from(board, cell).map(|(far, _)| far)) {
            enter(&mut queue, &mut came_from, next, cell, missing_stones);
        }
    }
    None
}

pub(super) fn missing_stones(board: &Board, color: Color) -> usize {
    shortest_route(board, color).map_or(usize::MAX, |route| route.missing_stones)
}
