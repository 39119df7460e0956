//! A game against a friend elsewhere. `docs/protocol.md` describes what travels between the two.
//!
//! | Module | Job |
//! |---|---|
//! | `terms`, `game` | what the two have agreed to play, and the game that both hold |
//! | `ledger` | one side's copy of it, with the numbering that makes a resume safe to repeat |
//! | `message`, `link`, `fault` | what is sent over a connection or pasted, and why it may be refused |
//! | `stored`, `file` | all that one side keeps, and its private file |
//! | `session`, `pace` | the state machine of the connections, without I/O |
//! | `runner` | the loop that joins a session to its file and its transport |
//! | `transport` | iroh (feature `remote`); nothing else opens a socket |

mod fault;
mod file;
mod game;
mod ledger;
mod link;
mod message;
mod pace;
mod runner;
mod session;
mod stored;
mod terms;
#[cfg_attr(feature = "remote", path = "transport/mod.rs")]
#[cfg_attr(not(feature = "remote"), path = "transport/absent.rs")]
mod transport;

pub use fault::{Fault, Trouble};
pub use game::{Act, LONGEST_CHAT, SharedGame, Turn};
pub use ledger::{ChatLine, Ledger};
pub use link::{Link, LinkError};
pub use message::{LONGEST_LINE, Message};
pub use runner::{Handle, Runner, Source};
pub use session::{Connection, Event, Order, Output, PeerId, Session, Standing};
pub use stored::{Key, Reference, Stored, Way};
pub use terms::{Clock, LONGEST_NAME, Role, Terms};
pub use transport::watch_offers;

/// Without the feature `remote`, games go only by links.
pub const HAS_NETWORK: bool = cfg!(feature = "remote");
