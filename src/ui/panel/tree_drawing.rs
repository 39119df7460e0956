//! Draws the part of the move tree that is in view.

use std::ops::Range;

use gtk::pango;

use super::tree_layout::{Spot, TreeLayout};
use crate::record::{Game, NodeId};
use crate::text::window::node_name;
use crate::ui::board::{Drawn, Fonts, Palette, Pen, disc, hexagon};

pub const ROW_HEIGHT: f64 = 30.0;
pub const LANE_WIDTH: f64 = 92.0;
/// Around the whole tree.
pub const MARGIN: f64 = 6.0;
const STONE_RADIUS: f64 = 8.0;

pub struct TreeDrawing<'a> {
    pub cr: &'a cairo::Context,
    pub game: &'a Game,
    pub layout: &'a TreeLayout,
    pub shown: NodeId,
    pub focused: bool,
    pub palette: Palette,
}

impl TreeDrawing<'_> {
    /// `across` and `down` are the part in view, in the tree's own coordinates.
    pub fn draw(&self, fonts: &Fonts, across: Range<f64>, down: Range<f64>) -> Drawn {
        let TreeDrawing { cr, layout, ref palette, .. } = *self;
        cr.translate(-across.start.round(), -down.start.round());
        let steps = |range: Range<f64>, step: f64| {
            ((range.start - MARGIN) / step) as u32..(range.end / step) as u32 + 2
        };
        let lanes = steps(across, LANE_WIDTH);
        let rows = steps(down, ROW_HEIGHT);
        let nodes = rows.flat_map(|row| layout.nodes_in(row, lanes.clone())).copied();

        self.draw_highlight()?;
        nodes.clone().for_each(|id| self.trace_edge(id, lanes.clone()));
        palette.line.select(cr);
        cr.set_line_width(2.0);
        cr.stroke()?;
        let pen = fonts.pen(cr, 13.0, pango::Weight::Normal).flush_left();
        let pen = pen.limited_to(LANE_WIDTH - 28.0);
        nodes.into_iter().try_for_each(|id| self.draw_node(id, &pen))
    }

    fn draw_highlight(&self) -> Drawn {
        let cr = self.cr;
        let (x, y) = stone_centre(self.layout.spot(self.shown));
        cr.move_to(x, y);
        cr.line_to(x + LANE_WIDTH - ROW_HEIGHT, y);
        cr.set_line_width(ROW_HEIGHT - 4.0);
        cr.set_line_cap(cairo::LineCap::Round);
        self.palette.ink.faded(if self.focused { 0.2 } else { 0.12 }).select(cr);
        cr.stroke()
    }

    fn trace_edge(&self, id: NodeId, lanes: Range<u32>) {
        let Some(parent) = self.game.parent(id) else { return };
        // Cairo's coordinates are limited, so an end that is far out of view is brought near it.
        let near = |spot: Spot| Spot {
            lane: spot.lane.clamp(lanes.start.saturating_sub(1), lanes.end),
            ..spot
        };
        let [(from_x, from_y), (x, y)] =
            [parent, id].map(|id| stone_centre(near(self.layout.spot(id))));
        let cr = self.cr;
        cr.move_to(from_x, from_y);
        if x != from_x {
            let (middle, bend) = ((from_y + y) / 2.0, 8.0);
            cr.curve_to(from_x, middle, from_x, middle, from_x + bend, middle);
            cr.line_to(x - bend, middle);
            cr.curve_to(x, middle, x, middle, x, y);
        }
        cr.line_to(x, y);
    }

    fn draw_node(&self, id: NodeId, pen: &Pen) -> Drawn {
        let TreeDrawing { cr, ref palette, .. } = *self;
        let (node, spot) = (self.game.node(id), self.layout.spot(id));
        let centre @ (x, y) = stone_centre(spot);
        let mover = node.played().map(|(color, _)| color);
        hexagon(cr, centre, STONE_RADIUS, 0.0);
        mover.map_or(palette.line, |color| palette.stone[color]).select(cr);
        if !palette.colored {
            cr.fill_preserve()?;
            palette.outline.select(cr);
            cr.set_line_width(1.0);
            cr.stroke()?;
        }
        cr.fill()?;
        if !node.comment().is_empty() {
            disc(cr, centre, 2.5);
            palette.ink_on(mover).select(cr);
            cr.fill()?;
        }
        let name = node_name(id, node);
        let text = mover.map_or(name.clone(), |_| format!("{}. {name}", spot.number));
        pen.write(&text, (x + STONE_RADIUS + 5.0, y), palette.ink);
        Ok(())
    }
}

fn stone_centre(spot: Spot) -> (f64, f64) {
    let corner = (f64::from(spot.lane) * LANE_WIDTH, f64::from(spot.row) * ROW_HEIGHT);
    (corner.0 + MARGIN + ROW_HEIGHT / 2.0, corner.1 + MARGIN + ROW_HEIGHT / 2.0)
}
