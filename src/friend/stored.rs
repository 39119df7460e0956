//! All that one side keeps about a game against a friend.

use std::fmt;
use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use super::link::Door;
use super::{Fault, Ledger, Link, Role, Terms};

/// An Ed25519 key, public or secret.
pub type Key = [u8; 32];
pub(super) type Secret = [u8; 16];

pub(super) const VERSION: u64 = 1;

/// How the two reach each other. Nothing else is ever tried.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    /// No connection: the people send each other links.
    Links,
    /// Only the networks that the machine is attached to, with discovery by mDNS.
    Local,
    /// One address, with no relay and no discovery.
    Direct(SocketAddr),
    /// Through the relay at this URL. `None` until the nearest public one has been chosen.
    Internet(Option<String>),
}

/// What a stored game says about its friend's game. It gives nobody the means to take part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reference {
    pub id: u64,
    pub role: Role,
    pub round: u32,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stored {
    pub(super) version: u64,
    pub(super) id: u64,
    pub(super) way: Way,
    /// Each game has a key of its own, so that nobody can follow a person from game to game.
    pub(super) own_key: Key,
    /// Once the host has let a guest in, no other key is admitted.
    pub(super) friend_key: Option<Key>,
    /// `None` for a guest who found the game on the local network, and has to be accepted.
    pub(super) secret: Option<Secret>,
    /// Where the guest looks for the host.
    pub(super) addresses: Vec<SocketAddr>,
    /// The host listens here again after a restart, if it is free.
    pub(super) port: u16,
    /// Whether guests on the local network may ask to join without the invitation.
    pub(super) is_listed: bool,
    /// Whether anything has come from the friend.
    pub(super) has_met: bool,
    pub(super) ledger: Ledger,
}

impl Stored {
    pub fn hosting(name: &str, terms: Terms, way: Way) -> Stored {
        // No clock can run without a connection.
        let clock = terms.clock.filter(|_| way != Way::Links);
        let terms = Terms { clock, swap_rule: terms.swap_rule && terms.handicap == 0, ..terms };
        Stored {
            version: VERSION,
            // Other programs may hold JSON's numbers as doubles.
            id: rand::random_range(0..1 << 53),
            way,
            own_key: rand::random(),
            friend_key: None,
            secret: Some(rand::random()),
            addresses: Vec::new(),
            port: rand::random_range(49152..=u16::MAX),
            is_listed: false,
            has_met: false,
            ledger: Ledger::new(Role::Host, name, terms),
        }
    }

    /// Also offers a game on the local network to everybody there, until somebody has joined.
    pub fn listed(self) -> Stored {
        Stored { is_listed: self.way == Way::Local, ..self }
    }

    /// The guest's side of an invitation.
    pub fn joining(name: &str, invitation: &Link) -> Result<Stored, Fault> {
        if !invitation.is_invitation() {
            return Err(Fault::NotInvited);
        }
        let door = invitation.door.as_ref();
        let mut stored = Stored {
            version: VERSION,
            id: invitation.id,
            way: invitation.way().clone(),
            own_key: rand::random(),
            friend_key: door.map(|door| door.key),
            secret: door.and_then(|door| door.secret),
            addresses: invitation.addresses().to_vec(),
            port: 0,
            is_listed: false,
            has_met: false,
            ledger: Ledger::new(Role::Guest, name, invitation.terms),
        };
        stored.take_link(invitation)?;
        Ok(stored)
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    pub fn reference(&self) -> Reference {
        Reference { id: self.id, role: self.ledger.role, round: self.ledger.game().round }
    }

    /// A link with all that the friend may lack. It holds no key, no secret and no address.
    pub(super) fn move_link(&self) -> Link {
        let ledger = &self.ledger;
        Link {
            first: ledger.acknowledged(),
            acts: ledger.outbox().map(|(_, act)| act.clone()).collect(),
            received: ledger.received(),
            ..self.bare_link()
        }
    }

    pub(super) fn invitation(&self, public_key: Key) -> Link {
        let (way, addresses) = (self.way.clone(), self.addresses.clone());
        let door = Door { way, key: public_key, addresses, secret: self.secret };
        Link { door: Some(door), ..self.bare_link() }
    }

    /// Only who invites, and to what.
    pub(super) fn bare_link(&self) -> Link {
        let (ledger, from) = (&self.ledger, self.ledger.role);
        let (name, terms) = (ledger.name(from).to_owned(), ledger.game().terms);
        Link { id: self.id, from, name, terms, door: None, received: 0, first: 0, acts: Vec::new() }
    }

    /// Takes in all that a link of the friend's brings or, after a fault, none of it.
    pub(super) fn take_link(&mut self, link: &Link) -> Result<(), Fault> {
        let mut ledger = self.ledger.clone();
        if (link.id, link.from, link.terms) != (self.id, !ledger.role, ledger.game().terms) {
            return Err(Fault::OtherGame);
        }
        ledger.set_name(link.from, &link.name);
        ledger.acknowledge(link.received)?;
        for (index, act) in link.acts.iter().enumerate() {
            ledger.receive(link.first.saturating_add(index as u64), act)?;
        }
        self.ledger = ledger;
        match &link.door {
            // A host who has moved to another address invites again.
            Some(door) if Some(door.key) == self.friend_key && door.way == self.way => {
                self.addresses.clone_from(&door.addresses);
            }
            Some(_) => {}
            None => self.has_met = true,
        }
        Ok(())
    }
}

/// The keys stay out of every log.
impl fmt::Debug for Stored {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Stored")
            .field("way", &self.way)
            .field("ledger", &self.ledger)
            .finish_non_exhaustive()
    }
}
