//! Getting games into the window: files, links, the clipboard, drops and the recent games.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use adw::prelude::*;
use gtk::{gdk, gio, glib};

use super::Window;
use crate::controller::Command;
use crate::game::Size;
use crate::record::{self, Game};
use crate::text::window::{about_file, date};
use crate::text::{gettext, records};
use crate::ui::compat::{self, file_filter};
use crate::ui::dialogs;
use crate::ui::driver::in_background;

pub fn attach(window: &Rc<Window>) {
    window.add_task("open", open);
    window.add_task("recent", show_recent);
    window.add_task("paste", paste);
    accept_drops(window);
}

impl Window {
    /// Opens the one game of a record, lets the user choose among several, or says what is wrong.
    pub fn offer(self: &Rc<Self>, record: Result<Vec<Game>, String>) {
        match record.map(<[Game; 1]>::try_from) {
            Ok(Ok([game])) => self.send(Command::Open(game)),
            Ok(Err(games)) => {
                let games = games.into_iter().map(|game| (game, String::new())).collect();
                dialogs::choose_game(self, &gettext("Choose a Game"), games);
            }
            Err(message) => self.alert(&gettext("Cannot Open the Game"), &message),
        }
    }
}

/// Reads a file or a link in the background. The error is a translated message.
pub async fn read_source(source: OsString, size: Option<Size>) -> Result<Vec<Game>, String> {
    in_background(move || {
        record::open(&source, size).map_err(|error| {
            let problem = records::read_error(&error);
            let is_link = source.to_str().is_some_and(record::is_link);
            match Path::new(&source).file_name().filter(|_| !is_link) {
                Some(name) => about_file(name, &problem),
                None => problem,
            }
        })
    })
    .await
}

async fn open(window: Rc<Window>) {
    let records = file_filter(&gettext("Game Records"), &["sgf", "hsgf", "txt"]);
    let all = file_filter(&gettext("All Files"), &[]);
    all.add_pattern("*");
    let title = gettext("Open Game");
    if let Some(file) = compat::choose_file(&window.widget, &title, None, &[records, all]).await {
        open_file(window, file).await;
    }
}

async fn open_file(window: Rc<Window>, file: gio::File) {
    // A link dragged from a browser arrives as a file that has no path.
    let path = file.path().filter(|_| !record::is_link(&file.uri()));
    let source = path.map_or_else(|| OsString::from(file.uri().as_str()), PathBuf::into_os_string);
    window.offer(read_source(source, None).await);
}

/// Opens pasted or dropped text: a record, a link, or the name of a file.
async fn open_text(window: Rc<Window>, text: String) {
    let name = text.trim();
    if !name.contains('\n') && (name.starts_with("file://") || name.starts_with('/')) {
        return open_file(window, gio::File::for_commandline_arg(name)).await;
    }
    let record = in_background(move || record::read(text.as_bytes(), None)).await;
    window.offer(record.map_err(|error| records::read_error(&error)));
}

async fn paste(window: Rc<Window>) {
    match window.widget.clipboard().read_text_future().await {
        Ok(Some(text)) => open_text(window, text.into()).await,
        _ => window.toast(&gettext("The clipboard holds no text")),
    }
}

fn accept_drops(window: &Rc<Window>) {
    let target = gtk::DropTarget::new(glib::Type::INVALID, gdk::DragAction::COPY);
    target.set_types(&[gio::File::static_type(), String::static_type()]);
    let receiver = window.clone();
    target.connect_drop(move |_, value, _, _| {
        if let Ok(file) = value.get() {
            glib::spawn_future_local(open_file(receiver.clone(), file));
        } else if let Ok(text) = value.get() {
            glib::spawn_future_local(open_text(receiver.clone(), text));
        }
        true
    });
    window.template.get::<gtk::Widget>("content").add_controller(target);
}

async fn show_recent(window: Rc<Window>) {
    match window.driver.storage.recent().await {
        Ok(recent) => {
            let games =
                recent.into_iter().map(|recent| (recent.game, date(recent.saved_at))).collect();
            dialogs::choose_game(&window, &gettext("Recent Games"), games);
        }
        Err(error) => {
            window.alert(&gettext("Cannot List the Recent Games"), &records::store_error(&error));
        }
    }
}
