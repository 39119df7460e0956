//! Wording for the library. All of it is plain text, never markup.

use std::io::ErrorKind;

use super::records::{dropped, io_error, players, printable, printable_path, refused_game, result};
use super::{fill, gettext, ngettext};
use crate::game::Move;
use crate::library::{Import, LibraryError, Remark, Score};
use crate::record::Game;

pub fn library_error(error: &LibraryError) -> String {
    match error {
        LibraryError::Unusable { path, error } => {
            let cause = match error.kind() {
                ErrorKind::ResourceBusy => gettext("another program keeps it locked"),
                _ => io_error(error),
            };
            let message = gettext("The library in {path} cannot be used: {cause}.");
            fill(&message, &[("path", &printable_path(path)), ("cause", &cause)])
        }
        LibraryError::Damaged { kept_at, recovered } => {
            let message = ngettext(
                "The library was damaged, and was set aside as {path}. {count} game was recovered.",
                "The library was damaged, and was set aside as {path}. {count} games were recovered.",
                *recovered as u32,
            );
            fill(&message, &[("path", &printable_path(kept_at)), ("count", recovered)])
        }
        LibraryError::NewerVersion { path } => {
            let message = gettext("The library needs a newer version of Hex. It stays in {path}.");
            fill(&message, &[("path", &printable_path(path))])
        }
    }
}

pub fn import_summary(import: &Import) -> String {
    let message = gettext("Added: {added}. Already in the library: {known}. Not read: {refused}.");
    fill(
        &message,
        &[("added", &import.added), ("known", &import.known), ("refused", &import.refused)],
    )
}

/// A line for each bad game, skipped file and dropped thing.
pub fn import_notices(import: &Import) -> Vec<String> {
    let mut lines = Vec::new();
    for notice in &import.notices {
        let problem = match &notice.remark {
            Remark::Refused(error) | Remark::Skipped(error) => refused_game(error),
            Remark::Dropped(loss) => dropped(loss),
        };
        let source = printable_path(&notice.source);
        lines.push(fill(
            &gettext("{source}: {problem}"),
            &[("source", &source), ("problem", &problem)],
        ));
    }
    if import.more_notices > 0 {
        let message =
            ngettext("And {count} more.", "And {count} more.", import.more_notices as u32);
        lines.push(fill(&message, &[("count", &import.more_notices)]));
    }
    lines
}

/// The first line of a row: the players, or the title of a game that names none.
pub fn heading(game: &Game) -> String {
    let (title, is_problem) = (printable(game.info.title.trim()), game.problem_start().is_some());
    let has_names = !is_problem && game.info.names.0.iter().any(|name| !name.trim().is_empty());
    match title.is_empty() {
        false if !has_names => title,
        true if is_problem => gettext("Problem"),
        _ => players(game),
    }
}

/// The second line of a row. That of a problem tells neither its length nor its result.
pub fn details(game: &Game) -> String {
    let (size, info) = (game.size(), &game.info);
    let mut facts = vec![
        format!("{}×{}", size.columns(), size.rows()),
        printable(&info.event),
        printable(&info.date),
    ];
    let last = game.node(game.end()).played().map(|(_, played)| played);
    let gives_up = matches!(last, Some(Move::Resign | Move::Forfeit));
    let count = game.position(game.end()).turns.saturating_sub(usize::from(gives_up));
    if game.problem_start().is_none() && (count > 0 || game.outcome().is_some()) {
        facts.push(fill(
            &ngettext("{count} move", "{count} moves", count as u32),
            &[("count", &count)],
        ));
        facts.push(result(game));
    }
    facts.retain(|fact| !fact.trim().is_empty());
    facts.join(" · ")
}

pub fn game_count(count: usize) -> String {
    fill(&ngettext("{count} game", "{count} games", count as u32), &[("count", &count)])
}

pub fn score(score: Score) -> String {
    fill(
        &gettext("Won: {wins}. Lost: {losses}."),
        &[("wins", &score.wins), ("losses", &score.losses)],
    )
}
