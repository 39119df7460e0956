//! The puzzles of `data/puzzles.jsonl`. `tools/exercises` generates, grades and checks them.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::diagram::fingerprint;
use super::{Series, Source, Task, Theme};
use crate::coach::{Goal, Links, winning_moves};
use crate::engine::Limit;
use crate::engine::solver::Solver;
use crate::game::{Board, Cell, Color, Move, Position, Size};

/// Red moves and wins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Puzzle {
    /// The strength of a player who solves it cleanly half of the time.
    pub rating: u16,
    pub themes: Vec<Theme>,
    pub side: usize,
    pub red: Vec<Cell>,
    pub blue: Vec<Cell>,
    /// Every winning move, in board order.
    pub wins: Vec<Cell>,
    /// A solution: Red's moves and Blue's replies by turns, until only bridges are left to fill.
    pub line: Vec<Cell>,
}

/// From easy to hard.
pub fn all() -> &'static [Puzzle] {
    static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let lines = include_str!("../../data/puzzles.jsonl").lines();
        lines.map(|line| serde_json::from_str(line).expect("a test reads the puzzles")).collect()
    });
    &PUZZLES
}

/// The [`Puzzle::id`] of one of [`all`].
pub fn id(index: usize) -> &'static str {
    static IDS: LazyLock<Vec<String>> = LazyLock::new(|| all().iter().map(Puzzle::id).collect());
    &IDS[index]
}

pub fn index_of(wanted: &str) -> Option<usize> {
    (0..all().len()).find(|&index| id(index) == wanted)
}

/// The places in [`all`] of the puzzles that have a theme, or of all puzzles.
pub fn with_theme(theme: Option<Theme>) -> impl Iterator<Item = usize> + Clone {
    (0..all().len()).filter(move |&index| theme.is_none_or(|it| all()[index].themes.contains(&it)))
}

pub fn task(index: usize, series: Series) -> Option<Task> {
    let puzzle = all().get(index)?;
    let position = Position::from_board(puzzle.board(), Color::Red);
    Some(Task {
        script: puzzle.line.clone(),
        first_moves: puzzle.wins.iter().copied().map(Move::Place).collect(),
        ..Task::to_win(Source::Puzzle { index, series }, position, Goal::Bridges)
    })
}

impl Puzzle {
    pub fn board(&self) -> Board {
        self.board_after(0)
    }

    /// The board after the first moves of the line.
    pub fn board_after(&self, moves: usize) -> Board {
        let size = Size::square(self.side).expect("a test reads the puzzles");
        let red = self.red.iter().map(|&cell| (cell, Color::Red));
        let blue = self.blue.iter().map(|&cell| (cell, Color::Blue));
        let played = self.line.iter().copied().zip(Color::BOTH.into_iter().cycle()).take(moves);
        Board::with_stones(size, red.chain(blue).chain(played))
    }

    /// The puzzle's name in the stored progress.
    pub fn id(&self) -> String {
        fingerprint(&self.board())
    }

    /// Whether the solver confirms that exactly the listed moves win, and that the line keeps the win.
    pub fn is_sound(&self) -> bool {
        let (mut solver, limit) = (Solver::default(), Limit::default());
        let found = winning_moves(&mut solver, &self.board(), Color::Red, &limit);
        let keeps_the_win = |moves: usize| {
            let board = self.board_after(moves);
            let proof = solver.solve(&board, Color::Blue, &limit);
            proof.is_some_and(|proof| proof.winner == Color::Red)
                && Links::are_bridges_enough(&board, Color::Red) == (moves == self.line.len())
        };
        found.as_ref() == Some(&self.wins)
            && self.line.len() % 2 == 1
            && (1..=self.line.len()).step_by(2).all(keeps_the_win)
    }
}
