//! The board as a widget.

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::{glib, graphene, gsk};

use super::geometry::{Geometry, Point, place_of};
use super::lettering::{CellText, Line};
use super::{Drawn, Fonts, Palette, Renderer, Scene, warn_if_failed};
use crate::game::{Cell, Color, Position, Size};
use crate::text::window::board_description;
use crate::text::{fill, gettext};
use crate::ui::template::set_accessible_name;

struct State {
    scene: Scene,
    /// The colour of the stone that a click would place.
    ghost: Option<Color>,
    pointer: Option<Point>,
    /// The keyboard's cell; the middle one until it is moved.
    cursor: Option<Cell>,
    cursor_shown: bool,
    description: String,
}

impl Default for State {
    fn default() -> State {
        State {
            scene: Scene::of_position(&Position::new(Size::default())),
            ghost: None,
            pointer: None,
            cursor: None,
            cursor_shown: false,
            description: String::new(),
        }
    }
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct BoardView {
        pub(super) state: RefCell<State>,
        /// The board without ghost and cursor, kept so that moving those costs little at any size.
        pub(super) picture: RefCell<Option<gsk::RenderNode>>,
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
            view.set_has_tooltip(true);
            view.set_size_request(160, 120);
            let fonts = Fonts::new(view.pango_context());
            view.set_draw_func(move |area, cr, _, _| {
                if let Some(view) = area.downcast_ref::<super::BoardView>() {
                    view.render(cr, |renderer| renderer.draw(&fonts));
                }
            });
            view.connect_resize(|view, _, _| view.redraw());
            view.connect_scale_factor_notify(super::BoardView::redraw);
            view.connect_has_focus_notify(|view| view.queue_draw());
            adw::StyleManager::default().connect_dark_notify(glib::clone!(
                #[weak]
                view,
                move |_| view.redraw()
            ));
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
            self.obj().snapshot_ghost_and_cursor(snapshot);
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
    /// `ghost` is the colour that a click would place, if any.
    pub fn show(&self, scene: Scene, ghost: Option<Color>) {
        let mut state = self.imp().state.borrow_mut();
        if state.scene != scene {
            state.scene = scene;
            self.redraw();
        }
        if state.ghost != ghost {
            state.ghost = ghost;
            self.queue_draw();
        }
        drop(state);
        self.describe();
    }

    pub fn geometry(&self) -> Geometry {
        let scene = &self.imp().state.borrow().scene;
        Geometry::fit(
            scene.position().size(),
            scene.surround(),
            self.width().into(),
            self.height().into(),
        )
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
        let size = state.scene.position().size();
        let middle = Cell::new(size.columns() / 2, size.rows() / 2);
        state.cursor.filter(|&cell| size.contains(cell)).unwrap_or(middle)
    }

    /// The cursor is drawn only for those who use the keyboard.
    pub(super) fn set_cursor_cell(&self, cell: Cell, shown: bool) {
        let mut state = self.imp().state.borrow_mut();
        (state.cursor, state.cursor_shown) = (Some(cell), shown);
        drop(state);
        self.describe();
        self.queue_draw();
    }

    fn hovered_cell(&self) -> Option<Cell> {
        let pointer = self.imp().state.borrow().pointer?;
        self.geometry().cell_at(pointer)
    }

    fn redraw(&self) {
        self.imp().picture.take();
        self.queue_draw();
    }

    fn describe(&self) {
        let cursor = self.cursor_cell();
        let mut state = self.imp().state.borrow_mut();
        let description = board_description(state.scene.position(), cursor);
        // Screen readers speak every update, changed or not.
        if description != state.description {
            set_accessible_name(self, &description);
            state.description = description;
        }
    }

    fn render(&self, cr: &cairo::Context, draw: impl FnOnce(&Renderer) -> Drawn) {
        let scene = &self.imp().state.borrow().scene;
        let palette = Palette::new(scene.look.colors, adw::StyleManager::default().is_dark());
        warn_if_failed(draw(&Renderer { cr, scene, geometry: self.geometry(), palette }));
    }

    fn snapshot_ghost_and_cursor(&self, snapshot: &gtk::Snapshot) {
        let (state, geometry) = (self.imp().state.borrow(), self.geometry());
        let around = |cell| {
            let ((x, y), reach) = (geometry.centre(place_of(cell)), 1.1 * geometry.radius + 3.0);
            let [x, y, side] =
                [x - reach, y - reach, 2.0 * reach].map(|length| length.round() as f32);
            snapshot.append_cairo(&graphene::Rect::new(x, y, side, side))
        };
        let free = self.hovered_cell().filter(|&cell| state.scene.position().board.is_free(cell));
        if let Some((cell, color)) = free.zip(state.ghost) {
            self.render(&around(cell), |renderer| renderer.draw_ghost(cell, color));
        }
        if self.is_focus() && state.cursor_shown {
            let cell = self.cursor_cell();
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
