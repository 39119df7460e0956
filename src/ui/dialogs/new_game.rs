//! The dialog that starts a game. It opens with what was chosen the last time.

use std::cell::{Cell, OnceCell};
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use crate::controller::Command;
use crate::document::{Control, Document, Rules, Seat};
use crate::game::{Color, PerColor, Size};
use crate::record::TimeControl;
use crate::text::game::color_name;
use crate::text::window::{
    control_audience, control_name, shortened, size_name, swap_rule_explained,
};
use crate::text::{gettext, pgettext};
use crate::ui::appearance::swatch;
use crate::ui::driver::Driver;
use crate::ui::widget::{children, on, set_accessible_name};

const USUAL_SIDES: [usize; 5] = [7, 9, 11, 13, 19];

/// Each with its name in the settings. `None` takes the colours by turns.
const OWN_COLORS: [(Option<Color>, &str); 3] =
    [(Some(Color::Red), "red"), (Some(Color::Blue), "blue"), (None, "by-turns")];

/// The rows of the list of clocks.
const NO_CLOCK: u32 = 0;
const SUDDEN_DEATH: u32 = 1;
const INCREMENT: u32 = 2;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/hexgame/Hex/ui/new-game.ui")]
    pub struct NewGameDialog {
        #[template_child]
        pub start: TemplateChild<gtk::Button>,
        #[template_child]
        pub opponent: TemplateChild<adw::ComboRow>,
        #[template_child]
        pub clock: TemplateChild<adw::ComboRow>,
        #[template_child]
        pub colors: TemplateChild<gtk::Box>,
        #[template_child]
        pub sizes: TemplateChild<gtk::Box>,
        #[template_child]
        pub own_size: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub columns: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub rows: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub handicap: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub minutes: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub increment: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub swap_rule: TemplateChild<gtk::Switch>,
        #[template_child]
        pub swap_row: TemplateChild<adw::ActionRow>,
        #[template_child]
        pub minutes_row: TemplateChild<adw::ActionRow>,
        #[template_child]
        pub increment_row: TemplateChild<adw::ActionRow>,
        #[template_child]
        pub own_name: TemplateChild<adw::EntryRow>,
        #[template_child]
        pub friend_name: TemplateChild<adw::EntryRow>,
        pub opponents: OnceCell<Vec<Control>>,
    }
}

composite_widget!(dialog NewGameDialog);

impl NewGameDialog {
    pub fn new(driver: &Driver) -> NewGameDialog {
        let dialog: NewGameDialog = glib::Object::new();
        let (imp, settings) = (dialog.imp(), driver.settings());
        let rules = settings.rules();
        dialog.offer_opponents(driver);
        dialog.offer_colors(&settings.own_color());
        dialog.offer_sizes(rules.size);
        dialog.offer_clocks(rules.time_control);
        imp.swap_row.set_subtitle(&swap_rule_explained());
        imp.swap_rule.set_active(rules.swap_rule);
        imp.handicap.set_value(rules.handicap.into());
        let has_no_handicap = imp.handicap.bind_property("value", &*imp.swap_row, "sensitive");
        has_no_handicap.transform_to(|_, moves: f64| Some(moves == 0.0)).sync_create().build();
        imp.own_name.set_text(&settings.own_name());
        imp.friend_name.set_text(&settings.friend_name());

        let driver = driver.clone();
        on(&dialog, &*imp.start, "clicked", move |dialog| dialog.start(&driver));
        GtkWindowExt::set_focus(&dialog, Some(&*imp.start));
        dialog
    }

    /// A computer that was chosen in the header counts as the last opponent.
    fn offer_opponents(&self, driver: &Driver) {
        let (imp, controller) = (self.imp(), driver.controller());
        let opponents = imp.opponents.get_or_init(|| Control::all(controller.programs()).collect());
        let names = opponents.iter().map(|control| match control {
            Control::Human => gettext("A friend"),
            computer => shortened(&control_name(computer), 20),
        });
        imp.opponent.set_model(Some(&names.collect::<gtk::StringList>()));
        let last = match controller.document().seats.0.each_ref().map(|seat| &seat.control) {
            [Control::Human, computer] | [computer, Control::Human]
                if *computer != Control::Human =>
            {
                computer.clone()
            }
            _ => driver.settings().opponent().parse().unwrap_or_default(),
        };
        imp.opponent.set_selected(opponents.iter().position(|it| *it == last).unwrap_or(0) as u32);
        self.describe_opponent();
        on(self, &*imp.opponent, "notify::selected", NewGameDialog::describe_opponent);
    }

    fn opponent(&self) -> Control {
        let (opponents, index) = (self.imp().opponents.get(), self.imp().opponent.selected());
        opponents.and_then(|opponents| opponents.get(index as usize)).cloned().unwrap_or_default()
    }

    fn describe_opponent(&self) {
        let (imp, opponent) = (self.imp(), self.opponent());
        let is_friend = opponent == Control::Human;
        let note =
            if is_friend { gettext("At this computer") } else { control_audience(&opponent) };
        imp.opponent.set_subtitle(&note);
        imp.friend_name.set_visible(is_friend);
    }

    fn offer_colors(&self, chosen: &str) {
        for (color, keyword) in OWN_COLORS {
            let name = color.map_or_else(|| gettext("By Turns"), color_name);
            let content = gtk::Box::builder().spacing(6).halign(gtk::Align::Center).build();
            color.into_iter().for_each(|color| content.append(&swatch(color)));
            content.append(
                &gtk::Label::builder()
                    .label(&name)
                    .ellipsize(gtk::pango::EllipsizeMode::End)
                    .build(),
            );
            let button = add_toggle(&self.imp().colors, &content, &name, keyword == chosen);
            button.set_tooltip_text(Some(&match color {
                Some(Color::Red) => gettext("You move first"),
                Some(Color::Blue) => gettext("You move second"),
                None => gettext("You get the other color in each game"),
            }));
        }
    }

    fn offer_sizes(&self, chosen: Size) {
        let imp = self.imp();
        let usual = USUAL_SIDES.map(|side| Size::square(side).unwrap_or_default());
        for size in usual {
            let label = gtk::Label::new(Some(&size.rows().to_string()));
            add_toggle(&imp.sizes, &label, &size_name(size), size == chosen);
        }
        let other = pgettext("board size", "Other");
        let other = add_toggle(
            &imp.sizes,
            &gtk::Label::new(Some(&other)),
            &other,
            !usual.contains(&chosen),
        );
        other.bind_property("active", &*imp.own_size, "visible").sync_create().build();

        imp.columns.set_value(chosen.columns() as f64);
        imp.rows.set_value(chosen.rows() as f64);
        // The rows follow the columns for as long as the two are equal.
        let before = Cell::new(imp.columns.value());
        on(self, &*imp.columns, "value-changed", move |dialog| {
            let (columns, rows) = (dialog.imp().columns.value(), &dialog.imp().rows);
            if before.replace(columns) == rows.value() {
                rows.set_value(columns);
            }
        });
    }

    fn offer_clocks(&self, chosen: Option<TimeControl>) {
        let imp = self.imp();
        for (row, least_kind) in [(&imp.minutes_row, SUDDEN_DEATH), (&imp.increment_row, INCREMENT)]
        {
            let is_needed = imp.clock.bind_property("selected", &**row, "visible");
            is_needed
                .transform_to(move |_, kind: u32| Some(kind >= least_kind))
                .sync_create()
                .build();
        }
        if let Some(TimeControl { base, increment }) = chosen {
            imp.clock.set_selected(if increment.is_zero() { SUDDEN_DEATH } else { INCREMENT });
            imp.minutes.set_value(base.as_secs_f64() / 60.0);
            if !increment.is_zero() {
                imp.increment.set_value(increment.as_secs_f64());
            }
        }
    }

    fn rules(&self) -> Rules {
        let imp = self.imp();
        let own_size = || Size::new(value(&imp.columns) as usize, value(&imp.rows) as usize);
        let size = USUAL_SIDES
            .get(chosen_toggle(&imp.sizes))
            .map_or_else(own_size, |&side| Size::square(side));
        let (kind, seconds) =
            (imp.clock.selected(), |count: f64| Duration::from_secs(count.round() as u64));
        let time_control = (kind != NO_CLOCK).then(|| TimeControl {
            base: seconds(60.0 * value(&imp.minutes)),
            increment: seconds(if kind == INCREMENT { value(&imp.increment) } else { 0.0 }),
        });
        Rules {
            size: size.unwrap_or_default(),
            swap_rule: imp.swap_rule.is_active(),
            handicap: value(&imp.handicap) as u8,
            time_control,
            is_taught: false,
        }
    }

    fn start(&self, driver: &Driver) {
        let (imp, settings) = (self.imp(), driver.settings());
        let (rules, opponent) = (self.rules(), self.opponent());
        let (color, keyword) = OWN_COLORS[chosen_toggle(&imp.colors)];
        let [own_name, friend_name] =
            [&imp.own_name, &imp.friend_name].map(|row| row.text().trim().to_owned());
        settings.set_rules(rules);
        settings.set_opponent(opponent.to_string());
        settings.set_own_color(keyword);
        settings.set_own_name(own_name.as_str());
        settings.set_friend_name(friend_name.as_str());

        let color = color.unwrap_or_else(|| next_color(driver.controller().document(), &own_name));
        let opponents_name = if opponent == Control::Human { friend_name } else { String::new() };
        let mut seats =
            PerColor([Seat::new(Control::Human, own_name), Seat::new(opponent, opponents_name)]);
        if color == Color::Blue {
            seats.exchange();
        }
        driver.send(Command::NewGame(rules, seats));
        self.close();
    }
}

/// The colour that the user did not start the last game with. A game without moves does not count.
fn next_color(last: &Document, own_name: &str) -> Color {
    let [red, blue] = &last.seats.0;
    let was_red = red.control == Control::Human
        && (blue.control != Control::Human || red.name == own_name || blue.name != own_name);
    if was_red == last.was_played_here() { Color::Blue } else { Color::Red }
}

/// Takes in a number that is still being typed.
fn value(spin: &gtk::SpinButton) -> f64 {
    spin.update();
    spin.value()
}

/// Adds one of a row of buttons that exclude each other.
fn add_toggle(
    row: &gtk::Box,
    content: &impl IsA<gtk::Widget>,
    name: &str,
    is_chosen: bool,
) -> gtk::ToggleButton {
    let button = gtk::ToggleButton::builder().child(content).hexpand(true).build();
    button.set_group(row.first_child().and_downcast_ref::<gtk::ToggleButton>());
    button.set_active(is_chosen);
    set_accessible_name(&button, name);
    row.append(&button);
    button
}

fn chosen_toggle(row: &gtk::Box) -> usize {
    let is_active =
        |child: gtk::Widget| child.downcast().is_ok_and(|it: gtk::ToggleButton| it.is_active());
    children(row).position(is_active).unwrap_or_default()
}
