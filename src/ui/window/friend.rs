//! The window's part in a friend's game: its actions, the clipboard, and the desktop's notifications.

use std::cell::RefCell;
use std::sync::Arc;

use adw::ResponseAppearance::{Default as Plain, Destructive};
use adw::prelude::*;
use gtk::gio;

use super::action::{action, enable_when, state};
use super::layout::Window;
use crate::controller::{Command, Controller};
use crate::friend::{Act, Connection, Fault, Order, Standing, Way};
use crate::text::friend::window::{chat_line, prompt};
use crate::text::friend::{about_friend, link_does_not_fit};
use crate::text::gettext;
use crate::ui::compat;
use crate::ui::dialogs::NewGameDialog;
use crate::ui::driver::Topic;
use crate::ui::widget::present_over;

const NOTIFICATION: &str = "friend";

pub fn add(window: &Window) {
    action(window, "play-friend", |window| {
        window.board().grab_focus();
        present_over(&NewGameDialog::new(window.driver()).with_friend(), window);
    });
    let copy = action(window, "copy-for-friend", copy_for_friend);
    enable_when(window, &copy, |controller| {
        controller
            .standing()
            .is_some_and(|it| it.has_met || it.way == Way::Links || it.invitation.is_some())
    });
    enable_when(window, &action(window, "chat", Window::toggle_chat), |controller| {
        controller.standing().is_some_and(|it| it.has_met && it.way != Way::Links)
    });
    let allows = |controller: &Controller| {
        controller.standing().is_some_and(|it| it.ledger.game().allows_coach(it.ledger.role))
    };
    let allow = state(window, "allow-coach", allows, |window, on| {
        window.driver().send(Command::Friend(Order::Act(Act::AllowCoach(on))));
    });
    enable_when(window, &allow, Controller::is_with_friend);

    let before = RefCell::new(None);
    window.driver().watch(&[Topic::Friend], window, move |window, controller| {
        let now = controller.standing().cloned();
        react(window, controller, before.replace(now.clone()), now);
    });
    window.connect_is_active_notify(|window| {
        if window.is_active() && window.driver().controller().standing().is_some() {
            notifier(window).inspect(|it| it.withdraw_notification(NOTIFICATION));
        }
    });
}

/// Against a friend it cannot be undone, so it asks first.
pub async fn resign(window: Window) {
    let words = [
        gettext("Resign the Game?"),
        gettext("Your friend wins. This cannot be undone."),
        gettext("Resi_gn"),
    ];
    let is_final = window.driver().controller().is_with_friend();
    send_if_meant(&window, Command::Resign, is_final.then_some(words)).await;
}

/// A slip must not leave a friend alone at the board.
pub async fn reset(window: Window) {
    let words = [
        gettext("Leave the Game?"),
        gettext("It waits in the library, where you can resume it."),
        gettext("_Leave"),
    ];
    let is_watched = |it: &Controller| {
        it.is_with_friend()
            && it.exercise().is_none()
            && it.standing().is_some_and(|it| it.connection == Connection::Connected)
    };
    let is_watched = is_watched(&window.driver().controller());
    send_if_meant(&window, Command::Reset, is_watched.then_some(words)).await;
}

/// `question` has a heading, a text and the label of the button that confirms.
async fn send_if_meant(window: &Window, command: Command, question: Option<[String; 3]>) {
    let game = window.driver().controller().game_number();
    if let Some([heading, body, label]) = question {
        let responses = [("cancel", gettext("_Cancel"), Plain), ("confirm", label, Destructive)];
        let is_confirmed = compat::ask(window, &heading, &body, &responses).await == "confirm";
        if !is_confirmed || window.driver().controller().game_number() != game {
            return;
        }
    }
    window.driver().send(command);
}

/// The invitation until the friend has joined, and from then on the link with the latest moves.
fn copy_for_friend(window: &Window) {
    let Some(standing) = window.driver().controller().standing().cloned() else { return };
    let (link, done) = match &standing.invitation {
        Some(invitation) if !standing.has_met => (invitation, gettext("Invitation copied")),
        _ => (&standing.move_link, gettext("Link copied")),
    };
    window.clipboard().set_text(&link.to_string());
    window.show_toast(&done);
}

fn react(
    window: &Window,
    controller: &Controller,
    before: Option<Arc<Standing>>,
    now: Option<Arc<Standing>>,
) {
    let Some(before) = before else { return };
    let Some(now) = now.filter(|now| now.move_link.sender() == before.move_link.sender()) else {
        if before.is_under_way() && controller.friend_trouble().is_none() {
            window.show_toast(&about_friend(
                &gettext("{name}: the game waits in the library."),
                &before.ledger,
            ));
        }
        return;
    };
    if now.invitation.is_some() && before.invitation.is_none() && !now.has_met {
        copy_for_friend(window);
    }
    let (game, earlier) = (now.ledger.game(), before.ledger.game());
    if earlier.asker() == Some(now.ledger.role)
        && game.asker().is_none()
        && game.turns().len() >= earlier.turns().len()
    {
        window.show_toast(&gettext("Your move was not taken back."));
    }
    match now.refusal.filter(|_| now.refusal != before.refusal) {
        Some((_, Fault::TooFrequent)) => {
            window.show_toast(&gettext("That was not sent. Wait a moment."))
        }
        Some(_) => window.driver().alert(&gettext("Cannot Use the Link"), &link_does_not_fit()),
        None => {}
    }
    if let Some(news) = news(controller, &before, &now).filter(|_| !window.is_active()) {
        // Servers may read a body as markup, but a title is always plain text.
        let notification = gio::Notification::new(&news);
        notifier(window).inspect(|it| it.send_notification(Some(NOTIFICATION), &notification));
    }
}

/// Without a session bus, GLib only complains about a notification.
fn notifier(window: &Window) -> Option<gtk::Application> {
    window.application().filter(|application| application.dbus_connection().is_some())
}

/// What is worth calling the user back for.
fn news(controller: &Controller, before: &Standing, now: &Standing) -> Option<String> {
    let (ledger, game, earlier) = (&now.ledger, now.ledger.game(), before.ledger.game());
    let is_asked = |it: &Standing| {
        let (game, friend) = (it.ledger.game(), !it.ledger.role);
        it.knock.is_some() || game.asker() == Some(friend) || game.wants_rematch(friend)
    };
    let line = ledger.chat().back().filter(|line| line.from != ledger.role);
    let message = if is_asked(now) && !is_asked(before) {
        return prompt(controller).map(|prompt| prompt.text);
    } else if game.is_over() && !earlier.is_over() {
        gettext("The game is over.")
    } else if now.has_met && !before.has_met {
        gettext("{name} is connected.")
    } else if game.mover() == Some(ledger.role) && game.turns() != earlier.turns() {
        gettext("It is your turn.")
    } else {
        return line
            .filter(|_| ledger.chat_count() != before.ledger.chat_count())
            .map(|it| chat_line(it, ledger));
    };
    Some(about_friend(&message, ledger))
}
