//! The board: its geometry and its Cairo renderer.

pub mod geometry;
mod lettering;
mod palette;
mod render;
mod scene;
mod shapes;

pub use geometry::{Geometry, Surround, place_of};
pub use lettering::CellText;
pub use palette::Palette;
pub use render::{Drawn, Renderer};
pub use scene::{Look, Scene};
