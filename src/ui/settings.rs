//! What is remembered between runs, in GSettings.
//!
//! The window reads each value once and then only writes it, so it works the same where settings
//! cannot be stored, and two running copies do not steer each other.

use std::time::Duration;

use gtk::prelude::*;
use gtk::{gio, glib};

use super::APP_ID;
use crate::controller::Control;
use crate::game::{Color, Size};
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

    pub fn control(&self, color: Color) -> Control {
        self.0.string(color.keyword()).parse().unwrap_or_default()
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

    pub fn thinking_time(&self) -> Duration {
        Duration::from_secs_f64(self.0.double("thinking-time"))
    }

    pub fn set_thinking_time(&self, time: Duration) {
        self.set("thinking-time", time.as_secs_f64());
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
