//! The lessons of `data/lessons.json`, and the check of what they claim.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Source, Task};
use crate::coach::Standard;
use crate::coach::{Goal, Links, winning_moves};
use crate::engine::Limit;
use crate::engine::solver::{Solver, dead_cells};
use crate::game::{Board, Cell, Color, Move, Position, Size};

/// `title`, `ask` and `done` are English, and are looked up in the catalogues.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// Its name in the stored progress.
    pub id: String,
    pub title: String,
    pub steps: Vec<Step>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub ask: String,
    pub done: String,
    /// Rows of `R`, `B` and `.`; a small letter is a shaded cell or the last stone: `o`, `r`, `b`.
    board: Vec<String>,
    goal: Goal,
    /// The learner is Blue and may swap. Otherwise the learner is Red.
    #[serde(default)]
    may_swap: bool,
    #[serde(default)]
    script: Vec<[Cell; 2]>,
    /// Claim: exactly these moves win.
    wins: Vec<Move>,
    /// Claim: these cells are dead, or were before the last stone.
    #[serde(default)]
    dead: Vec<Cell>,
    /// Claim: before Blue's last stone, this one was safely connected to the bottom edge.
    #[serde(default)]
    was_safe: Option<Cell>,
}

pub fn all() -> &'static [Lesson] {
    static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
        serde_json::from_str(include_str!("../../data/lessons.json"))
            .expect("a test reads the lessons")
    });
    &LESSONS
}

pub fn task(lesson: usize, step: usize) -> Option<Task> {
    let data = all().get(lesson)?.steps.get(step)?;
    Some(Task {
        source: Source::Lesson { lesson, step },
        position: data.position(),
        goal: data.goal,
        shaded: data.cells().filter(|(_, letter)| *letter == 'o').map(|(cell, _)| cell).collect(),
        script: data.script.clone(),
        standard: Standard::Winning,
    })
}

impl Step {
    fn cells(&self) -> impl Iterator<Item = (Cell, char)> {
        self.board.iter().enumerate().flat_map(|(row, line)| {
            let letters = line.chars().filter(|letter| *letter != ' ').enumerate();
            letters.map(move |(column, letter)| (Cell::new(column, row), letter))
        })
    }

    fn position(&self) -> Position {
        let columns = self.cells().count() / self.board.len();
        let size = Size::new(columns, self.board.len()).expect("a test reads the lessons");
        let stones = self.cells().filter_map(|(cell, letter)| match letter {
            'R' | 'r' => Some((cell, Color::Red)),
            'B' | 'b' => Some((cell, Color::Blue)),
            _ => None,
        });
        let learner = if self.may_swap { Color::Blue } else { Color::Red };
        let position = Position::from_board(Board::with_stones(size, stones), learner);
        let last_stone =
            self.cells().find(|(_, letter)| matches!(letter, 'r' | 'b')).map(|(cell, _)| cell);
        Position { last_stone, swap_rule: self.may_swap, turns: 1, ..position }
    }

    /// Asks the solver about every claim, and names the first false one.
    pub fn check(&self) -> Result<(), String> {
        let (mut solver, limit) = (Solver::default(), Limit::default());
        let position = self.position();
        let mut wins = |board: &Board| {
            winning_moves(&mut solver, board, position.to_move, &limit).unwrap_or_default()
        };

        let mut found: Vec<Move> = wins(&position.board).into_iter().map(Move::Place).collect();
        if found.is_empty() && position.may_swap() {
            found.push(Move::swap_for(position.size()));
        }
        if found.is_empty() || found != self.wins {
            let names: Vec<String> = found.iter().map(Move::to_string).collect();
            return Err(format!("the winning moves are {names:?}"));
        }
        let mut board = position.board.clone();
        for &[played, reply] in &self.script {
            if !wins(&board).contains(&played) || played == reply || !board.is_free(reply) {
                return Err(format!("the script fails at {played}"));
            }
            board = board.with(played, position.to_move).with(reply, !position.to_move);
        }
        let stones = position.board.stones().filter(|&(cell, _)| Some(cell) != position.last_stone);
        let earlier = Board::with_stones(position.size(), stones);
        if let Some(cell) = self.dead.iter().find(|cell| !dead_cells(&earlier).contains(cell)) {
            return Err(format!("{cell} is not dead"));
        }
        match self.was_safe {
            Some(stone) if !is_safe(&earlier, stone) => Err(format!("{stone} was not safe")),
            _ => Ok(()),
        }
    }
}

/// Whether a red stone is safely connected to the bottom edge. The lesson must join it to the top
/// edge, so that the question becomes one for the solver: whether Red wins with Blue to move.
fn is_safe(board: &Board, stone: Cell) -> bool {
    let limit = Limit::default();
    Links::find(board, Color::Red, usize::MAX, &limit).reaches(stone, 0)
        && Solver::default()
            .solve(board, Color::Blue, &limit)
            .is_some_and(|proof| proof.winner == Color::Red)
}
