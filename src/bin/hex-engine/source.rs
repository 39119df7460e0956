//! Reads the games that a command is given.

use std::ffi::OsStr;
use std::io;

use hex_game::game::Size;
use hex_game::record::{self, Game};
use hex_game::text::records::{printable, read_error};
use hex_game::text::{fill, gettext};

use crate::Failure;

/// Reads a file, a link, or standard input for `-`. There is at least one game.
pub fn read_games(source: &OsStr, size: Option<Size>) -> Result<Vec<Game>, Failure> {
    let (games, name) = if source == "-" {
        (record::read_from(io::stdin().lock(), size), gettext("standard input"))
    } else {
        (record::open(source, size), printable(&source.to_string_lossy()))
    };
    games.map_err(|error| {
        let message = gettext("{source}: {problem}");
        Failure::new(fill(&message, &[("source", &name), ("problem", &read_error(&error))]))
    })
}
