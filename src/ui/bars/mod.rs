//! The bars around the board.

mod drawing_bar;
mod finish_card;
mod friend_bar;
mod header;
mod player_card;
mod player_choice;
mod set_up_bar;
mod status_bar;
mod teaching_bar;

pub use drawing_bar::DrawingBar;
pub use finish_card::FinishCard;
pub use friend_bar::FriendBar;
pub use header::{CompactHeader, FullHeader};
pub use player_card::{PlayerCard, has_players_to_show};
pub use player_choice::PlayerChoice;
pub use set_up_bar::SetUpBar;
pub use status_bar::StatusBar;
pub use teaching_bar::TeachingBar;
