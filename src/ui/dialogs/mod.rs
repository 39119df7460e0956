//! The dialogs. Each is built when it is opened and destroyed when it is closed.

mod engines;
mod game_list;
mod new_game;
mod preferences;
mod rules;

pub use game_list::choose_game;
pub use new_game::new_game;
pub use preferences::preferences;
pub use rules::rules;
