//! Reviews and exercises.

use super::document::Origin;
use super::{Command, Control, Controller, Effect, Ticket};
use crate::coach::{Entry, Exercise, Judgement, Report, Ruling, Source, Task};
use crate::game::Move;
use crate::record::NodeId;

pub(super) struct Reviewing {
    ticket: Ticket,
    judged: usize,
    total: usize,
}

pub(super) struct Practice {
    exercise: Exercise,
    /// Of the attempt that is being ruled on.
    ticket: Option<Ticket>,
}

impl Controller {
    /// How far the running review has come, from 0 to 1.
    pub fn review_progress(&self) -> Option<f64> {
        self.reviewing.as_ref().map(|review| review.judged as f64 / review.total as f64)
    }

    pub fn report(&self) -> Report {
        Report::of(self.game(), self.shown())
    }

    /// The mistakes to try again: the humans' in a game played here, and else everybody's.
    pub fn own_mistakes<'a>(&self, report: &'a Report) -> Vec<&'a Entry> {
        let is_own = |entry: &&Entry| {
            let before = self.game().parent(entry.node).unwrap_or(NodeId::ROOT);
            self.controls[self.document.person(before, entry.mover)] == Control::Human
        };
        let takes_all = self.document.origin == Origin::Opened || !self.has_human();
        report.mistakes().filter(|entry| takes_all || is_own(entry)).collect()
    }

    pub fn exercise(&self) -> Option<&Exercise> {
        self.practice.as_ref().map(|practice| &practice.exercise)
    }

    pub(super) fn start_review(&mut self) {
        let total = self.report().entries.len();
        if total > 0 {
            let ticket = self.issue_ticket();
            self.reviewing = Some(Reviewing { ticket, judged: 0, total });
            self.document.fairness = None;
            self.effects.push(Effect::Review(ticket, self.game().clone(), self.shown()));
        }
    }

    pub(super) fn judged(&mut self, ticket: Ticket, node: NodeId, judgement: &Judgement) {
        let Some(review) = self.reviewing.as_mut().filter(|review| review.ticket == ticket) else {
            return;
        };
        review.judged += 1;
        if self.game().contains(node) {
            self.edit().set_review(node, Some(&judgement.encode()));
        }
    }

    pub(super) fn review_ended(&mut self, ticket: Ticket) {
        if self.reviewing.as_ref().is_some_and(|review| review.ticket == ticket) {
            self.stop_review();
        }
    }

    pub(super) fn stop_review(&mut self) {
        if self.reviewing.take().is_some() {
            self.effects.push(Effect::StopReview);
        }
    }

    pub(super) fn practise(&mut self, task: Option<Task>) {
        if self.practice.take().is_some_and(|practice| practice.ticket.is_some()) {
            self.effects.push(Effect::StopRuling);
        }
        if let Some(task) = task {
            if let Source::Mistake(node) = task.source {
                self.look_at(node);
            }
            self.brush = None;
            self.practice = Some(Practice { exercise: Exercise::new(task), ticket: None });
        }
    }

    /// Returns whether the exercise has used the command up. One that is about the game ends the exercise.
    pub(super) fn apply_to_exercise(&mut self, command: &Command) -> bool {
        let Some(exercise) = self.exercise() else { return false };
        match *command {
            Command::Click(cell) => self.attempt(Move::Place(cell)),
            Command::Swap => self.attempt(Move::swap_for(exercise.position().size())),
            Command::Reset | Command::Undo => self.practise(Some(exercise.task.clone())),
            Command::Resign | Command::Redo | Command::Helped => {}
            Command::PlayOrPause => {
                self.practise(None);
                return self.is_running();
            }
            Command::Resize(_)
            | Command::Rematch
            | Command::NewGame(_)
            | Command::Open(_)
            | Command::Show(_)
            | Command::Go(_)
            | Command::Promote
            | Command::Delete
            | Command::SetUp(_)
            | Command::Review => {
                self.practise(None);
                return false;
            }
            _ => return false,
        }
        true
    }

    fn attempt(&mut self, played: Move) {
        let ticket = self.issue_ticket();
        if let Some(practice) = &mut self.practice
            && let Some(attempt) = practice.exercise.attempt(played)
        {
            practice.ticket = Some(ticket);
            self.effects.push(Effect::Rule(ticket, Box::new(attempt)));
        }
    }

    pub(super) fn ruled(&mut self, ticket: Ticket, ruling: Option<Ruling>) {
        let Some(practice) =
            self.practice.as_mut().filter(|practice| practice.ticket == Some(ticket))
        else {
            return;
        };
        practice.ticket = None;
        match ruling {
            Some(ruling) => {
                self.effects.extend(practice.exercise.accept(ruling).map(Effect::Achieve))
            }
            None => self.practice = None,
        }
    }
}
