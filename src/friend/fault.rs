//! Why something is refused, and why a game cannot go on just now. None of these loses the game.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    IllegalMove,
    OutOfTurn,
    /// A move claims more time than its player can have.
    Clock,
    TooLong,
    TooFrequent,
    OtherVersion,
    /// The two sides' numbers or moves do not fit together, as after restoring a backup.
    OtherGame,
    NotInvited,
    /// The invitation has admitted its guest.
    Taken,
    Declined,
    /// This also stands for the reasons that a later version may give.
    #[serde(other)]
    Unreadable,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// The friend's side has broken the protocol.
    Refusing(Fault),
    /// The friend's side has ended the connection, for this reason.
    Refused(Fault),
    /// With the system's reason.
    Network(String),
    RelayUnreachable,
    BadRelay(String),
    /// The program was built without the feature `remote`.
    NoNetworkSupport,
    /// With the system's reason.
    Storage(String),
    /// Another running copy has the game.
    InUse,
    /// The game's file is gone or damaged.
    Missing,
    NewerVersion,
}
