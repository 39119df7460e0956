//! The solving of a task, as a state machine. The coach rules on each attempt.

use super::{Achievement, Day, Outcome, Series, Source, Task, lessons, puzzles};
use crate::coach::{Attempt, Refutation, Ruling};
use crate::game::{Cell, Move, Position};

#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    Asking,
    Checking(Move),
    /// The move is not on the board, and the learner may try another.
    Refuted(Move, Refutation),
    /// The move wins, but ignores the lesson's instruction. It is not on the board either.
    Unasked(Move),
    Solved,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exercise {
    pub task: Task,
    pub had_help: bool,
    had_wrong_try: bool,
    position: Position,
    stage: Stage,
    /// What is left of the task's script.
    script: Vec<Cell>,
}

impl Exercise {
    pub fn new(task: Task) -> Exercise {
        let (position, script) = (task.position.clone(), task.script.clone());
        let stage = Stage::Asking;
        Exercise { task, had_help: false, had_wrong_try: false, position, stage, script }
    }

    /// The same from its start. Hints and wrong tries are not forgotten.
    pub fn restarted(&self) -> Exercise {
        let Exercise { had_help, had_wrong_try, .. } = *self;
        Exercise { had_help, had_wrong_try, ..Exercise::new(self.task.clone()) }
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
        !matches!(self.stage, Stage::Checking(_) | Stage::Solved)
            && self.position.winner().is_none()
    }

    /// The moves that the task expects now, if it names any. All of them are right.
    pub fn expected_moves(&self) -> Vec<Move> {
        match self.script.first() {
            Some(&cell) => vec![Move::Place(cell)],
            None if self.is_at_start() => self.task.first_moves.clone(),
            None => Vec::new(),
        }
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
        Some(Attempt {
            position: self.position.clone(),
            played,
            goal: self.task.goal,
            standard: self.task.standard,
            scripted_reply: self.script.get(1).copied().filter(|_| self.is_on_script(played)),
        })
    }

    pub fn accept(&mut self, ruling: Ruling) {
        let Stage::Checking(played) = self.stage else { return };
        self.stage = match ruling {
            Ruling::Wrong(mut refutation) => {
                // The ideas of a later lesson would only distract from this one's.
                if let Source::Lesson { lesson, .. } = self.task.source {
                    refutation
                        .reason
                        .take_if(|reason| lessons::index_of(reason.lesson()) > Some(lesson));
                }
                self.had_wrong_try = true;
                Stage::Refuted(played, refutation)
            }
            Ruling::Right { .. } if self.ignores_instruction(played) => Stage::Unasked(played),
            Ruling::Right { reply } => {
                for played in [Some(played), reply.map(Move::Place)].into_iter().flatten() {
                    self.position.play(played).expect("the ruling is about this position");
                }
                let rest = self.script.get(2..).filter(|_| self.is_on_script(played));
                self.script = rest.unwrap_or_default().to_vec();
                if reply.is_some() { Stage::Asking } else { Stage::Solved }
            }
        };
    }

    /// The marks of a wrong try make way for the hint's.
    pub fn take_hint(&mut self) {
        self.had_help = true;
        if matches!(self.stage, Stage::Refuted(..) | Stage::Unasked(_)) {
            self.stage = Stage::Asking;
        }
    }

    /// `None` while a clean solve is still possible.
    pub fn outcome(&self) -> Option<Outcome> {
        match (self.stage == Stage::Solved, self.had_help || self.had_wrong_try) {
            (true, false) => Some(Outcome::Clean),
            (true, true) => Some(Outcome::Solved),
            (false, true) => Some(Outcome::Slipped),
            (false, false) => None,
        }
    }

    /// What the stored progress should know by now. A slip is recorded at once, so that leaving and
    /// coming back does not make a solve clean.
    pub fn achievement(&self, day: Day) -> Option<Achievement> {
        let outcome = self.outcome()?;
        match self.task.source {
            Source::Lesson { lesson, step } => {
                let lesson = &lessons::all()[lesson];
                let is_finished = outcome != Outcome::Slipped && step + 1 == lesson.steps.len();
                is_finished.then(|| Achievement::Lesson(lesson.id.clone()))
            }
            Source::Puzzle { index, series } => Some(Achievement::Puzzle {
                id: puzzles::id(index).to_owned(),
                rating: puzzles::all()[index].rating,
                day,
                outcome,
                is_daily: series == Series::Daily,
            }),
            Source::Template(_) | Source::Mistake(_) | Source::PastMistake => {
                Some(Achievement::Card { id: self.task.card_id(), day, outcome })
            }
            Source::Problem => None,
        }
    }

    fn is_on_script(&self, played: Move) -> bool {
        self.script.first().is_some_and(|&expected| played == Move::Place(expected))
    }

    fn ignores_instruction(&self, played: Move) -> bool {
        let expected = self.expected_moves();
        matches!(self.task.source, Source::Lesson { .. })
            && !expected.is_empty()
            && !expected.contains(&played)
    }
}
