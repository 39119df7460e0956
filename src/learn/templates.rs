//! The edge templates of `data/templates.jsonl`. `tools/exercises` derives and checks them.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

pub use super::diagram::Diagram;
use super::{Source, Task};
use crate::coach::{Goal, winning_moves};
use crate::engine::Limit;
use crate::engine::solver::Solver;
use crate::game::{Board, Cell, Color, Move, Position};

/// Red stones that reach the bottom edge even if Blue moves first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Template {
    /// The stones' row, counted from the edge.
    pub row: usize,
    /// How many stones stand side by side on that row.
    pub stones: usize,
    /// The empty cells are the template's carrier. All others are Blue's, apart from one that joins
    /// the stones to the top edge, so Red wins this board exactly if the template holds.
    pub board: Diagram,
    /// One for each cell of the carrier, those with the fewest answers first.
    pub intrusions: Vec<Intrusion>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Intrusion {
    pub cell: Cell,
    /// Every move that keeps the connection, in board order.
    pub answers: Vec<Cell>,
}

/// Row by row.
pub fn all() -> &'static [Template] {
    static TEMPLATES: LazyLock<Vec<Template>> = LazyLock::new(|| {
        let lines = include_str!("../../data/templates.jsonl").lines();
        lines.map(|line| serde_json::from_str(line).expect("a test reads the templates")).collect()
    });
    &TEMPLATES
}

/// The defence of one of [`all`] against each intrusion.
pub fn tasks(index: usize) -> impl Iterator<Item = Task> {
    let template = &all()[index];
    let board = template.board.board();
    template.intrusions.iter().map(move |Intrusion { cell, answers }| {
        let position = Position::from_board(board.with(*cell, Color::Blue), Color::Red);
        let position = Position { last_stone: Some(*cell), ..position };
        Task {
            first_moves: answers.iter().copied().map(Move::Place).collect(),
            ..Task::to_win(Source::Template(index), position, Goal::Bridges)
        }
    })
}

impl Template {
    /// The stretch of the edge that it needs, in cells.
    pub fn width(&self) -> usize {
        let cells = self.intrusions.iter().map(|intrusion| intrusion.cell);
        let columns = cells.filter(|cell| cell.row() == self.row).map(Cell::column);
        columns.clone().max().zip(columns.min()).map_or(0, |(last, first)| last - first + 1)
    }

    /// Asks the solver for the answers to every intrusion into the empty cells of a board.
    pub fn intrusions_into(board: &Board) -> Vec<Intrusion> {
        let (mut solver, limit) = (Solver::default(), Limit::default());
        let answered = |cell| {
            let found =
                winning_moves(&mut solver, &board.with(cell, Color::Blue), Color::Red, &limit);
            Intrusion { cell, answers: found.unwrap_or_default() }
        };
        let mut intrusions: Vec<Intrusion> = board.empty_cells().map(answered).collect();
        intrusions.sort_by_key(|intrusion| intrusion.answers.len());
        intrusions
    }

    /// Whether the solver confirms that every intrusion has exactly the listed answers, and at least
    /// one, and that the template needs each of its cells.
    pub fn is_sound(&self) -> bool {
        let (mut solver, board) = (Solver::default(), self.board.board());
        let is_needed = |cell| {
            let proof =
                solver.solve(&board.with(cell, Color::Blue), Color::Blue, &Limit::default());
            proof.is_some_and(|proof| proof.winner == Color::Blue)
        };
        self.intrusions.iter().all(|intrusion| !intrusion.answers.is_empty())
            && self.intrusions == Template::intrusions_into(&board)
            && board.empty_cells().all(is_needed)
    }
}
