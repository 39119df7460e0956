//! Draws the board, for the window and for pictures alike.

use gtk::glib;

use super::geometry::{Geometry, Place, Surround, place_of};
use super::lettering::{self, CellText};
use super::palette::{Paint, Palette};
use super::pen::Fonts;
use super::scene::Scene;
use super::shapes::{self, Band};
use crate::game::{Cell, Color};

pub type Drawn = Result<(), cairo::Error>;

/// For widgets, which have nobody to return an error to.
pub fn warn_if_failed(drawn: Drawn) {
    if let Err(error) = drawn {
        glib::g_warning!("hex-game", "cannot draw: {error}");
    }
}

pub struct Renderer<'a> {
    pub cr: &'a cairo::Context,
    pub scene: &'a Scene,
    pub geometry: Geometry,
    pub palette: Palette,
}

impl Renderer<'_> {
    pub fn draw(&self, fonts: &Fonts) -> Drawn {
        let Renderer { cr, scene, ref geometry, ref palette } = *self;
        let text = CellText::plan(scene, geometry);
        cr.set_tolerance(0.25);
        cr.set_line_join(cairo::LineJoin::Round);
        if geometry.surround != Surround::Ring {
            self.draw_frame()?;
        }
        cr.set_line_cap(cairo::LineCap::Round);
        let chain = scene.position().board.winning_chain();
        // Dimming the other stones would make text on them hard to read.
        self.draw_cells(if text.is_empty() { &chain } else { &[] })?;
        self.draw_chain(&chain, &text)?;
        self.draw_last_move(&text)?;
        self.draw_marks(&text)?;
        text.draw(cr, fonts, scene, geometry, palette);
        if geometry.surround != Surround::Plain {
            lettering::draw_notation(cr, fonts, geometry, palette, scene);
        }
        Ok(())
    }

    /// The stone that a click would place.
    pub fn draw_ghost(&self, cell: Cell, color: Color) -> Drawn {
        self.draw_stone(place_of(cell), self.palette.stone[color].faded(0.45))
    }

    /// The keyboard's cursor.
    pub fn draw_cursor(&self, cell: Cell) -> Drawn {
        let place = place_of(cell);
        shapes::hexagon(self.cr, self.geometry.centre(place), 0.74 * self.geometry.radius);
        self.stroke(self.palette.ink_on(self.scene.owner(place)), 1.3 * self.line_width())
    }

    fn draw_frame(&self) -> Drawn {
        let Renderer { cr, scene, ref geometry, ref palette } = *self;
        let reach = geometry.radius + geometry.band - 1.0;
        let bands = Band::all(geometry);
        for band in &bands {
            let Some(owner) = scene.owner(band.border) else { continue };
            band.trace(cr, reach);
            self.fill_outlined(palette.border[owner])?;
        }
        if palette.colored {
            for [((x, y), angle), _] in bands.map(|band| band.ends) {
                shapes::polyline(cr, [(x, y), (x + reach * angle.cos(), y + reach * angle.sin())]);
            }
            self.stroke(palette.grout, self.gap())?;
        }
        shapes::outline_of_cells(cr, geometry);
        palette.grout.select(cr);
        cr.fill_preserve()?;
        self.stroke(if palette.colored { palette.grout } else { palette.outline }, self.gap())
    }

    /// Dims the stones outside `chain`, if there is one.
    fn draw_cells(&self, chain: &[Cell]) -> Drawn {
        let Renderer { cr, scene, ref geometry, ref palette } = *self;
        let size = geometry.size;
        let mut lit = vec![chain.is_empty(); size.area()];
        for &cell in chain {
            lit[size.index(cell)] = true;
        }
        for place @ (i, j) in geometry.places() {
            let cell = size.cell(i.wrapping_sub(1), j.wrapping_sub(1));
            self.trace_tile(place);
            match (cell, scene.owner(place)) {
                (None, None) => self.fill(palette.empty.faded(0.4))?,
                (None, Some(owner)) => self.fill_outlined(palette.border[owner])?,
                (Some(_), None) => self.fill(palette.empty)?,
                (Some(cell), Some(owner)) if palette.colored => {
                    let dimming = if lit[size.index(cell)] { 0.0 } else { 0.32 };
                    self.fill(palette.stone[owner].mixed_with(palette.grout, dimming))?;
                }
                (Some(_), Some(owner)) => {
                    self.fill(palette.empty)?;
                    self.draw_stone(place, palette.stone[owner])?;
                }
            }
        }
        cr.status()
    }

    fn draw_stone(&self, place: Place, paint: Paint) -> Drawn {
        if self.palette.colored {
            self.trace_tile(place);
        } else {
            shapes::disc(self.cr, self.geometry.centre(place), 0.76 * self.geometry.radius);
        }
        self.fill_outlined(paint)
    }

    /// A line along the winning chain, or a rim around its cells where a line would hide text.
    fn draw_chain(&self, chain: &[Cell], text: &CellText) -> Drawn {
        let Some(winner) = self.scene.position().board.winner() else { return Ok(()) };
        let mut places = chain.iter().map(|&cell| place_of(cell));
        if !text.is_empty() {
            return places.try_for_each(|place| self.draw_rim(place));
        }
        shapes::polyline(self.cr, places.map(|place| self.geometry.centre(place)));
        self.stroke(self.palette.ink_on(Some(winner)), (0.2 * self.geometry.radius).max(1.5))
    }

    fn draw_last_move(&self, text: &CellText) -> Drawn {
        let Some(place) = self.scene.position().last_stone.map(place_of) else { return Ok(()) };
        if text.covers(self.scene, place) || self.scene.marks.contains_key(&place) {
            return self.draw_rim(place);
        }
        let radius = self.geometry.radius;
        let dot = (0.24 * radius).clamp(2.0, 28.0).min(0.35 * radius);
        shapes::disc(self.cr, self.geometry.centre(place), dot);
        self.fill(self.palette.ink_on(self.scene.owner(place)))
    }

    fn draw_marks(&self, text: &CellText) -> Drawn {
        for (&place, shape) in &self.scene.marks {
            let alpha = if text.covers(self.scene, place) { 0.4 } else { 1.0 };
            shapes::mark(self.cr, shape, self.geometry.centre(place), 0.45 * self.geometry.radius);
            self.stroke(
                self.palette.ink_on(self.scene.owner(place)).faded(alpha),
                self.line_width(),
            )?;
        }
        Ok(())
    }

    fn trace_tile(&self, place: Place) {
        let radius = self.geometry.radius - 0.58 * self.gap();
        shapes::hexagon(self.cr, self.geometry.centre(place), radius);
    }

    /// Singles out a cell and leaves its middle free.
    fn draw_rim(&self, place: Place) -> Drawn {
        shapes::hexagon(self.cr, self.geometry.centre(place), 0.96 * self.geometry.radius);
        self.stroke(self.palette.rim, 1.3 * self.line_width())
    }

    /// The space between two cells.
    fn gap(&self) -> f64 {
        let radius = self.geometry.radius;
        (0.075 * radius).clamp(1.0, 5.0).min(0.2 * radius)
    }

    fn line_width(&self) -> f64 {
        (0.085 * self.geometry.radius).clamp(1.2, 6.0)
    }

    fn fill(&self, paint: Paint) -> Drawn {
        paint.select(self.cr);
        self.cr.fill()
    }

    fn fill_outlined(&self, paint: Paint) -> Drawn {
        if self.palette.colored {
            return self.fill(paint);
        }
        paint.select(self.cr);
        self.cr.fill_preserve()?;
        self.stroke(self.palette.outline, self.gap().min(1.0))
    }

    fn stroke(&self, paint: Paint, width: f64) -> Drawn {
        paint.select(self.cr);
        self.cr.set_line_width(width);
        self.cr.stroke()
    }
}
