//! The puzzles of `data/puzzles.jsonl`. `tools/exercises` generates and checks them.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Source, Task};
use crate::coach::Standard;
use crate::coach::{Goal, winning_moves};
use crate::engine::Limit;
use crate::engine::solver::Solver;
use crate::game::{Board, Cell, Color, Position, Size};

/// The graded sets are numbered from 0 up to this.
pub const SETS: usize = 5;

/// Red moves and wins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Puzzle {
    pub set: usize,
    pub side: usize,
    pub red: Vec<Cell>,
    pub blue: Vec<Cell>,
    /// Every winning move, in board order.
    pub wins: Vec<Cell>,
}

/// Set by set, each from easy to hard.
pub fn all() -> &'static [Puzzle] {
    static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let lines = include_str!("../../data/puzzles.jsonl").lines();
        lines.map(|line| serde_json::from_str(line).expect("a test reads the puzzles")).collect()
    });
    &PUZZLES
}

pub fn task(index: usize) -> Option<Task> {
    Some(Task {
        source: Source::Puzzle(index),
        position: Position::from_board(all().get(index)?.board(), Color::Red),
        goal: Goal::Bridges,
        shaded: Vec::new(),
        script: Vec::new(),
        standard: Standard::Winning,
    })
}

/// The places of a set's puzzles in [`all`].
pub fn in_set(set: usize) -> std::ops::Range<usize> {
    let start_of = |set| all().partition_point(|puzzle| puzzle.set < set);
    start_of(set)..start_of(set + 1)
}

impl Puzzle {
    pub fn board(&self) -> Board {
        let size = Size::square(self.side).expect("a test reads the puzzles");
        let red = self.red.iter().map(|&cell| (cell, Color::Red));
        Board::with_stones(size, red.chain(self.blue.iter().map(|&cell| (cell, Color::Blue))))
    }

    /// The puzzle's name in the stored progress. It stays the same when the board is turned by 180°,
    /// which is the only symmetry: mirroring would put Blue to move.
    pub fn id(&self) -> String {
        let board = self.board();
        let owners =
            board.size().cells().map(|cell| board.get(cell).map_or(0, |color| color as u8 + 1));
        let owners: Vec<u8> = owners.collect();
        let turned: Vec<u8> = owners.iter().rev().copied().collect();
        format!("{:08x}", crc32fast::hash(&owners.min(turned)))
    }

    /// Whether the solver confirms that exactly the listed moves win.
    pub fn is_sound(&self) -> bool {
        let found =
            winning_moves(&mut Solver::default(), &self.board(), Color::Red, &Limit::default());
        !self.wins.is_empty() && found.as_ref() == Some(&self.wins)
    }
}
