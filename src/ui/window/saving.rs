//! Getting games out of the window: files, pictures, the clipboard, and a failing autosave.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use adw::prelude::*;
use gtk::glib;

use super::Window;
use crate::record::{self, Export, Game, NodeId, WriteError};
use crate::text::window::about_file;
use crate::text::{fill, gettext, records};
use crate::ui::compat::{self, file_filter};
use crate::ui::driver::in_background;
use crate::ui::picture::{self, Format};

pub fn attach(window: &Rc<Window>) {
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
    watch_autosave(window);
}

/// Returns `None` if the user cancels or the file cannot be written.
async fn save(window: &Window) -> Option<()> {
    let path = choose_destination(window, &gettext("Save Game"), "sgf").await?;
    let game = window.driver.controller().game().clone();
    let written = in_background(move || {
        let result = record::save(&path, record::to_sgf(&game).as_bytes());
        result
            .map(|()| path.clone())
            .map_err(|error| about_file(path.as_os_str(), &records::io_error(&error)))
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
    let filters = [file_filter(&extension.to_uppercase(), &[extension])];
    compat::choose_file(&window.widget, title, Some(&name), &filters).await?.path()
}

fn report_written(window: &Window, heading: &str, written: Result<PathBuf, String>) -> Option<()> {
    let path = written.map_err(|message| window.alert(heading, &message)).ok()?;
    let name = path.file_name().unwrap_or_default().display();
    window.toast(&fill(&gettext("Saved as “{name}”"), &[("name", &name)]));
    Some(())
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
