//! One sentence for a beginner, to go with a picture. It has no notation, and no term whose lesson
//! is still to come.

use super::Voice;
use crate::coach::{Learner, Objection, Reason, Refutation};
use crate::game::Move;
use crate::text::gettext;

impl Voice {
    /// The answer to a wrong move in an exercise, in the words that suit the learner.
    pub fn correction(self, played: Move, refutation: &Refutation, learner: &Learner) -> String {
        let message = match (&refutation.reason, refutation.line.first()) {
            _ if !learner.is_beginner() => return self.refutation(played, refutation),
            (Some(reason), _) => plain_fault(reason, learner),
            (None, None) => return self.refutation(played, refutation),
            (None, Some(_)) => gettext("{opponent} answers on the marked cell, and gets through."),
        };
        self.fill(&message, &[], None)
    }

    /// Why the coach stops a move in a teaching game.
    pub fn objection(self, objection: &Objection, learner: &Learner) -> String {
        let message = match &objection.reason {
            Some(reason) if !learner.is_beginner() => return self.fault(reason),
            Some(reason) => plain_fault(reason, learner),
            None => gettext("{opponent} answers on the marked cell, and gets ahead."),
        };
        self.fill(&message, &[], None)
    }
}

fn plain_fault(reason: &Reason, learner: &Learner) -> String {
    match reason {
        Reason::LossAtOnce(_) => gettext("{opponent} completes a chain on the marked cell."),
        Reason::AttackedBridge(_) if learner.knows("bridges") => {
            gettext("{opponent} takes the other cell of your bridge, and cuts it.")
        }
        _ => gettext("{opponent} answers on the marked cell, and gets through."),
    }
}
