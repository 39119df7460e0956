//! The move tree as a scrollable widget. It draws only what is in view, so its size costs nothing.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::sync::Arc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use super::tree_drawing::{LANE_WIDTH, MARGIN, ROW_HEIGHT, TreeDrawing};
use super::tree_layout::TreeLayout;
use crate::controller::Controller;
use crate::record::{Game, NodeId};
use crate::text::window::node_name;
use crate::text::{fill, gettext};
use crate::ui::board::{Fonts, Look, Palette, warn_if_failed};
use crate::ui::template::{on_style_change, set_accessible_name, text_scale};

struct Tree {
    game: Arc<Game>,
    revision: u64,
    layout: TreeLayout,
}

mod imp {
    use super::*;

    #[derive(glib::Properties, Default)]
    #[properties(wrapper_type = super::TreeView)]
    pub struct TreeView {
        #[property(get, set = Self::set_across, override_interface = gtk::Scrollable)]
        hadjustment: RefCell<Option<gtk::Adjustment>>,
        #[property(get, set = Self::set_down, override_interface = gtk::Scrollable)]
        vadjustment: RefCell<Option<gtk::Adjustment>>,
        #[property(name = "hscroll-policy", get = Self::policy, set = |_, _: gtk::ScrollablePolicy| (), override_interface = gtk::Scrollable)]
        #[property(name = "vscroll-policy", get = Self::policy, set = |_, _: gtk::ScrollablePolicy| (), override_interface = gtk::Scrollable)]
        _policy: std::marker::PhantomData<gtk::ScrollablePolicy>,
        pub(super) tree: RefCell<Option<Tree>>,
        pub(super) shown: Cell<Option<NodeId>>,
        pub(super) look: Cell<Look>,
    }

    impl TreeView {
        fn policy(&self) -> gtk::ScrollablePolicy {
            gtk::ScrollablePolicy::Minimum
        }

        fn set_across(&self, adjustment: Option<gtk::Adjustment>) {
            self.hadjustment.replace(adjustment.inspect(|adjustment| self.follow(adjustment)));
        }

        fn set_down(&self, adjustment: Option<gtk::Adjustment>) {
            self.vadjustment.replace(adjustment.inspect(|adjustment| self.follow(adjustment)));
        }

        fn follow(&self, adjustment: &gtk::Adjustment) {
            let view = self.obj().downgrade();
            adjustment.connect_value_changed(move |_| {
                view.upgrade().iter().for_each(WidgetExt::queue_draw)
            });
        }
    }

    #[glib::object_subclass]
    impl ObjectSubclass for TreeView {
        const NAME: &str = "HexTreeView";
        type Type = super::TreeView;
        type ParentType = gtk::DrawingArea;
        type Interfaces = (gtk::Scrollable,);

        fn class_init(class: &mut Self::Class) {
            class.set_accessible_role(gtk::AccessibleRole::Tree);
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for TreeView {
        fn constructed(&self) {
            self.parent_constructed();
            let view = self.obj();
            view.set_focusable(true);
            view.set_direction(gtk::TextDirection::Ltr);
            on_style_change(&*view, WidgetExt::queue_draw);
            view.connect_resize(|view, _, _| view.scroll_to_shown());
            view.connect_has_focus_notify(|view| view.queue_draw());
            let fonts = Fonts::new(view.pango_context());
            view.set_draw_func(move |area, cr, _, _| {
                area.downcast_ref::<super::TreeView>()
                    .iter()
                    .for_each(|view| view.draw(cr, &fonts));
            });
        }
    }

    impl WidgetImpl for TreeView {}
    impl DrawingAreaImpl for TreeView {}
    impl ScrollableImpl for TreeView {}
}

glib::wrapper! {
    pub struct TreeView(ObjectSubclass<imp::TreeView>)
        @extends gtk::DrawingArea, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Scrollable;
}

impl Default for TreeView {
    fn default() -> TreeView {
        glib::Object::new()
    }
}

impl TreeView {
    pub fn show(&self, controller: &Controller, look: Look) {
        let (imp, revision, shown) = (self.imp(), controller.revision(), controller.shown());
        let changed = imp.tree.borrow().as_ref().is_none_or(|tree| tree.revision != revision);
        if changed {
            let game = controller.game().clone();
            imp.tree.replace(Some(Tree { layout: TreeLayout::new(&game), game, revision }));
        }
        if imp.shown.replace(Some(shown)) != Some(shown) || changed {
            self.scroll_to_shown();
            let name = node_name(shown, controller.game().node(shown));
            let number = controller.position().turns;
            let message = gettext("Tree of moves, at move {number}: {name}");
            set_accessible_name(self, &fill(&message, &[("number", &number), ("name", &name)]));
        }
        imp.look.set(look);
        self.queue_draw();
    }

    pub fn node_at(&self, x: f64, y: f64) -> Option<NodeId> {
        let [across, down] = self.in_view();
        let lane = (across.start + x / text_scale(self) - MARGIN) / LANE_WIDTH;
        let row = (down.start + y / text_scale(self) - MARGIN) / ROW_HEIGHT;
        self.imp().tree.borrow().as_ref()?.layout.node_at(row as u32, lane as u32)
    }

    fn in_view(&self) -> [Range<f64>; 2] {
        [(self.hadjustment(), self.width()), (self.vadjustment(), self.height())].map(
            |(adjustment, length)| {
                let start = adjustment.map_or(0.0, |adjustment| adjustment.value());
                start / text_scale(self)..(start + f64::from(length)) / text_scale(self)
            },
        )
    }

    fn scroll_to_shown(&self) {
        let tree = self.imp().tree.borrow();
        let Some((Tree { layout, .. }, shown)) = tree.as_ref().zip(self.imp().shown.get()) else {
            return;
        };
        let spot = layout.spot(shown);
        let axes = [
            (self.hadjustment(), self.width(), LANE_WIDTH, layout.lanes, spot.lane),
            (self.vadjustment(), self.height(), ROW_HEIGHT, layout.rows, spot.row),
        ];
        for (adjustment, page, step, count, index) in axes {
            let (Some(adjustment), page) = (adjustment, f64::from(page)) else { continue };
            let (step, margin) = (step * text_scale(self), MARGIN * text_scale(self));
            let length = (f64::from(count) * step + 2.0 * margin).max(page);
            // Keeps a neighbour in view on either side, where there is room.
            let (start, context) =
                (f64::from(index) * step + margin, ((page - step) / 2.0).clamp(0.0, step));
            let value = adjustment.value().max(start + step + context - page).min(start - context);
            adjustment.configure(value, 0.0, length, step, page, page);
        }
    }

    fn draw(&self, cr: &cairo::Context, fonts: &Fonts) {
        let tree = self.imp().tree.borrow();
        let Some((Tree { game, layout, .. }, shown)) = tree.as_ref().zip(self.imp().shown.get())
        else {
            return;
        };
        let palette = Palette::on_screen(self.imp().look.get());
        cr.scale(text_scale(self), text_scale(self));
        let [across, down] = self.in_view();
        let drawing = TreeDrawing { cr, game, layout, shown, focused: self.is_focus(), palette };
        warn_if_failed(drawing.draw(fonts, across, down));
    }
}
