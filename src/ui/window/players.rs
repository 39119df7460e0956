//! The Red and Blue dropdowns.

use std::cell::Cell;
use std::rc::Rc;

use gtk::glib;
use gtk::prelude::*;

use super::Window;
use crate::controller::{Command, Control};
use crate::game::Color;
use crate::text::gettext;
use crate::text::window::{color_name, control_audience, control_name};
use crate::ui::template::set_accessible_name;

/// Adds both dropdowns to `row`, each after a dot in its colour and, if `named`, the colour's name.
pub fn fill(row: &gtk::Box, window: &Rc<Window>, named: bool) {
    for color in Color::BOTH {
        let side = gtk::Box::builder().spacing(6).build();
        let swatch = gtk::Box::builder().css_classes(["swatch", color.keyword()]);
        side.append(&swatch.valign(gtk::Align::Center).build());
        if named {
            side.append(&gtk::Label::new(Some(&color_name(color))));
        }
        side.append(&dropdown(window, color));
        row.append(&side);
    }
}

/// Stores the controls when they change in the window, and so not those given by flags.
pub fn remember(window: &Rc<Window>) {
    let known = Cell::new(window.driver.controller().starting_controls());
    let settings = window.settings.clone();
    window.driver.watch(move |controller| {
        let controls = controller.starting_controls();
        let before = known.replace(controls);
        for color in Color::BOTH.into_iter().filter(|&color| controls[color] != before[color]) {
            settings.set_control(color, controls[color]);
        }
    });
}

fn dropdown(window: &Rc<Window>, color: Color) -> gtk::DropDown {
    let names: gtk::StringList = Control::all().map(control_name).collect();
    // A closed list builds its rows too, so they stay empty until after the first frame.
    let dropdown = gtk::DropDown::default();
    dropdown.set_list_factory(Some(&gtk::SignalListItemFactory::new()));
    dropdown.set_model(Some(&names));
    dropdown.add_tick_callback(|dropdown, _| {
        let dropdown = dropdown.clone();
        glib::idle_add_local_once(move || {
            dropdown.set_list_factory(Some(&list_factory(&dropdown)))
        });
        glib::ControlFlow::Break
    });
    let (name, tooltip) = match color {
        Color::Red => (gettext("Red player"), gettext("Who plays Red, joining top to bottom")),
        Color::Blue => (gettext("Blue player"), gettext("Who plays Blue, joining left to right")),
    };
    set_accessible_name(&dropdown, &name);
    dropdown.set_tooltip_text(Some(&tooltip));

    let driver = window.driver.clone();
    dropdown.connect_selected_notify(move |dropdown| {
        if let Some(control) = Control::all().nth(dropdown.selected() as usize) {
            driver.send(Command::SetControl(color, control));
        }
    });
    let watching = dropdown.clone();
    window.driver.watch(move |controller| {
        let index = Control::all().position(|control| control == controller.control(color));
        watching.set_selected(index.unwrap_or_default() as u32);
    });
    dropdown
}

/// Rows with a name, a tick on the chosen one, and a word on whom each suits.
fn list_factory(dropdown: &gtk::DropDown) -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_bind(glib::clone!(
        #[weak]
        dropdown,
        move |_, item| {
            let Some(item) = item.downcast_ref::<gtk::ListItem>() else { return };
            let index = item.position();
            let Some(control) = Control::all().nth(index as usize) else { return };
            let tick = gtk::Image::builder()
                .icon_name("object-select-symbolic")
                .accessible_role(gtk::AccessibleRole::Presentation)
                .build();
            dropdown
                .bind_property("selected", &tick, "visible")
                .transform_to(move |_, selected: u32| Some(selected == index))
                .sync_create()
                .build();
            let audience = gtk::Label::builder().label(control_audience(control)).hexpand(true);
            let audience =
                audience.xalign(1.0).margin_start(18).css_classes(["dim-label", "caption"]);

            let row = gtk::Box::builder().spacing(6).build();
            row.append(&gtk::Label::new(Some(&control_name(control))));
            row.append(&tick);
            row.append(&audience.build());
            item.set_child(Some(&row));
        }
    ));
    factory
}
