//! The window's part in a friend's game: its actions, the clipboard, and the desktop's notifications.

use std::cell::RefCell;
use std::sync::Arc;

use adw::ResponseAppearance::{Default as Plain, Destructive};
use adw::prelude::*;
use gtk::gio;

use super::action::{action, enable_when, state};
use super::layout::Window;
use crate::controller::{Command, Controller};
use crate::friend::{Act, Fault, Order, Standing, Way};
use crate::text::friend::window::{chat_line, prompt};
use crate::text::friend::{about_friend, from_friend};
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
            window.application().inspect(|it| it.withdraw_notification(NOTIFICATION));
        }
    });
}

/// Against a friend it cannot be undone, so it asks first.
pub async fn resign(window: Window) {
    let responses =
        [("cancel", gettext("_Cancel"), Plain), ("resign", gettext("Resi_gn"), Destructive)];
    let (heading, body) =
        (gettext("Resign the Game?"), gettext("Your friend wins. This cannot be undone."));
    let (is_final, game) =
        (window.driver().controller().is_with_friend(), window.driver().controller().game_number());
    let is_meant = !is_final || compat::ask(&window, &heading, &body, &responses).await == "resign";
    if is_meant && window.driver().controller().game_number() == game {
        window.driver().send(Command::Resign);
    }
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
        if !before.ledger.game().is_over() && controller.friend_trouble().is_none() {
            window.show_toast(&gettext("The game against your friend waits in the library."));
        }
        return;
    };
    if now.invitation.is_some() && before.invitation.is_none() && !now.has_met {
        copy_for_friend(window);
    }
    match now.refusal.filter(|_| now.refusal != before.refusal) {
        Some((_, Fault::TooFrequent)) => {
            window.show_toast(&gettext("That was not sent. Wait a moment."))
        }
        Some((_, fault)) => {
            window.driver().alert(&gettext("Cannot Use the Link"), &from_friend(fault))
        }
        None => {}
    }
    if let Some(news) = news(controller, &before, &now).filter(|_| !window.is_active()) {
        // Servers may read a body as markup, but a title is always plain text.
        let notification = gio::Notification::new(&news);
        window.application().inspect(|it| it.send_notification(Some(NOTIFICATION), &notification));
    }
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
