//! The mouse, the keyboard and touch on the board.

use std::cell::Cell as Slot;
use std::rc::Rc;

use gtk::gdk::{self, Key, ModifierType};
use gtk::glib::Propagation;
use gtk::prelude::*;

use super::view::BoardView;
use crate::game::Cell;
use crate::text::speech;

/// What the user wants with a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    /// A click, or Return or Space on the cursor's.
    Play,
    /// A click with Shift, or the question mark.
    Ask,
}

impl BoardView {
    pub fn connect_chosen(&self, chosen: impl Fn(Cell, Intent) + Clone + 'static) {
        self.follow_pointer();
        self.follow_clicks(chosen.clone());
        self.follow_keys(chosen);
        self.follow_wheel();
        self.follow_drags();
        self.follow_pinches();
    }

    /// Calls `sketched` with the cells at both ends of a drag with the second button.
    pub fn connect_sketched(&self, sketched: impl Fn(Cell, Cell) + 'static) {
        let drag = gtk::GestureDrag::builder().button(gdk::BUTTON_SECONDARY).build();
        drag.connect_drag_end(move |drag, across, down| {
            let Some((view, (x, y))) = view_of(drag).zip(drag.start_point()) else { return };
            let [from, to] =
                [(x, y), (x + across, y + down)].map(|point| view.geometry().cell_at(point));
            from.zip(to).into_iter().for_each(|(from, to)| sketched(from, to));
        });
        self.add_controller(drag);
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

    /// A press that may be the start of a drag or a pinch plays only when it is released.
    fn follow_clicks(&self, chosen: impl Fn(Cell, Intent) + Clone + 'static) {
        let click = gtk::GestureClick::builder().button(gdk::BUTTON_PRIMARY).build();
        let play = move |view: &BoardView, click: &gtk::GestureClick, point| {
            if let Some(cell) = view.geometry().cell_at(point) {
                view.change_cursor(|cursor, _| cursor.move_to(cell, false));
                let has_shift = click.current_event_state().contains(ModifierType::SHIFT_MASK);
                chosen(cell, if has_shift { Intent::Ask } else { Intent::Play });
            }
        };
        let (is_pending, play_later) = (Rc::new(Slot::new(false)), play.clone());
        let (pressed, stopped) = (is_pending.clone(), is_pending.clone());
        click.connect_pressed(move |click, _, x, y| {
            let Some(view) = view_of(click) else { return };
            view.grab_focus();
            pressed.set(view.is_zoomed() || click.current_sequence().is_some());
            if !pressed.get() {
                play(&view, click, (x, y));
            }
        });
        click.connect_cancel(move |_, _| stopped.set(false));
        click.connect_released(move |click, _, x, y| {
            view_of(click)
                .filter(|_| is_pending.take())
                .iter()
                .for_each(|view| play_later(view, click, (x, y)));
        });
        self.add_controller(click);
    }

    fn follow_keys(&self, chosen: impl Fn(Cell, Intent) + 'static) {
        let keys = gtk::EventControllerKey::new();
        keys.connect_key_pressed(move |keys, key, _, modifiers| {
            // Some keyboards need Shift for digits.
            let is_plain = !modifiers
                .intersects(gtk::accelerator_get_default_mod_mask() - ModifierType::SHIFT_MASK);
            let is_used = view_of(keys).is_some_and(|view| is_plain && view.press(key, &chosen));
            if is_used { Propagation::Stop } else { Propagation::Proceed }
        });
        // Tab is pressed on the widget before, and released here.
        keys.connect_key_released(|keys, key, _, _| {
            if let (Some(view), Key::Tab | Key::ISO_Left_Tab) = (view_of(keys), key) {
                view.change_cursor(|cursor, _| cursor.is_shown = true);
            }
        });
        self.add_controller(keys);
    }

    fn press(&self, key: Key, chosen: impl Fn(Cell, Intent)) -> bool {
        let (cell, size) = (self.cursor_cell(), self.geometry().size);
        let sign = if self.is_upside_down() { -1 } else { 1 };
        let step = |across: isize, down: isize| {
            let next = size.step(cell, (sign * across, sign * down)).unwrap_or(cell);
            self.change_cursor(|cursor, _| cursor.move_to(next, true));
        };
        match (key, key.to_unicode()) {
            (Key::Left | Key::KP_Left, _) => step(-1, 0),
            (Key::Right | Key::KP_Right, _) => step(1, 0),
            (Key::Up | Key::KP_Up, _) => step(0, -1),
            (Key::Down | Key::KP_Down, _) => step(0, 1),
            (Key::BackSpace, _) => step(0, 0),
            (Key::Return | Key::KP_Enter | Key::space, _) => {
                if self.change_cursor(|cursor, _| cursor.confirm(size)) {
                    chosen(cell, Intent::Play);
                } else {
                    self.say(speech::no_such_cell());
                    self.error_bell();
                }
                self.change_cursor(|cursor, _| cursor.is_shown = true);
            }
            (_, Some('?')) => chosen(cell, Intent::Ask),
            (_, Some('.')) => {
                self.change_cursor(|cursor, board| cursor.say(speech::neighbours(board, cell)))
            }
            (_, Some(',')) => self.change_cursor(|cursor, board| cursor.say(speech::stones(board))),
            (_, Some(letter)) if letter.is_ascii_alphanumeric() => {
                self.change_cursor(|cursor, _| cursor.type_letter(letter, size));
            }
            _ => return false,
        }
        true
    }

    /// Zooms with Ctrl, and else pans a zoomed board.
    fn follow_wheel(&self) {
        const PIXELS_PER_NOTCH: f64 = 40.0;
        let wheel = gtk::EventControllerScroll::new(gtk::EventControllerScrollFlags::BOTH_AXES);
        wheel.set_propagation_phase(gtk::PropagationPhase::Capture);
        wheel.connect_scroll(|wheel, across, down| {
            let Some(view) = view_of(wheel) else { return Propagation::Proceed };
            let scale = if wheel.unit() == gdk::ScrollUnit::Wheel { PIXELS_PER_NOTCH } else { 1.0 };
            let (modifiers, across, down) =
                (wheel.current_event_state(), -scale * across, -scale * down);
            if modifiers.contains(ModifierType::CONTROL_MASK) {
                view.zoom_by(1.2f64.powf(down / PIXELS_PER_NOTCH), view.pointer());
            } else if !view.is_zoomed() {
                return Propagation::Proceed;
            } else if modifiers.contains(ModifierType::SHIFT_MASK) {
                view.pan_by((down, across));
            } else {
                view.pan_by((across, down));
            }
            Propagation::Stop
        });
        self.add_controller(wheel);
    }

    fn follow_drags(&self) {
        const SLACK: f64 = 8.0;
        let drag = gtk::GestureDrag::builder().button(0).build();
        let panned: Rc<Slot<Option<(f64, f64)>>> = Rc::default();
        let begun = panned.clone();
        drag.connect_drag_begin(move |_, _, _| begun.set(None));
        drag.connect_drag_update(move |drag, x, y| {
            let is_panning = panned.get().is_some() || x.hypot(y) > SLACK;
            let draws = drag.current_button() == gdk::BUTTON_SECONDARY;
            if let Some(view) = view_of(drag).filter(|_| is_panning && !draws) {
                // This cancels the click.
                drag.set_state(gtk::EventSequenceState::Claimed);
                let (done_x, done_y) = panned.replace(Some((x, y))).unwrap_or_default();
                view.pan_by((x - done_x, y - done_y));
            }
        });
        self.add_controller(drag);
    }

    fn follow_pinches(&self) {
        let (pinch, applied) = (gtk::GestureZoom::new(), Rc::new(Slot::new(1.0)));
        let begun = applied.clone();
        pinch.connect_begin(move |pinch, _| {
            pinch.set_state(gtk::EventSequenceState::Claimed);
            begun.set(1.0);
        });
        pinch.connect_scale_changed(move |pinch, scale| {
            let by = scale / applied.replace(scale);
            view_of(pinch).iter().for_each(|view| view.zoom_by(by, pinch.bounding_box_center()));
        });
        self.add_controller(pinch);
    }
}

fn view_of(controller: &impl IsA<gtk::EventController>) -> Option<BoardView> {
    controller.widget().and_downcast()
}
