//! The status line under the board, with the button that fits the moment.

use std::rc::Rc;

use adw::prelude::*;
use gtk::pango;

use super::Window;
use crate::controller::{Activity, Controller};
use crate::text::window::{Status, status};
use crate::ui::panel::Page;
use crate::ui::template::Template;

pub fn attach(window: &Rc<Window>) {
    let template = &window.template;
    let (label, swatch): (gtk::Label, gtk::Widget) =
        (template.get("status"), template.get("status_swatch"));
    offer_lessons(window);
    let (watched, learn) = (window.clone(), template.get::<gtk::Widget>("learn"));
    window.driver.watch(move |controller| {
        let (mut status, hint) = (status(controller), watched.hint.borrow().clone());
        set_wrapping(&label, watched.is_compact.get() || hint.is_some());
        let is_crowded = watched.is_compact.get() && learn.get_visible();
        status.detail = hint.or(status
            .detail
            .filter(|_| !is_crowded || controller.activity() != Activity::HumansTurn));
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
    offer("done", is_setting_up);
    offer_after_the_game(window);

    let tools: adw::Bin = template.get("set_up");
    window.driver.watch(move |controller| {
        if is_setting_up(controller) && tools.child().is_none() {
            tools.set_child(Some(&Template::load("set-up-bar").get::<gtk::Widget>("bar")));
        }
        tools.set_visible(is_setting_up(controller));
    });
}

/// A narrow window has room for one button, and leaves Rematch to the menu.
fn offer_after_the_game(window: &Rc<Window>) {
    let [rematch, review]: [gtk::Button; 2] =
        ["rematch", "review"].map(|id| window.template.get(id));
    let watched = window.clone();
    window.driver.watch(move |controller| {
        let is_over = matches!(controller.activity(), Activity::Won(_));
        review.set_visible(is_over && !watched.panel.is_showing(Page::Review));
        rematch.set_visible(is_over && !(watched.is_compact.get() && review.get_visible()));
    });
}

/// Until the first stone or the first lesson.
fn offer_lessons(window: &Rc<Window>) {
    if !window.settings.flag("offer-lessons") {
        return;
    }
    let (button, settings) = (window.template.get::<gtk::Button>("learn"), window.settings.clone());
    button.set_visible(true);
    window.driver.watch(move |controller| {
        let has_begun = !controller.game().is_blank()
            || matches!(controller.activity(), Activity::Practising | Activity::SettingUp(_));
        if has_begun && button.get_visible() {
            button.set_visible(false);
            settings.set_flag("offer-lessons", false);
        }
    });
}

/// Only where it is needed: GTK shapes a wrapping label many times to measure it.
fn set_wrapping(label: &gtk::Label, wrap: bool) {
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
