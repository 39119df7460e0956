//! Links that belong to one of the user's games: a friend's moves, an invitation, or an ordinary link
//! that carries a game on.

use std::cell::RefCell;
use std::sync::Arc;

use adw::prelude::*;
use gtk::{gio, glib};

use super::layout::Window;
use crate::controller::Command;
use crate::document::Document;
use crate::friend::{Link, LinkError, Order, Reference, Role};
use crate::game::Move;
use crate::library::{Library, LibraryError};
use crate::record::Game;
use crate::store::{self, Store};
use crate::text::friend::link_error;
use crate::text::friend::window::nothing_new;
use crate::text::gettext;
use crate::ui::APP_ID;
use crate::ui::dialogs::offer_invitation;
use crate::ui::driver::{Driver, Storage, Topic};
use crate::ui::job::Job;

/// The application's action by which another running copy passes a link on.
const OPEN_LINK: &str = "open-link";
const HAND_OVER_MILLISECONDS: i32 = 2000;

/// A game that a pasted record carries on.
pub struct Continuation {
    /// `None` for the game on the board.
    pub document: Option<Document>,
    pub moves: Vec<Move>,
}

pub async fn open_link(window: Window, link: Result<Link, LinkError>) {
    let (driver, heading) = (window.driver(), gettext("Cannot Use the Link"));
    let link = match link {
        Ok(link) => link,
        Err(error) => return driver.alert(&heading, &link_error(error)),
    };
    let on_board = driver.controller().document().friend;
    if on_board.is_some_and(|own| Reference { round: 0, ..own } == link.sender()) {
        return window.show_toast(&gettext("This is your own link. Send it to your friend."));
    }
    if !on_board.is_some_and(|own| link.is_for(own)) {
        if let Some(application) = window.application()
            && hand_over(&application, &link).await
        {
            return window.show_toast(&gettext("The link went to the window that has this game."));
        }
        let id = link.sender().id;
        let kept =
            look_up(driver.storage(), move |library| library.with_friend(id)).await.into_iter();
        let kept =
            kept.filter_map(|game| Some((game.friend.filter(|&it| link.is_for(it))?.round, game)));
        match kept.max_by_key(|(round, _)| *round) {
            Some((_, document)) => driver.send(Command::Open(document.reopened())),
            None if link.is_invitation() => return offer_invitation(&window, driver, link).await,
            None => {
                return driver.alert(
                    &heading,
                    &gettext("This link belongs to a game that is not in your library."),
                );
            }
        }
    }
    if driver.controller().standing().is_some_and(|it| it.ledger.has_all_of(&link)) {
        window.show_toast(&nothing_new());
    }
    driver.send(Command::Friend(Order::TakeLink(Box::new(link))));
}

/// Looks first at the game on the board, and then for the latest in the library. Of several games
/// against friends it takes none, since a move in the wrong one could not be undone.
pub async fn continuation(
    storage: &Storage,
    on_board: Option<Document>,
    pasted: Arc<Game>,
) -> Option<Continuation> {
    if let Some(moves) = on_board.as_ref().and_then(|document| document.continued_by(&pasted)) {
        return Some(Continuation { document: None, moves });
    }
    let (size, skipped) = (pasted.size(), on_board.and_then(|document| document.friend));
    let mut kept = look_up(storage, move |library| {
        let mut games = library.unfinished(size)?;
        // The library's copy of the friend's game on the board may lag behind it.
        games.retain(|game| game.friend.is_none() || game.friend != skipped);
        Ok(Vec::from_iter(
            games.into_iter().filter_map(|game| Some((game.continued_by(&pasted)?, game))),
        ))
    })
    .await;
    if kept.iter().filter(|(_, game)| game.friend.is_some()).count() > 1 {
        kept.retain(|(_, game)| game.friend.is_none());
    }
    kept.into_iter().next().map(|(moves, game)| Continuation { document: Some(game), moves })
}

impl Continuation {
    pub fn carry_out(self, driver: &Driver) {
        self.document.into_iter().for_each(|document| driver.send(Command::Open(document)));
        if self.moves.is_empty() {
            driver.notify_user(&nothing_new());
        }
        driver.send(Command::Continue(self.moves));
    }
}

/// A library that cannot be read has no games to go on with. Its own dialog says what is wrong.
async fn look_up<T: Send + 'static>(
    storage: &Storage,
    query: impl FnOnce(&mut Library) -> Result<Vec<T>, LibraryError> + Send + 'static,
) -> Vec<T> {
    storage.catch_up().await;
    let library = || Store::new(store::default_folder()).library();
    Job::run(move || library().and_then(|mut library| query(&mut library)).unwrap_or_default())
        .await
}

/// A clicked link starts a new copy of the program. So the copy that has a friend's game on its
/// board owns a name for it on the session bus, and the new one passes the link on.
pub fn take_links_from_other_copies(application: &adw::Application, window: &Window) {
    let Some(bus) = application.dbus_connection() else { return };
    let (action, weak) =
        (gio::SimpleAction::new(OPEN_LINK, Some(glib::VariantTy::STRING)), window.downgrade());
    action.connect_activate(move |_, text| {
        if let Some((window, link)) = weak.upgrade().zip(text.and_then(|it| Link::find(it.str()?)))
        {
            window.present();
            glib::spawn_future_local(open_link(window, link));
        }
    });
    application.add_action(&action);

    let owned = RefCell::new(None::<(String, gio::OwnerId)>);
    window.driver().watch(&[Topic::Friend], window, move |_, controller| {
        let game = controller.document().friend.filter(|_| controller.standing().is_some());
        let (wanted, mut owned) =
            (game.map(|game| bus_name(game.id, game.role)), owned.borrow_mut());
        if owned.as_ref().map(|(name, _)| name) != wanted.as_ref() {
            owned.take().into_iter().for_each(|(_, id)| gio::bus_unown_name(id));
            *owned = wanted.map(|name| {
                let flags = gio::BusNameOwnerFlags::NONE;
                let id = gio::bus_own_name_on_connection(&bus, &name, flags, |_, _| (), |_, _| ());
                (name, id)
            });
        }
    });
}

/// Returns whether another copy has taken the link.
pub async fn hand_over(application: &impl IsA<gio::Application>, link: &Link) -> bool {
    let Some((bus, path)) = application.dbus_connection().zip(application.dbus_object_path())
    else {
        return false;
    };
    let name = bus_name(link.sender().id, !link.sender().role);
    let no_platform_data = glib::VariantDict::new(None);
    let arguments = (OPEN_LINK, vec![link.to_string().to_variant()], no_platform_data).to_variant();
    let flags = gio::DBusCallFlags::NO_AUTO_START;
    let call = bus.call_future(
        Some(&name),
        &path,
        "org.gtk.Actions",
        "Activate",
        Some(&arguments),
        None,
        flags,
        HAND_OVER_MILLISECONDS,
    );
    call.await.is_ok()
}

fn bus_name(id: u64, role: Role) -> String {
    format!("{APP_ID}.{}{id}", if role == Role::Host { "Host" } else { "Guest" })
}
