//! Opens the window, and connects it to the driver, the keyboard and the desktop.

use std::cell::Cell;
use std::time::Duration;

use adw::prelude::*;
use gtk::{gdk, glib};

use super::layout::Window;
use super::{actions, links, opening, saving};
use crate::controller::Command;
use crate::document::Direction;
use crate::text::gettext;
use crate::text::window::file_title;
use crate::ui::dialogs::shortcut_controller;
use crate::ui::driver::{Driver, Topic};
use crate::ui::panel::Page;
use crate::ui::widget::on;
use crate::ui::{appearance, compat, sound};

impl Window {
    pub fn open(application: &adw::Application, driver: &Driver) -> Window {
        let window = Window::new(application, driver);
        actions::add(&window);
        opening::accept_drops(&window);
        links::take_links_from_other_copies(application, &window);
        saving::save_before_closing(&window);
        window.add_controller(shortcut_controller());
        appearance::style_swatches(window.upcast_ref(), driver.settings());
        sound::follow(driver);
        driver.on_alert(&window, compat::tell);
        driver.watch(&[Topic::Game], &window, |window, controller| {
            let name = gettext("Hex");
            window.set_title(Some(
                &file_title(controller).map_or(name.clone(), |file| format!("{file} – {name}")),
            ));
        });
        driver.on_notice(&window, Window::show_toast);
        window.step_by_wheel();
        window.rescue_focus();
        window.announce_first_focus();
        window.connect_realize(Window::report_minimising);
        let driver = driver.clone();
        application.connect_shutdown(move |_| driver.close());
        window.present();
        window
    }

    /// The wheel over the board steps through the moves, while they are listed beside it.
    fn step_by_wheel(&self) {
        let flags =
            gtk::EventControllerScrollFlags::VERTICAL | gtk::EventControllerScrollFlags::DISCRETE;
        let (wheel, window) = (gtk::EventControllerScroll::new(flags), self.downgrade());
        wheel.connect_scroll(move |_, _, down| {
            let is_stepping = |window: &Window| {
                let is_practising = window.driver().controller().exercise().is_some();
                down != 0.0
                    && !is_practising
                    && matches!(window.page(), Some(Page::Moves | Page::Review))
            };
            let Some(window) = window.upgrade().filter(is_stepping) else {
                return glib::Propagation::Proceed;
            };
            window.driver().send(Command::Go(if down > 0.0 {
                Direction::Forward
            } else {
                Direction::Back
            }));
            glib::Propagation::Stop
        });
        self.board().add_controller(wheel);
    }

    /// When the widget with the focus goes away, GTK moves the focus to the first one, which is
    /// Reset. The board gets it instead, where Space cannot clear the game.
    fn rescue_focus(&self) {
        let previous = glib::WeakRef::<gtk::Widget>::new();
        self.connect_focus_widget_notify(move |window| {
            let Some(focus) = GtkWindowExt::focus(window) else { return };
            let was_lost =
                previous.upgrade().is_none_or(|old| !old.is_mapped() || !old.is_sensitive());
            previous.set(Some(&focus));
            let action =
                focus.dynamic_cast_ref::<gtk::Actionable>().and_then(ActionableExt::action_name);
            if was_lost && action.as_deref() == Some("win.reset") {
                window.board().grab_focus();
            }
        });
    }

    /// The first focus is given before a screen reader knows the window, and until it has heard of
    /// one it says nothing about the board. So the focus is given again a moment later.
    fn announce_first_focus(&self) {
        let is_due = Cell::new(true);
        self.connect_is_active_notify(move |window| {
            if window.is_active() && is_due.take() {
                let window = window.downgrade();
                glib::timeout_add_local_once(Duration::from_millis(800), move || {
                    if let Some(window) =
                        window.upgrade().filter(|window| window.board().is_focus())
                    {
                        GtkWindowExt::set_focus(&window, gtk::Widget::NONE);
                        window.board().grab_focus();
                    }
                });
            }
        });
    }

    fn report_minimising(&self) {
        let Some(surface) = self.surface() else { return };
        on(self, &surface, "notify::state", |window| {
            let state =
                window.surface().and_downcast::<gdk::Toplevel>().map(|surface| surface.state());
            let is_hidden =
                state.is_some_and(|state| state.contains(gdk::ToplevelState::MINIMIZED));
            window.driver().send(Command::SetHidden(is_hidden));
        });
    }
}
