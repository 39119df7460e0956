//! The page that covers the others during a lesson, a puzzle or a second try.

use std::cell::RefCell;
use std::rc::Rc;

use adw::prelude::*;

use crate::coach::{Exercise, Goal, Links, Source, Stage, Task, lessons, puzzles};
use crate::controller::{Command, Controller};
use crate::game::Move;
use crate::text::{gettext, learning};
use crate::ui::board::{Layer, Overlay};
use crate::ui::template::{Template, set_css_class, show_text};
use crate::ui::window::Window;

/// The panel must be open. With no task, it returns to the game.
pub fn start(window: &Rc<Window>, task: Option<Task>) {
    let holder = window.panel.frame.get().map(|frame| frame.get::<adw::Bin>("exercise"));
    if let Some(holder) = holder.filter(|holder| holder.child().is_none()) {
        holder.set_child(Some(&build(window)));
    }
    window.board.grab_focus();
    window.send(Command::Practise(task.map(Box::new)));
}

pub fn add_actions(window: &Rc<Window>) {
    let step = |forward| {
        move |window: &Rc<Window>| {
            let task = neighbour(&window.driver.controller(), forward);
            start(window, task);
        }
    };
    let [next, previous, leave] = [
        window.add_action("next-exercise", step(true)),
        window.add_action("previous-exercise", step(false)),
        window.add_action("leave-exercise", |window| start(window, None)),
    ];
    window.driver.watch(move |controller| {
        [&next, &leave]
            .iter()
            .for_each(|action| action.set_enabled(controller.exercise().is_some()));
        previous.set_enabled(neighbour(controller, false).is_some());
    });
}

/// The exercise after or before the one on the board.
fn neighbour(controller: &Controller, forward: bool) -> Option<Task> {
    let shifted = |index: usize| index.checked_add_signed(if forward { 1 } else { -1 });
    match controller.exercise()?.task.source {
        Source::Lesson { lesson, step } => {
            shifted(step).and_then(|step| lessons::task(lesson, step)).or_else(|| {
                let lesson = shifted(lesson)?;
                lessons::task(
                    lesson,
                    if forward { 0 } else { lessons::all().get(lesson)?.steps.len() - 1 },
                )
            })
        }
        Source::Puzzle(index) => puzzles::task(shifted(index)?),
        Source::Mistake(node) => {
            let report = controller.report();
            let mistakes = controller.own_mistakes(&report);
            let index = shifted(mistakes.iter().position(|entry| entry.node == node)?)?;
            Task::of_mistake(controller.game(), mistakes.get(index)?)
        }
    }
}

fn build(window: &Rc<Window>) -> gtk::Widget {
    let (template, watched, shown) =
        (Template::load("exercise-page"), window.clone(), RefCell::new(None));
    let page = template.get("page");
    window.driver.watch(move |controller| {
        let exercise = controller.exercise();
        let before = shown.replace(exercise.cloned());
        if before.as_ref() == exercise {
            return;
        }
        watched.board.set_overlay(Layer::Exercise, exercise.map(overlay).unwrap_or_default());
        if let Some(exercise) = exercise {
            show(&watched, &template, controller, exercise);
        }
    });
    page
}

fn show(window: &Window, template: &Template, controller: &Controller, exercise: &Exercise) {
    let [title, subtitle] = learning::heading(
        exercise.task.source,
        place_among_mistakes(controller, exercise.task.source),
    );
    let question = learning::question(exercise);
    let feedback =
        learning::feedback(exercise, window.voice(controller, exercise.task.position.to_move));
    let is_solved = *exercise.stage() == Stage::Solved;
    match (&feedback, exercise.stage()) {
        (Some([word, sentence]), _) => window.board.say(format!("{word}. {sentence}")),
        (None, Stage::Asking) => window.board.say(format!("{title}. {question}")),
        (None, _) => {}
    }
    template.get::<gtk::Widget>("feedback").set_visible(feedback.is_some());
    let [word, sentence] = feedback.unwrap_or_default();
    for (id, text) in [
        ("title", title),
        ("subtitle", subtitle),
        ("question", question),
        ("word", word),
        ("sentence", sentence),
    ] {
        show_text(&template.get(id), &text);
    }
    let (word, is_refuted) =
        (template.get::<gtk::Label>("word"), matches!(exercise.stage(), Stage::Refuted(..)));
    set_css_class(&word, "success", !is_refuted);
    set_css_class(&word, "warning", is_refuted);
    template
        .get::<gtk::Spinner>("spinner")
        .set_spinning(matches!(exercise.stage(), Stage::Checking(_)));

    let next: gtk::Button = template.get("next");
    next.set_label(&match (neighbour(controller, true), is_solved) {
        (None, _) => gettext("Done"),
        (Some(_), true) => gettext("Next"),
        (Some(_), false) => gettext("Skip"),
    });
    set_css_class(&next, "suggested-action", is_solved);
}

fn place_among_mistakes(controller: &Controller, source: Source) -> (usize, usize) {
    let Source::Mistake(node) = source else { return (0, 0) };
    let report = controller.report();
    let mistakes = controller.own_mistakes(&report);
    (mistakes.iter().position(|entry| entry.node == node).unwrap_or_default(), mistakes.len())
}

fn overlay(exercise: &Exercise) -> Overlay {
    let (task, board) = (&exercise.task, &exercise.position().board);
    let learner = task.position.to_move;
    match exercise.stage() {
        Stage::Asking => Overlay {
            outlined: task.shaded.iter().copied().filter(|_| exercise.is_at_start()).collect(),
            crossed: task.mistake().and_then(Move::cell),
            ..Overlay::default()
        },
        Stage::Checking(played) => Overlay {
            line: Some((learner, played.cell().into_iter().collect())),
            ..Overlay::default()
        },
        Stage::Refuted(played, refutation) => Overlay {
            line: Some((
                learner,
                played.cell().into_iter().chain(refutation.line.iter().copied()).collect(),
            )),
            ..Overlay::of_reason(refutation.reason.as_ref(), learner)
        },
        Stage::Solved if task.goal == Goal::Bridges => {
            let links = Links::bridges(board, learner).into_iter().flat_map(|found| found.links);
            Overlay { links: links.map(|link| (link, learner)).collect(), ..Overlay::default() }
        }
        Stage::Solved => Overlay::default(),
    }
}
