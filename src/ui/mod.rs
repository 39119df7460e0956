//! The GTK window, and pictures of the board.
//!
//! Widgets hold no game state. They send commands to the `Driver`, which owns the controller and
//! carries out its effects, and they watch it to show the result.
//!
//! | Module | Job |
//! |---|---|
//! | `application`, `arguments`, `settings` | starting up |
//! | `driver`, `thinker`, `job`, `programs`, `storage`, `sound`, `timer` | the controller and the work that it causes |
//! | `window` | the window, with its header, status bar, actions and files |
//! | `board`, `picture` | the board, on screen and in files |
//! | `panel` | the side panel and its pages |
//! | `dialogs` | New Game, lists of games, preferences, engines, the rules |
//! | `compat` | the widgets that newer versions of GTK and libadwaita replace |

mod application;
mod arguments;
pub mod board;
mod compat;
mod dialogs;
mod driver;
mod job;
mod panel;
mod picture;
mod programs;
mod settings;
mod sound;
mod storage;
mod template;
mod thinker;
mod timer;
mod window;

pub use application::run;
pub use picture::export_picture;

const APP_ID: &str = "org.hexgame.Hex";
