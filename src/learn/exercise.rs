//! A position for the learner to solve, as a state machine. `ruling` judges each attempt.

use super::{Achievement, lessons, puzzles};
use crate::coach::{Attempt, Entry, Refutation, Ruling};
use crate::coach::{Goal, Standard};
use crate::game::{Cell, Move, Position};
use crate::record::{Game, NodeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Lesson {
        lesson: usize,
        step: usize,
    },
    Puzzle(usize),
    /// A move of the open game.
    Mistake(NodeId),
    /// One of a series of mistakes from the library's games.
    Drill {
        index: usize,
        total: usize,
    },
    /// The position that the open record poses.
    Problem,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    pub source: Source,
    pub position: Position,
    pub goal: Goal,
    /// Cells to draw attention to.
    pub shaded: Vec<Cell>,
    /// Moves with their replies, which are followed for as long as the learner keeps to them.
    pub(super) script: Vec<[Cell; 2]>,
    pub(super) standard: Standard,
}

impl Task {
    /// A second try at a move that the review has judged.
    pub fn of_mistake(game: &Game, entry: &Entry) -> Option<Task> {
        let best = entry.judgement.as_ref()?.best?;
        Some(Task {
            source: Source::Mistake(entry.node),
            position: Position { to_move: entry.mover, ..game.position(game.parent(entry.node)?) },
            goal: Goal::OneMove,
            shaded: Vec::new(),
            script: Vec::new(),
            standard: Standard::Good {
                best,
                mistake: entry.played,
                swap_rule: game.info.swap_rule,
            },
        })
    }

    /// A record's problem, to be won against the coach. Any winning move counts, not only the record's.
    pub fn of_problem(game: &Game) -> Option<Task> {
        Some(Task {
            source: Source::Problem,
            position: game.position(game.problem_start()?),
            goal: Goal::Bridges,
            shaded: Vec::new(),
            script: Vec::new(),
            standard: Standard::Winning,
        })
    }

    /// The move that was played in the game, if this is a second try.
    pub fn mistake(&self) -> Option<Move> {
        match self.standard {
            Standard::Good { mistake, .. } => Some(mistake),
            Standard::Winning => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    Asking,
    Checking(Move),
    /// The move is not on the board, and the learner may try another.
    Refuted(Move, Refutation),
    Solved,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exercise {
    pub task: Task,
    pub had_help: bool,
    position: Position,
    stage: Stage,
    /// What is left of the task's script.
    script: Vec<[Cell; 2]>,
}

impl Exercise {
    pub fn new(task: Task) -> Exercise {
        let (position, script) = (task.position.clone(), task.script.clone());
        Exercise { task, had_help: false, position, stage: Stage::Asking, script }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub fn is_at_start(&self) -> bool {
        self.position == self.task.position
    }

    pub(crate) fn takes_moves(&self) -> bool {
        matches!(self.stage, Stage::Asking | Stage::Refuted(..)) && self.position.winner().is_none()
    }

    /// The question for [`Attempt::rule`], unless the move cannot be played now.
    pub fn attempt(&mut self, played: Move) -> Option<Attempt> {
        let is_legal = match played {
            Move::Place(cell) => self.position.board.is_free(cell),
            _ => played.is_swap() && self.position.may_swap(),
        };
        if !is_legal || !self.takes_moves() {
            return None;
        }
        self.stage = Stage::Checking(played);
        let scripted = self.script.first().filter(|[expected, _]| played == Move::Place(*expected));
        Some(Attempt {
            position: self.position.clone(),
            played,
            goal: self.task.goal,
            standard: self.task.standard,
            scripted_reply: scripted.map(|&[_, reply]| reply),
        })
    }

    /// Returns what the learner has achieved by it.
    pub fn accept(&mut self, ruling: Ruling) -> Option<Achievement> {
        let Stage::Checking(played) = self.stage else { return None };
        let reply = match ruling {
            Ruling::Wrong(refutation) => {
                self.stage = Stage::Refuted(played, refutation);
                return None;
            }
            Ruling::Right { reply } => reply,
        };
        for played in [Some(played), reply.map(Move::Place)].into_iter().flatten() {
            self.position.play(played).expect("the ruling is about this position");
        }
        let is_on_script =
            self.script.first().is_some_and(|[expected, _]| played == Move::Place(*expected));
        self.script.drain(..if is_on_script { 1 } else { self.script.len() });
        self.stage = if reply.is_some() { Stage::Asking } else { Stage::Solved };
        self.achievement().filter(|_| reply.is_none())
    }

    fn achievement(&self) -> Option<Achievement> {
        match self.task.source {
            Source::Lesson { lesson, step } => {
                let lesson = &lessons::all()[lesson];
                (step + 1 == lesson.steps.len()).then(|| Achievement::Lesson(lesson.id.clone()))
            }
            Source::Puzzle(index) => Some(Achievement::Puzzle(puzzles::all()[index].id())),
            Source::Mistake(_) | Source::Drill { .. } | Source::Problem => None,
        }
    }
}
