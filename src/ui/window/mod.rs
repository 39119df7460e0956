//! The main window: its layout, its actions, and the ways in and out for games.

mod action;
mod actions;
mod exercises;
mod friend;
mod layout;
mod links;
mod opening;
mod panes;
mod saving;
mod setup;
mod sharing;

pub use layout::Window;
pub use links::{continuation, hand_over, open_link};
pub use opening::{Opened, offer, read_source};
