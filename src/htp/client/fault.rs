use serde::{Deserialize, Serialize};

use crate::htp::excerpt;

/// The most characters of an engine's words that a fault keeps.
pub(super) const WORDS_LENGTH: usize = 300;

/// What an engine did instead of playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    /// It ended, or closed its input or output.
    Crash,
    /// It did not reply in time.
    Hang,
    /// It wrote far more than any reply needs.
    Flood,
    IllegalMove,
    /// It answered a command with `?`.
    Refusal,
    /// It wrote something other than a reply.
    Garbage,
}

impl FaultKind {
    pub const ALL: [FaultKind; 6] = [
        FaultKind::Crash,
        FaultKind::Hang,
        FaultKind::Flood,
        FaultKind::IllegalMove,
        FaultKind::Refusal,
        FaultKind::Garbage,
    ];
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    /// The command that the engine failed on.
    pub command: String,
    /// The bad reply; after a crash or a hang, the end of its standard error. One printable line.
    pub last_words: String,
    /// How a crashed engine ended: its exit status, or minus the signal that killed it.
    pub exit: Option<i32>,
}

impl Fault {
    pub(super) fn new(kind: FaultKind, command: &str, last_words: &str) -> Fault {
        let last_words = excerpt(last_words, WORDS_LENGTH);
        Fault { kind, command: command.into(), last_words, exit: None }
    }
}
