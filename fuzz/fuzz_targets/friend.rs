//! Any bytes as a friend's link, and as the lines of a connection: the game stays a legal one.
#![no_main]

use std::time::Duration;

use hex_game::friend::{Event, Link, Order, Output, PeerId, Role, Session, Stored, Terms, Way};
use hex_game::game::Size;
use hex_game::record::{read, to_sgf};

const PEER: PeerId = PeerId(0);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Link::find(&String::from_utf8_lossy(bytes));
    if let Some(link) = Link::from_bytes(bytes) {
        Stored::joining("", &link).iter().for_each(check);
    }
    let mut host = connected_host();
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        host.handle(Event::Line(PEER, line.to_vec()), Duration::ZERO);
    }
    check(host.stored());
});

fn check(stored: &Stored) {
    let record = stored.ledger().record();
    let again = read(to_sgf(&record).as_bytes(), None).unwrap().remove(0);
    assert_eq!(again.outcome().is_some(), stored.ledger().game().is_over());
}

/// Its guest has free moves, and so can get far without an answer.
fn connected_host() -> Session {
    let size = Size::square(3).unwrap();
    let terms = Terms { size, swap_rule: false, handicap: 3, clock: None, red: Role::Guest };
    let handle = |session: &mut Session, event| session.handle(event, Duration::ZERO);
    let mut host = Session::new(Stored::hosting("", terms, Way::Local));
    handle(&mut host, Event::Order(Order::Connect));
    handle(&mut host, Event::Listening { key: [0; 32], way: Way::Local, addresses: Vec::new() });
    let mut guest =
        Session::new(Stored::joining("", &host.standing().invitation.unwrap()).unwrap());
    handle(&mut guest, Event::Order(Order::Connect));
    handle(&mut host, Event::Opened(PEER, [1; 32]));
    for output in handle(&mut guest, Event::Opened(PEER, [0; 32])) {
        if let Output::Send(_, hello) = output {
            handle(&mut host, Event::Line(PEER, hello.to_line()));
        }
    }
    host
}
