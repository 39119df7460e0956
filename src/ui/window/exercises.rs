//! The actions of lessons, puzzles and practice.

use gtk::prelude::*;

use super::action::{action, enable_when};
use super::layout::Window;
use crate::controller::{Command, Controller};
use crate::learn::{Next, Task, lessons};
use crate::ui::panel::Page;

pub fn add(window: &Window) {
    let start = |window: &Window, task: Option<Task>| {
        window.board().grab_focus();
        window.driver().send(Command::Practise(task.map(Box::new)));
    };
    let previous = move |window: &Window| {
        let task = window.driver().controller().neighbouring_task(false);
        start(window, task);
    };
    let is_practising = |controller: &Controller| controller.exercise().is_some();
    enable_when(window, &action(window, "next-exercise", go_on), is_practising);
    action(window, "continue-path", go_on);
    action(window, "make-room", Window::make_room);
    enable_when(
        window,
        &action(window, "leave-exercise", move |it| start(it, None)),
        is_practising,
    );
    enable_when(window, &action(window, "previous-exercise", previous), |controller| {
        controller.neighbouring_task(false).is_some()
    });
    action(window, "solve-problem", move |window| {
        let task = Task::of_problem(window.driver().controller().game());
        start(window, task);
    });
    action(window, "first-lesson", move |window| {
        window.driver().settings().set_learning(true);
        window.open_panel(Some(Page::Learn));
        start(window, lessons::task(0, 0));
    });
}

/// Leaves the exercise, or the path's finished game, for whatever follows it.
fn go_on(window: &Window) {
    let driver = window.driver();
    let next = driver.controller().what_follows(&driver.progress().clone().unwrap_or_default());
    window.board().grab_focus();
    let is_game = matches!(next, Some(Next::Game(_)));
    driver.send(next.map_or(Command::Practise(None), Command::from));
    if is_game {
        window.make_room();
    }
}
