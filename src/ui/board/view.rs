//! The board as a widget.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::{glib, graphene, gsk};

use super::cursor::Cursor;
use super::zoom::Zoom;
use crate::coach::analysis::HeatMap;
use crate::game::{Board, Cell, Color, Position, Size};
use crate::render::{
    CellText, Drawn, Fonts, Framing, Geometry, Line, Overlay, Point, Renderer, Scene, place_of,
};
use crate::text::{fill, gettext};
use crate::ui::appearance::{on_style_change, palette, text_scale, warn_if_failed};
use crate::ui::widget::{after_next_frame, set_accessible_name};

const LANDING_MILLISECONDS: u32 = 160;
const WARM_UP_FRAMES: u32 = 3;

/// Who has put an overlay on the board. Later ones are drawn on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Connections,
    Review,
    Exercise,
    Analysis,
    Hint,
    Answer,
    Objection,
    Selection,
}

struct State {
    scene: Scene,
    /// The colour of the stone that a click would place.
    ghost: Option<Color>,
    pointer: Option<Point>,
    cursor: Cursor,
    description: String,
    zoom: Zoom,
    overlays: BTreeMap<Layer, Overlay>,
    heat_map: Option<Arc<HeatMap>>,
    /// A suggestion that is pointed at from outside the board.
    preview: Option<Cell>,
}

impl Default for State {
    fn default() -> State {
        State {
            scene: Scene::of_position(&Position::new(Size::default())),
            ghost: None,
            pointer: None,
            cursor: Cursor::default(),
            description: String::new(),
            zoom: Zoom::default(),
            overlays: BTreeMap::new(),
            heat_map: None,
            preview: None,
        }
    }
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct BoardView {
        pub(super) state: RefCell<State>,
        /// The board, and the overlays with the suggestion that they show in full. These are kept,
        /// so that moving the ghost and the cursor costs little at any size.
        pub(super) picture: RefCell<Option<gsk::RenderNode>>,
        pub(super) overlays: RefCell<Option<(Option<Cell>, gsk::RenderNode)>>,
        pub(super) landing: OnceCell<adw::TimedAnimation>,
        pub(super) fonts: OnceCell<Fonts>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for BoardView {
        const NAME: &str = "HexBoardView";
        type Type = super::BoardView;
        type ParentType = gtk::DrawingArea;

        fn class_init(class: &mut Self::Class) {
            class.set_accessible_role(gtk::AccessibleRole::Img);
        }
    }

    impl ObjectImpl for BoardView {
        fn constructed(&self) {
            self.parent_constructed();
            let view = self.obj();
            view.set_focusable(true);
            view.set_direction(gtk::TextDirection::Ltr);
            view.set_has_tooltip(true);
            view.set_size_request(160, 120);
            view.set_overflow(gtk::Overflow::Hidden);
            view.set_draw_func(|area, cr, _, _| {
                if let Some(view) = area.downcast_ref::<super::BoardView>() {
                    view.render(cr, |renderer| renderer.draw(view.fonts()));
                }
            });
            view.connect_resize(|view, _, _| view.redraw());
            view.connect_scale_factor_notify(super::BoardView::redraw);
            view.connect_has_focus_notify(|view| view.queue_draw());
            on_style_change(&*view, super::BoardView::redraw);
            view.warm_up(WARM_UP_FRAMES);
        }
    }

    impl WidgetImpl for BoardView {
        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            if self.picture.borrow().is_none() {
                let fresh = gtk::Snapshot::new();
                self.parent_snapshot(&fresh);
                self.picture.replace(fresh.to_node());
            }
            if let Some(picture) = &*self.picture.borrow() {
                snapshot.append_node(picture);
            }
            self.obj().snapshot_overlays(snapshot);
            self.obj().snapshot_moving_parts(snapshot);
        }

        fn query_tooltip(&self, x: i32, y: i32, by_keyboard: bool, tooltip: &gtk::Tooltip) -> bool {
            let view = self.obj();
            let cursor = view.geometry().centre(place_of(view.cursor_cell()));
            let text = view.tooltip_at(if by_keyboard { cursor } else { (x.into(), y.into()) });
            tooltip.set_text(text.as_deref());
            text.is_some()
        }
    }

    impl DrawingAreaImpl for BoardView {}
}

glib::wrapper! {
    pub struct BoardView(ObjectSubclass<imp::BoardView>)
        @extends gtk::DrawingArea, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Default for BoardView {
    fn default() -> BoardView {
        glib::Object::new()
    }
}

impl BoardView {
    /// `ghost` is the colour that a click would place, if any, and `news` is for screen readers.
    pub fn show(&self, scene: Scene, ghost: Option<Color>, news: String) {
        let mut state = self.imp().state.borrow_mut();
        let (before, after) = (state.scene.position(), scene.position());
        let has_moved = before != after;
        let lands = after.follows(before);
        if before.size() != after.size() {
            state.zoom = Zoom::default();
        }
        if state.scene != scene {
            state.scene = scene;
            self.redraw();
        }
        if state.ghost != ghost {
            state.ghost = ghost;
            self.queue_draw();
        }
        state.cursor.tell(news);
        drop(state);
        self.describe();
        if lands {
            self.landing().play();
        } else if has_moved {
            self.imp().landing.get().iter().for_each(|landing| landing.skip());
        }
    }

    pub fn set_overlay(&self, layer: Layer, overlay: Overlay) {
        let overlays = &mut self.imp().state.borrow_mut().overlays;
        let overlay = Some(overlay).filter(|overlay| *overlay != Overlay::default());
        if overlays.get(&layer) != overlay.as_ref() {
            overlays.remove(&layer);
            overlays.extend(overlay.map(|overlay| (layer, overlay)));
            self.imp().overlays.take();
            self.queue_draw();
        }
    }

    /// It lies under every overlay.
    pub fn set_heat_map(&self, map: Option<Arc<HeatMap>>) {
        if std::mem::replace(&mut self.imp().state.borrow_mut().heat_map, map.clone()) != map {
            self.imp().overlays.take();
            self.queue_draw();
        }
    }

    /// Shows the line of the suggestion on a cell, as pointing at it does.
    pub fn preview(&self, cell: Option<Cell>) {
        self.imp().state.borrow_mut().preview = cell;
        self.queue_draw();
    }

    /// Has a screen reader say something, if the board has the focus.
    pub fn say(&self, words: String) {
        self.imp().state.borrow_mut().cursor.say(words);
        self.describe();
    }

    pub fn geometry(&self) -> Geometry {
        self.imp().state.borrow().zoom.apply(self.whole_geometry())
    }

    pub fn is_zoomed(&self) -> bool {
        self.imp().state.borrow().zoom.is_in()
    }

    /// Zooms around a point, or else around the cursor.
    pub fn zoom_by(&self, factor: f64, point: Option<Point>) {
        let point = point.unwrap_or_else(|| self.geometry().centre(place_of(self.cursor_cell())));
        self.change_zoom(|zoom, whole| zoom.scaled(whole, factor, point));
    }

    pub(super) fn pan_by(&self, way: Point) {
        self.change_zoom(|zoom, whole| zoom.panned(whole, way));
    }

    pub(super) fn pointer(&self) -> Option<Point> {
        self.imp().state.borrow().pointer
    }

    pub(super) fn is_upside_down(&self) -> bool {
        self.imp().state.borrow().scene.look.orientation.upside_down
    }

    /// Follows the pointer with the ghost stone.
    pub fn point_at(&self, pointer: Option<Point>) {
        let before = self.hovered_cell();
        self.imp().state.borrow_mut().pointer = pointer;
        if self.hovered_cell() != before {
            self.queue_draw();
        }
    }

    pub(super) fn cursor_cell(&self) -> Cell {
        let state = self.imp().state.borrow();
        state.cursor.cell(state.scene.position().size())
    }

    pub(super) fn change_cursor<T>(&self, change: impl FnOnce(&mut Cursor, &Board) -> T) -> T {
        let (outcome, is_shown) = {
            let State { cursor, scene, .. } = &mut *self.imp().state.borrow_mut();
            (change(cursor, &scene.position().board), cursor.is_shown)
        };
        if is_shown {
            let centre = self.geometry().centre(place_of(self.cursor_cell()));
            self.change_zoom(|zoom, whole| zoom.revealing(whole, centre));
        }
        self.describe();
        self.queue_draw();
        outcome
    }

    fn whole_geometry(&self) -> Geometry {
        let scene = &self.imp().state.borrow().scene;
        let framing = Framing { text_scale: text_scale(self), ..scene.framing() };
        let size = scene.position().size();
        let framing = self.root().map_or(framing, |window| {
            framing.for_window(size, window.width().into(), window.height().into())
        });
        Geometry::fit(size, framing, self.width().into(), self.height().into())
    }

    fn change_zoom(&self, change: impl FnOnce(Zoom, Geometry) -> Zoom) {
        let (before, whole) = (self.geometry(), self.whole_geometry());
        let zoom = change(self.imp().state.borrow().zoom, whole);
        self.imp().state.borrow_mut().zoom = zoom;
        if zoom.apply(whole) != before {
            self.redraw();
        }
    }

    fn hovered_cell(&self) -> Option<Cell> {
        self.geometry().cell_at(self.pointer()?)
    }

    fn fonts(&self) -> &Fonts {
        self.imp().fonts.get_or_init(|| Fonts::new(self.pango_context()))
    }

    /// It skips to its end where the system asks for less motion.
    fn landing(&self) -> &adw::TimedAnimation {
        self.imp().landing.get_or_init(|| {
            let view = self.downgrade();
            let target = adw::CallbackAnimationTarget::new(move |_| {
                view.upgrade().iter().for_each(WidgetExt::queue_draw)
            });
            adw::TimedAnimation::new(self, 0.0, 1.0, LANDING_MILLISECONDS, target)
        })
    }

    /// The first few drawings touch fresh memory, which takes longer than a frame. Better now than
    /// under the first stones.
    fn warm_up(&self, frames: u32) {
        if frames > 0 {
            after_next_frame(self, move |view| {
                view.redraw();
                view.warm_up(frames - 1);
            });
        }
    }

    fn redraw(&self) {
        self.imp().picture.take();
        self.imp().overlays.take();
        self.queue_draw();
    }

    fn describe(&self) {
        let mut state = self.imp().state.borrow_mut();
        let description = state.cursor.description(state.scene.position());
        // Screen readers speak every update, changed or not.
        if description != state.description {
            set_accessible_name(self, &description);
            state.description = description;
        }
    }

    fn render(&self, cr: &cairo::Context, draw: impl FnOnce(&Renderer) -> Drawn) {
        let scene = &self.imp().state.borrow().scene;
        let palette = palette(scene.look);
        warn_if_failed(draw(&Renderer { cr, scene, geometry: self.geometry(), palette }));
    }

    fn shown_cursor(&self) -> Option<Cell> {
        (self.is_focus() && self.imp().state.borrow().cursor.is_shown).then(|| self.cursor_cell())
    }

    fn snapshot_overlays(&self, snapshot: &gtk::Snapshot) {
        let state = self.imp().state.borrow();
        if state.overlays.is_empty() && state.heat_map.is_none() {
            return;
        }
        let has_line = |cell: &Option<Cell>| {
            state.overlays.values().any(|overlay| overlay.suggestion_at(*cell).is_some())
        };
        let pointed_at = [state.preview, self.hovered_cell(), self.shown_cursor()]
            .into_iter()
            .find(has_line)
            .flatten();
        let mut kept = self.imp().overlays.borrow_mut();
        kept.take_if(|(shown, _)| *shown != pointed_at);
        let (_, node) = kept.get_or_insert_with(|| {
            let node = gsk::CairoNode::new(&graphene::Rect::new(
                0.0,
                0.0,
                self.width() as f32,
                self.height() as f32,
            ));
            self.render(&node.draw_context(), |renderer| {
                state
                    .heat_map
                    .iter()
                    .try_for_each(|map| renderer.draw_heat_map(map, self.fonts()))?;
                state.overlays.values().try_for_each(|overlay| {
                    renderer.draw_overlay(overlay, pointed_at, self.fonts())
                })
            });
            (pointed_at, node.upcast())
        });
        snapshot.append_node(&*node);
    }

    fn snapshot_moving_parts(&self, snapshot: &gtk::Snapshot) {
        let (state, geometry) = (self.imp().state.borrow(), self.geometry());
        let position = state.scene.position();
        let around = |cell| {
            let ((x, y), reach) = (geometry.centre(place_of(cell)), 1.5 * geometry.radius + 3.0);
            let [x, y, side] =
                [x - reach, y - reach, 2.0 * reach].map(|length| length.round() as f32);
            snapshot.append_cairo(&graphene::Rect::new(x, y, side, side))
        };
        let is_suggested = |cell| {
            state.overlays.values().any(|overlay| overlay.suggestion_at(Some(cell)).is_some())
        };
        let free =
            self.hovered_cell().filter(|&cell| position.board.is_free(cell) && !is_suggested(cell));
        if let Some((cell, color)) = free.zip(state.ghost) {
            self.render(&around(cell), |renderer| renderer.draw_ghost(cell, color));
        }
        if let Some(progress) =
            self.imp().landing.get().map(AnimationExt::value).filter(|&progress| progress < 1.0)
            && let Some(cell) = position.last_stone
            && let Some(color) = position.board.get(cell)
        {
            self.render(&around(cell), |renderer| renderer.draw_landing(cell, color, progress));
        }
        if let Some(cell) = self.shown_cursor() {
            self.render(&around(cell), |renderer| renderer.draw_cursor(cell));
        }
    }

    /// The text that a cell has no room for, and on large boards its name.
    fn tooltip_at(&self, point: Point) -> Option<String> {
        const TOO_SMALL_TO_COUNT: f64 = 10.0;
        let (scene, geometry) = (&self.imp().state.borrow().scene, self.geometry());
        let place = geometry.place_at(point)?;
        let hidden = CellText::plan(scene, &geometry).hidden.into_iter().filter_map(|line| {
            let text = line.text(scene, place)?;
            Some(if line == Line::Label {
                fill(&gettext("Label {id}"), &[("id", &text)])
            } else {
                text
            })
        });
        let hidden: Vec<String> = hidden.collect();
        let is_needed = !hidden.is_empty() || geometry.radius < TOO_SMALL_TO_COUNT;
        let name = geometry.cell_at(point).filter(|_| is_needed).map(|cell| cell.to_string());
        let parts: Vec<String> = name.into_iter().chain(hidden).collect();
        (!parts.is_empty()).then(|| parts.join(" · "))
    }
}
