//! The window's widgets, and which of them are on screen.

use std::cell::{Cell, OnceCell, RefCell};
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::{gio, glib};

use super::panes::Panes;
use crate::controller::{Activity, Command, Controller};
use crate::game::Color;
use crate::text::friend::window::prompt;
use crate::ui::bars::{
    CompactHeader, DrawingBar, FinishCard, FriendBar, FullHeader, PlayerCard, PlayerChoice,
    SetUpBar, StatusBar, TeachingBar, has_players_to_show,
};
use crate::ui::board::BoardView;
use crate::ui::compat::HeaderSwitch;
use crate::ui::driver::{Driver, Topic};
use crate::ui::panel::{Page, Panel};
use crate::ui::widget::{after_next_frame, on, when_idle};

/// Below this width of the board's area, the bars under it take their narrow form.
const NARROW: i32 = 640;
/// In a window lower than this, a panel under the board takes the place of the dropdowns and the players.
const TALL: i32 = 800;
/// The full header fits into this width in every language.
const WIDE: i32 = 1100;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/hexgame/Hex/ui/window.ui")]
    pub struct Window {
        #[template_child]
        pub header: TemplateChild<adw::Bin>,
        #[template_child]
        pub panes: TemplateChild<Panes>,
        #[template_child]
        pub players: TemplateChild<adw::Clamp>,
        #[template_child]
        pub toasts: TemplateChild<adw::ToastOverlay>,
        #[template_child]
        pub board: TemplateChild<BoardView>,
        #[template_child]
        pub set_up: TemplateChild<adw::Bin>,
        #[template_child]
        pub drawing: TemplateChild<adw::Bin>,
        #[template_child]
        pub teaching: TemplateChild<adw::Bin>,
        #[template_child]
        pub friend: TemplateChild<adw::Bin>,
        #[template_child]
        pub finish: TemplateChild<gtk::Revealer>,
        #[template_child]
        pub status: TemplateChild<adw::Bin>,
        #[template_child]
        pub choices: TemplateChild<gtk::ActionBar>,
        pub driver: OnceCell<Driver>,
        pub header_switch: OnceCell<HeaderSwitch>,
        pub panel: OnceCell<Panel>,
        pub is_panel_open: Cell<bool>,
        pub toast: RefCell<Option<adw::Toast>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Window {
        const NAME: &str = "HexWindow";
        type Type = super::Window;
        type ParentType = adw::ApplicationWindow;

        fn class_init(class: &mut Self::Class) {
            Panes::ensure_type();
            BoardView::ensure_type();
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Window {}
    impl WidgetImpl for Window {}
    impl WindowImpl for Window {}
    impl ApplicationWindowImpl for Window {}
    impl AdwApplicationWindowImpl for Window {}
}

glib::wrapper! {
    pub struct Window(ObjectSubclass<imp::Window>)
        @extends adw::ApplicationWindow, gtk::ApplicationWindow, gtk::Window, gtk::Widget,
        @implements gio::ActionGroup, gio::ActionMap, gtk::Accessible, gtk::Buildable,
            gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

impl Window {
    /// Only the first screen is built here. Every other part is built when it is first shown.
    pub(super) fn new(application: &adw::Application, driver: &Driver) -> Window {
        let window: Window = glib::Object::builder().property("application", application).build();
        let (imp, settings) = (window.imp(), driver.settings());
        imp.driver.get_or_init(|| driver.clone());
        for (key, target, property) in [
            ("window-width", window.upcast_ref::<glib::Object>(), "default-width"),
            ("window-height", window.upcast_ref(), "default-height"),
            ("window-maximized", window.upcast_ref(), "maximized"),
            ("panel-width", imp.panes.upcast_ref(), "panel-width"),
        ] {
            settings.bind_property(key, target, property).bidirectional().sync_create().build();
        }
        let header = imp.header_switch.get_or_init(|| HeaderSwitch::new(&FullHeader::new(driver)));
        imp.header.set_child(Some(header.widget()));
        match settings.window_width() < WIDE || !window.fits_monitors() {
            true => window.add_compact_header(),
            false => after_next_frame(&window, Window::add_compact_header),
        }
        imp.status.set_child(Some(&StatusBar::new(driver)));
        imp.board.follow(driver);
        GtkWindowExt::set_focus(&window, Some(&*imp.board));

        driver.watch(&[Topic::Game, Topic::Players, Topic::Friend], &window, Window::show_bars);
        settings.on_look_change(&window, |window| window.show_bars(&window.driver().controller()));
        // The board's size changes with the window's and the panel's, in the middle of a layout.
        on(&window, &*imp.board, "resize", |window| when_idle(window, Window::adapt));
        window
    }

    pub(super) fn driver(&self) -> &Driver {
        self.imp().driver.get().expect("`new` has set it")
    }

    pub(super) fn board(&self) -> &BoardView {
        &self.imp().board
    }

    /// `None` while the panel is closed.
    pub(super) fn page(&self) -> Option<Page> {
        self.imp().panel.get().filter(|_| self.imp().is_panel_open.get()).map(Panel::page)
    }

    /// Opens the panel at a page, or else where it was closed.
    pub(super) fn open_panel(&self, page: Option<Page>) {
        self.driver().send(Command::Practise(None));
        self.show_panel(page);
    }

    fn show_panel(&self, page: Option<Page>) {
        let panel = self.imp().panel.get_or_init(|| {
            let panel = Panel::new(self.driver());
            panel.on_page_change(self, |window| window.show_bars(&window.driver().controller()));
            // Building it and laying it out are too much for one frame, so it joins the layout later.
            let window = self.downgrade();
            glib::timeout_add_local_once(Duration::from_millis(30), move || {
                let Some(window) = window.upgrade() else { return };
                window.imp().panel.get().inspect(|panel| window.imp().panes.set_panel(*panel));
            });
            panel
        });
        page.into_iter().for_each(|page| panel.set_page(page));
        self.set_panel_visible(true);
    }

    pub(super) fn close_panel(&self) {
        self.board().grab_focus();
        self.driver().send(Command::Practise(None));
        self.driver().send(Command::SetAnalysing(false));
        self.set_panel_visible(false);
    }

    /// A toast that is showing is reused: libadwaita 1.2 crashes if they are dismissed in quick succession.
    pub(super) fn show_toast(&self, message: &str) {
        let showing = self.imp().toast.borrow().clone();
        let toast = showing.unwrap_or_else(|| {
            let label = gtk::Label::builder()
                .wrap(true)
                .wrap_mode(gtk::pango::WrapMode::WordChar)
                .margin_top(6)
                .margin_bottom(6)
                .build();
            let toast = adw::Toast::builder().custom_title(&label).build();
            on(self, &toast, "dismissed", |window| drop(window.imp().toast.take()));
            self.imp().toast.replace(Some(toast.clone()));
            toast
        });
        toast.custom_title().and_downcast::<gtk::Label>().inspect(|label| label.set_text(message));
        self.imp().toasts.add_toast(toast);
    }

    /// Closes a panel that leaves the board and its bars too little room to play in.
    pub(super) fn make_room(&self) {
        if self.is_cramped() {
            self.close_panel();
        }
    }

    pub(super) fn toggle_chat(&self) {
        self.make_room();
        self.imp().friend.child().and_downcast::<FriendBar>().inspect(|bar| bar.toggle_chat());
    }

    fn set_panel_visible(&self, is_visible: bool) {
        self.imp().is_panel_open.set(is_visible);
        self.imp().panel.get().inspect(|panel| panel.set_visible(is_visible));
        let action = self.lookup_action("panel").and_downcast::<gio::SimpleAction>();
        action.inspect(|action| action.set_state(&is_visible.to_variant()));
        self.show_bars(&self.driver().controller());
    }

    fn fits_monitors(&self) -> bool {
        let monitors = WidgetExt::display(self).monitors();
        monitors
            .iter::<gtk::gdk::Monitor>()
            .flatten()
            .all(|monitor| monitor.geometry().width() >= WIDE)
    }

    fn add_compact_header(&self) {
        let header = self.imp().header_switch.get();
        header.inspect(|header| header.add_compact(&CompactHeader::new(self.driver())));
    }

    fn show_bars(&self, controller: &Controller) {
        let (imp, driver) = (self.imp(), self.driver());
        if controller.exercise().is_some() && self.page().is_none() {
            return self.show_panel(None);
        }
        // Once there, the players stay, so that the board does not move with Play and Pause.
        let is_needed = has_players_to_show(controller) || !driver.settings().colors();
        if is_needed && imp.players.child().is_none() {
            let cards =
                gtk::Box::builder().homogeneous(true).spacing(6).css_classes(["players"]).build();
            Color::BOTH.into_iter().for_each(|color| cards.append(&PlayerCard::new(driver, color)));
            imp.players.set_child(Some(&cards));
        }

        let is_setting_up = matches!(controller.activity(), Activity::SettingUp(_));
        if is_setting_up && imp.set_up.child().is_none() {
            imp.set_up.set_child(Some(&SetUpBar::default()));
        }
        self.show_bar(&*imp.set_up, is_setting_up);
        if controller.tool().is_some() && imp.drawing.child().is_none() {
            imp.drawing.set_child(Some(&DrawingBar::new(driver)));
        }
        self.show_bar(&*imp.drawing, controller.tool().is_some());

        if controller.objection().is_some() && imp.teaching.child().is_none() {
            imp.teaching.set_child(Some(&TeachingBar::new(driver)));
        }
        self.show_bar(&*imp.teaching, controller.objection().is_some());
        let has_friend = prompt(controller).is_some();
        if has_friend && imp.friend.child().is_none() {
            imp.friend.set_child(Some(&FriendBar::new(driver)));
        }
        self.show_bar(&*imp.friend, has_friend);

        let has_room = self.page().is_none_or(|page| page != Page::Review && !imp.panes.is_sheet());
        let is_finished = controller.finish().is_some() && controller.tool().is_none() && has_room;
        if is_finished && imp.finish.child().is_none() {
            imp.finish.set_child(Some(&FinishCard::new(driver)));
        }
        self.show_bar(&*imp.finish, is_finished);
        imp.finish.set_reveal_child(is_finished);
        self.adapt();
    }

    /// A bar that goes hands the keyboard back to the board.
    fn show_bar(&self, bar: &impl IsA<gtk::Widget>, is_visible: bool) {
        if !is_visible && GtkWindowExt::focus(self).is_some_and(|focus| focus.is_ancestor(bar)) {
            self.board().grab_focus();
        }
        let was_visible = bar.get_visible();
        bar.set_visible(is_visible);
        // GTK remembers that an empty holder's height did not depend on its width, until it has
        // been measured once. A text that wraps would spill out of its bar.
        if is_visible && !was_visible {
            bar.measure(gtk::Orientation::Horizontal, -1);
            bar.queue_resize();
        }
    }

    fn is_cramped(&self) -> bool {
        self.page().is_some() && self.imp().panes.is_sheet() && self.height() < TALL
    }

    /// Fits the bars to the room that there is.
    fn adapt(&self) {
        let imp = self.imp();
        let is_sheet = self.page().is_some() && imp.panes.is_sheet();
        let is_cramped = self.is_cramped();
        // A clock, and the key to black and white stones, are worth their room even so.
        let has_clocks = self.driver().controller().time_left(Color::Red).is_some();
        let needs_players = !is_cramped || has_clocks || !self.driver().settings().colors();
        imp.players.set_visible(imp.players.child().is_some() && needs_players);
        if imp.panes.width() == 0 {
            return;
        }
        let is_compact = imp.header_switch.get().is_some_and(HeaderSwitch::is_compact);
        let is_beside = self.page().is_some() && !is_sheet;
        let is_narrow =
            imp.panes.width() - if is_beside { imp.panes.panel_width() } else { 0 } < NARROW;
        imp.status
            .child()
            .and_downcast::<StatusBar>()
            .inspect(|bar| bar.adapt(is_compact, is_narrow));
        imp.finish.child().and_downcast::<FinishCard>().inspect(|card| card.set_narrow(is_narrow));
        imp.teaching.child().and_downcast::<TeachingBar>().inspect(|bar| bar.set_narrow(is_narrow));
        imp.friend
            .child()
            .and_downcast::<FriendBar>()
            .inspect(|bar| bar.adapt(is_narrow, is_cramped));

        if is_compact && imp.choices.center_widget().is_none() {
            let row = gtk::Box::builder().spacing(12).build();
            Color::BOTH
                .into_iter()
                .for_each(|color| row.append(&PlayerChoice::new(self.driver(), color, false)));
            imp.choices.set_center_widget(Some(&row));
        }
        let can_choose = !imp.friend.is_visible();
        imp.choices.set_visible(is_compact && !is_cramped && can_choose);
    }
}
