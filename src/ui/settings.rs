//! What is remembered between runs: an object with a property for each key in GSettings.
//!
//! Each property is read once and from then on only written. So the window works the same where
//! settings cannot be stored, and two running copies do not steer each other. The list of engines
//! is the exception, because all copies add to the one list.

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;
use std::time::Duration;

use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{gio, glib};

use super::APP_ID;
use super::widget::on;
use crate::document::{Control, Rules};
use crate::game::{Color, Size};
use crate::record::TimeControl;
use crate::render::{Choice, Look, Orientation};
use crate::text::command_line::Failure;
use crate::text::{embedded, fill, gettext};

const ENGINES: &str = "engines";

/// An HTP engine that the user has added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub name: Arc<str>,
    pub command: String,
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Settings)]
    pub struct Settings {
        #[property(get, set)]
        labels: Cell<bool>,
        #[property(get, set)]
        coords: Cell<bool>,
        #[property(get, set)]
        colors: Cell<bool>,
        #[property(get, set)]
        move_numbers: Cell<bool>,
        #[property(get, set)]
        stone_marks: Cell<bool>,
        #[property(get, set)]
        orientation: RefCell<String>,
        #[property(get, set)]
        upside_down: Cell<bool>,
        #[property(get, set)]
        stones: RefCell<String>,
        #[property(get, set)]
        shading: RefCell<String>,
        #[property(get, set)]
        palette: RefCell<String>,
        #[property(get, set)]
        sounds: Cell<bool>,
        #[property(get, set)]
        offer_lessons: Cell<bool>,
        #[property(get, set)]
        learning: Cell<bool>,
        #[property(get, set)]
        analysis_engine: RefCell<String>,
        #[property(get, set)]
        red: RefCell<String>,
        #[property(get, set)]
        blue: RefCell<String>,
        #[property(get, set)]
        opponent: RefCell<String>,
        #[property(get, set)]
        own_color: RefCell<String>,
        #[property(get, set)]
        own_name: RefCell<String>,
        #[property(get, set)]
        aliases: RefCell<String>,
        #[property(get, set)]
        friend_name: RefCell<String>,
        #[property(get, set)]
        columns: Cell<u32>,
        #[property(get, set)]
        rows: Cell<u32>,
        #[property(get, set)]
        swap_rule: Cell<bool>,
        #[property(get, set)]
        handicap: Cell<u32>,
        #[property(get, set)]
        teaching: Cell<bool>,
        #[property(get, set)]
        friend_way: RefCell<String>,
        #[property(get, set)]
        relay: RefCell<String>,
        #[property(get, set)]
        thinking_time: Cell<f64>,
        #[property(get, set)]
        pace: Cell<f64>,
        #[property(get, set)]
        clock_time: Cell<f64>,
        #[property(get, set)]
        clock_increment: Cell<f64>,
        #[property(get, set)]
        panel_width: Cell<i32>,
        #[property(get, set)]
        window_width: Cell<i32>,
        #[property(get, set)]
        window_height: Cell<i32>,
        #[property(get, set)]
        window_maximized: Cell<bool>,
        pub(super) stored: OnceCell<gio::Settings>,
        pub(super) programs: RefCell<Vec<Program>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Settings {
        const NAME: &str = "HexSettings";
        type Type = super::Settings;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Settings {
        fn signals() -> &'static [glib::subclass::Signal] {
            static SIGNALS: std::sync::OnceLock<[glib::subclass::Signal; 1]> =
                std::sync::OnceLock::new();
            SIGNALS.get_or_init(|| [glib::subclass::Signal::builder("programs-changed").build()])
        }
    }
}

glib::wrapper! {
    pub struct Settings(ObjectSubclass<imp::Settings>);
}

impl Settings {
    pub fn load() -> Result<Settings, Failure> {
        let schema = installed_schema().map_or_else(embedded_schema, Ok).map_err(|reason| {
            let message = gettext("Cannot load the settings: {reason}");
            Failure::new(fill(&message, &[("reason", &reason)]))
        })?;
        let settings: Settings = glib::Object::new();
        let stored = gio::Settings::new_full(&schema, gio::SettingsBackend::NONE, None);
        for property in settings.list_properties().iter() {
            let key = property.name();
            stored.bind(key, &settings, key).get().get_no_changes().set().no_sensitivity().build();
        }
        on(&settings, &stored, "changed::engines", Settings::adopt_stored_programs);
        settings.imp().stored.get_or_init(|| stored);
        settings.adopt_stored_programs();
        Ok(settings)
    }

    pub fn look(&self) -> Look {
        Look {
            labels: self.labels(),
            coords: self.coords(),
            colors: self.colors(),
            move_numbers: self.move_numbers(),
            stone_marks: self.stone_marks(),
            orientation: Orientation {
                layout: Choice::named(&self.orientation()),
                upside_down: self.upside_down(),
            },
            style: Choice::named(&self.stones()),
            shading: Choice::named(&self.shading()),
            scheme: Choice::named(&self.palette()),
        }
    }

    /// Calls `changed` when the look does, for as long as `receiver` lives.
    pub fn on_look_change<R: IsA<glib::Object>>(
        &self,
        receiver: &R,
        changed: impl Fn(&R) + 'static,
    ) {
        let (settings, known) = (self.clone(), Cell::new(self.look()));
        on(receiver, self, "notify", move |receiver| {
            if known.replace(settings.look()) != settings.look() {
                changed(receiver);
            }
        });
    }

    pub fn control(&self, color: Color) -> Control {
        self.property::<String>(color.keyword()).parse().unwrap_or_default()
    }

    pub fn set_control(&self, color: Color, control: &Control) {
        self.set_property(color.keyword(), control.to_string());
    }

    /// The rules that New Game offers.
    pub fn rules(&self) -> Rules {
        let [base, increment] =
            [self.clock_time(), self.clock_increment()].map(Duration::from_secs_f64);
        Rules {
            size: Size::new(self.columns() as usize, self.rows() as usize).unwrap_or_default(),
            swap_rule: self.swap_rule(),
            handicap: self.handicap() as u8,
            time_control: (!base.is_zero()).then_some(TimeControl { base, increment }),
            is_taught: self.teaching(),
        }
    }

    pub fn set_rules(&self, Rules { size, swap_rule, handicap, time_control, is_taught }: Rules) {
        self.set_teaching(is_taught);
        self.set_columns(size.columns() as u32);
        self.set_rows(size.rows() as u32);
        self.set_swap_rule(swap_rule);
        self.set_handicap(u32::from(handicap));
        self.set_clock_time(time_control.map_or(0.0, |clock| clock.base.as_secs_f64()));
        self.set_clock_increment(time_control.map_or(0.0, |clock| clock.increment.as_secs_f64()));
    }

    /// The names under which the user plays, as they were typed.
    pub fn own_names(&self) -> String {
        Some(self.aliases()).filter(|names| !names.is_empty()).unwrap_or_else(|| self.own_name())
    }

    pub fn programs(&self) -> Vec<Program> {
        self.imp().programs.borrow().clone()
    }

    pub fn program(&self, name: &str) -> Option<Program> {
        self.programs().into_iter().find(|program| *program.name == *name)
    }

    pub fn program_names(&self) -> Vec<Arc<str>> {
        self.programs().into_iter().map(|program| program.name).collect()
    }

    /// Adds, edits or removes one engine. The stored list is changed as it is now, and not replaced
    /// by this copy's, since another copy may have changed it.
    pub fn replace_program(&self, old_name: Option<&str>, new: Option<Program>) {
        let replace = |programs: &mut Vec<Program>| {
            let place = programs.iter().position(|program| Some(&*program.name) == old_name);
            let end = programs.len();
            programs.splice(place.map_or(end..end, |place| place..place + 1), new.clone());
        };
        replace(&mut self.imp().programs.borrow_mut());
        let mut stored = self.stored_programs();
        replace(&mut stored);
        let entries: Vec<(&str, &str)> =
            stored.iter().map(|program| (&*program.name, &*program.command)).collect();
        // A key that an administrator has locked keeps its value.
        let _ = self.stored().set(ENGINES, entries.to_variant());
        self.emit_by_name::<()>("programs-changed", &[]);
    }

    /// Takes in the engines that another copy has added. One that it has removed may be playing
    /// here, and stays until the next start.
    fn adopt_stored_programs(&self) {
        let mut added = self.stored_programs();
        added.retain(|program| self.program(&program.name).is_none());
        if !added.is_empty() {
            self.imp().programs.borrow_mut().extend(added);
            self.emit_by_name::<()>("programs-changed", &[]);
        }
    }

    fn stored_programs(&self) -> Vec<Program> {
        let entries: Vec<(String, String)> = self.stored().get(ENGINES);
        entries.into_iter().map(|(name, command)| Program { name: name.into(), command }).collect()
    }

    fn stored(&self) -> &gio::Settings {
        self.imp().stored.get().expect("`load` has set it")
    }
}

pub fn listed_names(typed: &str) -> Vec<String> {
    typed.split([',', '，', '、']).map(str::to_owned).collect()
}

/// Only a build that installs its schema may use an installed one: another could lack keys.
fn installed_schema() -> Option<gio::SettingsSchema> {
    let folder = option_env!("HEX_SCHEMADIR")?;
    gio::SettingsSchemaSource::from_directory(folder, None, true).ok()?.lookup(APP_ID, false)
}

fn embedded_schema() -> Result<gio::SettingsSchema, String> {
    const COMPILED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/gschemas.compiled"));
    let folder =
        embedded::unpack(&[("gschemas.compiled", COMPILED)]).map_err(|error| error.to_string())?;
    let source = gio::SettingsSchemaSource::from_directory(folder, None, true);
    source
        .map_err(|error| error.to_string())?
        .lookup(APP_ID, false)
        .ok_or_else(|| APP_ID.to_owned())
}
