//! The actions of lessons, puzzles and practice.

use gtk::prelude::*;

use super::action::{action, enable_when};
use super::layout::Window;
use crate::controller::{Command, Controller};
use crate::learn::{Task, lessons};
use crate::ui::panel::Page;

pub fn add(window: &Window) {
    let start = |window: &Window, task: Option<Task>| {
        window.board().grab_focus();
        window.driver().send(Command::Practise(task.map(Box::new)));
    };
    let step = |forward| {
        move |window: &Window| {
            let task = window.driver().controller().neighbouring_task(forward);
            start(window, task);
        }
    };
    let is_practising = |controller: &Controller| controller.exercise().is_some();
    enable_when(window, &action(window, "next-exercise", step(true)), is_practising);
    enable_when(
        window,
        &action(window, "leave-exercise", move |it| start(it, None)),
        is_practising,
    );
    enable_when(window, &action(window, "previous-exercise", step(false)), |controller| {
        controller.neighbouring_task(false).is_some()
    });
    action(window, "solve-problem", move |window| {
        let task = Task::of_problem(window.driver().controller().game());
        start(window, task);
    });
    action(window, "first-lesson", move |window| {
        window.open_panel(Some(Page::Learn));
        start(window, lessons::task(0, 0));
    });
}
