//! The real window under Xvfb, worked by real clicks and keys, and read through AT-SPI and pixels.

mod accessibility;
mod annotating;
mod autosave;
mod coach;
mod command_line;
mod engines;
mod flow;
#[cfg(feature = "remote")]
mod friends;
pub mod harness;
mod layout;
mod learning;
mod library;
mod options;
mod playing;
mod records;
mod study;
