//! The hint and the Connections overlay, which need no panel.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::Window;
use crate::coach::{self, Hint, Survey};
use crate::controller::{Command, Controller};
use crate::engine::Limit;
use crate::game::{Color, Position};
use crate::ui::board::{Layer, Overlay, Suggestion};
use crate::ui::job::Job;

/// Work on one position, which ends when the board shows another.
type Pending = Rc<RefCell<Option<(Position, Job)>>>;

pub fn attach(window: &Rc<Window>) {
    attach_hint(window);
    attach_connections(window);
}

impl Window {
    /// Call it when the coach shows something about the position without being asked anew.
    pub(in crate::ui) fn note_help(&self) {
        let counts =
            |controller: &Controller| controller.is_fair() && !controller.game().is_blank();
        if counts(&self.driver.controller()) {
            self.send(Command::Helped);
        }
    }
}

fn attach_hint(window: &Rc<Window>) {
    let pending = Pending::default();
    let asked = pending.clone();
    let action = window.add_action("hint", move |window| {
        window.send(Command::Helped);
        let position = window.driver.controller().on_board().clone();
        let (window, searched, mover) = (window.clone(), position.clone(), position.to_move);
        let job = Job::start(
            move |stop, send| {
                coach::hint(&searched, &Limit::new(None, stop.clone())).into_iter().for_each(send)
            },
            move |hint| show_hint(&window, &hint, mover),
        );
        asked.replace(Some((position, job)));
    });
    let watched = window.clone();
    window.driver.watch(move |controller| {
        let is_open = controller.exercise().is_none_or(|exercise| exercise.takes_moves());
        action.set_enabled(is_open && controller.on_board().winner().is_none());
        if pending.borrow_mut().take_if(|(position, _)| position != controller.on_board()).is_some()
        {
            watched.hint.take();
            watched.board.set_overlay(Layer::Hint, Overlay::default());
        }
    });
}

fn show_hint(window: &Window, hint: &Hint, mover: Color) {
    let words = window.voice(&window.driver.controller(), mover).hint(hint);
    let suggestion = hint.suggested.cell().map(|cell| Suggestion {
        mover,
        line: vec![cell],
        text: String::new(),
    });
    let overlay = Overlay::of_reason(hint.reason.as_ref(), mover);
    window.board.set_overlay(
        Layer::Hint,
        Overlay { suggestions: suggestion.into_iter().collect(), ..overlay },
    );
    window.board.say(words.clone());
    window.hint.replace(Some(words));
    window.driver.refresh();
}

fn attach_connections(window: &Rc<Window>) {
    let is_on = Rc::new(Cell::new(false));
    let (state, switch) = (is_on.clone(), is_on.clone());
    window.add_state(
        "connections",
        move |_| state.get(),
        move |window, on| {
            switch.set(on);
            window.driver.refresh();
        },
    );
    let (watched, pending) = (window.clone(), Pending::default());
    window.driver.watch(move |controller| {
        let wanted = Some(controller.on_board()).filter(|_| is_on.get());
        if pending.borrow().as_ref().map(|(position, _)| position) == wanted {
            return;
        }
        watched.board.set_overlay(Layer::Connections, Overlay::default());
        pending.replace(wanted.map(|position| {
            let (window, surveyed) = (watched.clone(), position.clone());
            let job = Job::start(
                move |stop, send| {
                    Survey::of(&surveyed, &Limit::new(None, stop.clone()))
                        .into_iter()
                        .for_each(send)
                },
                move |survey| {
                    window.board.set_overlay(Layer::Connections, Overlay::of_survey(survey));
                    window.note_help();
                },
            );
            (position.clone(), job)
        }));
    });
}
