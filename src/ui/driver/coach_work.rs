//! What the coach does in the background.

use super::Message;
use crate::coach::analysis::{HeatMap, ask_about};
use crate::coach::{self, Analysis, Review, Survey};
use crate::controller::{Finding, Work};
use crate::engine::Limit;
use crate::engine::network::Network;
use crate::text::engine::weights_error;
use crate::text::gettext;
use crate::ui::job::Worker;

pub(super) fn run(work: Work, worker: &Worker<Message>) {
    let (stop, found) = (&worker.stop, |finding| worker.send(Message::Found(finding)));
    let limit = Limit::new(None, stop.clone());
    let outcome = Network::shipped().and_then(|_| {
        match work {
            Work::Review(game, node, effort) => {
                let review = Review::new(&game, node, effort);
                review.run(stop, |node, judgement| found(Finding::Judged(node, judgement)))?;
                found(Finding::ReviewEnded);
            }
            Work::Ruling(attempt) => found(Finding::Ruling(attempt.rule(stop)?)),
            Work::Hint(position) => {
                found(coach::hint(&position, &limit).map_or(Finding::Failed, Finding::Hint));
            }
            Work::Analysis(position, _) => {
                Analysis::run(&position, stop, |analysis| found(Finding::Analysis(analysis)));
            }
            Work::Connections(position) => {
                found(Survey::of(&position, &limit).map_or(Finding::Failed, Finding::Connections));
            }
            Work::HeatMap(position) => {
                HeatMap::run(&position, stop, |map| found(Finding::HeatMap(map.into())))
            }
            Work::Question(position, cell) => {
                ask_about(&position, cell, stop, |choice| found(Finding::Answer(choice)))
            }
            Work::Check(position, played, swap_rule) => {
                found(Finding::Objection(coach::check_move(&position, played, swap_rule, stop)?))
            }
            Work::Move(_) | Work::Friend(_) => found(Finding::Failed),
        }
        Ok(())
    });
    if let Err(error) = outcome {
        worker.send(Message::Failure(gettext("The Coach Cannot Help"), weights_error(error)));
    }
}
