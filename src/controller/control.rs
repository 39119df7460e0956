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
}

impl Control {
    /// In the order of the window's lists.
    pub fn all() -> impl Iterator<Item = Control> {
        once(Control::Human).chain(Mode::all().map(Control::Computer))
    }
}

/// The untranslated name that flags and settings use.
impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Control::Human => f.write_str("human"),
            Control::Computer(mode) => mode.fmt(f),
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
