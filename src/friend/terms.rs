//! The two people, and what they have agreed to play.

use std::ops::{Index, IndexMut, Not};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::Size;
use crate::record::{Handicap, TimeControl};

/// In characters.
pub const LONGEST_NAME: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Host,
    Guest,
}

impl Role {
    pub const BOTH: [Role; 2] = [Role::Host, Role::Guest];
}

impl Not for Role {
    type Output = Role;

    fn not(self) -> Role {
        if self == Role::Host { Role::Guest } else { Role::Host }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct PerRole<T>([T; 2]);

impl<T> Index<Role> for PerRole<T> {
    type Output = T;

    fn index(&self, role: Role) -> &T {
        &self.0[role as usize]
    }
}

impl<T> IndexMut<Role> for PerRole<T> {
    fn index_mut(&mut self, role: Role) -> &mut T {
        &mut self.0[role as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub size: Size,
    pub swap_rule: bool,
    /// Red's free moves.
    pub handicap: u8,
    pub clock: Option<Clock>,
    /// Who starts the first game as Red.
    pub red: Role,
}

impl Terms {
    /// Whether New Game could have made them.
    pub(super) fn are_sound(&self) -> bool {
        self.handicap <= Handicap::MOST_FREE_MOVES
            && !(self.swap_rule && self.handicap > 0)
            && self.clock.is_none_or(|clock| clock.base > 0)
    }
}

/// In milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    pub base: u32,
    pub increment: u32,
}

impl From<TimeControl> for Clock {
    fn from(TimeControl { base, increment }: TimeControl) -> Clock {
        Clock { base: milliseconds(base), increment: milliseconds(increment) }
    }
}

impl From<Clock> for TimeControl {
    fn from(Clock { base, increment }: Clock) -> TimeControl {
        TimeControl { base: duration(base), increment: duration(increment) }
    }
}

pub(super) fn milliseconds(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX)
}

pub(super) fn duration(milliseconds: u32) -> Duration {
    Duration::from_millis(milliseconds.into())
}

/// One trimmed line, which cannot steer a terminal or reverse the text around it.
pub(super) fn one_line(text: &str, most_characters: usize) -> String {
    let is_steering =
        |c: &char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let spaced = text.trim().chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    spaced.filter(|c| !is_steering(c)).take(most_characters).collect()
}
