//! Whole games: the tree of moves, and the records that hold one.

mod game;
mod node;
mod outcome;
mod replay;
mod sgf;
mod tree;

pub use game::{Game, Info};
pub use node::{Mark, Node, NodeId, Setup, Shape};
pub use outcome::{Ending, Outcome};
pub use sgf::to_sgf;
