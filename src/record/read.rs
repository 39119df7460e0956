//! Tells a record's format from its content.

use super::draft::{Collection, MAX_BYTES};
use super::encoding::{decode, is_blank};
use super::error::{Fault, Problem, ReadError};
use super::{Game, link, move_list, sgf};
use crate::game::Size;

/// Reads the games of a record in any known format and encoding; there is at least one.
///
/// `size` serves SGF without SZ, and move lists.
pub fn read(bytes: &[u8], size: Option<Size>) -> Result<Vec<Game>, ReadError> {
    if bytes.len() > MAX_BYTES {
        return Err(Problem::TooManyBytes.into());
    }
    let text = decode(bytes);
    let content = text.trim_matches(is_blank);
    let parse = if content.is_empty() {
        return Err(Problem::Empty.into());
    } else if !content.starts_with('(') && is_binary(content) {
        return Err(Problem::NotText.into());
    } else if sgf::is_sgf(&text) {
        sgf::parse
    } else if link::has_game_link(&text) {
        link::parse
    } else if link::is_link(content) && !content.contains('\n') {
        return Err(Problem::UnknownLink.into());
    } else {
        move_list::parse
    };
    collect(&text, Collection::new(size), parse)
}

/// Reads back what `to_sgf` wrote. A game may have outgrown the limits since it was opened.
pub(crate) fn read_own_sgf(text: &str) -> Option<Game> {
    collect(text, Collection::unlimited(), sgf::parse).ok()?.pop()
}

fn is_binary(text: &str) -> bool {
    text.chars().take(1024).any(|character| character < '\u{8}')
}

fn collect(
    text: &str,
    mut collection: Collection,
    parse: fn(&str, &mut Collection) -> Result<(), Fault>,
) -> Result<Vec<Game>, ReadError> {
    match parse(text, &mut collection) {
        Err(fault) => Err(fault.locate(text, collection.games.len())),
        Ok(()) if collection.games.is_empty() => Err(Problem::NoGame.into()),
        Ok(()) => Ok(collection.games),
    }
}
