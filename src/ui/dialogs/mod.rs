//! The dialogs. Each is built when it is opened and destroyed when it is closed.

mod game_list;
mod new_game;
mod preferences;

pub use game_list::choose_game;
pub use new_game::new_game;
pub use preferences::preferences;
