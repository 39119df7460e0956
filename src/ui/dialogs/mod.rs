//! The dialogs. Each is built when it is opened, and freed when it is closed.

mod engine;
mod friend_options;
mod illustration;
mod information;
mod invitation;
mod new_game;
mod preferences;
mod rules;
mod shortcuts;

pub use information::InformationDialog;
pub use invitation::offer_invitation;
pub use new_game::NewGameDialog;
pub use preferences::Preferences;
pub use rules::RulesDialog;
pub use shortcuts::{ShortcutsDialog, shortcut_controller};
