//! What a connection carries: one line of JSON for each message.

use serde::{Deserialize, Serialize};

use super::stored::Secret;
use super::{Act, Fault, Terms};

/// Of the messages and of the links.
pub(super) const VERSION: u32 = 1;

/// In bytes, with the line's end.
pub const LONGEST_LINE: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    /// The guest's first message, and the host's answer to a guest who is let in.
    Hello(Hello),
    /// The host's person has not said yet whether this guest may join.
    Wait,
    Act {
        number: u64,
        act: Act,
    },
    /// It answers each act, and is also the sign of life.
    Have {
        received: u64,
    },
    /// The last message of a connection.
    Refuse {
        fault: Fault,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    pub version: u32,
    pub game: u64,
    pub terms: Terms,
    pub name: String,
    /// The invitation's, from a guest who has one.
    pub secret: Option<Secret>,
    pub received: u64,
}

/// The part of a greeting that every version keeps.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Message {
    pub fn to_line(&self) -> Vec<u8> {
        let mut line = serde_json::to_vec(self).expect("a message is plain data");
        line.push(b'\n');
        line
    }

    pub fn parse(line: &[u8]) -> Result<Message, Fault> {
        if line.len() > LONGEST_LINE {
            return Err(Fault::TooLong);
        }
        if serde_json::from_slice(line).is_ok_and(|Versioned { version }| version != VERSION) {
            return Err(Fault::OtherVersion);
        }
        serde_json::from_slice(line).map_err(|_| Fault::Unreadable)
    }
}
