//! The main window. Each submodule attaches one part of it to the driver.

mod actions;
mod advice;
mod clocks;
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

use super::board::{BoardView, Look, Palette, Scene};
use super::compat;
use super::driver::Driver;
use super::panel::{self, Panel};
use super::settings::Settings;
use super::sound::Sound;
use super::template::{Template, on_style_change, set_css_class};
use crate::controller::{Activity, Brush, Command, Controller};
use crate::game::Color;
use crate::text::coach::Voice;
use crate::text::{gettext, speech};

pub struct Window {
    pub(super) widget: gtk::Window,
    pub(super) driver: Rc<Driver>,
    pub(super) settings: Settings,
    pub(super) template: Template,
    pub(super) look: Cell<Look>,
    pub(super) board: BoardView,
    pub(super) panel: Panel,
    pub(super) sounds: Cell<bool>,
    /// The words of the hint that is on the board.
    pub(super) hint: RefCell<Option<String>>,
    is_compact: Cell<bool>,
    actions: gtk::ApplicationWindow,
    toast: Rc<RefCell<Option<adw::Toast>>>,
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
            look: settings.look().into(),
            sounds: settings.flag("sounds").into(),
            panel: Panel::default(),
            hint: RefCell::default(),
            is_compact: Cell::new(false),
            board: BoardView::default(),
            toast: Rc::default(),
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
        // The status line shows the hint, so it must look after a stale one is gone.
        advice::attach(&window);
        status::attach(&window);
        clocks::attach(&window);
        panel::attach(&window);
        window.attach_board();
        window.attach_sounds();
        window.follow_palette();
        let (failing, driver) = (window.clone(), window.driver.clone());
        window.driver.connect_failed(move |heading, message| failing.alert(heading, message));
        application.connect_shutdown(move |_| driver.close());
        window.remember_size();
        window.widget.present();
        window
    }

    pub(super) fn send(&self, command: Command) {
        self.driver.send(command);
    }

    /// A short message that goes away by itself, and replaces the one before.
    ///
    /// A toast that is showing is reused: libadwaita 1.2 crashes if they are dismissed in quick succession.
    pub(super) fn toast(&self, message: &str) {
        let showing = self.toast.borrow().clone();
        let toast = showing.unwrap_or_else(|| {
            let label = gtk::Label::builder().wrap(true).margin_top(6).margin_bottom(6).build();
            let (toast, slot) =
                (adw::Toast::builder().custom_title(&label).build(), self.toast.clone());
            toast.connect_dismissed(move |_| drop(slot.take()));
            self.toast.replace(Some(toast.clone()));
            toast
        });
        toast
            .custom_title()
            .and_downcast::<gtk::Label>()
            .iter()
            .for_each(|label| label.set_text(message));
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

    pub(super) fn change_look(&self, change: impl FnOnce(&mut Look)) {
        let mut look = self.look.get();
        change(&mut look);
        self.settings.change_look(self.look.replace(look), look);
        self.driver.refresh();
    }

    /// How the coach speaks of a move by `mover` on the board as it is shown.
    pub(super) fn voice(&self, controller: &Controller, mover: Color) -> Voice {
        Voice {
            mover,
            upside_down: self.look.get().orientation.upside_down && controller.exercise().is_none(),
        }
    }

    fn scene(&self, controller: &Controller) -> Scene {
        match controller.exercise() {
            Some(exercise) => {
                Scene::of_position(exercise.position()).with_look(self.look.get().right_way_up())
            }
            None => Scene::of_node(
                controller.hex(),
                controller.game(),
                controller.shown(),
                self.look.get(),
            ),
        }
    }

    fn attach_board(self: &Rc<Self>) {
        self.template.get::<adw::Bin>("board").set_child(Some(&self.board));
        GtkWindowExt::set_focus(&self.widget, Some(&self.board));
        self.announce_first_focus();
        let driver = self.driver.clone();
        self.board.connect_chosen(move |cell| driver.send(Command::Click(cell)));

        let window = self.clone();
        self.driver.watch(move |controller| {
            let ghost = match controller.activity() {
                Activity::HumansTurn => Some(controller.position().to_move),
                Activity::SettingUp(Brush::Stone(color)) => Some(color),
                _ => controller
                    .exercise()
                    .filter(|exercise| exercise.takes_moves())
                    .map(|exercise| exercise.position().to_move),
            };
            window.board.show(window.scene(controller), ghost, speech::news(controller));
        });
    }

    /// The first focus is given before a screen reader knows the window, and until it has heard of
    /// one it says nothing about the board. So the focus is given again a moment later.
    fn announce_first_focus(&self) {
        let (board, is_due) = (self.board.clone(), Cell::new(true));
        self.widget.connect_is_active_notify(move |widget| {
            if widget.is_active() && is_due.take() {
                let (widget, board) = (widget.clone(), board.clone());
                glib::timeout_add_local_once(Duration::from_millis(800), move || {
                    if board.is_focus() {
                        GtkWindowExt::set_focus(&widget, gtk::Widget::NONE);
                        board.grab_focus();
                    }
                });
            }
        });
    }

    fn attach_sounds(self: &Rc<Self>) {
        let (window, before) =
            (self.clone(), RefCell::new(self.driver.controller().on_board().clone()));
        self.driver.watch(move |controller| {
            let (position, before) =
                (controller.on_board(), before.replace(controller.on_board().clone()));
            let has_ended = position.winner().is_some()
                && before.winner().is_none()
                && position.turns == before.turns + 1;
            if window.sounds.get() && (has_ended || position.follows(&before)) {
                if has_ended { Sound::End } else { Sound::Stone }.play();
            }
        });
    }

    /// Gives the dots that stand for the two sides the look of their stones.
    fn follow_palette(self: &Rc<Self>) {
        let (window, style, applied) = (self.clone(), gtk::CssProvider::new(), Cell::new(None));
        gtk::style_context_add_provider_for_display(
            &WidgetExt::display(&self.widget),
            &style,
            gtk::STYLE_PROVIDER_PRIORITY_APPLICATION,
        );
        self.driver.watch(move |_| {
            let palette = Palette::on_screen(window.look.get());
            if applied.replace(Some(palette)) != Some(palette) {
                let rule = |color: Color| {
                    format!(
                        ".swatch.{} {{ background: {}; }}",
                        color.keyword(),
                        palette.stone[color].css()
                    )
                };
                style.load_from_data(&Color::BOTH.map(rule).concat());
                set_css_class(&window.widget, "monochrome", !palette.colored);
                set_css_class(&window.widget, "marked", palette.stone_marks);
            }
        });
        let driver = self.driver.clone();
        on_style_change(&self.widget, move |_| driver.refresh());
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
