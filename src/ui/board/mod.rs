//! The board as a widget, and small pictures of it among other widgets.

mod cursor;
mod diagram;
mod exercise;
mod game;
mod input;
mod view;
mod zoom;

pub(super) use diagram::diagram;
pub(super) use game::scene;
pub use view::BoardView;
