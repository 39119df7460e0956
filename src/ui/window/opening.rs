//! Getting games into the window: files, links, the clipboard and drops.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use adw::prelude::*;
use gtk::{gdk, gio, glib};

use super::layout::Window;
use super::links::{continuation, open_link};
use crate::controller::Command;
use crate::document::{Document, SourceFile};
use crate::friend::Link;
use crate::game::Size;
use crate::record::{self, Game, Record};
use crate::text::window::about_file;
use crate::text::{gettext, records};
use crate::ui::compat::{self, file_filter};
use crate::ui::driver::Driver;
use crate::ui::job::Job;
use crate::ui::library::GameList;
use crate::ui::widget::present_over;

/// More of a record's problems than this are only counted.
const MOST_PROBLEMS_SHOWN: usize = 8;

/// The games that a text holds.
pub struct Opened {
    documents: Vec<Document>,
    /// What could not be read: a heading, and the details.
    losses: Option<(String, String)>,
}

impl Opened {
    fn new(record: Record, path: Option<PathBuf>) -> Opened {
        let details = records::losses(&record, MOST_PROBLEMS_SHOWN).join("\n");
        let losses = records::losses_summary(&record).map(|heading| (heading, details));
        let documents = record.games.into_iter().map(|entry| {
            let file = path.clone().map(|path| SourceFile {
                path,
                source: entry.source,
                is_modified: false,
            });
            Document::record(entry.game, file)
        });
        Opened { documents: documents.collect(), losses }
    }

    /// One whole game that came from no file, and so may carry on one of the user's own.
    pub fn loose_game(&self) -> Option<Arc<Game>> {
        match (&self.documents[..], &self.losses) {
            ([only], None) if only.file.is_none() => Some(only.game.clone()),
            _ => None,
        }
    }

    pub fn take_only_game(&mut self) -> Option<Document> {
        let is_only = self.documents.len() == 1;
        self.documents.pop_if(|_| is_only)
    }
}

/// Opens the one game of a record or lets the user choose among several, and says what is wrong.
pub fn offer(window: &gtk::Window, driver: &Driver, opened: Result<Opened, String>) {
    let mut opened = match opened {
        Ok(opened) => opened,
        Err(message) => return driver.alert(&gettext("Cannot Open the Game"), &message),
    };
    opened.take_only_game().into_iter().for_each(|only| driver.send(Command::Open(only)));
    let Opened { documents, losses } = opened;
    if documents.is_empty() {
        return losses.iter().for_each(|(heading, details)| driver.alert(heading, details));
    }
    let problems =
        losses.map(|(heading, details)| format!("{heading}\n{details}")).unwrap_or_default();
    present_over(&GameList::new(driver, documents, &problems), window);
}

async fn continue_or_offer(window: Window, opened: Result<Opened, String>) {
    let driver = window.driver();
    if let Some(pasted) = opened.as_ref().ok().and_then(Opened::loose_game) {
        let on_board = driver.controller().document().clone();
        if let Some(found) = continuation(driver.storage(), Some(on_board), pasted).await {
            return found.carry_out(driver);
        }
    }
    offer(window.upcast_ref(), driver, opened);
}

/// Reads a file or a link in the background. The error is a translated message.
pub async fn read_source(source: OsString, size: Option<Size>) -> Result<Opened, String> {
    Job::run(move || {
        let path =
            Some(Path::new(&source)).filter(|_| !source.to_str().is_some_and(record::is_link));
        match Record::open(&source, size) {
            Ok(record) => Ok(Opened::new(record, path.and_then(|path| path::absolute(path).ok()))),
            Err(error) => {
                let problem = records::read_error(&error);
                Err(path
                    .and_then(Path::file_name)
                    .map_or(problem.clone(), |name| about_file(name, &problem)))
            }
        }
    })
    .await
}

pub async fn open(window: Window) {
    let records = file_filter(&gettext("Game Records"), &["sgf", "hsgf", "txt", "json", "csv"]);
    let all = file_filter(&gettext("All Files"), &[]);
    all.add_pattern("*");
    if let Some(file) =
        compat::choose_file(&window, &gettext("Open Game"), None, &[records, all]).await
    {
        open_file(window, file).await;
    }
}

async fn open_file(window: Window, file: gio::File) {
    if let Some(link) = Link::find(&file.uri()) {
        return open_link(window, link).await;
    }
    // A link dragged from a browser arrives as a file that has no path.
    let path = file.path().filter(|_| !record::is_link(&file.uri()));
    let source = path.map_or_else(|| OsString::from(file.uri().as_str()), PathBuf::into_os_string);
    continue_or_offer(window, read_source(source, None).await).await;
}

/// Opens pasted or dropped text: a record, a link, an invitation, or the name of a file.
async fn open_text(window: Window, text: String) {
    if let Some(link) = Link::find(&text) {
        return open_link(window, link).await;
    }
    let name = text.trim();
    if !name.contains('\n') && (name.starts_with("file://") || name.starts_with('/')) {
        return open_file(window, gio::File::for_commandline_arg(name)).await;
    }
    let opened = Job::run(move || match Record::read(text.as_bytes(), None) {
        Ok(record) => Ok(Opened::new(record, None)),
        Err(error) => Err(records::read_error(&error)),
    });
    continue_or_offer(window, opened.await).await;
}

pub async fn paste(window: Window) {
    match window.clipboard().read_text_future().await {
        Ok(Some(text)) => open_text(window, text.into()).await,
        _ => window.show_toast(&gettext("The clipboard holds no text")),
    }
}

pub fn accept_drops(window: &Window) {
    let target = gtk::DropTarget::new(glib::Type::INVALID, gdk::DragAction::COPY);
    target.set_types(&[gio::File::static_type(), String::static_type()]);
    let weak = window.downgrade();
    target.connect_drop(move |_, value, _, _| {
        let Some(window) = weak.upgrade() else { return false };
        if let Ok(file) = value.get() {
            glib::spawn_future_local(open_file(window, file));
        } else if let Ok(text) = value.get() {
            glib::spawn_future_local(open_text(window, text));
        }
        true
    });
    window.content().inspect(move |content| content.add_controller(target));
}
