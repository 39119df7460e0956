//! The real window under Xvfb, worked by real clicks and keys, and read through AT-SPI and pixels.

mod autosave;
mod command_line;
pub mod harness;
mod playing;
mod records;
