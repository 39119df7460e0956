//! The coach's verdicts and explanations.

mod plain;

use super::game::{color_name, move_name};
use super::records::printable;
use super::{fill, gettext, ngettext, pgettext};
use crate::coach::{
    Chance, Conclusion, End, Entry, Exemption, Hint, Judgement, Link, Person, Reason, Refutation,
    Report, Verdict,
};
use crate::game::{Cell, Color, Move, Position};
use crate::record::Ending;

/// Whose move is being talked about, and how the board is seen.
#[derive(Clone, Copy)]
pub struct Voice {
    pub mover: Color,
    /// Whether the board is turned by half, which exchanges top with bottom and left with right.
    pub upside_down: bool,
}

pub fn verdict(verdict: Verdict) -> String {
    match verdict {
        Verdict::Best => pgettext("verdict on a move", "Best"),
        Verdict::Good => pgettext("verdict on a move", "Good"),
        Verdict::Inaccuracy => pgettext("verdict on a move", "Inaccuracy"),
        Verdict::Mistake => pgettext("verdict on a move", "Mistake"),
        Verdict::Blunder => pgettext("verdict on a move", "Blunder"),
    }
}

/// The verdict on a move, or why it has none.
pub fn verdict_on(entry: &Entry, judgement: &Judgement) -> String {
    match entry.exemption {
        Some(Exemption::Handicap) => pgettext("verdict on a move", "Handicap"),
        Some(Exemption::GameOver) => pgettext("verdict on a move", "After the win"),
        None => verdict(judgement.verdict),
    }
}

/// What a review assumed, if it had to.
pub fn rule_of_review(report: &Report) -> Option<String> {
    report.lacks_swap_rule.then(|| {
        gettext("The record does not say whether the swap rule held, so an opening that is right under either rule is not marked down.")
    })
}

/// What a hint or an analysis assumes of the rule, if that matters in this position. `swap_rule` is
/// as the record states it.
pub fn rule_of_advice(position: &Position, swap_rule: Option<bool>) -> Option<String> {
    let swappable = position.clone().with_swap_rule(true);
    match swap_rule {
        None if swappable.faces_swap() || swappable.may_swap() => Some(gettext(
            "The record does not say whether the swap rule held. This assumes that it did not.",
        )),
        Some(true) if swappable.faces_swap() => {
            Some(gettext("The first stone can be swapped, so the fairest is the best."))
        }
        _ => None,
    }
}

pub fn percentage(chance: Chance) -> String {
    // Translators: a percentage.
    fill(&gettext("{number}%"), &[("number", &(100.0 * chance.value()).round())])
}

/// A move's chance, for the side that makes it.
pub fn prospect(chance: Chance) -> String {
    match chance.proven {
        Some(true) => gettext("proven win"),
        Some(false) => gettext("proven loss"),
        None => percentage(chance),
    }
}

/// Who is ahead.
pub fn standing(red: Chance) -> String {
    let leader = if red.value() >= 0.5 { Color::Red } else { Color::Blue };
    let message = match red.proven {
        // Translators: in all the coach's sentences, {player} and {opponent} are Red or Blue.
        Some(_) => gettext("{player} has a proven win"),
        None => gettext("{player}: {chance} to win"),
    };
    fill(&message, &[("player", &color_name(leader)), ("chance", &percentage(red.with_swap()))])
}

pub fn cells(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(", ")
}

/// A move with its number, as in `12. c3`.
pub fn numbered(entry: &Entry) -> String {
    format!("{}. {}", entry.number, move_name(entry.played))
}

/// How the game was lost.
pub fn conclusion(report: &Report) -> Option<String> {
    Some(match report.conclusion()? {
        Conclusion::DecidedBy(entry) => {
            let message = match report.outcome {
                Some(_) => gettext("Move {number}, {move} by {player}, decided the game."),
                None => gettext("Move {number}, {move} by {player}, is the turning point so far."),
            };
            let (played, player) = (move_name(entry.played), color_name(entry.mover));
            fill(&message, &[("number", &entry.number), ("move", &played), ("player", &player)])
        }
        Conclusion::LostWhileAhead { color, chance, ending } => {
            let message = match ending {
                // Translators: {chance} is a percentage, or the words “proven win”.
                Ending::Resignation => gettext("{player} resigned while ahead ({chance})."),
                Ending::Time => gettext("{player} ran out of time while ahead ({chance})."),
                Ending::Forfeit => gettext("{player} forfeited while ahead ({chance})."),
                Ending::Win => {
                    gettext("By the record {player} lost, but was ahead at the end ({chance}).")
                }
            };
            fill(&message, &[("player", &color_name(color)), ("chance", &prospect(chance))])
        }
    })
}

pub fn sentences(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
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
        let advice = self.fill(&message, &[cell], None);
        sentences([Some(advice), hint.reason.as_ref().and_then(|reason| self.merit(reason))])
    }

    /// Why a move was not good, and what was better. For a good move, at most what the coach prefers.
    pub fn criticism(self, judgement: &Judgement) -> Option<String> {
        match judgement.preference() {
            Some(Move::Place(cell)) => {
                return Some(self.fill(&gettext("I prefer {cell}."), &[cell], None));
            }
            Some(_) => return Some(gettext("I prefer to swap.")),
            None => {}
        }
        let best = judgement.best.filter(|_| judgement.verdict > Verdict::Good)?;
        let better = match &judgement.line[..] {
            _ if best.is_swap() => gettext("It was better to swap."),
            [_, rest @ ..] if !rest.is_empty() => {
                let message = gettext("Better was {move}, and then {cells}.");
                fill(&message, &[("move", &best), ("cells", &cells(rest))])
            }
            _ => fill(&gettext("Better was {move}."), &[("move", &move_name(best))]),
        };
        Some(sentences([judgement.reason.as_ref().map(|reason| self.fault(reason)), Some(better)]))
    }

    /// The answer to a wrong move in an exercise.
    pub fn refutation(self, played: Move, refutation: &Refutation) -> String {
        let answer = match (refutation.line.first(), refutation.is_proven) {
            (None, _) if played.is_swap() => gettext("That stone is not worth taking."),
            (None, _) => gettext("{opponent} swaps, and takes that stone."),
            (Some(_), true) => gettext("{opponent} answers {cell} and has a proven win."),
            (Some(_), false) => gettext("{opponent} answers {cell}, and you had something better."),
        };
        let reason = refutation.reason.as_ref().map(|reason| self.fault(reason));
        if let Some(Reason::LossAtOnce(_)) = refutation.reason {
            return reason.unwrap_or_default();
        }
        sentences([reason, Some(self.fill(&answer, &refutation.line, None))])
    }

    /// What speaks for the move that a hint names.
    fn merit(self, reason: &Reason) -> Option<String> {
        let message = match reason {
            Reason::WinAtOnce(_) => gettext("It completes the chain."),
            Reason::LossAtOnce(_) => gettext("{opponent} would win at once there."),
            Reason::AttackedBridge(_) => gettext("It saves the bridge between {one} and {other}."),
            Reason::Connects(_) => gettext("It makes a safe connection between {one} and {other}."),
            Reason::MustPlay(region) if region.len() == 1 => gettext("Every other move loses."),
            Reason::MustPlay(_) => gettext("Every move outside these cells loses: {cells}."),
            Reason::ProvenWin(_) => gettext("It is a proven win."),
            Reason::DeadCell(_) | Reason::AlreadyJoined(_) | Reason::Concedes(_) => return None,
        };
        Some(self.fill_from(&message, reason))
    }

    /// What speaks against a move that was played.
    fn fault(self, reason: &Reason) -> String {
        let message = match reason {
            Reason::WinAtOnce(_) => gettext("{player} could have won at once at {cell}."),
            Reason::LossAtOnce(_) => gettext("This let {opponent} win at once at {cell}."),
            Reason::AttackedBridge(_) => {
                gettext("This let {opponent} cut the bridge between {one} and {other}.")
            }
            Reason::DeadCell(_) => {
                gettext("{cell} is a dead cell: its color cannot change who wins.")
            }
            Reason::AlreadyJoined(_) => {
                gettext("The connection between {one} and {other} was already safe.")
            }
            Reason::MustPlay(region) if region.len() == 1 => {
                gettext("{player} had to play {cell}.")
            }
            Reason::MustPlay(_) => gettext("{player} had to play in one of these cells: {cells}."),
            Reason::Connects(_) => {
                gettext("{player} missed a safe connection between {one} and {other}.")
            }
            Reason::Concedes(_) => {
                gettext("This let {opponent} make a safe connection between {one} and {other}.")
            }
            Reason::ProvenWin(_) => gettext("{player} had a proven win at {cell}."),
        };
        self.fill_from(&message, reason)
    }

    fn fill_from(self, message: &str, reason: &Reason) -> String {
        self.fill(message, reason.cells(), reason.link(self.mover))
    }

    fn fill(self, message: &str, named: &[Cell], link: Option<(&Link, Color)>) -> String {
        let [one, other] =
            link.map(|(link, owner)| link.ends.map(|end| self.end(end, owner))).unwrap_or_default();
        fill(
            message,
            &[
                ("player", &color_name(self.mover)),
                ("opponent", &color_name(!self.mover)),
                ("cell", &cells(&named[..named.len().min(1)])),
                ("cells", &cells(named)),
                ("one", &one),
                ("other", &other),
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

/// How many mistakes and blunders each person made.
pub fn tally(report: &Report) -> String {
    let of = |person: Person| {
        let count = person.mistakes;
        let message =
            ngettext("{player}: {count} mistake", "{player}: {count} mistakes", count as u32);
        fill(&message, &[("player", &person_name(&person)), ("count", &count)])
    };
    report.people().map(of).join(" · ")
}

/// A colour names a person only as long as they keep it.
fn person_name(person: &Person) -> String {
    let message = match person.name {
        _ if person.seat == person.color => return color_name(person.color),
        // Translators: a person who swapped sides, as in “Red, then Blue”.
        "" => gettext("{first}, then {second}"),
        _ => gettext("{name} ({first}, then {second})"),
    };
    let [first, second] = [person.seat, person.color].map(color_name);
    fill(&message, &[("name", &printable(person.name)), ("first", &first), ("second", &second)])
}
