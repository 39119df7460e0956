//! Translated wording, for both binaries.

pub mod coach;
pub mod command_line;
pub(crate) mod embedded;
pub mod engine;
pub mod friend;
pub mod game;
#[cfg(feature = "gui")]
pub(crate) mod learning;
pub mod library;
mod locale;
pub mod matches;
pub mod openings;
#[cfg(feature = "gui")]
pub(crate) mod players;
pub mod records;
pub mod solving;
#[cfg(feature = "gui")]
pub(crate) mod speech;
#[cfg(feature = "gui")]
pub(crate) mod study;
#[cfg(feature = "gui")]
pub(crate) mod window;

pub use gettextrs::{gettext, ngettext, pgettext};
pub use locale::init;

/// Fills the `{name}` placeholders of a translated message. The values are never searched for
/// placeholders themselves, so users' text stays text.
pub fn fill(message: &str, values: &[(&str, &dyn std::fmt::Display)]) -> String {
    let mut filled = String::new();
    let mut rest = message;
    while let Some((before, after)) = rest.split_once('{') {
        filled.push_str(before);
        let known = after.split_once('}').and_then(|(name, tail)| {
            values.iter().find(|(known, _)| *known == name).map(|(_, value)| (value, tail))
        });
        let (text, tail) =
            known.map_or(("{".to_owned(), after), |(value, tail)| (value.to_string(), tail));
        filled.push_str(&text);
        rest = tail;
    }
    filled + rest
}
