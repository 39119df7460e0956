//! Whom the coach is talking to.

use std::collections::BTreeSet;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Learner {
    /// Gets one sentence without notation, and only the terms of the lessons with these ids.
    Beginner(BTreeSet<String>),
    /// Gets cells by name, and whole lines.
    #[default]
    Experienced,
}

impl Learner {
    pub fn is_beginner(&self) -> bool {
        matches!(self, Learner::Beginner(_))
    }

    /// Whether the terms that a lesson introduces may be used.
    pub fn knows(&self, lesson: &str) -> bool {
        match self {
            Learner::Beginner(lessons) => lessons.contains(lesson),
            Learner::Experienced => true,
        }
    }
}
