//! The full and the compact header bar.

use std::rc::Rc;

use adw::prelude::*;
use gtk::{gio, glib};

use super::{Window, players};
use crate::controller::{Activity, Controller};
use crate::text::gettext;
use crate::ui::compat;
use crate::ui::template::{Template, set_accessible_name, set_css_class};

pub fn attach(window: &Rc<Window>) {
    let template = &window.template;
    players::fill(&template.get("full_players"), window, true);
    players::remember(window);
    for header in ["full", "compact"] {
        let play: gtk::Button = template.get(&format!("{header}_play"));
        window.driver.watch(move |controller| update_play(&play, controller));
        // Building the menu only when it is opened keeps it out of the time to the first frame.
        template.get::<gtk::MenuButton>(&format!("{header}_menu")).set_create_popup_func(
            |button| {
                if button.menu_model().is_none() {
                    button.set_menu_model(Some(
                        &Template::load("menu").get::<gio::MenuModel>("menu"),
                    ));
                }
            },
        );
    }

    // In a small window the panel takes the place of the dropdowns, for as long as it is open.
    let (watched, bar) = (window.clone(), template.get::<gtk::Widget>("players_bar"));
    window
        .driver
        .watch(move |_| bar.set_visible(watched.is_compact.get() && !watched.panel.is_cramped()));

    let (full, compact) = (template.get("full_header"), template.get("compact_header"));
    let adapted = window.clone();
    let header = compat::full_or_compact(&full, &compact, move |is_compact| {
        // This is called in the middle of a layout, which must not be changed.
        let window = adapted.clone();
        glib::idle_add_local_once(move || adapt(&window, is_compact));
    });
    template.get::<gtk::Box>("content").prepend(&header);
}

/// A compact header takes over Undo and Redo, and hands the dropdowns to a bar at the bottom.
fn adapt(window: &Rc<Window>, is_compact: bool) {
    window.template.get::<gtk::Widget>("history").set_visible(!is_compact);
    window.is_compact.set(is_compact);
    let bar: gtk::ActionBar = window.template.get("players_bar");
    if is_compact && bar.center_widget().is_none() {
        let row = gtk::Box::builder().spacing(12).build();
        players::fill(&row, window, false);
        bar.set_center_widget(Some(&row));
    }
    window.driver.refresh();
}

fn update_play(button: &gtk::Button, controller: &Controller) {
    let (name, icon, tooltip) = if controller.is_running() {
        (gettext("Pause"), "media-playback-pause", gettext("Keep the computer from moving"))
    } else {
        (gettext("Play"), "media-playback-start", gettext("Let the computer take its turns"))
    };
    if button.tooltip_text().as_deref() != Some(&tooltip) {
        match button.label() {
            Some(_) => button.set_label(&name),
            None => button.set_icon_name(&format!("{icon}-symbolic")),
        }
        button.set_tooltip_text(Some(&tooltip));
        set_accessible_name(button, &name);
    }
    set_css_class(
        button,
        "suggested-action",
        matches!(controller.activity(), Activity::Waiting(_)),
    );
}
