//! The board: its geometry, its Cairo renderer, and the widget that shows it.

mod geometry;
mod input;
mod lettering;
mod palette;
mod render;
mod scene;
mod shapes;
mod view;

pub use geometry::{Geometry, Surround, place_of};
pub(super) use lettering::Pen;
pub use palette::Palette;
pub use render::{Drawn, Renderer, warn_if_failed};
pub use scene::{Look, Scene};
pub(super) use shapes::{disc, hexagon};
pub use view::BoardView;
