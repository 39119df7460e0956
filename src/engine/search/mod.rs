//! Monte Carlo search guided by the network.
//!
//! Positions form a graph, not a tree: each is evaluated once however it is reached, and what is
//! known below the current position survives from move to move.

mod corrections;
mod graph;
mod key;
mod lock;
mod move_lists;
mod node;
mod patient;
mod searcher;
#[cfg(test)]
mod tests;
mod tuning;

pub use node::{Candidate, Verdict};
#[doc(hidden)]
pub use patient::PatientSearcher;
pub use searcher::Searcher;
pub use tuning::Tuning;
