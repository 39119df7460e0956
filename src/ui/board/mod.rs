//! The board: its geometry, its Cairo renderer, and the widget that shows it.

mod cursor;
mod diagram;
mod geometry;
mod input;
mod lettering;
mod look;
mod overlay;
mod palette;
mod pen;
mod render;
mod scene;
mod shapes;
mod view;
mod zoom;

pub(super) use diagram::diagram;
pub use geometry::{Geometry, Surround, place_of};
pub use look::{Choice, Look, Orientation};
pub use overlay::{Overlay, Suggestion};
pub use palette::{Paint, Palette, Theme};
pub use pen::Fonts;
pub(super) use pen::Pen;
pub use render::{Drawn, Renderer, warn_if_failed};
pub use scene::Scene;
pub(super) use shapes::{disc, hexagon, polygon, polyline};
pub use view::{BoardView, Layer};
