//! How the learner stands: the ratings, the streak and what is left of today's practice.

use crate::learn::Rating;
use crate::text::{fill, gettext, ngettext};

/// A provisional rating has a question mark, as is the custom.
pub fn rating(rating: Rating) -> String {
    format!("{:.0}{}", rating.value.round(), if rating.is_provisional { "?" } else { "" })
}

/// `history` has the rating after each rated game.
pub fn rating_change(history: &[Rating]) -> Option<String> {
    let message = match history {
        [] => return None,
        [_] => gettext("Your first rating: {rating}, provisional"),
        [.., last] if last.is_provisional => {
            gettext("Your provisional rating: {rating} ({change})")
        }
        _ => gettext("Your rating: {rating} ({change})"),
    };
    Some(with_figures(&message, history))
}

pub(super) fn puzzle_rating_change(history: &[Rating]) -> Option<String> {
    let message = match history {
        [] => return None,
        [_] => gettext("Your first puzzle rating: {rating}, provisional"),
        [.., last] if last.is_provisional => {
            gettext("Your provisional puzzle rating: {rating} ({change})")
        }
        _ => gettext("Your puzzle rating: {rating} ({change})"),
    };
    Some(with_figures(&message, history))
}

fn with_figures(message: &str, history: &[Rating]) -> String {
    let mut latest = history.iter().rev().map(|rating| rating.value.round() as i32);
    let now = latest.next().unwrap_or_default();
    let change = format!("{:+}", now - latest.next().unwrap_or(now)).replace('-', "−");
    fill(message, &[("rating", &now), ("change", &change)])
}

/// What a rating rests on.
pub fn basis(history: &[Rating]) -> String {
    let count = history.len() as u32;
    let message = match history.last() {
        None => gettext("No rating yet"),
        Some(last) if last.is_provisional => {
            ngettext("Provisional, from {count} result", "Provisional, from {count} results", count)
        }
        Some(_) => ngettext("From {count} result", "From {count} results", count),
    };
    fill(&message, &[("count", &count)])
}

pub fn daily_streak(days: usize) -> String {
    match days {
        0 => gettext("A new one every day"),
        _ => fill(
            &ngettext("{count} day in a row", "{count} days in a row", days as u32),
            &[("count", &days)],
        ),
    }
}

/// `has_cards` says whether there has ever been anything to practice.
pub fn practice_left(count: usize, has_cards: bool) -> String {
    match count {
        0 if has_cards => gettext("Nothing more is due today"),
        0 => gettext("It will come from your lessons and reviewed games"),
        _ => fill(
            &ngettext("{count} position is due", "{count} positions are due", count as u32),
            &[("count", &count)],
        ),
    }
}

/// Empty while there is none.
pub fn clean_solves(count: usize) -> String {
    let message = ngettext("{count} clean solve", "{count} clean solves", count as u32);
    if count == 0 { String::new() } else { fill(&message, &[("count", &count)]) }
}
