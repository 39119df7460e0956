//! The connections of one game, as a state machine: events in, outputs out.
//!
//! Its owner must save [`Session::stored`] before carrying out the outputs.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

use super::message::{Hello, VERSION};
use super::pace::{MOST_HEARD, MOST_OWN, Pace};
use super::stored::Secret;
use super::terms::{LONGEST_NAME, one_line};
use super::{Act, Fault, Key, Ledger, Link, Message, Role, Stored, Trouble, Way};
use crate::game::Move;

/// One connection, for as long as it lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PeerId(pub u64);

/// What the person or the bot on this side wants. An order that makes no sense changes nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    Connect,
    Disconnect,
    Act(Act),
    /// Answers the guest who asks to join.
    Admit(PeerId, bool),
    TakeLink(Box<Link>),
    /// The friend's move, from an ordinary link to the game.
    TakeMove(Move),
}

#[derive(Clone, Debug)]
pub enum Event {
    Order(Order),
    /// The host can be reached. `way` names the relay or the port that was chosen.
    Listening {
        key: Key,
        way: Way,
        addresses: Vec<SocketAddr>,
    },
    /// The transport has checked that the other side owns this key.
    Opened(PeerId, Key),
    Line(PeerId, Vec<u8>),
    /// Closed, broken or silent.
    Closed(PeerId),
    Failed(Trouble),
    /// It is time for a sign of life.
    Beat,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    StartTransport,
    StopTransport,
    Send(PeerId, Message),
    Close(PeerId),
    /// Take the game off the local network's list.
    Unlist,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Connection {
    Off,
    /// The host cannot be reached yet.
    Starting,
    /// Listening for the guest, or calling the host.
    Seeking,
    /// The same, after a connection has ended.
    Lost,
    /// The host has not said yet whether this guest may join.
    Knocking,
    Connected,
    /// Off, for this reason.
    Failed(Trouble),
}

impl Connection {
    pub fn is_off(&self) -> bool {
        matches!(self, Connection::Off | Connection::Failed(_))
    }
}

/// What the person or the bot on this side gets to see.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub ledger: Ledger,
    pub way: Way,
    pub connection: Connection,
    pub has_met: bool,
    /// While the host can be reached.
    pub invitation: Option<Link>,
    pub move_link: Link,
    /// The first of the guests who ask to join, with the name that they give.
    pub knock: Option<(PeerId, String)>,
    /// How many links and acts were refused here so far, and the reason for the last.
    pub refusal: Option<(u64, Fault)>,
}

impl Standing {
    /// Whether there is an unfinished game to come back to, and not just an invitation that nobody took up.
    pub fn is_under_way(&self) -> bool {
        let game = self.ledger.game();
        !game.is_over() && (self.has_met || self.way == Way::Links || !game.turns().is_empty())
    }
}

struct Peer {
    key: Key,
    knock: Option<Hello>,
    pace: Pace,
}

pub struct Session {
    stored: Stored,
    connection: Connection,
    public_key: Option<Key>,
    peers: BTreeMap<PeerId, Peer>,
    /// The one of them that the game goes over.
    friend: Option<PeerId>,
    own_pace: Pace,
    refusal: Option<(u64, Fault)>,
    outputs: Vec<Output>,
}

impl Session {
    pub fn new(stored: Stored) -> Session {
        Session {
            stored,
            connection: Connection::Off,
            public_key: None,
            peers: BTreeMap::new(),
            friend: None,
            own_pace: Pace::default(),
            refusal: None,
            outputs: Vec::new(),
        }
    }

    pub fn stored(&self) -> &Stored {
        &self.stored
    }

    pub fn standing(&self) -> Standing {
        let knock = |(&id, peer): (&PeerId, &Peer)| {
            Some((id, one_line(&peer.knock.as_ref()?.name, LONGEST_NAME)))
        };
        Standing {
            ledger: self.stored.ledger.clone(),
            way: self.stored.way.clone(),
            connection: self.connection.clone(),
            has_met: self.stored.has_met,
            invitation: self.public_key.map(|key| self.stored.invitation(key)),
            move_link: self.stored.move_link(),
            knock: self.peers.iter().find_map(knock),
            refusal: self.refusal,
        }
    }

    /// `now` counts from any fixed moment.
    pub fn handle(&mut self, event: Event, now: Duration) -> Vec<Output> {
        match event {
            Event::Order(order) => self.obey(order, now),
            _ if self.connection.is_off() => {}
            Event::Listening { key, way, addresses } => {
                (self.public_key, self.stored.way, self.stored.addresses) =
                    (Some(key), way, addresses);
                if self.connection == Connection::Starting {
                    self.connection = Connection::Seeking;
                }
            }
            Event::Opened(id, key) => {
                self.peers.insert(id, Peer { key, knock: None, pace: Pace::default() });
                if self.role() == Role::Guest {
                    self.greet(id, self.stored.secret);
                }
            }
            Event::Line(id, line) if self.peers.contains_key(&id) => {
                if let Err(fault) = Message::parse(&line).and_then(|it| self.hear(id, it, now)) {
                    self.refuse(id, fault);
                }
            }
            Event::Line(..) => {}
            Event::Closed(id) => self.forget(id),
            Event::Failed(trouble) => self.stop(Connection::Failed(trouble)),
            Event::Beat => self.beat(),
        }
        std::mem::take(&mut self.outputs)
    }

    fn role(&self) -> Role {
        self.stored.ledger.role
    }

    fn obey(&mut self, order: Order, now: Duration) {
        let outcome = match order {
            Order::Connect if self.connection.is_off() && self.stored.way != Way::Links => {
                let is_host = self.role() == Role::Host;
                self.connection = if is_host { Connection::Starting } else { Connection::Seeking };
                return self.outputs.push(Output::StartTransport);
            }
            Order::Connect => return,
            Order::Disconnect => return self.stop(Connection::Off),
            Order::Admit(id, is_welcome) => return self.answer_knock(id, is_welcome),
            Order::Act(act) => self.perform(act, now),
            Order::TakeLink(link) => self.stored.take_link(&link),
            Order::TakeMove(played) => {
                self.stored.ledger.take_from_record(played).inspect(|()| self.stored.has_met = true)
            }
        };
        if let Err(fault) = outcome {
            self.refusal = Some((self.refusal.map_or(1, |(count, _)| count + 1), fault));
        }
    }

    /// Keeping to its own limits, this side never trips the friend's.
    fn perform(&mut self, act: Act, now: Duration) -> Result<(), Fault> {
        let ledger = &mut self.stored.ledger;
        let is_chatter = |act: &Act| !matches!(act, Act::Move { .. } | Act::Resign);
        let waiting = ledger.outbox().filter(|(_, act)| is_chatter(act)).count();
        if is_chatter(&act) && (waiting >= MOST_OWN || !self.own_pace.admits(MOST_OWN, now)) {
            return Err(Fault::TooFrequent);
        }
        if ledger.perform(act)
            && let Some((id, (number, act))) = self.friend.zip(ledger.outbox().next_back())
        {
            self.outputs.push(Output::Send(id, Message::Act { number, act: act.clone() }));
        }
        Ok(())
    }

    fn hear(&mut self, id: PeerId, message: Message, now: Duration) -> Result<(), Fault> {
        let (is_friend, ledger) = (self.friend == Some(id), &mut self.stored.ledger);
        let has_advanced = match message {
            Message::Act { number, act } if is_friend => {
                let is_new = ledger.receive(number, &act)?;
                self.outputs.push(Output::Send(id, Message::Have { received: ledger.received() }));
                is_new && matches!(act, Act::Move { .. })
            }
            Message::Act { .. } => return Err(Fault::OutOfTurn),
            Message::Have { received } => is_friend && ledger.acknowledge(received)?,
            Message::Hello(hello) if !is_friend => self.hear_hello(id, hello).map(|()| false)?,
            Message::Wait if !is_friend && ledger.role == Role::Guest => {
                self.connection = Connection::Knocking;
                false
            }
            Message::Hello(_) | Message::Wait => false,
            Message::Refuse { fault } => {
                self.part(id, Trouble::Refused(fault));
                false
            }
        };
        let is_flooding = |peer: &mut Peer| !has_advanced && !peer.pace.admits(MOST_HEARD, now);
        if self.peers.get_mut(&id).is_some_and(is_flooding) {
            Err(Fault::TooFrequent)
        } else {
            Ok(())
        }
    }

    fn hear_hello(&mut self, id: PeerId, hello: Hello) -> Result<(), Fault> {
        let (stored, peer) = (&self.stored, self.peers.get_mut(&id).ok_or(Fault::OutOfTurn)?);
        if (hello.game, hello.terms) != (stored.id, stored.ledger.game().terms) {
            return Err(Fault::NotInvited);
        }
        match (stored.friend_key, hello.secret) {
            (Some(key), _) if key == peer.key => self.admit(id, &hello),
            (Some(_), _) => Err(Fault::Taken),
            (None, Some(_)) if hello.secret == stored.secret => self.admit(id, &hello),
            (None, None) if stored.is_listed => {
                peer.knock = Some(hello);
                self.outputs.push(Output::Send(id, Message::Wait));
                Ok(())
            }
            (None, _) => Err(Fault::NotInvited),
        }
    }

    fn answer_knock(&mut self, id: PeerId, is_welcome: bool) {
        let Some(hello) = self.peers.get_mut(&id).and_then(|peer| peer.knock.take()) else {
            return;
        };
        if let Err(fault) = if is_welcome { self.admit(id, &hello) } else { Err(Fault::Declined) } {
            self.refuse(id, fault);
        }
    }

    /// A friend who has restarted takes the place of their old connection at once.
    fn admit(&mut self, id: PeerId, hello: &Hello) -> Result<(), Fault> {
        self.stored.ledger.acknowledge(hello.received)?;
        self.stored.ledger.set_name(!self.role(), &hello.name);
        if let Some(old) = self.friend.replace(id) {
            self.close(old);
        }
        (self.stored.has_met, self.connection) = (true, Connection::Connected);
        if self.stored.friend_key.replace(self.peers[&id].key).is_none() {
            self.outputs.push(Output::Unlist);
        }
        for other in self.knocking() {
            self.refuse(other, Fault::Taken);
        }
        if self.role() == Role::Host {
            self.greet(id, None);
        }
        let outbox = self.stored.ledger.outbox();
        let missed = outbox.map(|(number, act)| Message::Act { number, act: act.clone() });
        self.outputs.extend(missed.map(|message| Output::Send(id, message)));
        Ok(())
    }

    fn greet(&mut self, id: PeerId, secret: Option<Secret>) {
        let ledger = &self.stored.ledger;
        let hello = Hello {
            version: VERSION,
            game: self.stored.id,
            terms: ledger.game().terms,
            name: ledger.name(ledger.role).to_owned(),
            secret,
            received: ledger.received(),
        };
        self.outputs.push(Output::Send(id, Message::Hello(hello)));
    }

    fn beat(&mut self) {
        let received = self.stored.ledger.received();
        for (&id, peer) in &self.peers {
            if peer.knock.is_some() {
                self.outputs.push(Output::Send(id, Message::Wait));
            } else if self.friend == Some(id) || self.role() == Role::Guest {
                self.outputs.push(Output::Send(id, Message::Have { received }));
            }
        }
    }

    fn knocking(&self) -> Vec<PeerId> {
        self.peers.iter().filter(|(_, peer)| peer.knock.is_some()).map(|(&id, _)| id).collect()
    }

    fn refuse(&mut self, id: PeerId, fault: Fault) {
        self.outputs.push(Output::Send(id, Message::Refuse { fault }));
        self.part(id, Trouble::Refusing(fault));
    }

    /// A stranger is only sent away. Trouble with the friend would recur, so it waits for the person.
    fn part(&mut self, id: PeerId, trouble: Trouble) {
        match self.peers.get(&id).map(|peer| peer.key) == self.stored.friend_key {
            true => self.stop(Connection::Failed(trouble)),
            false => self.close(id),
        }
    }

    fn close(&mut self, id: PeerId) {
        self.outputs.push(Output::Close(id));
        self.forget(id);
    }

    fn forget(&mut self, id: PeerId) {
        self.peers.remove(&id);
        if self.friend.take_if(|friend| *friend == id).is_some() {
            self.connection = Connection::Lost;
        } else if self.connection == Connection::Knocking {
            self.connection = Connection::Seeking;
        }
    }

    fn stop(&mut self, connection: Connection) {
        self.peers.clear();
        (self.friend, self.public_key, self.connection) = (None, None, connection);
        self.outputs.push(Output::StopTransport);
    }
}
