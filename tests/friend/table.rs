//! Two sessions, joined by queues that a test empties, repeats or cuts as it likes.

use std::collections::VecDeque;
use std::time::Duration;

use hex_game::friend::{
    Act, Event, Key, Link, Order, Output, PeerId, Role, Session, SharedGame, Standing, Stored,
    Terms, Way,
};
use hex_game::game::Move;

pub const KEYS: [Key; 2] = [[1; 32], [2; 32]];

pub fn terms(size: &str) -> Terms {
    Terms {
        size: size.parse().unwrap(),
        swap_rule: true,
        handicap: 0,
        clock: None,
        red: Role::Host,
    }
}

pub struct Table {
    sessions: [Session; 2],
    /// What each side has sent and the other has not read.
    pub queues: [VecDeque<Vec<u8>>; 2],
    /// The connection that the queues belong to.
    pub peer: PeerId,
    pub invitation: Link,
    pub now: Duration,
}

impl Table {
    /// The guest has the invitation, and has not called yet.
    pub fn invited(terms: Terms) -> Table {
        let mut host = Session::new(Stored::hosting("Ann", terms, Way::Local).listed());
        listen(&mut host);
        let invitation =
            Link::find(&host.standing().invitation.unwrap().to_string()).unwrap().unwrap();
        let mut guest = Session::new(Stored::joining("Bob", &invitation).unwrap());
        guest.handle(Event::Order(Order::Connect), Duration::ZERO);
        let (queues, now) = Default::default();
        Table { sessions: [host, guest], queues, peer: PeerId(0), invitation, now }
    }

    pub fn connected(terms: Terms) -> Table {
        let mut table = Table::invited(terms);
        table.reconnect();
        table.settle();
        table
    }

    pub fn standing(&self, role: Role) -> Standing {
        self.sessions[role as usize].standing()
    }

    pub fn game(&self, role: Role) -> SharedGame {
        self.sessions[role as usize].stored().ledger().game().clone()
    }

    pub fn moves(&self, role: Role) -> String {
        let turns = self.game(role).turns();
        turns.iter().map(|(_, turn)| turn.played.to_string()).collect::<Vec<_>>().join(" ")
    }

    pub fn handle(&mut self, role: Role, event: Event) -> Vec<Output> {
        let outputs = self.sessions[role as usize].handle(event, self.now);
        for output in &outputs {
            if let Output::Send(peer, message) = output
                && *peer == self.peer
            {
                self.queues[role as usize].push_back(message.to_line());
            }
        }
        outputs
    }

    pub fn order(&mut self, role: Role, order: Order) {
        self.handle(role, Event::Order(order));
    }

    pub fn act(&mut self, role: Role, act: Act) {
        self.order(role, Order::Act(act));
    }

    /// Whoever is to move plays each of them, and the other hears of it.
    pub fn play(&mut self, moves: &str) {
        for played in moves.split(' ').map(|word| Move::parse(word).unwrap()) {
            let game = self.game(Role::Host);
            self.act(game.mover().unwrap(), game.move_after(played, Duration::ZERO));
            self.settle();
        }
    }

    /// Returns the line that went from `sender` to the other side, if one was waiting.
    pub fn deliver(&mut self, sender: Role) -> Option<Vec<u8>> {
        let line = self.queues[sender as usize].pop_front()?;
        self.handle(!sender, Event::Line(self.peer, line.clone()));
        Some(line)
    }

    pub fn settle(&mut self) {
        while self.deliver(Role::Host).or(self.deliver(Role::Guest)).is_some() {}
    }

    /// Loses all that is on the way. The host may never notice that the old connection has ended.
    pub fn reconnect(&mut self) {
        self.handle(Role::Guest, Event::Closed(self.peer));
        (self.queues, self.peer) = (Default::default(), PeerId(self.peer.0 + 1));
        for role in Role::BOTH {
            self.handle(role, Event::Opened(self.peer, KEYS[!role as usize]));
        }
    }

    /// Only what was stored survives.
    pub fn restart(&mut self, role: Role) {
        let session = &mut self.sessions[role as usize];
        *session = Session::new(
            serde_json::from_slice(&serde_json::to_vec(session.stored()).unwrap()).unwrap(),
        );
        self.queues[role as usize].clear();
        match role {
            Role::Host => listen(session),
            Role::Guest => self.order(role, Order::Connect),
        }
    }
}

fn listen(host: &mut Session) {
    let addresses = vec!["192.0.2.1:4100".parse().unwrap()];
    host.handle(Event::Order(Order::Connect), Duration::ZERO);
    host.handle(Event::Listening { key: KEYS[0], way: Way::Local, addresses }, Duration::ZERO);
}
