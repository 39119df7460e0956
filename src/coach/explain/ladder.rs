//! Ladders on the second and third rows. The solver decides whether one reaches its edge, on a
//! board that has only the strip in front of it.

use super::patterns::{Course, height};
use crate::coach::{End, Ladder};
use crate::engine::Limit;
use crate::engine::solver::{Solver, SolverOptions};
use crate::game::{Board, Cell, Color};

const HIGHEST_ROW: usize = 3;
/// Stones up to this many rows above a ladder can help it.
const HEADROOM: usize = 2;
const NODES_FOR_A_LADDER: u64 = 30;

/// A stone that is blocked from its edge, and can be extended along it.
#[derive(Clone, Copy)]
pub(super) struct Push {
    attacker: Color,
    course: Course,
    pub head: Cell,
    pub cell: Cell,
}

impl Push {
    pub fn all(board: &Board, attacker: Color) -> impl Iterator<Item = Push> {
        let size = board.size();
        let heads = board.stones().filter(move |stone| stone.1 == attacker);
        let starts = heads.flat_map(move |(head, _)| Course::all(attacker).map(|it| (head, it)));
        starts.filter_map(move |(head, course)| {
            let at = |forward, down| course.offset(size, head, forward, down);
            let is_blocked = |cell: Cell| board.get(cell) == Some(!attacker);
            let cell = at(1, 0)?;
            let is_ladder = (2..=HIGHEST_ROW).contains(&height(size, head, attacker, course.edge))
                && is_blocked(at(0, 1)?)
                && at(-1, 1).is_none_or(is_blocked)
                && board.is_free(cell)
                && board.is_free(at(1, 1)?);
            is_ladder.then_some(Push { attacker, course, head, cell })
        })
    }

    /// What the ladder would join.
    pub fn ends(self) -> [End; 2] {
        [End::Stone(self.head), End::EDGES[self.course.edge]]
    }

    /// The ladder as a picture, with `cell` as the move in question.
    pub fn ladder(self, board: &Board, cell: Cell, escape: Option<Cell>) -> Ladder {
        let rungs = (1..).flat_map(|forward| [(forward, 0), (forward, 1)]);
        let cells = rungs.map_while(|(forward, down)| {
            self.course.offset(board.size(), self.head, forward, down).filter(|&c| board.is_free(c))
        });
        Ladder { cell, head: self.head, run: cells.collect(), escape }
    }

    /// How many lines a cell lies ahead of the head, if it is low enough to matter.
    pub fn lead_of(self, board: &Board, cell: Cell) -> Option<usize> {
        let is_low = self.height(board, cell) <= self.height(board, self.head) + HEADROOM;
        usize::try_from(self.offset_along(cell)).ok().filter(|&lead| lead > 0 && is_low)
    }

    /// Whether the push connects the head to the edge. `None` if that is too hard to tell.
    pub fn connects(self, board: &Board, limit: &Limit) -> Option<bool> {
        let (size, row) = (board.size(), self.height(board, self.head));
        // A walled column of stones ties the head to the far edge, and to nothing else.
        let owner = |cell: Cell| match (self.offset_along(cell), self.height(board, cell)) {
            _ if cell == self.cell => Some(self.attacker),
            (_, height) if height < row => board.get(cell),
            (0, _) => Some(self.attacker),
            (2.., height) if height <= row + HEADROOM && height < size.crossing(self.attacker) => {
                board.get(cell)
            }
            _ => Some(!self.attacker),
        };
        let strip = Board::with_stones(size, size.cells().filter_map(|c| Some((c, owner(c)?))));
        let options = SolverOptions { max_nodes: Some(NODES_FOR_A_LADDER), ..Default::default() };
        Some(Solver::new(options).solve(&strip, !self.attacker, limit)?.winner == self.attacker)
    }

    /// The nearest stone without which a ladder that connects would fail.
    pub fn escape(self, board: &Board, limit: &Limit) -> Option<Cell> {
        const MOST_TRIED: usize = 3;
        let own = board.stones().filter(|stone| stone.1 == self.attacker);
        let mut ahead: Vec<_> =
            own.filter_map(|(cell, _)| Some((self.lead_of(board, cell)?, cell))).collect();
        ahead.sort();
        ahead.into_iter().take(MOST_TRIED).map(|(_, cell)| cell).find(|&cell| {
            let others = board.stones().filter(|stone| stone.0 != cell);
            self.connects(&Board::with_stones(board.size(), others), limit) == Some(false)
        })
    }

    fn height(self, board: &Board, cell: Cell) -> usize {
        height(board.size(), cell, self.attacker, self.course.edge)
    }

    fn offset_along(self, cell: Cell) -> isize {
        let (across, down) = self.course.forward;
        across * (cell.column() as isize - self.head.column() as isize)
            + down * (cell.row() as isize - self.head.row() as isize)
    }
}
