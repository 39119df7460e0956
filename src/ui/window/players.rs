//! The Red and Blue dropdowns.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gtk::glib;
use gtk::prelude::*;

use super::Window;
use crate::controller::{Command, Control};
use crate::game::Color;
use crate::text::game::color_name;
use crate::text::gettext;
use crate::text::window::{control_audience, control_name, shortened};
use crate::ui::template::{after_next_frame, fill_row, set_accessible_name};

/// Adds both dropdowns to `row`, each after a dot in its colour and, if `named`, the colour's name.
pub fn fill(row: &gtk::Box, window: &Rc<Window>, named: bool) {
    for color in Color::BOTH {
        let side = gtk::Box::builder().spacing(6).build();
        side.append(&swatch(color));
        if named {
            side.append(&gtk::Label::new(Some(&color_name(color))));
        }
        side.append(&dropdown(window, color));
        row.append(&side);
    }
}

pub fn swatch(color: Color) -> gtk::Box {
    gtk::Box::builder().css_classes(["swatch", color.keyword()]).valign(gtk::Align::Center).build()
}

/// Stores the controls when they change in the window, and so not those given by flags. Ends an
/// engine that no longer plays.
pub fn remember(window: &Rc<Window>) {
    let known = Cell::new(window.driver.controller().starting_controls());
    let watched = window.clone();
    window.driver.watch(move |controller| {
        let controls = controller.starting_controls();
        let before = known.replace(controls);
        for color in Color::BOTH.into_iter().filter(|&color| controls[color] != before[color]) {
            watched.settings.set_control(color, controls[color]);
        }
        let has_left =
            |old: &Control| matches!(old, Control::Program(_)) && !controls.0.contains(old);
        for color in Color::BOTH.into_iter().filter(|_| before.0.iter().any(has_left)) {
            if !matches!(controller.control(color), Control::Program(_)) {
                watched.driver.thinker.dismiss(color);
            }
        }
    });
}

fn dropdown(window: &Rc<Window>, color: Color) -> gtk::DropDown {
    let listed: Rc<RefCell<Vec<Control>>> = Rc::default();
    // A closed list builds its rows too, so they stay empty until after the first frame.
    let dropdown = gtk::DropDown::default();
    dropdown.set_list_factory(Some(&gtk::SignalListItemFactory::new()));
    let (filled, rows) = (dropdown.clone(), listed.clone());
    after_next_frame(&dropdown, move || {
        filled.set_list_factory(Some(&list_factory(&filled, rows)))
    });
    let (name, tooltip) = match color {
        Color::Red => (gettext("Red player"), gettext("Who plays Red, joining top to bottom")),
        Color::Blue => (gettext("Blue player"), gettext("Who plays Blue, joining left to right")),
    };
    set_accessible_name(&dropdown, &name);
    dropdown.set_tooltip_text(Some(&tooltip));

    let (driver, offered) = (window.driver.clone(), listed.clone());
    dropdown.connect_selected_notify(move |dropdown| {
        let chosen = offered.borrow().get(dropdown.selected() as usize).copied();
        chosen.into_iter().for_each(|control| driver.send(Command::SetControl(color, control)));
    });
    let (watching, named) = (dropdown.clone(), Cell::new(None));
    window.driver.watch(move |controller| {
        let controls: Vec<Control> = Control::all(controller.programs()).collect();
        if listed.replace(controls.clone()) != controls {
            let names = controls.iter().map(|&control| match control {
                // The header has no room for a long name.
                Control::Program(program) => shortened(&program.name, 10),
                _ => control_name(control),
            });
            watching.set_model(Some(&names.collect::<gtk::StringList>()));
        }
        let index = controls.iter().position(|&control| control == controller.control(color));
        watching.set_selected(index.unwrap_or_default() as u32);
        // The focus lies on a button inside the dropdown, which has no name of its own.
        let control = controller.control(color);
        if let Some(button) =
            watching.first_child().filter(|_| named.replace(Some(control)) != Some(control))
        {
            set_accessible_name(
                &button,
                &format!("{name}, {}", shortened(&control_name(control), 24)),
            );
        }
    });
    dropdown
}

/// Rows with a name, a tick on the chosen one, and a word on whom each suits.
fn list_factory(
    dropdown: &gtk::DropDown,
    listed: Rc<RefCell<Vec<Control>>>,
) -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_bind(glib::clone!(
        #[weak]
        dropdown,
        move |_, item| {
            let Some(item) = item.downcast_ref::<gtk::ListItem>() else { return };
            let index = item.position();
            let Some(control) = listed.borrow().get(index as usize).copied() else { return };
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
            row.append(&gtk::Label::new(Some(&shortened(&control_name(control), 24))));
            row.append(&tick);
            row.append(&audience.build());
            fill_row(item, &row);
            if let Some(focused) = row.parent() {
                set_accessible_name(
                    &focused,
                    &format!(
                        "{}, {}",
                        shortened(&control_name(control), 24),
                        control_audience(control)
                    ),
                );
            }
        }
    ));
    factory
}
