//! The mouse and the keyboard on the board.

use gtk::gdk::{self, Key};
use gtk::glib;
use gtk::prelude::*;

use super::BoardView;
use crate::game::Cell;

impl BoardView {
    /// Calls `chosen` for a click on a cell, and for Return or Space on the cursor's.
    pub fn connect_chosen(&self, chosen: impl Fn(Cell) + Clone + 'static) {
        self.follow_pointer();
        self.follow_clicks(chosen.clone());
        self.follow_keys(chosen);
    }

    fn follow_pointer(&self) {
        let motion = gtk::EventControllerMotion::new();
        let point_at = |motion: &gtk::EventControllerMotion, pointer| {
            view_of(motion).iter().for_each(|view| view.point_at(pointer));
        };
        motion.connect_enter(move |motion, x, y| point_at(motion, Some((x, y))));
        motion.connect_motion(move |motion, x, y| point_at(motion, Some((x, y))));
        motion.connect_leave(move |motion| point_at(motion, None));
        self.add_controller(motion);
    }

    fn follow_clicks(&self, chosen: impl Fn(Cell) + 'static) {
        let click = gtk::GestureClick::builder().button(gdk::BUTTON_PRIMARY).build();
        click.connect_pressed(move |click, _, x, y| {
            let Some(view) = view_of(click) else { return };
            view.grab_focus();
            if let Some(cell) = view.geometry().cell_at((x, y)) {
                view.set_cursor_cell(cell, false);
                chosen(cell);
            }
        });
        self.add_controller(click);
    }

    fn follow_keys(&self, chosen: impl Fn(Cell) + 'static) {
        let keys = gtk::EventControllerKey::new();
        keys.connect_key_pressed(move |keys, key, _, modifiers| {
            let is_plain = !modifiers.intersects(gtk::accelerator_get_default_mod_mask());
            let Some(view) = view_of(keys).filter(|_| is_plain) else {
                return glib::Propagation::Proceed;
            };
            let cursor = view.cursor_cell();
            let step = match key {
                Key::Left | Key::KP_Left => (-1, 0),
                Key::Right | Key::KP_Right => (1, 0),
                Key::Up | Key::KP_Up => (0, -1),
                Key::Down | Key::KP_Down => (0, 1),
                Key::Return | Key::KP_Enter | Key::space => {
                    chosen(cursor);
                    (0, 0)
                }
                _ => return glib::Propagation::Proceed,
            };
            view.set_cursor_cell(view.geometry().size.step(cursor, step).unwrap_or(cursor), true);
            glib::Propagation::Stop
        });
        // Tab is pressed on the widget before, and released here.
        keys.connect_key_released(|keys, key, _, _| {
            if let (Some(view), Key::Tab | Key::ISO_Left_Tab) = (view_of(keys), key) {
                view.set_cursor_cell(view.cursor_cell(), true);
            }
        });
        self.add_controller(keys);
    }
}

fn view_of(controller: &impl IsA<gtk::EventController>) -> Option<BoardView> {
    controller.widget().and_downcast()
}
