//! The status line under the board, with the one button that fits the moment.

use std::cell::{Cell, OnceCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::{glib, pango};

use crate::controller::{Activity, Controller};
use crate::text::gettext;
use crate::text::window::{self, Status};
use crate::ui::appearance::paint_swatch;
use crate::ui::driver::{Driver, Topic};
use crate::ui::settings::Settings;
use crate::ui::widget::{relabel, set_accessible_name};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/hexgame/Hex/ui/status-bar.ui")]
    pub struct StatusBar {
        #[template_child]
        pub game_buttons: TemplateChild<gtk::Box>,
        #[template_child]
        pub swatch: TemplateChild<gtk::Box>,
        #[template_child]
        pub status: TemplateChild<gtk::Label>,
        #[template_child]
        pub spinner: TemplateChild<gtk::Spinner>,
        #[template_child]
        pub offer: TemplateChild<gtk::Button>,
        #[template_child]
        pub hint: TemplateChild<gtk::Button>,
        pub driver: OnceCell<Driver>,
        pub is_narrow: Cell<bool>,
    }
}

composite_widget!(StatusBar);

#[derive(Clone, Copy, PartialEq)]
enum Offer {
    FinishSetUp,
    FinishDrawing,
    Solve,
    BackToGame,
    CancelStart,
    Swap,
    MoveNow,
    Review,
    Learn,
    GoOnLearning,
}

impl Offer {
    fn of(controller: &Controller, settings: &Settings) -> Option<Offer> {
        match controller.activity() {
            Activity::SettingUp(_) => Some(Offer::FinishSetUp),
            _ if controller.tool().is_some() => Some(Offer::FinishDrawing),
            _ if controller.poses_problem() => Some(Offer::Solve),
            _ if controller.can_swap() => Some(Offer::Swap),
            Activity::LookingBack => Some(Offer::BackToGame),
            _ if controller.engine_starting().is_some() => Some(Offer::CancelStart),
            _ if controller.is_thinking_long() => Some(Offer::MoveNow),
            Activity::Practising | Activity::Objecting => None,
            _ if controller.is_in_variation() => Some(Offer::BackToGame),
            Activity::Won(_) if controller.finish().is_none() => {
                let is_due =
                    controller.review_progress().is_none() && !controller.report().is_complete();
                is_due.then_some(Offer::Review)
            }
            _ if settings.offer_lessons() => Some(Offer::Learn),
            // A game that has just ended has the way on in its card.
            _ => {
                let is_between_games = controller.document().is_blank() && !controller.is_running()
                    || controller.finish().is_some_and(|finish| finish.rated.is_none());
                (settings.learning() && is_between_games).then_some(Offer::GoOnLearning)
            }
        }
    }

    /// The action, the label and the tooltip.
    fn words(self) -> (&'static str, String, String) {
        match self {
            Offer::FinishSetUp => ("win.set-up", gettext("Done"), gettext("Finish setting up")),
            Offer::FinishDrawing => {
                ("win.draw", gettext("Done"), gettext("Put the drawing tools away"))
            }
            Offer::Solve => (
                "win.solve-problem",
                gettext("Solve"),
                gettext("Play this problem against the coach"),
            ),
            Offer::BackToGame => (
                "win.go-live",
                gettext("Back to Game"),
                gettext("Show the position where the game goes on"),
            ),
            Offer::CancelStart => {
                ("win.play", gettext("Cancel"), gettext("Stop waiting for the engine"))
            }
            Offer::Swap => {
                ("win.swap", gettext("Swap"), gettext("Take the first stone as your own"))
            }
            Offer::MoveNow => (
                "win.move-now",
                gettext("Move Now"),
                gettext("Make the computer play its best move so far"),
            ),
            Offer::Review => {
                ("win.review", gettext("Review"), gettext("See which moves won and lost the game"))
            }
            Offer::GoOnLearning => {
                ("win.learn", gettext("Keep Learning"), gettext("Lessons and Puzzles"))
            }
            Offer::Learn => {
                ("win.first-lesson", gettext("Learn to Play"), gettext("Start the first lesson"))
            }
        }
    }

    fn style(self) -> &'static [&'static str] {
        match self {
            Offer::FinishSetUp
            | Offer::FinishDrawing
            | Offer::Solve
            | Offer::BackToGame
            | Offer::Swap => &["text-button", "suggested-action"],
            Offer::Learn | Offer::GoOnLearning => &["text-button", "flat", "accent"],
            Offer::CancelStart | Offer::MoveNow | Offer::Review => &["text-button"],
        }
    }
}

impl StatusBar {
    pub fn new(driver: &Driver) -> StatusBar {
        let bar: StatusBar = glib::Object::new();
        bar.imp().driver.get_or_init(|| driver.clone());
        driver.watch(
            &[Topic::Game, Topic::Players, Topic::Advice, Topic::Review],
            &bar,
            StatusBar::show,
        );
        bar
    }

    /// A compact header has New Game and Undo. In a narrow bar the status may take two lines.
    pub fn adapt(&self, has_compact_header: bool, is_narrow: bool) {
        let imp = self.imp();
        imp.game_buttons.set_visible(!has_compact_header);
        if imp.is_narrow.replace(is_narrow) != is_narrow {
            imp.driver.get().inspect(|driver| self.show(&driver.controller()));
        }
    }

    fn show(&self, controller: &Controller) {
        let imp = self.imp();
        let Some(settings) = imp.driver.get().map(Driver::settings) else { return };
        let has_begun = !controller.document().is_blank()
            || matches!(controller.activity(), Activity::Practising | Activity::SettingUp(_));
        if has_begun && settings.offer_lessons() {
            settings.set_offer_lessons(false);
        }
        let offer = Offer::of(controller, settings);
        self.show_offer(offer);
        let is_crowded = imp.is_narrow.get() && offer.is_some();
        imp.hint.set_visible(!is_crowded);
        imp.spinner.set_spinning(matches!(controller.activity(), Activity::Thinking(_)));

        let (mut status, hint) =
            (window::status(controller), window::advice(controller, settings.upside_down()));
        // GTK shapes a wrapping label many times to measure it, so it wraps only where it must.
        let wraps = imp.is_narrow.get() || hint.is_some();
        imp.status.set_wrap(wraps);
        imp.status.set_lines(if hint.is_some() { 4 } else { 2 });
        let is_dispensable = is_crowded
            && matches!(offer, Some(Offer::Learn | Offer::GoOnLearning))
            && controller.activity() == Activity::HumansTurn;
        status.detail = hint.or(status.detail.filter(|_| !is_dispensable));
        paint_swatch(&*imp.swatch, status.color);
        self.show_status(status);
    }

    fn show_offer(&self, offer: Option<Offer>) {
        let button = &*self.imp().offer;
        button.set_visible(offer.is_some());
        let Some(offer) = offer else { return };
        let (action, label, tooltip) = offer.words();
        if button.action_name().as_deref() != Some(action) {
            button.set_action_name(Some(action));
            relabel(button, &label);
            button.set_tooltip_text(Some(&tooltip));
            button.set_css_classes(offer.style());
        }
    }

    /// Styles by attributes, because players' names must never be read as markup.
    fn show_status(&self, Status { headline, detail, .. }: Status) {
        let label = &*self.imp().status;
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
        // From GTK 4.18 on, a status takes no name from its text.
        set_accessible_name(label, &text);
    }
}
