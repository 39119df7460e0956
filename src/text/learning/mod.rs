//! Wording for the path, the exercises and the ratings.

mod exercise;
mod names;
mod standing;

pub use exercise::{details, feedback, heading, question, spoken_feedback};
pub use names::{
    count_of, lesson_title, outlook, place_on_path, step_name, template_name, theme_name,
};
pub use standing::{basis, clean_solves, daily_streak, practice_left, rating, rating_change};

use super::{fill, gettext, records};
use crate::store::StoreError;

pub fn progress_error(error: &StoreError) -> String {
    let (message, path, cause) = match error {
        StoreError::Library(_) => return records::store_error(error),
        StoreError::Read { path, error } | StoreError::Write { path, error } => (
            gettext("Your progress cannot be kept in {path}: {cause}."),
            path,
            records::io_error(error),
        ),
        StoreError::Damaged { kept_at } => (
            gettext("Your progress is damaged. It was set aside as {path}."),
            kept_at,
            String::new(),
        ),
        StoreError::NewerVersion { path } => (
            gettext("Your progress needs a newer version of Hex. It stays in {path}."),
            path,
            String::new(),
        ),
    };
    fill(&message, &[("path", &path.display()), ("cause", &cause)])
}
