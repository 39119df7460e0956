//! The page that covers the others during a lesson, a puzzle or a second try.

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use crate::controller::Controller;
use crate::learn::{Exercise, Progress, Source, Stage};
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
        pub details: TemplateChild<gtk::Label>,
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
        driver.update_progress(None);
        driver.watch(&[Topic::Game, Topic::Progress], &page, move |page, controller| {
            speaker.progress().iter().for_each(|progress| page.show_sequel(controller, progress));
            let before = page.imp().shown.replace(controller.exercise().cloned());
            // A hint changes the exercise too, and must not be drowned by its question.
            let is_same = |old: &Exercise, new: &Exercise| {
                (&old.task, old.position(), old.stage()) == (&new.task, new.position(), new.stage())
            };
            let exercise =
                controller.exercise().filter(|now| !before.is_some_and(|old| is_same(&old, now)));
            let words = exercise.and_then(|exercise| page.show(controller, exercise));
            words.into_iter().for_each(|words| speaker.annotate(Annotation::Speech(words)));
        });
        page
    }

    /// Returns what a screen reader should say.
    fn show(&self, controller: &Controller, exercise: &Exercise) -> Option<String> {
        let (imp, stage) = (self.imp(), exercise.stage());
        let place = controller.place_among_mistakes();
        let [heading, subtitle] = match exercise.task.source {
            Source::Problem => [shortened(&library::heading(controller.game()), 80), String::new()],
            _ => learning::heading(&exercise.task, place),
        };
        let question = learning::question(exercise);
        let voice = voice(controller, exercise.task.position.to_move, false);
        let feedback = learning::feedback(exercise, voice);
        let spoken = learning::spoken_feedback(exercise, voice)
            .or_else(|| (*stage == Stage::Asking).then(|| format!("{heading}. {question}")));
        imp.feedback.set_visible(feedback.is_some());
        let [word, sentence] = feedback.unwrap_or_default();
        show_text(&imp.heading, &heading);
        show_text(&imp.subtitle, &subtitle);
        // A lesson's question is worth reading again beside its moral.
        let is_lesson = matches!(exercise.task.source, Source::Lesson { .. });
        show_text(&imp.question, if *stage != Stage::Solved || is_lesson { &question } else { "" });
        show_text(&imp.word, &word);
        show_text(&imp.sentence, &sentence);
        let is_refuted = matches!(stage, Stage::Refuted(..) | Stage::Unasked(_));
        set_css_class(&*imp.word, "success", !is_refuted);
        set_css_class(&*imp.word, "warning", is_refuted);
        imp.spinner.set_spinning(matches!(stage, Stage::Checking(_)));
        spoken
    }

    /// Shows what the exercise has earned, and what follows it.
    fn show_sequel(&self, controller: &Controller, progress: &Progress) {
        let (imp, Some(exercise)) = (self.imp(), controller.exercise()) else { return };
        let is_solved = *exercise.stage() == Stage::Solved;
        let is_last = controller.neighbouring_task(true).is_none();
        let details = is_solved.then(|| learning::details(exercise, is_last, progress));
        show_text(&imp.details, &details.unwrap_or_default());
        let next = match (controller.what_follows(progress), is_solved) {
            (None, true) => gettext("Done"),
            (Some(_), true) => gettext("Next"),
            (_, false) => gettext("Skip"),
        };
        relabel(&imp.next, &next);
        set_css_class(&*imp.next, "suggested-action", is_solved);
    }
}
