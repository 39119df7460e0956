//! Whole games: the tree of moves, and the records that hold one.
//!
//! [`read`] decodes the bytes, tells the format from the text and runs that format's parser. Each
//! parser fills a `Draft`, which enforces the limits and checks that every line can be played.

mod clock;
mod draft;
mod encoding;
mod error;
mod export;
mod file;
mod game;
mod line;
mod link;
mod move_list;
mod node;
mod outcome;
mod read;
mod replay;
mod sgf;
mod tree;

pub use clock::TimeControl;
pub use draft::{MAX_BYTES, MAX_MEMORY, MAX_NODES};
pub use error::{Ambiguity, Place, Problem, ReadError};
pub use export::{Export, HEXWORLD_MAX_SIDE, LeftOut, WriteError, to_hexworld, to_move_list};
pub(crate) use file::TEMPORARY_PREFIX;
pub use file::{open, read_from, save};
pub use game::{Game, Info};
pub use link::is_link;
pub use node::{Mark, Node, NodeId, Setup, Shape};
pub use outcome::{Ending, Outcome};
pub use read::read;
pub(crate) use read::read_own_sgf;
pub use sgf::to_sgf;
