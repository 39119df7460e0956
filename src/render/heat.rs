//! The heat map: each move's chance, on a tint that deepens towards the best move.

use pangocairo::pango;

use super::geometry::place_of;
use super::{Drawn, Fonts, Renderer};
use crate::coach::analysis::HeatMap;
use crate::text::study::badge;

/// Below this radius a cell has no room for two digits.
const SMALLEST_LETTERED: f64 = 8.0;

impl Renderer<'_> {
    pub fn draw_heat_map(&self, map: &HeatMap, fonts: &Fonts) -> Drawn {
        let (geometry, palette) = (&self.geometry, &self.palette);
        for heat in map.moves.iter().filter(|heat| geometry.size.contains(heat.cell)) {
            let place = place_of(heat.cell);
            let paint =
                palette.good.mixed_with(palette.empty, 1.0 - 0.8 * f64::from(heat.warmth).powi(2));
            self.trace_tile(place, 0.94);
            self.fill(paint)?;
            if heat.is_fair {
                self.trace_tile(place, 0.84);
                self.stroke(palette.empty.ink(), self.line_width())?;
            }
            if geometry.radius >= SMALLEST_LETTERED {
                let is_notable = heat.is_fair || heat.warmth > 0.9;
                let weight = if is_notable { pango::Weight::Bold } else { pango::Weight::Normal };
                let pen = fonts.pen(self.cr, (0.6 * geometry.radius).clamp(8.0, 28.0), weight);
                pen.write(&badge(heat.chance), geometry.centre(place), paint.ink());
            }
        }
        Ok(())
    }
}
