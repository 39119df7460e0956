//! Draws an overlay.

use pangocairo::pango;

use super::{Overlay, Suggestion};
use crate::coach::{End, Link};
use crate::game::{Cell, Color};
use crate::record::Shape;
use crate::render::geometry::{Point, place_of};
use crate::render::palette::Paint;
use crate::render::{Drawn, Fonts, Renderer, shapes};

impl Renderer<'_> {
    /// Cells that are not on the board, as in a review from a damaged file, are left out.
    pub fn draw_overlay(
        &self,
        overlay: &Overlay,
        pointed_at: Option<Cell>,
        fonts: &Fonts,
    ) -> Drawn {
        let (cr, radius) = (self.cr, self.geometry.radius);
        cr.set_line_cap(cairo::LineCap::Round);
        cr.set_line_join(cairo::LineJoin::Round);
        overlay.links.iter().try_for_each(|(link, owner)| self.draw_link(link, *owner))?;
        overlay.route.iter().try_for_each(|(owner, route)| self.draw_route(route, *owner))?;
        for &(cell, color) in &overlay.stones {
            if self.geometry.size.contains(cell) && self.scene.owner(place_of(cell)).is_none() {
                self.draw_badge(cell, self.faint_stone(color), String::new(), fonts)?;
            }
        }
        overlay.arrow.iter().try_for_each(|&ends| self.draw_arrow(ends))?;
        for cell in self.on_board(&overlay.anchored) {
            shapes::disc(cr, self.centre(cell), 0.56 * radius);
            self.stroke(self.ink_at(cell).faded(0.8), 0.7 * self.line_width())?;
        }
        for cell in self.on_board(&overlay.outlined) {
            self.trace_tile(place_of(cell), 0.9);
            self.stroke(self.palette.warning, 1.4 * self.line_width())?;
        }
        for cell in self.on_board(overlay.crossed.as_slice()) {
            shapes::mark(cr, &Shape::Cross, self.centre(cell), 0.55 * radius);
            self.stroke(self.ink_at(cell), 1.5 * self.line_width())?;
        }
        if let Some(Suggestion { mover, line, .. }) = overlay.suggestion_at(pointed_at) {
            return self.draw_line(*mover, line, fonts);
        }
        overlay.line.iter().try_for_each(|(mover, line)| self.draw_line(*mover, line, fonts))?;
        let mut ranked = overlay.suggestions.iter().enumerate();
        ranked.try_for_each(|(rank, suggestion)| self.draw_suggestion(suggestion, rank == 0, fonts))
    }

    fn draw_link(&self, link: &Link, owner: Color) -> Drawn {
        let (paint, radius) = (self.palette.stone[owner], self.geometry.radius);
        for cell in self.on_board(&link.carrier) {
            self.trace_tile(place_of(cell), 1.0);
            self.fill(paint.faded(if self.palette.colored { 0.17 } else { 0.3 }))?;
        }
        let [Some(from), Some(to)] = link.ends.map(|end| self.end_point(end, link, owner)) else {
            return Ok(());
        };
        // A bridge is one step from solid, and a template several.
        if link.carrier.len() > 2 {
            self.cr.set_dash(&[0.0, 0.36 * radius], 0.0);
        }
        // It stops short of the centres, where stones carry their marks.
        let share = (0.6 * radius / (to.0 - from.0).hypot(to.1 - from.1)).min(0.4);
        shapes::polyline(self.cr, [share, 1.0 - share].map(|share| between(from, to, share)));
        let drawn = self.stroke(paint, 0.2 * radius);
        self.cr.set_dash(&[], 0.0);
        drawn
    }

    fn draw_route(&self, route: &[Cell], owner: Color) -> Drawn {
        shapes::polyline(self.cr, self.on_board(route).map(|cell| self.centre(cell)));
        self.stroke(self.palette.stone[owner].faded(0.6), 0.3 * self.geometry.radius)
    }

    fn draw_arrow(&self, ends: [Cell; 2]) -> Drawn {
        let [from, to] = ends.map(|cell| self.centre(cell));
        shapes::arrow(self.cr, [between(from, to, 0.15), to], 0.45 * self.geometry.radius);
        self.stroke(self.palette.ink_on(None), 1.2 * self.line_width())
    }

    fn faint_stone(&self, color: Color) -> Paint {
        self.palette.stone[color].mixed_with(self.palette.empty, 0.3)
    }

    /// A link may start at the far end of a chain, and a line from there would cross other stones.
    fn beside_carrier(&self, stone: Cell, link: &Link, owner: Color) -> Cell {
        let (size, mut chain, mut next) = (self.geometry.size, vec![stone], 0);
        while let Some(&cell) = chain.get(next) {
            if size.neighbours(cell).any(|neighbour| link.carrier.contains(&neighbour)) {
                return cell;
            }
            let is_new =
                |it: &Cell| self.scene.owner(place_of(*it)) == Some(owner) && !chain.contains(it);
            chain.extend(size.neighbours(cell).filter(is_new).collect::<Vec<_>>());
            next += 1;
        }
        stone
    }

    /// For an edge, the point beyond the middle of where the carrier meets it.
    fn end_point(&self, end: End, link: &Link, owner: Color) -> Option<Point> {
        let size = self.geometry.size;
        let (edge, outward) = match end {
            End::Stone(cell) => {
                return size
                    .contains(cell)
                    .then(|| self.centre(self.beside_carrier(cell, link, owner)));
            }
            End::FirstEdge => (0, -1.0),
            End::SecondEdge => (1, 1.0),
        };
        // A link by contact has no carrier, and its stone meets the edge.
        let cells = self.on_board(&link.carrier).chain(link.ends[0].stone());
        let touching = cells.filter(|&cell| size.touches_edges(cell, owner)[edge]);
        let places: Vec<_> = touching.map(place_of).collect();
        let mean = |part: fn(&(usize, usize)) -> usize| {
            places.iter().map(part).sum::<usize>() as f64 / places.len() as f64
        };
        let (i, j) = (mean(|place| place.0), mean(|place| place.1));
        (!places.is_empty()).then(|| match owner {
            Color::Red => self.geometry.point(i - outward / 2.0, j + outward),
            Color::Blue => self.geometry.point(i + outward, j - outward / 2.0),
        })
    }

    fn draw_line(&self, first: Color, line: &[Cell], fonts: &Fonts) -> Drawn {
        let movers = [first, !first].into_iter().cycle();
        for ((cell, mover), number) in self.on_board(line).zip(movers).zip(1..) {
            // The ring tells it from a stone with a move number.
            shapes::disc(self.cr, self.centre(cell), 0.68 * self.geometry.radius);
            self.stroke(self.palette.good, self.line_width())?;
            self.draw_badge(
                cell,
                self.faint_stone(mover),
                if line.len() > 1 { number.to_string() } else { String::new() },
                fonts,
            )?;
        }
        Ok(())
    }

    fn draw_suggestion(&self, suggestion: &Suggestion, is_best: bool, fonts: &Fonts) -> Drawn {
        let paint =
            self.palette.good.mixed_with(self.palette.empty, if is_best { 0.0 } else { 0.62 });
        let cell = self.on_board(&suggestion.line).next();
        cell.map_or(Ok(()), |cell| self.draw_badge(cell, paint, suggestion.text.clone(), fonts))
    }

    /// Smaller than a stone, so that it is not taken for one.
    fn draw_badge(&self, cell: Cell, paint: Paint, text: String, fonts: &Fonts) -> Drawn {
        let radius = self.geometry.radius;
        shapes::disc(self.cr, self.centre(cell), 0.66 * radius);
        self.fill(paint)?;
        if radius >= 9.0 {
            let pixels = (0.66 * radius).clamp(9.0, 32.0);
            fonts.pen(self.cr, pixels, pango::Weight::Bold).write(
                &text,
                self.centre(cell),
                paint.ink(),
            );
        }
        Ok(())
    }

    fn on_board(&self, cells: &[Cell]) -> impl Iterator<Item = Cell> {
        cells.iter().copied().filter(|&cell| self.geometry.size.contains(cell))
    }

    fn centre(&self, cell: Cell) -> Point {
        self.geometry.centre(place_of(cell))
    }

    fn ink_at(&self, cell: Cell) -> Paint {
        self.palette.ink_on(self.scene.owner(place_of(cell)))
    }
}

fn between(from: Point, to: Point, share: f64) -> Point {
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}
