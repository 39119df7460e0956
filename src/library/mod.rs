//! The user's games, in one SQLite database that several programs may use at once.
//!
//! Each game is kept as SGF. Everything else (the columns that are searched, the index of
//! positions) is derived from that text by `entry`, and can be derived again. Every call blocks, so
//! the window makes them in jobs, each with a [`Library`] of its own: opening one costs little.

mod database;
mod entry;
mod explorer;
mod facts;
mod import;
mod key;
mod line;
mod my_play;
mod organising;
mod recovery;
mod remembering;
mod search;
mod shape;

use std::io;
use std::path::PathBuf;

pub use database::Library;
pub use explorer::{Continuation, Exploration, Role};
pub use import::{Import, Notice, Remark};
pub use my_play::{MyPlay, Opening, Practice, Score};
pub use search::{Filter, Listed, Order, ResultFilter, Selection};
pub use shape::{Occurrence, Pattern};

/// Names a game of the library. It is never given to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GameId(pub i64);

#[derive(Debug)]
pub enum LibraryError {
    Unusable {
        path: PathBuf,
        error: io::Error,
    },
    /// A new database with the recovered games has taken its place, so the call can be repeated.
    Damaged {
        kept_at: PathBuf,
        recovered: usize,
    },
    NewerVersion {
        path: PathBuf,
    },
}

/// Text as it is compared in searches: without capitals or accents.
fn folded(text: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    let accents = '\u{300}'..='\u{36f}';
    text.trim().to_lowercase().nfd().filter(|letter| !accents.contains(letter)).collect()
}
