//! What a puzzle is about.

use serde::{Deserialize, Serialize};

/// A fact about a puzzle's solution. `tools/exercises` computes them, and `docs/learning.md` defines them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    Bridge,
    SecondRow,
    Block,
    DistantBlock,
    ThirdRow,
    Ladder,
    LadderEscape,
    DoubleThreat,
    FourthRow,
    Corner,
    Intrusion,
    QuietMove,
    SolidMove,
    LongLine,
}

impl Theme {
    /// Those that have a lesson come first, in the lessons' order.
    pub const ALL: [Theme; 14] = [
        Theme::Bridge,
        Theme::SecondRow,
        Theme::Block,
        Theme::DistantBlock,
        Theme::ThirdRow,
        Theme::Ladder,
        Theme::LadderEscape,
        Theme::DoubleThreat,
        Theme::FourthRow,
        Theme::Corner,
        Theme::Intrusion,
        Theme::QuietMove,
        Theme::SolidMove,
        Theme::LongLine,
    ];
}
