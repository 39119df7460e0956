//! The page that covers the others during a lesson, a puzzle or a second try.

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use crate::controller::Controller;
use crate::learn::{Exercise, Source, Stage};
use crate::text::window::{shortened, voice};
use crate::text::{gettext, learning, library};
use crate::ui::driver::{Annotation, Driver, Topic};
use crate::ui::widget::{relabel, set_css_class, show_text};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/hexgame/Hex/ui/exercise-page.ui")]
    pub struct ExercisePage {
        #[template_child]
        pub heading: TemplateChild<gtk::Label>,
        #[template_child]
        pub subtitle: TemplateChild<gtk::Label>,
        #[template_child]
        pub spinner: TemplateChild<gtk::Spinner>,
        #[template_child]
        pub feedback: TemplateChild<gtk::Box>,
        #[template_child]
        pub word: TemplateChild<gtk::Label>,
        #[template_child]
        pub sentence: TemplateChild<gtk::Label>,
        #[template_child]
        pub question: TemplateChild<gtk::Label>,
        #[template_child]
        pub next: TemplateChild<gtk::Button>,
        pub shown: RefCell<Option<Exercise>>,
    }
}

composite_widget!(ExercisePage);

impl ExercisePage {
    pub fn new(driver: &Driver) -> ExercisePage {
        let (page, speaker): (ExercisePage, _) = (glib::Object::new(), driver.clone());
        driver.watch(&[Topic::Game], &page, move |page, controller| {
            let before = page.imp().shown.replace(controller.exercise().cloned());
            let exercise = controller.exercise().filter(|&now| before.as_ref() != Some(now));
            let words = exercise.and_then(|exercise| page.show(controller, exercise));
            words.into_iter().for_each(|words| speaker.annotate(Annotation::Speech(words)));
        });
        page
    }

    /// Returns what a screen reader should say.
    fn show(&self, controller: &Controller, exercise: &Exercise) -> Option<String> {
        let (imp, stage) = (self.imp(), exercise.stage());
        let place = controller.place_among_mistakes().unwrap_or_default();
        let [heading, subtitle] = match exercise.task.source {
            Source::Problem => [shortened(&library::heading(controller.game()), 80), String::new()],
            source => learning::heading(source, place),
        };
        let question = learning::question(exercise);
        let feedback =
            learning::feedback(exercise, voice(controller, exercise.task.position.to_move, false));
        let spoken = match (&feedback, stage) {
            (Some([word, sentence]), _) => Some(format!("{word}. {sentence}")),
            (None, Stage::Asking) => Some(format!("{heading}. {question}")),
            (None, _) => None,
        };
        imp.feedback.set_visible(feedback.is_some());
        let [word, sentence] = feedback.unwrap_or_default();
        show_text(&imp.heading, &heading);
        show_text(&imp.subtitle, &subtitle);
        show_text(&imp.question, &question);
        show_text(&imp.word, &word);
        show_text(&imp.sentence, &sentence);
        let is_refuted = matches!(stage, Stage::Refuted(..));
        set_css_class(&*imp.word, "success", !is_refuted);
        set_css_class(&*imp.word, "warning", is_refuted);
        imp.spinner.set_spinning(matches!(stage, Stage::Checking(_)));

        let is_solved = *stage == Stage::Solved;
        let next = match (controller.neighbouring_task(true), is_solved) {
            (None, _) => gettext("Done"),
            (Some(_), true) => gettext("Next"),
            (Some(_), false) => gettext("Skip"),
        };
        relabel(&imp.next, &next);
        set_css_class(&*imp.next, "suggested-action", is_solved);
        spoken
    }
}
