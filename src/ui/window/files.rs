//! Getting games into and out of the window: files, the clipboard, drops and the autosave.

use std::cell::RefCell;
use std::ffi::OsString;
use std::path::PathBuf;
use std::rc::Rc;

use adw::prelude::*;
use gtk::{gdk, gio, glib};

use super::Window;
use crate::controller::Command;
use crate::record::{self, Export, Game, NodeId, ReadError, WriteError};
use crate::text::{fill, gettext, records};
use crate::ui::driver::in_background;
use crate::ui::picture::{self, Format};
use crate::ui::{compat, dialogs};

pub fn attach(window: &Rc<Window>) {
    window.add_task("open", open);
    window.add_task("recent", show_recent);
    window.add_task("paste", paste);
    window.add_task("save", |window| async move { _ = save(&window).await });
    for format in Format::ALL {
        let name = format!("export-{}", format.extension());
        window.add_task(&name, move |window| export(window, format));
    }
    window.add_action("copy-link", |window| {
        copy(window, record::to_hexworld, &gettext("Link copied"))
    });
    window.add_action("copy-moves", |window| {
        copy(window, record::to_move_list, &gettext("Move list copied"));
    });
    accept_drops(window);
    watch_autosave(window);
}

impl Window {
    /// Opens the one game of a record, lets the user choose among several, or says what is wrong.
    pub fn offer(self: &Rc<Self>, record: Result<Vec<Game>, ReadError>) {
        match record.map(<[Game; 1]>::try_from) {
            Ok(Ok([game])) => self.send(Command::Open(game)),
            Ok(Err(games)) => dialogs::choose_game(self, &gettext("Choose a Game"), games),
            Err(error) => {
                self.alert(&gettext("Cannot Open the Game"), &records::read_error(&error))
            }
        }
    }

    fn add_task<F>(self: &Rc<Self>, name: &str, task: impl Fn(Rc<Window>) -> F + 'static)
    where
        F: Future<Output = ()> + 'static,
    {
        self.add_action(name, move |window| drop(glib::spawn_future_local(task(window.clone()))));
    }
}

async fn open(window: Rc<Window>) {
    let records = filter(&gettext("Game Records"), &["sgf", "hsgf", "txt"]);
    let all = filter(&gettext("All Files"), &[]);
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
    window.offer(in_background(move || record::open(&source, None)).await);
}

/// Opens pasted or dropped text: a record, a link, or the name of a file.
async fn open_text(window: Rc<Window>, text: String) {
    let name = text.trim();
    if !name.contains('\n') && (name.starts_with("file://") || name.starts_with('/')) {
        return open_file(window, gio::File::for_commandline_arg(name)).await;
    }
    window.offer(in_background(move || record::read(text.as_bytes(), None)).await);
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
            let games = recent.into_iter().map(|recent| recent.game).collect();
            dialogs::choose_game(&window, &gettext("Recent Games"), games);
        }
        Err(error) => {
            window.alert(&gettext("Cannot List the Recent Games"), &records::store_error(&error));
        }
    }
}

/// Returns `None` if the user cancels or the file cannot be written.
async fn save(window: &Window) -> Option<()> {
    let path = choose_destination(window, &gettext("Save Game"), "sgf").await?;
    let game = window.driver.controller().game().clone();
    let written = in_background(move || {
        let result = record::save(&path, record::to_sgf(&game).as_bytes());
        result
            .map(|()| path.clone())
            .map_err(|error| format!("{}: {}", path.display(), records::io_error(&error)))
    });
    report_written(window, &gettext("Cannot Save the Game"), written.await)
}

async fn export(window: Rc<Window>, format: Format) {
    let title = gettext("Export Picture");
    let Some(path) = choose_destination(&window, &title, format.extension()).await else { return };
    let scene = window.scene(&window.driver.controller());
    let format = Format::of(&path).unwrap_or(format);
    let written =
        in_background(move || picture::export_scene(&scene, format, &path).map(|()| path));
    report_written(&window, &gettext("Cannot Export the Picture"), written.await);
}

async fn choose_destination(window: &Window, title: &str, extension: &str) -> Option<PathBuf> {
    let name = format!("hex.{extension}");
    let filters = [filter(&extension.to_uppercase(), &[extension])];
    compat::choose_file(&window.widget, title, Some(&name), &filters).await?.path()
}

fn report_written(window: &Window, heading: &str, written: Result<PathBuf, String>) -> Option<()> {
    let path = written.map_err(|message| window.alert(heading, &message)).ok()?;
    let name = path.file_name().unwrap_or_default().display();
    window.toast(&fill(&gettext("Saved as “{name}”"), &[("name", &name)]));
    Some(())
}

fn filter(name: &str, extensions: &[&str]) -> gtk::FileFilter {
    let filter = gtk::FileFilter::new();
    filter.set_name(Some(name));
    extensions.iter().for_each(|extension| filter.add_suffix(extension));
    filter
}

fn copy(window: &Window, write: fn(&Game, NodeId) -> Result<Export, WriteError>, done: &str) {
    let controller = window.driver.controller();
    match write(controller.game(), controller.shown()) {
        Ok(Export { text, left_out }) => {
            window.widget.clipboard().set_text(&text);
            window.toast(
                &records::left_out(left_out).map_or(done.into(), |note| format!("{done}. {note}")),
            );
        }
        Err(error) => window.alert(&gettext("Cannot Copy the Game"), &records::write_error(&error)),
    }
}

/// Says when the autosave starts to fail, and from then on asks before closing.
fn watch_autosave(window: &Rc<Window>) {
    let failure: Rc<RefCell<Option<String>>> = Rc::default();
    let (watcher, latest) = (window.clone(), failure.clone());
    glib::spawn_future_local(async move {
        while let Some(report) = watcher.driver.storage.next_report().await {
            let message = report.err().map(|error| records::store_error(&error));
            if let (None, Some(message)) = (latest.replace(message.clone()), message) {
                watcher.toast(&message);
            }
        }
    });
    let closing = window.clone();
    window.widget.connect_close_request(move |_| match failure.borrow().clone() {
        Some(reason) if !closing.driver.controller().game().is_blank() => {
            glib::spawn_future_local(confirm_close(closing.clone(), reason));
            glib::Propagation::Stop
        }
        _ => glib::Propagation::Proceed,
    });
}

async fn confirm_close(window: Rc<Window>, reason: String) {
    let responses = [
        ("cancel", gettext("_Cancel"), adw::ResponseAppearance::Default),
        ("discard", gettext("_Discard"), adw::ResponseAppearance::Destructive),
        ("save", gettext("_Save As…"), adw::ResponseAppearance::Suggested),
    ];
    let heading = gettext("Save the Game Elsewhere?");
    let may_close = match compat::ask(&window.widget, &heading, &reason, &responses).await.as_str()
    {
        "save" => save(&window).await.is_some(),
        response => response == "discard",
    };
    if may_close {
        window.widget.destroy();
    }
}
