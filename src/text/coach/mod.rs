//! The coach's verdicts and explanations.

mod plain;
mod reasons;
mod voice;

pub use self::reasons::mistake_kind;
pub use self::voice::Voice;
use super::game::{color_name, move_name};
use super::records::printable;
use super::{fill, gettext, ngettext, pgettext};
use crate::coach::{
    Chance, Conclusion, Entry, Exemption, Judgement, MistakeKind, Person, Report, Verdict,
};
use crate::game::{Cell, Color, Position};
use crate::record::Ending;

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

/// One of a review's highlights, in a few words.
pub fn headline(entry: &Entry, judgement: &Judgement) -> String {
    match MistakeKind::of(entry) {
        _ if judgement.verdict <= Verdict::Good => gettext("Well Played"),
        MistakeKind::Other => verdict(judgement.verdict),
        kind => mistake_kind(kind),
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
