use std::rc::Rc;
use std::time::Duration;

use adw::prelude::*;
use gtk::glib;

use crate::controller::{Command, Terms};
use crate::game::{Color, PerColor, Size};
use crate::record::TimeControl;
use crate::text::window::swap_rule_explained;
use crate::ui::template::Template;
use crate::ui::window::Window;

/// Asks for the size, the swap rule, the players' names and the clocks.
pub fn new_game(window: &Rc<Window>) {
    let template = Template::load("new-game");
    let [columns, rows]: [gtk::SpinButton; 2] = ["columns", "rows"].map(|id| template.get(id));
    let names: PerColor<adw::EntryRow> =
        PerColor(["red_name", "blue_name"].map(|id| template.get(id)));
    let swap_rule: gtk::Switch = template.get("swap_rule");
    template.get::<adw::ActionRow>("swap_row").set_subtitle(&swap_rule_explained());

    let terms = window.driver.controller().terms();
    columns.set_value(terms.size.columns() as f64);
    rows.set_value(terms.size.rows() as f64);
    swap_rule.set_active(terms.swap_rule);
    Color::BOTH.into_iter().for_each(|color| names[color].set_text(&terms.names[color]));
    keep_square(&columns, &rows);
    let time_control = clock_rows(&template, terms.time_control);

    let (dialog, window) = (template.present(&window.widget), window.clone());
    let start: gtk::Button = template.get("start");
    start.grab_focus();
    start.connect_clicked(glib::clone!(
        #[weak]
        dialog,
        move |_| {
            let [columns, rows] = [&columns, &rows].map(|side| {
                // Takes in a number that is still being typed.
                side.update();
                side.value() as usize
            });
            let terms = Terms {
                size: Size::new(columns, rows).unwrap_or_default(),
                swap_rule: swap_rule.is_active(),
                time_control: time_control(),
                names: PerColor::from_fn(|color| names[color].text().trim().to_owned()),
            };
            window.settings.set_size(terms.size);
            window.settings.set_flag("swap-rule", terms.swap_rule);
            window.settings.set_time_control(terms.time_control);
            window.send(Command::NewGame(terms));
            dialog.close();
        }
    ));
}

/// The rows follow the columns for as long as the two are equal.
fn keep_square(columns: &gtk::SpinButton, rows: &gtk::SpinButton) {
    let (before, rows) = (std::cell::Cell::new(columns.value()), rows.clone());
    columns.connect_value_changed(move |columns| {
        if before.replace(columns.value()) == rows.value() {
            rows.set_value(columns.value());
        }
    });
}

/// Fills the rows about the clocks, and returns what reads them.
fn clock_rows(
    template: &Template,
    current: Option<TimeControl>,
) -> impl Fn() -> Option<TimeControl> + use<> {
    const NONE: u32 = 0;
    const SUDDEN_DEATH: u32 = 1;
    const INCREMENT: u32 = 2;
    let kind: adw::ComboRow = template.get("clock");
    let [minutes, seconds]: [gtk::SpinButton; 2] =
        ["minutes", "increment"].map(|id| template.get(id));
    for (id, least_kind) in [("minutes_row", SUDDEN_DEATH), ("increment_row", INCREMENT)] {
        let row: gtk::Widget = template.get(id);
        kind.bind_property("selected", &row, "visible")
            .transform_to(move |_, kind: u32| Some(kind >= least_kind))
            .sync_create()
            .build();
    }
    if let Some(TimeControl { base, increment }) = current {
        kind.set_selected(if increment.is_zero() { SUDDEN_DEATH } else { INCREMENT });
        minutes.set_value(base.as_secs_f64() / 60.0);
        if !increment.is_zero() {
            seconds.set_value(increment.as_secs_f64());
        }
    }
    let kind = kind.downgrade();
    move || {
        let kind = kind.upgrade()?.selected();
        let [base, increment] =
            [(&minutes, 60.0), (&seconds, f64::from(kind == INCREMENT))].map(|(spin, unit)| {
                spin.update();
                Duration::from_secs((spin.value() * unit).round() as u64)
            });
        (kind != NONE).then_some(TimeControl { base, increment })
    }
}
