//! The board game Hex: its rules, computer players and desktop window.
//!
//! The public API is [`Hex`], with [`Player`] and [`SizeError`]. The hidden modules serve this
//! package's own binaries, tests and benchmarks, and may change in any release. Each imports only
//! from those below it:
//!
//! | Module | Job |
//! |---|---|
//! | `ui` | the GTK window (feature `gui`) |
//! | `render` | drawing the board with Cairo and Pango, on screen and in files (feature `gui`) |
//! | `text` | translated wording, for both binaries |
//! | `controller` | the window's state machine: commands in, effects out |
//! | `store` | the autosave and the learner's progress |
//! | `library` | the user's games in a database: import, search, explorer |
//! | `document` | a game with its purpose, its players and the place where it goes on |
//! | `friend` | a game against a friend elsewhere: its protocol, its links and its transport |
//! | `learn` | lessons, puzzles, practice and the rating |
//! | `coach` | hints, analysis and review |
//! | `referee` | matches between engines |
//! | `htp` | the engine protocol, server and client |
//! | `engine` | the computer players and the solver |
//! | `record` | the game tree, SGF, links and move lists |
//! | `game` | the rules |

#[doc(hidden)]
pub mod coach;
#[doc(hidden)]
pub mod controller;
#[doc(hidden)]
pub mod document;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod friend;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod htp;
#[doc(hidden)]
pub mod learn;
#[doc(hidden)]
pub mod library;
#[doc(hidden)]
pub mod record;
#[doc(hidden)]
pub mod referee;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod render;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod text;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod ui;

pub use game::{Hex, Player, SizeError};
