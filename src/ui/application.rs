//! From the command line to the first frame.

use std::time::SystemTime;

use adw::prelude::*;
use gtk::{gio, glib, pango};

use super::APP_ID;
use super::arguments::Arguments;
use super::driver::Driver;
use super::settings::Settings;
use super::storage::Storage;
use super::thinker::Thinker;
use super::window::{Window, read_source};
use crate::controller::{Command, Controller, Document, Terms, Wording};
use crate::game::PerColor;
use crate::text::command_line::{self, Failure};
use crate::text::{self, gettext};

/// Runs the window until it is closed.
pub fn run() -> Result<(), Failure> {
    let arguments: Arguments = command_line::parse()?;
    // `text::init` has chosen a locale that works, which GTK must not choose again.
    gtk::disable_setlocale();
    glib::set_prgname(Some(APP_ID));
    glib::set_application_name(&gettext("Hex"));
    gtk::init().map_err(|_| {
        Failure::new(gettext(
            "Cannot open a display. Hex needs a graphical desktop; hex-engine works without one.",
        ))
    })?;
    mirror_for_the_language();
    gio::resources_register_include!("hex.gresource").expect("the build compiled the resources");
    gtk::Window::set_default_icon_name(APP_ID);
    let settings = Settings::load()?;
    let (storage, worker) = Storage::start();

    // Each copy has its own game, so that a file opens beside the game in progress.
    let flags = gio::ApplicationFlags::NON_UNIQUE;
    let application = adw::Application::builder().application_id(APP_ID).flags(flags).build();
    let for_window = storage.clone();
    application.connect_activate(move |application| {
        if let Some(window) = application.active_window() {
            return window.present();
        }
        let hold = application.hold();
        let opening = open_window(
            application.clone(),
            arguments.clone(),
            settings.clone(),
            for_window.clone(),
        );
        glib::spawn_future_local(async move {
            opening.await;
            drop(hold);
        });
    });
    application.run_with_args::<&str>(&[]);

    storage.close();
    gio::Settings::sync();
    worker.join().map_err(|_| Failure::new(gettext("The game could not be saved")))
}

/// GTK misses a language whose locale was never generated.
fn mirror_for_the_language() {
    use pango::Script::{Arabic, Hebrew, Nko, Syriac, Thaana};
    let names = glib::language_names();
    let language = pango::Language::from_string(names.first().map_or("C", |name| name.as_str()));
    if let Some(Arabic | Hebrew | Nko | Syriac | Thaana) = language.scripts().first() {
        gtk::Widget::set_default_direction(gtk::TextDirection::Rtl);
    }
}

async fn open_window(
    application: adw::Application,
    arguments: Arguments,
    settings: Settings,
    storage: Storage,
) {
    let Arguments { source, size, red, blue, time, seed } = arguments;
    let restored = storage.restore().await;
    let mut record = match source.clone() {
        Some(source) => Some(read_source(source, size).await),
        None => None,
    };

    let (swap_rule, time_control) = (settings.flag("swap-rule"), settings.time_control());
    let terms = Terms { swap_rule, time_control, ..Terms::default() };
    let blank = |size| Document::started(Terms { size, ..terms.clone() });
    let only_game = record.take_if(|games| games.as_ref().is_ok_and(|games| games.len() == 1));
    let requested = match only_game.and_then(|games| games.ok()?.pop()) {
        Some(game) => Some(Document::opened(game)),
        None => size.filter(|_| source.is_none()).map(blank),
    };
    let replaces = requested.is_some();
    let document = match (requested, restored.saved) {
        (Some(requested), saved) => {
            saved.into_iter().for_each(|saved| storage.remember(saved.game.into()));
            requested
        }
        (None, Some(saved)) => Document::restored(saved.game, saved.shown),
        (None, None) => blank(settings.size()),
    };

    let (flags, programs) = (PerColor([red, blue]), settings.programs());
    let controls = PerColor::from_fn(|color| {
        flags[color].unwrap_or_else(|| settings.control(color, &programs))
    });
    let wording = Wording {
        today: || text::window::date(SystemTime::now()),
        name_of: text::window::control_name,
    };
    let mut controller = Controller::new(document, controls, &terms, wording);
    controller.handle(Command::SetPrograms(programs));
    if replaces {
        storage.save(controller.game().clone(), controller.shown());
    }
    let thinker =
        Thinker::new(seed, time, settings.seconds("thinking-time"), settings.seconds("pace"));
    let window = Window::open(&application, Driver::new(controller, thinker, storage), settings);

    for problem in &restored.problems {
        window
            .alert(&gettext("Cannot Restore the Last Game"), &text::records::store_error(problem));
    }
    if let Some(record) = record {
        if let Err(message) = &record {
            Failure::new(message).report("hex-game");
        }
        window.offer(record);
    }
}
