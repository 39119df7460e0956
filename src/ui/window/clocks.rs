//! The two clocks above the board, in a game that has them.

use std::cell::OnceCell;
use std::rc::Rc;

use adw::prelude::*;

use super::Window;
use super::players::swatch;
use crate::game::{Color, PerColor};
use crate::text::game::color_name;
use crate::text::window::clock;
use crate::text::{fill, gettext};
use crate::ui::template::{set_css_class, show_text};

pub fn attach(window: &Rc<Window>) {
    let (row, faces) = (window.template.get::<gtk::Box>("clocks"), OnceCell::new());
    window.driver.watch(move |controller| {
        let has_clocks =
            controller.exercise().is_none() && controller.time_left(Color::Red).is_some();
        row.set_visible(has_clocks);
        for color in Color::BOTH.into_iter().filter(|_| has_clocks) {
            let (frame, label) =
                &faces.get_or_init(|| PerColor::from_fn(|color| add_face(&row, color)))[color];
            let left = controller.time_left(color).unwrap_or_default();
            // Translators: a clock, as in “Red 4:59”.
            let message = gettext("{player} {time}");
            show_text(
                label,
                &fill(&message, &[("player", &color_name(color)), ("time", &clock(left))]),
            );
            set_css_class(frame, "running", controller.running_clock() == Some(color));
            set_css_class(label, "error", left.as_secs() < 10);
        }
    });
}

fn add_face(row: &gtk::Box, color: Color) -> (gtk::Box, gtk::Label) {
    let frame = gtk::Box::builder().spacing(8).css_classes(["clock"]).build();
    let label = gtk::Label::builder().css_classes(["numeric", "heading"]).build();
    frame.append(&swatch(color));
    frame.append(&label);
    row.append(&frame);
    (frame, label)
}
