//! The dialog that starts a game. It opens with what was chosen the last time.

use std::cell::{Cell, OnceCell};
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use super::friend_options::FriendOptions;
use super::invitation::offer_invitation;
use crate::controller::Command;
use crate::document::{Control, Document, Rules, Seat};
use crate::friend::{Role, Stored, Terms, Way};
use crate::game::{Color, PerColor, Size};
use crate::record::TimeControl;
use crate::text::game::color_name;
use crate::text::window::{
    control_audience, control_name, shortened, size_name, swap_rule_explained,
};
use crate::text::{gettext, pgettext};
use crate::ui::appearance::swatch;
use crate::ui::driver::Driver;
use crate::ui::widget::{children, on, relabel, set_accessible_name};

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
        pub places: TemplateChild<gtk::Box>,
        #[template_child]
        pub friend_holder: TemplateChild<adw::Bin>,
        #[template_child]
        pub opponents_list: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub names: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub teaching_row: TemplateChild<adw::ActionRow>,
        #[template_child]
        pub teaching: TemplateChild<gtk::Switch>,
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
        pub friend: OnceCell<FriendOptions>,
    }
}

composite_widget!(dialog NewGameDialog);

impl NewGameDialog {
    pub fn new(driver: &Driver) -> NewGameDialog {
        let dialog: NewGameDialog = glib::Object::new();
        let (imp, settings) = (dialog.imp(), driver.settings());
        let rules = settings.rules();
        dialog.offer_places(driver);
        dialog.offer_opponents(driver);
        imp.teaching.set_active(rules.is_taught);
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

    /// Opens it at Play a Friend.
    pub fn with_friend(self) -> NewGameDialog {
        self.imp()
            .places
            .last_child()
            .and_downcast::<gtk::ToggleButton>()
            .inspect(|it| it.set_active(true));
        self
    }

    /// The dialog always opens at this computer, because Play a Friend listens to the local network.
    fn offer_places(&self, driver: &Driver) {
        let [_, elsewhere] = [(gettext("Play Here"), true), (gettext("Play a Friend"), false)].map(
            |(name, is_chosen)| {
                let label =
                    gtk::Label::builder().label(&name).ellipsize(gtk::pango::EllipsizeMode::End);
                add_toggle(&self.imp().places, &label.build(), &name, is_chosen)
            },
        );
        let driver = driver.clone();
        on(self, &elsewhere, "toggled", move |dialog| {
            dialog.imp().friend.get_or_init(|| dialog.add_friend_options(&driver));
            dialog.show_place();
        });
    }

    fn add_friend_options(&self, driver: &Driver) -> FriendOptions {
        let (imp, options) = (self.imp(), FriendOptions::new(driver.settings()));
        imp.own_name
            .bind_property("text", options.name(), "text")
            .bidirectional()
            .sync_create()
            .build();
        on(self, options.way_row(), "notify::selected", NewGameDialog::show_place);
        let (dialog, driver) = (self.downgrade(), driver.clone());
        options.connect_join(move |offer| {
            let Some((dialog, parent)) =
                dialog.upgrade().and_then(|it| Some((it.clone(), it.transient_for()?)))
            else {
                return;
            };
            driver.settings().set_own_name(dialog.imp().own_name.text().trim());
            dialog.close();
            let driver = driver.clone();
            match offer {
                Some(offer) => drop(glib::spawn_future_local(async move {
                    offer_invitation(&parent, &driver, offer).await
                })),
                None => _ = parent.activate_action("win.paste", None),
            }
        });
        imp.friend_holder.set_child(Some(&options));
        options
    }

    /// `Some` while the dialog is at Play a Friend.
    fn friend_options(&self) -> Option<&FriendOptions> {
        self.imp().friend.get().filter(|_| chosen_toggle(&self.imp().places) > 0)
    }

    fn show_place(&self) {
        let (imp, way) = (self.imp(), self.friend_options().map(FriendOptions::way));
        imp.friend_holder.set_visible(way.is_some());
        imp.opponents_list.set_visible(way.is_none());
        imp.names.set_visible(way.is_none());
        let has_clocks = way != Some(Way::Links);
        [
            imp.clock.upcast_ref::<gtk::Widget>(),
            imp.minutes_row.upcast_ref(),
            imp.increment_row.upcast_ref(),
        ]
        .iter()
        .for_each(|row| row.set_sensitive(has_clocks));
        relabel(&imp.start, &if way.is_some() { gettext("_Invite") } else { gettext("_Start") });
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
            [Control::Human, computer] | [computer, Control::Human] if computer.is_computer() => {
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
        imp.teaching_row.set_visible(!is_friend);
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
            is_taught: imp.teaching.is_active() && self.opponent().is_computer(),
        }
    }

    fn start(&self, driver: &Driver) {
        let (imp, settings) = (self.imp(), driver.settings());
        let (rules, opponent) = (self.rules(), self.opponent());
        let (color, keyword) = OWN_COLORS[chosen_toggle(&imp.colors)];
        let [own_name, friend_name] =
            [&imp.own_name, &imp.friend_name].map(|row| row.text().trim().to_owned());
        settings.set_rules(rules);
        settings.set_learning(false);
        settings.set_opponent(opponent.to_string());
        settings.set_own_color(keyword);
        settings.set_own_name(own_name.as_str());
        settings.set_friend_name(friend_name.as_str());

        let color = color.unwrap_or_else(|| next_color(driver.controller().document(), &own_name));
        if let Some(options) = self.friend_options() {
            settings.set_friend_way(options.way_name());
            let Rules { size, swap_rule, handicap, time_control, .. } = rules;
            let red = if color == Color::Red { Role::Host } else { Role::Guest };
            let terms =
                Terms { size, swap_rule, handicap, clock: time_control.map(Into::into), red };
            driver.send(Command::Meet(Box::new(
                Stored::hosting(&own_name, terms, options.way()).listed(),
            )));
            return self.close();
        }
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
