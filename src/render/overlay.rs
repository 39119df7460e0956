//! What the coach draws over the board.

use pangocairo::pango;

use super::geometry::{Point, place_of};
use super::palette::Paint;
use super::{Drawn, Fonts, Renderer, shapes};
use crate::coach::{End, Learner, Link, Links, Objection, Reason, Refutation, Survey};
use crate::game::{Cell, Color, Move};
use crate::record::Shape;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlay {
    pub links: Vec<(Link, Color)>,
    /// Stones that are safely joined to an edge.
    pub anchored: Vec<Cell>,
    /// Cells that need attention.
    pub outlined: Vec<Cell>,
    /// A move to look at again.
    pub crossed: Option<Cell>,
    /// Moves to consider, the best first.
    pub suggestions: Vec<Suggestion>,
    /// Stones that are not on the board, in the order of play.
    pub line: Option<(Color, Vec<Cell>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub mover: Color,
    /// Its first cell is the move. All of it is shown while that cell is pointed at.
    pub line: Vec<Cell>,
    pub text: String,
}

impl Overlay {
    pub fn of_reason(reason: Option<&Reason>, mover: Color) -> Overlay {
        let link =
            reason.and_then(|reason| reason.link(mover)).map(|(link, owner)| (link.clone(), owner));
        let outlined = match (reason, &link) {
            (Some(Reason::AttackedBridge(link)), _) => link.carrier.clone(),
            (_, Some((Link { ends: [End::Stone(cell), _], .. }, _))) => vec![*cell],
            _ => reason.map(|reason| reason.cells().to_vec()).unwrap_or_default(),
        };
        Overlay { links: link.into_iter().collect(), outlined, ..Overlay::default() }
    }

    /// The picture for a wrong move in an exercise, which is not on the board.
    pub fn of_refutation(
        played: Move,
        refutation: &Refutation,
        mover: Color,
        learner: &Learner,
    ) -> Overlay {
        let shown = refutation.line.iter().take(if learner.is_beginner() { 1 } else { usize::MAX });
        let line = played.cell().into_iter().chain(shown.copied()).collect();
        Overlay {
            line: Some((mover, line)),
            ..Overlay::of_reason(refutation.reason.as_ref(), mover)
        }
    }

    /// The picture for a move that the coach stops, whether or not its stone is on the board.
    pub fn of_objection(objection: &Objection) -> Overlay {
        let reason = Overlay::of_reason(objection.reason.as_ref(), objection.mover);
        Overlay { crossed: objection.played.cell(), ..reason }
    }

    pub fn of_survey(Survey { links, must_play }: Survey) -> Overlay {
        let sides = links.0.iter();
        Overlay {
            links: sides
                .clone()
                .flat_map(|side| side.links.iter().map(|link| (link.clone(), side.color)))
                .collect(),
            anchored: sides.flat_map(Links::anchored_stones).collect(),
            outlined: must_play.unwrap_or_default(),
            ..Overlay::default()
        }
    }

    /// The suggestion that starts on a cell, if there is more to it.
    pub fn suggestion_at(&self, cell: Option<Cell>) -> Option<&Suggestion> {
        self.suggestions
            .iter()
            .find(|found| found.line.len() > 1 && found.line.first().copied() == cell)
    }
}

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
        let along =
            |share: f64| (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1));
        shapes::polyline(self.cr, [along(share), along(1.0 - share)]);
        let drawn = self.stroke(paint, 0.2 * radius);
        self.cr.set_dash(&[], 0.0);
        drawn
    }

    /// For an edge, the point beyond the middle of where the carrier meets it.
    fn end_point(&self, end: End, link: &Link, owner: Color) -> Option<Point> {
        let size = self.geometry.size;
        let (edge, outward) = match end {
            End::Stone(cell) => return size.contains(cell).then(|| self.centre(cell)),
            End::FirstEdge => (0, -1.0),
            End::SecondEdge => (1, 1.0),
        };
        let touching =
            self.on_board(&link.carrier).filter(|&cell| size.touches_edges(cell, owner)[edge]);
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
            let paint = self.palette.stone[mover].mixed_with(self.palette.empty, 0.3);
            self.draw_badge(
                cell,
                paint,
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
