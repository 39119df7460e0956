//! Links to paste into a chat: an invitation, or the acts that the friend may lack.

use std::fmt;
use std::net::SocketAddr;

use data_encoding::BASE32_NOPAD_NOCASE as BASE32;
use serde::{Deserialize, Serialize};

use super::message::VERSION;
use super::stored::Secret;
use super::terms::{LONGEST_NAME, one_line};
use super::{Act, Key, Reference, Role, Terms, Way};

/// The desktop entry registers this scheme.
const PREFIX: &str = "hex-game://play/";
/// In characters.
const LONGEST_LINK: usize = 100_000;
/// Mail wraps long lines, so a link may come in this many pieces.
const MOST_PIECES: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    pub(super) id: u64,
    pub(super) from: Role,
    pub name: String,
    pub terms: Terms,
    pub(super) door: Option<Door>,
    /// How many of the reader's acts the sender has.
    pub(super) received: u64,
    /// The number of the first of `acts`.
    pub(super) first: u64,
    pub(super) acts: Vec<Act>,
}

/// How to reach a host.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Door {
    pub way: Way,
    pub key: Key,
    pub addresses: Vec<SocketAddr>,
    pub secret: Option<Secret>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkError {
    /// Cut short, or changed on the way.
    Damaged,
    TooLong,
    OtherVersion,
}

impl Link {
    /// Reads the first link in a text, if there is one.
    pub fn find(text: &str) -> Option<Result<Link, LinkError>> {
        let is_prefix = |window: &[u8]| window.eq_ignore_ascii_case(PREFIX.as_bytes());
        let start = text.as_bytes().windows(PREFIX.len()).position(is_prefix)?;
        Some(Link::read(&text[start + PREFIX.len()..]))
    }

    /// Whether somebody who knows nothing of the game can join it by this link.
    pub fn is_invitation(&self) -> bool {
        (self.from, self.first, self.received) == (Role::Host, 0, 0)
    }

    /// Whether the link is for this side of a game.
    pub fn is_for(&self, reference: Reference) -> bool {
        (self.id, !self.from) == (reference.id, reference.role)
    }

    /// The side that made the link, in its first game.
    pub fn sender(&self) -> Reference {
        Reference { id: self.id, role: self.from, round: 0 }
    }

    pub fn way(&self) -> &Way {
        self.door.as_ref().map_or(&Way::Links, |door| &door.way)
    }

    /// Those that a guest would contact, apart from a relay.
    pub fn addresses(&self) -> &[SocketAddr] {
        self.door.as_ref().map_or(&[], |door| &door.addresses)
    }

    fn read(text: &str) -> Result<Link, LinkError> {
        let (version, rest) = text.split_once('/').ok_or(LinkError::Damaged)?;
        if version.parse::<u32>().map_err(|_| LinkError::Damaged)? != VERSION {
            return Err(LinkError::OtherVersion);
        }
        let pieces = rest.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let mut joined = String::new();
        for piece in pieces.take(MOST_PIECES) {
            if joined.len() + piece.len() > LONGEST_LINK {
                return Err(LinkError::TooLong);
            }
            joined += piece;
            if let Some(link) = Link::decode(&joined) {
                return Ok(link);
            }
        }
        Err(LinkError::Damaged)
    }

    fn decode(text: &str) -> Option<Link> {
        let bytes = BASE32.decode(text.as_bytes()).ok()?;
        let (body, checksum) = bytes.split_last_chunk()?;
        (crc32fast::hash(body).to_le_bytes() == *checksum).then(|| Link::from_bytes(body))?
    }

    /// Reads a link's content, without its checksum.
    pub fn from_bytes(bytes: &[u8]) -> Option<Link> {
        let link: Link = postcard::from_bytes(bytes).ok()?;
        // What the guest is told before accepting must be all that is contacted.
        let names_its_way = match link.way() {
            Way::Links => link.door.is_none(),
            Way::Local | Way::Direct(_) => true,
            Way::Internet(relay) => relay.is_some() && link.addresses().is_empty(),
        };
        let name = one_line(&link.name, LONGEST_NAME);
        (link.terms.are_sound() && names_its_way).then_some(Link { name, ..link })
    }
}

impl fmt::Display for Link {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut bytes = postcard::to_allocvec(self).map_err(|_| fmt::Error)?;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        write!(out, "{PREFIX}{VERSION}/{}", BASE32.encode(&bytes).to_ascii_lowercase())
    }
}
