//! The side panel: a stack of pages, which an exercise covers while it lasts.
//!
//! Each page is built when it is first shown, so that it costs nothing at start-up.

mod coach_page;
mod exercise_page;
mod explore_page;
mod graph;
mod learn_entries;
mod learn_list;
mod learn_page;
mod move_list;
mod moves_page;
mod review_page;
mod stack;
mod verdicts;

pub use stack::{Page, Panel};
