//! The lessons of `data/lessons.json`, and the check of what they claim.

use std::sync::LazyLock;

use serde::Deserialize;

use super::diagram::Diagram;
use super::{Source, Task};
use crate::coach::{Goal, Learner, winning_moves};
use crate::engine::Limit;
use crate::engine::solver::{Solver, dead_cells};
use crate::game::{Board, Cell, Color, Move, Position};

/// `title`, `ask`, `instead` and `done` are English, and are looked up in the catalogues.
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
    /// The answer to a move that wins but ignores the instruction, where the usual one will not do.
    #[serde(default)]
    pub instead: Option<String>,
    pub done: String,
    board: Diagram,
    goal: Goal,
    /// The learner is Blue and may swap. Otherwise the learner is Red.
    #[serde(default)]
    may_swap: bool,
    /// The moves that the instruction asks for, each followed by the coach's reply.
    #[serde(default)]
    script: Vec<Cell>,
    /// Without a script: the first moves that follow the instruction, unless all winning ones do.
    #[serde(default)]
    asked: Vec<Move>,
    /// Claim: exactly these moves win.
    wins: Vec<Move>,
    /// Claim: the marked cells are the winning moves.
    #[serde(default)]
    marks_wins: bool,
    /// Claim: these cells are dead, or were before the last stone.
    #[serde(default)]
    dead: Vec<Cell>,
    /// Claim: before the last stone, Red would have won even with Blue to move.
    #[serde(default)]
    was_safe: bool,
}

pub fn all() -> &'static [Lesson] {
    static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
        serde_json::from_str(include_str!("../../data/lessons.json"))
            .expect("a test reads the lessons")
    });
    &LESSONS
}

pub fn index_of(id: &str) -> Option<usize> {
    all().iter().position(|lesson| lesson.id == id)
}

pub fn task(lesson: usize, step: usize) -> Option<Task> {
    let data = all().get(lesson)?.steps.get(step)?;
    Some(Task {
        learner: Learner::Beginner(all()[..=lesson].iter().map(|known| known.id.clone()).collect()),
        shaded: data.board.marked(),
        script: data.script.clone(),
        first_moves: if data.asked.is_empty() { data.wins.clone() } else { data.asked.clone() },
        ..Task::to_win(Source::Lesson { lesson, step }, data.position(), data.goal)
    })
}

impl Step {
    fn position(&self) -> Position {
        let learner = if self.may_swap { Color::Blue } else { Color::Red };
        let position = Position::from_board(self.board.board(), learner);
        let last_stone = self.board.last_stone();
        Position { last_stone, swap_rule: self.may_swap, turns: 1, ..position }
    }

    /// Asks the solver about every claim, and names the first false one.
    pub fn check(&self) -> Result<(), String> {
        let position = self.position();
        let Position { board, to_move: learner, .. } = &position;
        let mut found = wins(board, *learner);
        if found.is_empty() && position.may_swap() {
            found.push(Move::swap_for(position.size()));
        }
        if found.is_empty() || found != self.wins {
            return Err(format!("the winning moves are {:?}", names(&found)));
        }
        if !self.asked.iter().all(|asked| found.contains(asked)) {
            return Err("it asks for a move that loses".into());
        }
        if self.marks_wins && !self.board.marked().into_iter().map(Move::Place).eq(found) {
            return Err("the marks are not on the winning moves".into());
        }
        self.check_script(board.clone(), *learner)?;

        let stones = board.stones().filter(|&(cell, _)| Some(cell) != position.last_stone);
        let earlier = Board::with_stones(position.size(), stones);
        if let Some(cell) = self.dead.iter().find(|cell| !dead_cells(&earlier).contains(cell)) {
            return Err(format!("{cell} is not dead"));
        }
        match self.was_safe && winner(&earlier, Color::Blue) != Some(Color::Red) {
            true => Err("Red was not safe".into()),
            false => Ok(()),
        }
    }

    fn check_script(&self, mut board: Board, learner: Color) -> Result<(), String> {
        for (&cell, mover) in self.script.iter().zip([learner, !learner].into_iter().cycle()) {
            if !board.is_free(cell) || winner(&board.with(cell, mover), !mover) != Some(learner) {
                let others = wins(&board, learner);
                return Err(format!("the script fails at {cell}, where {:?} win", names(&others)));
            }
            board.place(cell, mover);
        }
        Ok(())
    }
}

fn winner(board: &Board, to_move: Color) -> Option<Color> {
    Solver::default().solve(board, to_move, &Limit::default()).map(|proof| proof.winner)
}

fn wins(board: &Board, mover: Color) -> Vec<Move> {
    let cells = winning_moves(&mut Solver::default(), board, mover, &Limit::default());
    cells.into_iter().flatten().map(Move::Place).collect()
}

fn names(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}
