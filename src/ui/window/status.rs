//! The status line under the board, with the button that fits the moment.

use std::rc::Rc;

use adw::prelude::*;
use gtk::pango;

use super::Window;
use crate::controller::{Activity, Controller};
use crate::text::window::{Status, status};
use crate::ui::template::Template;

pub fn attach(window: &Rc<Window>) {
    let template = &window.template;
    let (label, swatch): (gtk::Label, gtk::Widget) =
        (template.get("status"), template.get("status_swatch"));
    window.driver.watch(move |controller| {
        let status = status(controller);
        swatch.set_css_classes(&["swatch", status.color.keyword()]);
        show(&label, status);
    });

    let spinner: gtk::Spinner = template.get("spinner");
    window.driver.watch(move |controller| {
        spinner.set_spinning(matches!(controller.activity(), Activity::Thinking(_)));
    });

    let offer = |id, is_fitting: fn(&Controller) -> bool| {
        let button: gtk::Button = template.get(id);
        window.driver.watch(move |controller| button.set_visible(is_fitting(controller)));
    };
    offer("swap", Controller::can_swap);
    offer("move_now", Controller::is_thinking_long);
    offer("rematch", |controller| matches!(controller.activity(), Activity::Won(_)));
    offer("done", is_setting_up);

    let tools: adw::Bin = template.get("set_up");
    window.driver.watch(move |controller| {
        if is_setting_up(controller) && tools.child().is_none() {
            tools.set_child(Some(&Template::load("set-up-bar").get::<gtk::Widget>("bar")));
        }
        tools.set_visible(is_setting_up(controller));
    });
}

/// Only for a narrow window: GTK shapes a wrapping label many times to measure it.
pub fn set_wrapping(window: &Window, wrap: bool) {
    let label: gtk::Label = window.template.get("status");
    label.set_wrap(wrap);
    label.set_ellipsize(if wrap { pango::EllipsizeMode::None } else { pango::EllipsizeMode::End });
}

fn is_setting_up(controller: &Controller) -> bool {
    matches!(controller.activity(), Activity::SettingUp(_))
}

/// Styles by attributes, because players' names must never be read as markup.
fn show(label: &gtk::Label, Status { headline, detail, .. }: Status) {
    let text = detail.map_or(headline.clone(), |detail| format!("{headline} · {detail}"));
    if label.text() == text {
        return;
    }
    let mut bold = pango::AttrInt::new_weight(pango::Weight::Bold);
    bold.set_end_index(headline.len() as u32);
    let mut dim = pango::AttrInt::new_foreground_alpha(u16::MAX / 4 * 3);
    dim.set_start_index(headline.len() as u32);
    let attributes = pango::AttrList::new();
    attributes.insert(bold);
    attributes.insert(dim);
    label.set_text(&text);
    label.set_attributes(Some(&attributes));
}
