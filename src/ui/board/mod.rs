//! The board: its geometry, its Cairo renderer, and the widget that shows it.

mod geometry;
mod input;
mod lettering;
mod palette;
mod pen;
mod render;
mod scene;
mod shapes;
mod view;

pub use geometry::{Geometry, Surround, place_of};
pub use palette::Palette;
pub use pen::Fonts;
pub(super) use pen::Pen;
pub use render::{Drawn, Renderer, warn_if_failed};
pub use scene::{Look, Scene};
pub(super) use shapes::{disc, hexagon};
pub use view::BoardView;
