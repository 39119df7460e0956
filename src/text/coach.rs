//! The coach's verdicts and explanations.

use super::game::{color_name, move_name};
use super::{fill, gettext, ngettext, pgettext};
use crate::coach::{
    Chance, End, Entry, Hint, Judgement, Link, Reason, Refutation, Report, Verdict,
};
use crate::game::{Cell, Color, Move};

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

pub fn deciding_move(report: &Report) -> Option<String> {
    let entry = report.deciding_move()?;
    let message = gettext("Move {number}, {move} by {player}, decided the game.");
    let player = color_name(entry.mover);
    Some(fill(
        &message,
        &[("number", &entry.number), ("move", &move_name(entry.played)), ("player", &player)],
    ))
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

    /// Why a move was not good, and what was better. Nothing for a good move.
    pub fn criticism(self, judgement: &Judgement) -> Option<String> {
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

/// How many mistakes and blunders each side made.
pub fn tally(report: &Report) -> String {
    let of = |color| {
        let count = report.mistakes().filter(|entry| entry.mover == color).count();
        let message =
            ngettext("{player}: {count} mistake", "{player}: {count} mistakes", count as u32);
        fill(&message, &[("player", &color_name(color)), ("count", &count)])
    };
    Color::BOTH.map(of).join(" · ")
}
