//! What the coach says about one move.

use super::{cells, plain, reasons, sentences};
use crate::coach::{End, Hint, Judgement, Learner, Objection, Reason, Refutation, Verdict};
use crate::game::{Cell, Color, Move};
use crate::text::game::{color_name, move_name};
use crate::text::{fill, gettext, pgettext};

/// Whose move is being talked about, and how the board is seen.
#[derive(Clone, Copy)]
pub struct Voice {
    pub mover: Color,
    /// Whether the board is turned by half, which exchanges top with bottom and left with right.
    pub upside_down: bool,
}

impl Voice {
    pub fn hint(self, hint: &Hint) -> String {
        let Move::Place(cell) = hint.suggested else {
            return gettext("Swap: the first stone is worth taking.");
        };
        let message = match hint.is_lost {
            true => gettext("{opponent} has a proven win, but try {cell}."),
            false => gettext("Try {cell}."),
        };
        let advice = self.fill(&message, &[cell]);
        sentences([Some(advice), hint.reason.as_ref().and_then(|reason| self.merit(reason))])
    }

    /// Why a move was not good, and what was better. For a good move, at most what the coach prefers.
    pub fn criticism(self, judgement: &Judgement) -> Option<String> {
        match judgement.preference() {
            Some(Move::Place(cell)) => {
                return Some(self.fill(&gettext("I prefer {cell}."), &[cell]));
            }
            Some(_) => return Some(gettext("I prefer to swap.")),
            None => {}
        }
        let best = judgement.best.filter(|_| judgement.verdict > Verdict::Good)?;
        let (reason, rest) =
            (judgement.reason.as_ref(), judgement.line.get(1..).unwrap_or_default());
        let is_named = reason.is_some_and(Reason::names_better_move);
        // The sentence on a bridge names its ends, and not the cell that cuts it.
        let is_answer = reason.is_some_and(|reason| {
            reason.names_answer()
                && reason.cell() == best.cell()
                && !matches!(reason, Reason::AttackedBridge(_))
        });
        let better = match rest {
            _ if best.is_swap() => Some(gettext("It was better to swap.")),
            [] if is_named => None,
            _ if is_named => Some(gettext("Play might go on with {cells}.")),
            _ if is_answer => Some(gettext("It was better to get there first.")),
            _ if judgement.in_theory.is_some() => Some(gettext("More stubborn was {move}.")),
            [] => Some(gettext("Better was {move}.")),
            _ => Some(gettext("Better was {move}, and then {cells}.")),
        };
        let better = better.map(|it| self.fill(&fill(&it, &[("move", &move_name(best))]), rest));
        Some(sentences([reason.map(|reason| self.fault(reason)), better]))
    }

    /// What was right about a move.
    pub fn praise(self, judgement: &Judgement) -> Option<String> {
        let praise = judgement.praise.as_ref()?;
        let rank = match judgement.verdict {
            Verdict::Best if praise.is_clear() => Some(gettext("This was clearly the best move.")),
            _ if praise.merit.is_some() => None,
            _ => Some(gettext("I see no better move.")),
        };
        Some(sentences([rank, praise.merit.as_ref().and_then(|reason| self.merit(reason))]))
    }

    /// The answer to a wrong move in an exercise, in the words that suit the learner.
    pub fn correction(self, played: Move, refutation: &Refutation, learner: &Learner) -> String {
        let message = match &refutation.reason {
            _ if !learner.is_beginner() || refutation.line.is_empty() => {
                return self.refutation(played, refutation);
            }
            Some(reason) => plain::fault(reason, learner),
            None if refutation.is_proven => {
                gettext("{opponent} answers on the marked cell, and can no longer be stopped.")
            }
            None => gettext("{opponent} answers on the marked cell, and you had something better."),
        };
        self.fill(&message, &[])
    }

    /// The answer to a wrong move in an exercise, with its cells named.
    pub fn refutation(self, played: Move, refutation: &Refutation) -> String {
        let reason = refutation.reason.as_ref();
        let answer = match (refutation.line.first(), refutation.is_proven) {
            _ if matches!(reason, Some(Reason::LossAtOnce(_))) => None,
            (None, _) if played.is_swap() => Some(gettext("That stone is not worth taking.")),
            (None, _) => Some(gettext("{opponent} swaps, and takes that stone.")),
            (Some(_), true) => Some(gettext("{opponent} answers {cell} and has a proven win.")),
            _ => Some(gettext("{opponent} answers {cell}, and you had something better.")),
        };
        let answer = answer.map(|message| self.fill(&message, &refutation.line));
        sentences([reason.map(|reason| self.fault(reason)), answer])
    }

    /// Why the coach stops a move in a teaching game, in one sentence.
    pub fn objection(self, objection: &Objection, learner: &Learner) -> String {
        let message = match (&objection.reason, learner.is_beginner()) {
            (Some(reason), false) => return self.fault(reason),
            (Some(reason), true) => plain::fault(reason, learner),
            (None, _) if objection.answer.is_none() => gettext("You had something better."),
            (None, false) => gettext("{opponent} answers {cell}, and you had something better."),
            (None, true) => {
                gettext("{opponent} answers on the marked cell, and you had something better.")
            }
        };
        self.fill(&message, objection.answer.as_slice())
    }

    fn merit(self, reason: &Reason) -> Option<String> {
        reasons::merit(reason).map(|message| self.fill_from(&message, reason))
    }

    fn fault(self, reason: &Reason) -> String {
        self.fill_from(&reasons::fault(reason), reason)
    }

    fn fill_from(self, message: &str, reason: &Reason) -> String {
        use Reason::*;
        let (stone, ends) = match reason {
            BlockedTooClose(reply) | BlockedTooFar(reply) | Overreach(reply) => {
                (Some(reply.stone), None)
            }
            NoEscape(ladder) | Escape(ladder) | ConcedesEscape(ladder) => (
                Some(ladder.head),
                ladder.escape.map(|escape| [ladder.head, escape].map(End::Stone)),
            ),
            Blocks(block) => (Some(block.stone), None),
            Threatens(threat) => (Some(threat.junction.cell), None),
            Joins(junction) | ConcedesJoin(junction) | Cuts(junction) | BlockedThreat(junction) => {
                (None, Some(junction.ends()))
            }
            DoubleThreat(double) | ConcedesDoubleThreat(double) => {
                (None, Some(double.threats.each_ref().map(|threat| End::Stone(threat.cell))))
            }
            _ => (None, reason.links().first().map(|link| link.ends)),
        };
        let name = |end| self.end(end, reason.owner(self.mover));
        let [one, other] = ends.map(|ends| ends.map(name)).unwrap_or_default();
        let stone = cells(stone.as_slice());
        let message = fill(message, &[("one", &one), ("other", &other), ("stone", &stone)]);
        match reason {
            MustPlay(region) => self.fill(&message, region),
            _ => self.fill(&message, reason.cell().as_slice()),
        }
    }

    fn fill(self, message: &str, named: &[Cell]) -> String {
        fill(
            message,
            &[
                ("player", &color_name(self.mover)),
                ("opponent", &color_name(!self.mover)),
                ("cell", &cells(&named[..named.len().min(1)])),
                ("cells", &cells(named)),
            ],
        )
    }

    fn end(self, end: End, owner: Color) -> String {
        match (end, (end == End::FirstEdge) != self.upside_down, owner) {
            (End::Stone(cell), ..) => cell.to_string(),
            (_, true, Color::Red) => pgettext("between d4 and …", "the top edge"),
            (_, false, Color::Red) => pgettext("between d4 and …", "the bottom edge"),
            (_, true, Color::Blue) => pgettext("between d4 and …", "the left edge"),
            (_, false, Color::Blue) => pgettext("between d4 and …", "the right edge"),
        }
    }
}
