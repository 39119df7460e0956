//! How a game ended.

use crate::game::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The winner's seat: the colour that person started with, and the index of their name.
    pub winner: Color,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By a chain, or the record does not say.
    Win,
    Resignation,
    Forfeit,
    Time,
}

impl Outcome {
    /// Reads an SGF result such as `B+Resign`, or Little Golem's bare `B`.
    pub(crate) fn parse(result: &str) -> Option<Outcome> {
        let result = result.trim().to_ascii_lowercase();
        let (winner, reason) = result.split_once('+').unwrap_or((&result, ""));
        let winner = match winner {
            "b" | "black" => Color::Red,
            "w" | "white" => Color::Blue,
            _ => return None,
        };
        let ending = match reason {
            "r" | "resign" => Ending::Resignation,
            "f" | "forfeit" => Ending::Forfeit,
            "t" | "time" => Ending::Time,
            _ => Ending::Win,
        };
        Some(Outcome { winner, ending })
    }

    /// The value of SGF's RE property.
    pub(crate) fn to_sgf(self) -> String {
        let reason = match self.ending {
            Ending::Win => "",
            Ending::Resignation => "Resign",
            Ending::Forfeit => "Forfeit",
            Ending::Time => "Time",
        };
        format!("{}+{reason}", super::sgf::letter(self.winner))
    }
}
