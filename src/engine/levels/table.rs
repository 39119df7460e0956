//! What sets the levels apart. Users' ratings refer to Levels 1 to 7, so their rows do not change.

use super::casual::Habits;
use super::finishing::Finishing::{self, Careful, Casual};
use crate::engine::Level;

#[derive(Clone, Copy)]
pub(super) enum Effort {
    /// One look by the network, spoiled by these habits.
    Glance(Habits),
    /// A search that adds this many visits.
    Visits(u32),
    /// The search and the solver, for as much of the limit as is useful.
    WholeLimit,
}

#[derive(Clone, Copy)]
pub(super) struct Profile {
    pub effort: Effort,
    /// `None` for a level that plays a decided game like any other.
    pub finishing: Option<Finishing>,
}

const fn glance(overlooks: f64, temperature: f32, nearsightedness: f32) -> Effort {
    Effort::Glance(Habits { overlooks, temperature, nearsightedness })
}

const LEVELS: [Profile; 8] = [
    Profile { effort: glance(0.7, 4.0, 2.0), finishing: None },
    Profile { effort: glance(0.36, 2.2, 1.2), finishing: None },
    Profile { effort: glance(0.15, 1.5, 0.6), finishing: None },
    Profile { effort: glance(0.07, 1.3, 0.3), finishing: Some(Casual) },
    Profile { effort: glance(0.0, 0.95, 0.0), finishing: Some(Casual) },
    Profile { effort: Effort::Visits(8), finishing: Some(Careful) },
    Profile { effort: Effort::Visits(200), finishing: Some(Careful) },
    Profile { effort: Effort::WholeLimit, finishing: Some(Careful) },
];

impl Profile {
    pub fn of(level: Level) -> Profile {
        LEVELS[usize::from(level.number()) - 1]
    }
}
