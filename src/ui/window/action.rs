//! The kinds of action that the window has.

use gtk::prelude::*;
use gtk::{gio, glib};

use super::layout::Window;
use crate::controller::{Command, Controller};
use crate::ui::driver::Topic;
use crate::ui::widget::on;

/// Whether an action is possible, and what state it has, depends on these.
const TOPICS: [Topic; 4] = [Topic::Game, Topic::Players, Topic::Advice, Topic::Friend];

pub fn action(
    window: &Window,
    name: &str,
    activate: impl Fn(&Window) + 'static,
) -> gio::SimpleAction {
    let action = gio::SimpleAction::new(name, None);
    on(window, &action, "activate", activate);
    window.add_action(&action);
    action
}

/// An action that waits for a dialog or a job.
pub fn task<F: Future<Output = ()> + 'static>(
    window: &Window,
    name: &str,
    task: impl Fn(Window) -> F + 'static,
) -> gio::SimpleAction {
    action(window, name, move |window| drop(glib::spawn_future_local(task(window.clone()))))
}

pub fn command(
    window: &Window,
    name: &str,
    command: Command,
    is_possible: impl Fn(&Controller) -> bool + 'static,
) {
    let action = action(window, name, move |window| window.driver().send(command.clone()));
    enable_when(window, &action, is_possible);
}

pub fn enable_when(
    window: &Window,
    action: &gio::SimpleAction,
    is_possible: impl Fn(&Controller) -> bool + 'static,
) {
    window.driver().watch(&TOPICS, action, move |action, it| action.set_enabled(is_possible(it)));
}

/// A check (with a `bool`) or a choice (with a `String`) whose state is whatever `read` says.
pub fn state<T: ToVariant + FromVariant + 'static>(
    window: &Window,
    name: &str,
    read: fn(&Controller) -> T,
    change: fn(&Window, T),
) -> gio::SimpleAction {
    let initial = read(&window.driver().controller()).to_variant();
    let parameter = Some(initial.type_()).filter(|_| !initial.is::<bool>());
    let (action, weak) =
        (gio::SimpleAction::new_stateful(name, parameter, &initial), window.downgrade());
    action.connect_change_state(move |_, wanted| {
        if let Some((window, wanted)) = weak.upgrade().zip(wanted.and_then(|wanted| wanted.get())) {
            change(&window, wanted);
        }
    });
    window.add_action(&action);
    window
        .driver()
        .watch(&TOPICS, &action, move |action, it| action.set_state(&read(it).to_variant()));
    action
}
