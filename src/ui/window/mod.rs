//! The main window. Each submodule attaches one part of it to the driver.

mod actions;
mod header;
mod opening;
mod players;
mod saving;
mod shortcuts;
mod status;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use adw::prelude::*;
use gtk::glib;

pub use opening::read_source;

use super::board::{BoardView, Look, Scene};
use super::compat;
use super::driver::Driver;
use super::panel;
use super::settings::Settings;
use super::template::{Template, set_css_class};
use crate::controller::{Activity, Brush, Command, Controller};
use crate::text::gettext;

pub struct Window {
    pub(super) widget: gtk::Window,
    pub(super) driver: Rc<Driver>,
    pub(super) settings: Settings,
    pub(super) template: Template,
    pub(super) look: Cell<Look>,
    pub(super) board: BoardView,
    actions: gtk::ApplicationWindow,
    toast: RefCell<Option<adw::Toast>>,
}

impl Window {
    pub fn open(
        application: &adw::Application,
        driver: Rc<Driver>,
        settings: Settings,
    ) -> Rc<Window> {
        let template = Template::load("window");
        let window = Rc::new(Window {
            widget: template.get("window"),
            actions: template.get("window"),
            look: Cell::default(),
            board: BoardView::default(),
            toast: RefCell::default(),
            driver,
            settings,
            template,
        });
        window.widget.set_application(Some(application));
        actions::attach(&window);
        opening::attach(&window);
        saving::attach(&window);
        shortcuts::attach(&window);
        header::attach(&window);
        status::attach(&window);
        panel::attach(&window);
        window.attach_board();
        window.remember_size();
        window.widget.present();
        window
    }

    pub(super) fn send(&self, command: Command) {
        self.driver.send(command);
    }

    /// A short message that goes away by itself, and replaces the one before.
    pub(super) fn toast(&self, message: &str) {
        let label = gtk::Label::builder().label(message).wrap(true).margin_top(6).margin_bottom(6);
        let toast = adw::Toast::builder().custom_title(&label.build()).build();
        if let Some(previous) = self.toast.replace(Some(toast.clone())) {
            previous.dismiss();
        }
        self.template.get::<adw::ToastOverlay>("toasts").add_toast(toast);
    }

    /// A message that stays until it is read.
    pub fn alert(&self, heading: &str, body: &str) {
        let (parent, heading, body) = (self.widget.clone(), heading.to_owned(), body.to_owned());
        glib::spawn_future_local(async move {
            let close = ("close", gettext("_Close"), adw::ResponseAppearance::Default);
            compat::ask(&parent, &heading, &body, &[close]).await;
        });
    }

    fn scene(&self, controller: &Controller) -> Scene {
        Scene::of_node(controller.hex(), controller.game(), controller.shown(), self.look.get())
    }

    fn attach_board(self: &Rc<Self>) {
        self.template.get::<adw::Bin>("board").set_child(Some(&self.board));
        GtkWindowExt::set_focus(&self.widget, Some(&self.board));
        let driver = self.driver.clone();
        self.board.connect_chosen(move |cell| driver.send(Command::Click(cell)));

        let window = self.clone();
        self.driver.watch(move |controller| {
            let ghost = match controller.activity() {
                Activity::HumansTurn => Some(controller.position().to_move),
                Activity::SettingUp(Brush::Stone(color)) => Some(color),
                _ => None,
            };
            window.board.show(window.scene(controller), ghost);
            set_css_class(&window.widget, "monochrome", !window.look.get().colors);
        });
    }

    /// Writes the size soon after it changes, so that it also outlasts a logout.
    fn remember_size(self: &Rc<Self>) {
        self.settings.restore_window(&self.widget);
        let pending = Rc::new(Cell::new(false));
        for property in ["default-width", "default-height", "maximized"] {
            let (window, pending) = (self.clone(), pending.clone());
            self.widget.connect_notify_local(Some(property), move |_, _| {
                if !pending.replace(true) {
                    let (window, pending) = (window.clone(), pending.clone());
                    glib::timeout_add_local_once(Duration::from_millis(500), move || {
                        pending.set(false);
                        window.settings.remember_window(&window.widget);
                    });
                }
            });
        }
        let settings = self.settings.clone();
        self.widget.connect_unmap(move |widget| settings.remember_window(widget));
    }
}
