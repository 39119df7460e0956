//! The GTK window, and pictures of the board.

pub mod board;
mod picture;

pub use picture::export_picture;
