//! Drawing the board with Cairo and Pango, for the window and for pictures, which need no display.

mod board;
mod booklet;
mod geometry;
mod heat;
mod lettering;
mod look;
mod overlay;
mod palette;
mod pen;
mod picture;
mod scene;
mod shapes;

pub use board::{Drawn, Renderer};
pub(crate) use booklet::export_booklet;
pub(crate) use geometry::Point;
pub use geometry::{Framing, Geometry, Surround, place_of};
pub(crate) use lettering::{CellText, Line};
pub(crate) use look::{Choice, Layout, Look, Orientation, Scheme, Shading, Style};
pub(crate) use overlay::{Overlay, Suggestion};
pub(crate) use palette::Paint;
pub use palette::{Palette, Theme};
pub use pen::Fonts;
pub use picture::export_picture;
pub(crate) use picture::{Format, encode, export_scene};
pub use scene::Scene;
pub(crate) use shapes::{disc, hexagon, polygon, polyline};
