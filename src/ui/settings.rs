//! What is remembered between runs, in GSettings.
//!
//! The window reads each value once and then only writes it, so it works the same where settings
//! cannot be stored, and two running copies do not steer each other.

use std::time::Duration;

use gtk::prelude::*;
use gtk::{gio, glib};

use super::APP_ID;
use super::board::{Choice, Look, Orientation};
use crate::controller::{Control, Program};
use crate::game::{Color, Size};
use crate::record::TimeControl;
use crate::text::command_line::Failure;
use crate::text::{embedded, fill, gettext};

#[derive(Clone)]
pub struct Settings(gio::Settings);

impl Settings {
    pub fn load() -> Result<Settings, Failure> {
        let schema = installed_schema().map_or_else(embedded_schema, Ok).map_err(|reason| {
            Failure::new(fill(
                &gettext("Cannot load the settings: {reason}"),
                &[("reason", &reason)],
            ))
        })?;
        Ok(Settings(gio::Settings::new_full(&schema, gio::SettingsBackend::NONE, None)))
    }

    pub fn flag(&self, key: &str) -> bool {
        self.0.boolean(key)
    }

    pub fn set_flag(&self, key: &str, on: bool) {
        self.set(key, on);
    }

    pub fn look(&self) -> Look {
        Look {
            labels: self.flag("labels"),
            coords: self.flag("coords"),
            colors: self.flag("colors"),
            move_numbers: self.flag("move-numbers"),
            stone_marks: self.flag("stone-marks"),
            orientation: Orientation {
                layout: self.choice("orientation"),
                upside_down: self.flag("upside-down"),
            },
            style: self.choice("stones"),
            shading: self.choice("shading"),
            scheme: self.choice("palette"),
        }
    }

    /// Writes only what has changed, which leaves the choices of another running copy alone.
    pub fn change_look(&self, old: Look, new: Look) {
        let values = |look: Look| {
            let flags = [
                ("labels", look.labels),
                ("coords", look.coords),
                ("colors", look.colors),
                ("move-numbers", look.move_numbers),
                ("stone-marks", look.stone_marks),
                ("upside-down", look.orientation.upside_down),
            ];
            let choices = [
                ("orientation", look.orientation.layout.keyword()),
                ("stones", look.style.keyword()),
                ("shading", look.shading.keyword()),
                ("palette", look.scheme.keyword()),
            ];
            let flags = flags.map(|(key, on)| (key, on.to_variant()));
            flags.into_iter().chain(choices.map(|(key, name)| (key, name.to_variant())))
        };
        for (_, (key, value)) in values(old).zip(values(new)).filter(|(old, new)| old != new) {
            self.set(key, value);
        }
    }

    pub fn programs(&self) -> Vec<&'static Program> {
        let entries: Vec<(String, String)> = self.0.value("engines").get().unwrap_or_default();
        entries.iter().map(|(name, command)| Program::new(name, command)).collect()
    }

    pub fn set_programs(&self, programs: &[&Program]) {
        let entries: Vec<(&str, &str)> =
            programs.iter().map(|program| (&*program.name, &*program.command)).collect();
        self.set("engines", entries.to_variant());
    }

    /// The name of the engine that analyses; empty for the built-in one.
    pub fn analyst(&self) -> String {
        self.0.string("analysis-engine").into()
    }

    pub fn set_analyst(&self, name: &str) {
        self.set("analysis-engine", name);
    }

    pub fn control(&self, color: Color, programs: &[&'static Program]) -> Control {
        let name = self.0.string(color.keyword());
        Control::all(programs).find(|control| control.to_string() == name).unwrap_or_default()
    }

    pub fn set_control(&self, color: Color, control: Control) {
        self.set(color.keyword(), control.to_string());
    }

    pub fn size(&self) -> Size {
        Size::new(self.0.uint("columns") as usize, self.0.uint("rows") as usize).unwrap_or_default()
    }

    pub fn set_size(&self, size: Size) {
        self.set("columns", size.columns() as u32);
        self.set("rows", size.rows() as u32);
    }

    pub fn seconds(&self, key: &str) -> Duration {
        Duration::from_secs_f64(self.0.double(key))
    }

    pub fn set_seconds(&self, key: &str, time: Duration) {
        self.set(key, time.as_secs_f64());
    }

    pub fn time_control(&self) -> Option<TimeControl> {
        let (base, increment) = (self.seconds("clock-time"), self.seconds("clock-increment"));
        (!base.is_zero()).then_some(TimeControl { base, increment })
    }

    pub fn set_time_control(&self, control: Option<TimeControl>) {
        self.set_seconds("clock-time", control.map(|control| control.base).unwrap_or_default());
        self.set_seconds(
            "clock-increment",
            control.map(|control| control.increment).unwrap_or_default(),
        );
    }

    pub fn restore_window(&self, window: &impl IsA<gtk::Window>) {
        window.set_default_size(self.0.int("window-width"), self.0.int("window-height"));
        window.set_maximized(self.flag("window-maximized"));
    }

    pub fn remember_window(&self, window: &impl IsA<gtk::Window>) {
        let (width, height) = window.default_size();
        self.set("window-width", width);
        self.set("window-height", height);
        self.set("window-maximized", window.is_maximized());
    }

    fn choice<T: Choice>(&self, key: &str) -> T {
        let name = self.0.string(key);
        T::ALL
            .iter()
            .find(|(_, known)| *known == name)
            .map(|(choice, _)| *choice)
            .unwrap_or_default()
    }

    fn set(&self, key: &str, value: impl Into<glib::Variant>) {
        let value = value.into();
        if self.0.value(key) != value {
            // A key that an administrator has locked keeps its value.
            let _ = self.0.set_value(key, &value);
        }
    }
}

/// Only a build that installs its schema may use an installed one: another could lack keys.
fn installed_schema() -> Option<gio::SettingsSchema> {
    let folder = option_env!("HEX_SCHEMADIR")?;
    gio::SettingsSchemaSource::from_directory(folder, None, true).ok()?.lookup(APP_ID, false)
}

fn embedded_schema() -> Result<gio::SettingsSchema, String> {
    const COMPILED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/gschemas.compiled"));
    let source = embedded::with_unpacked(&[("gschemas.compiled", COMPILED)], |folder| {
        gio::SettingsSchemaSource::from_directory(folder, None, true)
    });
    let source = source.map_err(|error| error.to_string())?.map_err(|error| error.to_string())?;
    source.lookup(APP_ID, false).ok_or_else(|| APP_ID.to_owned())
}
