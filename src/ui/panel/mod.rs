//! The side panel: a stack of pages beside the board, or under it in an upright window.

mod moves_page;
mod tree_drawing;
mod tree_layout;
mod tree_view;

use std::rc::Rc;

use adw::prelude::*;
use gtk::Orientation;

use super::window::Window;
use crate::text::gettext;

pub fn attach(window: &Rc<Window>) {
    let panel: gtk::Widget = window.template.get("panel");
    window.add_state("panel", move |_| panel.get_visible(), set_open);

    let arranged = window.clone();
    window.widget.connect_realize(move |widget| {
        let window = arranged.clone();
        if let Some(surface) = widget.surface() {
            surface.connect_layout(move |_, width, height| arrange(&window, width, height));
        }
    });
}

fn set_open(window: &Rc<Window>, open: bool) {
    let pages: adw::ViewStack = window.template.get("pages");
    // Pages are built on first use, so that they cost nothing at start-up.
    if pages.visible_child().is_none() {
        pages.add_titled(&moves_page::build(window), Some("moves"), &gettext("Moves"));
    }
    window.template.get::<gtk::Widget>("panel").set_visible(open);
    window.driver.refresh();
    if !open {
        window.board.grab_focus();
    }
}

fn arrange(window: &Window, width: i32, height: i32) {
    const NARROWEST_FOR_TWO_COLUMNS: i32 = 660;
    let upright = width < NARROWEST_FOR_TWO_COLUMNS || width < height;
    let (along, across) = match upright {
        true => (Orientation::Vertical, Orientation::Horizontal),
        false => (Orientation::Horizontal, Orientation::Vertical),
    };
    let template = &window.template;
    template.get::<gtk::Box>("panes").set_orientation(along);
    template.get::<gtk::Separator>("panel_separator").set_orientation(across);
    let panel: gtk::Box = template.get("panel");
    panel.set_orientation(along);
}
