//! Who sits at the board, by kind and never by a translated name.

use std::fmt;
use std::iter::once;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::{Mode, UnknownMode};

/// Who chooses a side's moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Control {
    #[default]
    Human,
    /// A person at another computer.
    Friend,
    Computer(Mode),
    /// An HTP engine that the user has added, by its name.
    Program(Arc<str>),
}

const PROGRAM_PREFIX: &str = "engine:";
/// Only a stored game can name a friend: no flag or setting can seat one.
const FRIEND: &str = "friend";

impl Control {
    pub fn is_computer(&self) -> bool {
        matches!(self, Control::Computer(_) | Control::Program(_))
    }

    /// Those that can be chosen, in the order of the window's lists.
    pub fn all(programs: &[Arc<str>]) -> impl Iterator<Item = Control> {
        let programs = programs.iter().cloned().map(Control::Program);
        once(Control::Human).chain(Mode::all().map(Control::Computer)).chain(programs)
    }
}

/// The untranslated name that flags, settings and stored games use.
impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Control::Human => f.write_str("human"),
            Control::Friend => f.write_str(FRIEND),
            Control::Computer(mode) => mode.fmt(f),
            Control::Program(name) => write!(f, "{PROGRAM_PREFIX}{name}"),
        }
    }
}

impl FromStr for Control {
    type Err = UnknownMode;

    fn from_str(name: &str) -> Result<Control, UnknownMode> {
        match name.strip_prefix(PROGRAM_PREFIX) {
            Some(program) => Ok(Control::Program(program.into())),
            None if name.eq_ignore_ascii_case("human") => Ok(Control::Human),
            None => name.parse().map(Control::Computer),
        }
    }
}

impl From<Control> for String {
    fn from(control: Control) -> String {
        control.to_string()
    }
}

impl TryFrom<String> for Control {
    type Error = UnknownMode;

    fn try_from(name: String) -> Result<Control, UnknownMode> {
        if name == FRIEND { Ok(Control::Friend) } else { name.parse() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub control: Control,
    /// What the person here is called; empty if they have not said.
    pub name: String,
    /// Everybody who has moved from this seat, the latest last.
    movers: Vec<Control>,
}

impl Seat {
    pub fn new(control: Control, name: String) -> Seat {
        Seat { control, name, movers: Vec::new() }
    }

    pub fn has_moved(&self) -> bool {
        !self.movers.is_empty()
    }

    pub fn has_person_moved(&self) -> bool {
        self.movers.contains(&Control::Human)
    }

    /// Who made all of this seat's moves, if nobody took over.
    pub fn only_mover(&self) -> Option<&Control> {
        self.movers.first().filter(|_| self.movers.len() == 1)
    }

    pub fn note_move(&mut self) {
        self.movers.retain(|mover| *mover != self.control);
        self.movers.push(self.control.clone());
    }

    /// The name for the record: that of whoever moved last, except that a named person who has
    /// played keeps the credit when a computer takes over.
    pub fn recorded_name(&self, name_of: fn(&Control) -> String) -> String {
        match self.movers.last().unwrap_or(&self.control) {
            Control::Human | Control::Friend => self.name.clone(),
            _ if self.has_person_moved() && !self.name.is_empty() => self.name.clone(),
            computer => name_of(computer),
        }
    }
}

impl From<Control> for Seat {
    fn from(control: Control) -> Seat {
        Seat::new(control, String::new())
    }
}
