//! The links that a player sees at a glance: contact, the bridge and the ziggurat.

use std::cmp::Reverse;

use crate::coach::links::group_label;
use crate::coach::{End, Junction, Link};
use crate::game::{Board, Cell, Color, NEIGHBOUR_STEPS, Size};

pub(super) type Step = (isize, isize);

/// The line of the board that a cell lies on, counted from 1 at an edge of `color`.
pub(super) fn height(size: Size, cell: Cell, color: Color, edge: usize) -> usize {
    let line = if color == Color::Red { cell.row() } else { cell.column() };
    if edge == 0 { line + 1 } else { size.crossing(color) - line }
}

/// One of the two directions along one of a side's edges.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub edge: usize,
    pub forward: Step,
    /// The step towards the edge that also leads forward.
    pub down: Step,
}

impl Course {
    pub fn all(color: Color) -> [Course; 4] {
        let along = if color == Color::Red { 0 } else { 1 };
        [(along, 1), (along, 5), (along + 3, 1), (along + 3, 5)].map(|(index, turn)| {
            let (forward, down) = (NEIGHBOUR_STEPS[index], NEIGHBOUR_STEPS[(index + turn) % 6]);
            let descent = if color == Color::Red { down.1 } else { down.0 };
            Course { edge: usize::from(descent > 0), forward, down }
        })
    }

    pub fn offset(self, size: Size, from: Cell, forward: isize, down: isize) -> Option<Cell> {
        let across = forward * self.forward.0 + down * self.down.0;
        size.step(from, (across, forward * self.forward.1 + down * self.down.1))
    }
}

/// The stones and edges of `color` that a cell touches.
pub(super) fn ends_around(board: &Board, color: Color, cell: Cell) -> impl Iterator<Item = End> {
    let stones = board.size().neighbours(cell).filter(move |&next| board.get(next) == Some(color));
    let edges = End::EDGES.into_iter().filter(move |edge| edge.touches(cell, board, color));
    edges.chain(stones.map(End::Stone))
}

/// The cells a bridge away, each with the two empty cells in between.
pub(super) fn bridges_from(board: &Board, cell: Cell) -> impl Iterator<Item = (Cell, [Cell; 2])> {
    let size = board.size();
    (0..6).filter_map(move |index| {
        let (left, right) = (NEIGHBOUR_STEPS[index], NEIGHBOUR_STEPS[(index + 1) % 6]);
        let free = |step| size.step(cell, step).filter(|&between| board.is_free(between));
        let carrier = [free(left)?, free(right)?];
        Some((size.step(carrier[0], right)?, carrier))
    })
}

/// The two empty cells between a cell of the second row and its edge.
pub(super) fn bridge_to_edge(
    board: &Board,
    color: Color,
    cell: Cell,
    edge: usize,
) -> Option<[Cell; 2]> {
    let size = board.size();
    let mut below = size
        .neighbours(cell)
        .filter(|&next| board.is_free(next) && size.touches_edges(next, color)[edge]);
    (height(size, cell, color, edge) == 2).then(|| Some([below.next()?, below.next()?]))?
}

fn ziggurat(board: &Board, color: Color, cell: Cell, course: Course) -> Option<Vec<Cell>> {
    const CELLS: [Step; 8] = [(1, 0), (-1, 1), (0, 1), (1, 1), (-2, 2), (-1, 2), (0, 2), (1, 2)];
    let size = board.size();
    let free = |&(forward, down): &Step| {
        course.offset(size, cell, forward, down).filter(|&c| board.is_free(c))
    };
    (height(size, cell, color, course.edge) == 3).then(|| CELLS.iter().map(free).collect())?
}

/// The links that a stone of `color` on this cell has or would have, the smallest first.
pub(super) fn plain_links(board: &Board, color: Color, cell: Cell) -> Vec<Link> {
    let contacts = ends_around(board, color, cell).map(|end| (end, Vec::new()));
    let bridges = bridges_from(board, cell)
        .filter(|&(far, _)| board.get(far) == Some(color))
        .map(|(far, carrier)| (End::Stone(far), carrier.to_vec()));
    let edge_bridges = (0..2).filter_map(|edge| {
        Some((End::EDGES[edge], bridge_to_edge(board, color, cell, edge)?.to_vec()))
    });
    let ziggurats = Course::all(color).into_iter().filter_map(|course| {
        Some((End::EDGES[course.edge], ziggurat(board, color, cell, course)?))
    });
    let found = contacts.chain(bridges).chain(edge_bridges).chain(ziggurats);
    found.map(|(end, carrier)| Link { ends: [End::Stone(cell), end], carrier }).collect()
}

pub(super) fn is_one_group(board: &Board, color: Color, [one, other]: [End; 2]) -> bool {
    group_label(board, color, one) == group_label(board, color, other)
}

/// The smallest plain link from an empty cell to the group of a stone.
pub(super) fn link_to_group(board: &Board, cell: Cell, stone: Cell) -> Option<Link> {
    let color = board.get(stone)?;
    let leads_there = |link: &Link| is_one_group(board, color, [link.ends[1], End::Stone(stone)]);
    plain_links(board, color, cell).into_iter().find(leads_there)
}

/// The pairs of groups that a stone on this empty cell would join. Those that cover the most ground
/// between the edges come first.
pub(super) fn junctions(board: &Board, color: Color, cell: Cell) -> Vec<Junction> {
    let links = plain_links(board, color, cell);
    let mut found = Vec::new();
    for (index, second) in links.iter().enumerate() {
        for first in &links[..index] {
            let is_apart = first.carrier.iter().all(|cell| !second.carrier.contains(cell));
            if is_apart && !is_one_group(board, color, [first.ends[1], second.ends[1]]) {
                let mut links = [first.clone(), second.clone()];
                links.sort_by_key(|link| link.ends[1].stone().is_none());
                found.push(Junction { cell, links });
            }
        }
    }
    let line = |end| match end {
        End::Stone(stone) => height(board.size(), stone, color, 0),
        End::FirstEdge => 0,
        End::SecondEdge => board.size().crossing(color) + 1,
    };
    found.sort_by_key(|junction| {
        let [one, other] = junction.ends().map(line);
        (Reverse(one.abs_diff(other)), junction.cells().count())
    });
    found
}

/// Whether a stone on this empty cell would step into a bridge of `owner`.
pub(in crate::coach) fn is_inside_bridge(board: &Board, owner: Color, cell: Cell) -> bool {
    let around = board.owners_around(cell);
    (0..6).any(|index| {
        [0, 1, 2].map(|turn| around[(index + turn) % 6]) == [Some(owner), None, Some(owner)]
    })
}
