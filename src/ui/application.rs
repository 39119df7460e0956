//! From the command line to the first frame.

use std::ffi::OsString;
use std::time::SystemTime;

use adw::prelude::*;
use gtk::{gio, glib, pango};

use super::APP_ID;
use super::arguments::Arguments;
use super::driver::{Driver, Flags, Storage};
use super::settings::Settings;
use super::window::{Opened, Window, continuation, hand_over, offer, open_link, read_source};
use crate::controller::{Controller, Wording};
use crate::document::{Control, Document, Rules};
use crate::friend::Link;
use crate::game::{Color, PerColor};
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
    // The application's icon as a PNG: loading the library for SVG would slow every start.
    gtk::Window::set_default_icon_name("hex-window");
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
    let link = source.as_ref().and_then(|source| Link::find(source.to_str()?));
    if let Some(Ok(link)) = &link
        && hand_over(&application, link).await
    {
        return;
    }
    let restored = storage.restore().await;
    let mut opened = match source.filter(|_| link.is_none()) {
        Some(source) => Some(read_source(as_path(source), size).await),
        None => None,
    };
    let continued = match opened.as_ref().and_then(|opened| opened.as_ref().ok()?.loose_game()) {
        Some(pasted) => continuation(&storage, restored.document.clone(), pasted).await,
        None => None,
    };
    opened.take_if(|_| continued.is_some());

    let usual_rules = Rules { handicap: 0, ..settings.rules() };
    let blank = |size| Document::started(Rules { size, ..usual_rules }, PerColor::default());
    let requested = match &mut opened {
        Some(opened) => opened.as_mut().ok().and_then(Opened::take_only_game),
        None => size.filter(|_| continued.is_none()).map(blank),
    };
    let replaces = requested.is_some();
    let mut document = match (requested, restored.document) {
        (Some(requested), last) => {
            last.into_iter().for_each(|last| storage.remember(last));
            requested
        }
        (None, last) => last.unwrap_or_else(|| blank(usual_rules.size)),
    };
    take_seats(&mut document, PerColor([red, blue]), &settings);

    let wording = Wording {
        today: || text::window::date(SystemTime::now()),
        name_of: text::window::control_name,
    };
    let controller = Controller::new(document, usual_rules, settings.program_names(), wording);
    if replaces {
        storage.autosave(controller.document().clone());
    }
    let driver = Driver::new(controller, settings, Flags { seed, most_time: time }, storage);
    let window = Window::open(&application, &driver);

    for problem in &restored.problems {
        driver
            .alert(&gettext("Cannot Restore the Last Game"), &text::records::store_error(problem));
    }
    if let Some(opened) = opened {
        if let Err(message) = &opened {
            Failure::new(message).report("hex-game");
        }
        offer(window.upcast_ref(), &driver, opened);
    }
    continued.into_iter().for_each(|continued| continued.carry_out(&driver));
    if let Some(link) = link {
        open_link(window, link).await;
    }
}

/// A desktop may pass a file as a URI, since the desktop entry takes links too.
fn as_path(source: OsString) -> OsString {
    let path = source.to_str().and_then(|uri| glib::filename_from_uri(uri).ok());
    path.map_or(source, |(path, _)| path.into())
}

/// Whoever has moved in the game keeps the seat, unless a flag names somebody else. The other
/// seats are filled from the settings.
fn take_seats(document: &mut Document, flags: PerColor<Option<Control>>, settings: &Settings) {
    if document.friend.is_some() {
        return;
    }
    for color in Color::BOTH {
        let seat = &mut document.seats[color];
        let usual = (!seat.has_moved()).then(|| settings.control(color));
        if let Some(control) = flags[color].clone().or(usual) {
            if control != Control::Human && !seat.has_moved() {
                seat.name.clear();
            }
            seat.control = control;
        }
    }
}
