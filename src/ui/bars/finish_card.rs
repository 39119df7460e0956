//! The end of a game: who won and how, the rating's change, and what to do next.

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use crate::controller::{Controller, Finish};
use crate::learn::{Progress, path, rating};
use crate::text::window::how_it_ended;
use crate::text::{gettext, learning, players};
use crate::ui::driver::{Driver, Topic};
use crate::ui::widget::{relabel, set_accessible_name, set_css_class, show_text};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/hexgame/Hex/ui/finish-card.ui")]
    pub struct FinishCard {
        #[template_child]
        pub layout: TemplateChild<gtk::Box>,
        #[template_child]
        pub headline: TemplateChild<gtk::Label>,
        #[template_child]
        pub how: TemplateChild<gtk::Label>,
        #[template_child]
        pub rating: TemplateChild<gtk::Label>,
        #[template_child]
        pub outlook: TemplateChild<gtk::Label>,
        #[template_child]
        pub review: TemplateChild<gtk::Button>,
        #[template_child]
        pub onward: TemplateChild<gtk::Button>,
        #[template_child]
        pub rematch: TemplateChild<gtk::Button>,
        #[template_child]
        pub next_level: TemplateChild<gtk::Button>,
    }
}

composite_widget!(FinishCard);

impl FinishCard {
    pub fn new(driver: &Driver) -> FinishCard {
        let (card, for_progress): (FinishCard, _) = (glib::Object::new(), driver.clone());
        driver.watch(
            &[Topic::Game, Topic::Players, Topic::Progress],
            &card,
            move |card, controller| {
                card.show(controller, for_progress.progress().as_ref());
            },
        );
        card
    }

    /// Puts the buttons under the words.
    pub fn set_narrow(&self, is_narrow: bool) {
        let imp = self.imp();
        let orientation =
            if is_narrow { gtk::Orientation::Vertical } else { gtk::Orientation::Horizontal };
        imp.layout.set_orientation(orientation);
        imp.layout.set_spacing(if is_narrow { 6 } else { 12 });
        set_css_class(self, "narrow", is_narrow);
    }

    fn show(&self, controller: &Controller, progress: Option<&Progress>) {
        let (imp, Some(finish)) = (self.imp(), controller.finish()) else { return };
        show_text(&imp.headline, &players::verdict(controller, finish));
        show_text(&imp.how, &how_it_ended(finish.winner, finish.ending));
        let is_on_path = self.show_path(controller, finish, progress).is_some();
        let rating = finish.rated.and_then(|rated| match rated {
            Ok(()) => learning::rating_change(&rating::history(&progress?.games)),
            Err(_) if controller.document().is_taught => {
                (!is_on_path).then(|| gettext("A teaching game is not rated"))
            }
            Err(reason) => Some(players::unrated(reason)),
        });
        show_text(&imp.rating, &rating.unwrap_or_default());
        let counts = finish.rated == Some(Ok(()));
        imp.rating.set_css_classes(if counts {
            &["numeric", "heading"]
        } else {
            &["caption", "dim-label"]
        });

        imp.outlook.set_visible(is_on_path);
        imp.onward.set_visible(is_on_path);
        imp.rematch.set_visible(!is_on_path);
        // After a loss there is more to learn from the review than from the next game.
        let needs_review =
            is_on_path && !finish.has_person_won && !controller.report().is_complete();
        set_css_class(&*imp.review, "suggested-action", needs_review);
        set_css_class(&*imp.onward, "suggested-action", !needs_review);

        let next = controller.next_level().filter(|_| !is_on_path);
        if let Some(level) = next {
            relabel(&imp.next_level, &players::level_name(level));
            set_accessible_name(&*imp.next_level, &players::play_next(level));
            imp.next_level.set_tooltip_text(Some(&players::play_next(level)));
        }
        imp.next_level.set_visible(next.is_some());
        set_css_class(&*imp.rematch, "suggested-action", next.is_none());
    }

    /// Says where the path leads from here. `None` if the game was not one of the path's.
    fn show_path(
        &self,
        controller: &Controller,
        finish: Finish,
        progress: Option<&Progress>,
    ) -> Option<()> {
        let (imp, progress) = (self.imp(), progress?);
        let finished = controller.finished_step(progress)?;
        let next = path::step_from(finished, progress)?;
        show_text(&imp.outlook, &learning::outlook(finished, next, progress));
        let label = if finish.has_person_won { gettext("Continue") } else { gettext("Play Again") };
        relabel(&imp.onward, &label);
        Some(())
    }
}
