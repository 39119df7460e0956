use std::fmt;
use std::iter::once;
use std::str::FromStr;

use crate::engine::{Mode, UnknownMode};

/// Who chooses a side's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Control {
    #[default]
    Human,
    Computer(Mode),
    Program(&'static Program),
}

/// An HTP engine that the user has added.
#[derive(Debug, PartialEq, Eq)]
pub struct Program {
    pub name: String,
    pub command: String,
}

impl Program {
    /// It is never freed, which keeps a [`Control`] `Copy` at the cost of a few bytes per engine.
    pub fn new(name: &str, command: &str) -> &'static Program {
        Box::leak(Box::new(Program { name: name.to_owned(), command: command.to_owned() }))
    }
}

impl Control {
    /// In the order of the window's lists.
    pub fn all(programs: &[&'static Program]) -> impl Iterator<Item = Control> {
        let programs = programs.iter().copied().map(Control::Program);
        once(Control::Human).chain(Mode::all().map(Control::Computer)).chain(programs)
    }
}

/// The untranslated name that flags and settings use.
impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Control::Human => f.write_str("human"),
            Control::Computer(mode) => mode.fmt(f),
            Control::Program(program) => write!(f, "engine:{}", program.name),
        }
    }
}

impl FromStr for Control {
    type Err = UnknownMode;

    fn from_str(name: &str) -> Result<Control, UnknownMode> {
        if name.eq_ignore_ascii_case("human") {
            Ok(Control::Human)
        } else {
            name.parse().map(Control::Computer)
        }
    }
}
