//! Reviewing the line that is shown.

use super::{Controller, Effect, Finding, Ticket, Work};
use crate::coach::{Effort, Entry, Highlights, Report};
use crate::game::Color;

pub(super) struct Reviewing {
    pub ticket: Ticket,
    judged: usize,
    total: usize,
}

impl Controller {
    /// How far the running review has come, from 0 to 1.
    pub fn review_progress(&self) -> Option<f64> {
        self.reviewing.as_ref().map(|review| review.judged as f64 / review.total as f64)
    }

    pub fn report(&self) -> Report {
        Report::of(self.game(), self.shown())
    }

    /// The mistakes to try again.
    pub fn own_mistakes<'a>(&self, report: &'a Report) -> Vec<&'a Entry> {
        let seats = self.reviewed_seats();
        report.mistakes().filter(|entry| seats.contains(&entry.seat)).collect()
    }

    pub fn highlights<'a>(&self, report: &'a Report) -> Highlights<'a> {
        report.highlights(&self.reviewed_seats())
    }

    /// Whom a review addresses: the people who played here, and else both sides.
    fn reviewed_seats(&self) -> Vec<Color> {
        let has_played = |seat: Color| self.document.seats[seat].has_person_moved();
        let takes_all = !Color::BOTH.into_iter().any(has_played);
        Color::BOTH.into_iter().filter(|&seat| takes_all || has_played(seat)).collect()
    }

    pub(super) fn start_review(&mut self, effort: Effort) {
        let total = self.report().entries.len();
        if total > 0 {
            self.stop_review();
            let ticket = self.start_work(Work::Review(self.game().clone(), self.shown(), effort));
            self.reviewing = Some(Reviewing { ticket, judged: 0, total });
            self.document.is_fair = false;
        }
    }

    pub(super) fn hear_review(&mut self, finding: Finding) {
        let (Some(review), Finding::Judged(node, judgement)) = (&mut self.reviewing, finding)
        else {
            return self.stop_review();
        };
        review.judged += 1;
        if self.game().contains(node) {
            self.edit().set_review(node, Some(&judgement.encode()));
        }
    }

    pub(super) fn stop_review(&mut self) {
        self.effects.extend(self.reviewing.take().map(|review| Effect::Cancel(review.ticket)));
    }
}
