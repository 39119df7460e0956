//! One player above the board: the name, the colour, whose turn it is, and the clock.

use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use crate::controller::Controller;
use crate::game::Color;
use crate::text::game::color_name;
use crate::text::players;
use crate::text::window::clock;
use crate::text::{fill, gettext};
use crate::ui::appearance::paint_swatch;
use crate::ui::driver::{Driver, Topic};
use crate::ui::widget::{set_accessible_name, set_css_class, show_text};

const LOW: Duration = Duration::from_secs(30);
const LAST_SECONDS: Duration = Duration::from_secs(10);

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/hexgame/Hex/ui/player-card.ui")]
    pub struct PlayerCard {
        #[template_child]
        pub swatch: TemplateChild<gtk::Box>,
        #[template_child]
        pub name: TemplateChild<gtk::Label>,
        #[template_child]
        pub note: TemplateChild<gtk::Label>,
        #[template_child]
        pub clock: TemplateChild<gtk::Label>,
    }
}

composite_widget!(PlayerCard);

/// On the first screen the header says all that there is to say about two nameless people.
pub fn has_players_to_show(controller: &Controller) -> bool {
    let has_name = controller.game().info.names.0.iter().any(|name| !name.is_empty());
    has_name
        || controller.is_running()
        || controller.is_with_friend()
        || controller.time_left(Color::Red).is_some()
}

impl PlayerCard {
    pub fn new(driver: &Driver, color: Color) -> PlayerCard {
        let card: PlayerCard = glib::Object::new();
        paint_swatch(&*card.imp().swatch, color);
        let (settings, for_look) = (driver.settings().clone(), driver.clone());
        driver.watch(
            &[Topic::Game, Topic::Players, Topic::Clocks],
            &card,
            move |card, controller| {
                card.show(controller, color, settings.colors());
            },
        );
        driver.settings().on_look_change(&card, move |card| {
            card.show(&for_look.controller(), color, for_look.settings().colors());
        });
        card
    }

    fn show(&self, controller: &Controller, color: Color, is_colored: bool) {
        let (imp, position) = (self.imp(), controller.in_play());
        let is_to_move = position.to_move == color && position.winner().is_none();
        let [name, note] = players::card(controller, color, is_colored);
        show_text(&imp.name, &name);
        show_text(&imp.note, &note);
        set_css_class(self, "to-move", is_to_move);

        let left = controller.time_left(color).filter(|_| controller.exercise().is_none());
        let face = left.map(clock).unwrap_or_default();
        if imp.clock.text() != face {
            imp.clock.set_text(&face);
            // Translators: a clock, as in “Red 4:59”.
            let message = gettext("{player} {time}");
            let spoken = fill(&message, &[("player", &color_name(color)), ("time", &face)]);
            set_accessible_name(&*imp.clock, &spoken);
        }
        imp.clock.set_visible(left.is_some());
        let base = controller.game().info.time_control().map(|control| control.base);
        let is_below =
            |mark: Duration| left.zip(base).is_some_and(|(left, base)| left < mark.min(base / 2));
        set_css_class(&*imp.clock, "low", is_below(LOW));
        set_css_class(&*imp.clock, "last-seconds", is_below(LAST_SECONDS));
    }
}
