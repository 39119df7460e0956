//! Who is let in, and what becomes of a side that breaks the protocol.

use std::time::Duration;

use hex_game::friend::Role::{Guest, Host};
use hex_game::friend::{
    Act, Clock, Connection, Event, Fault, LONGEST_LINE, Message, Order, Output, PeerId, Terms,
    Trouble,
};
use hex_game::game::Move;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::table::{Table, terms};

fn hear(table: &mut Table, peer: PeerId, message: &Value) -> Vec<Output> {
    table.handle(Host, Event::Line(peer, format!("{message}\n").into()))
}

fn act(number: u64, act: Value) -> Value {
    json!({"type": "act", "number": number, "act": act})
}

fn stone(at: usize, played: &str) -> Value {
    json!({"move": {"at": at, "played": played, "left": null}})
}

fn refusal(outputs: &[Output]) -> Option<Fault> {
    outputs.iter().find_map(|output| match output {
        Output::Send(_, Message::Refuse { fault }) => Some(*fault),
        _ => None,
    })
}

/// The greeting that the invited guest would send, which nobody has heard yet.
fn greeting(table: &mut Table) -> Value {
    table.reconnect();
    serde_json::from_slice(&table.queues[Guest as usize].pop_front().unwrap()).unwrap()
}

fn call(table: &mut Table, key: u8, hello: &Value) -> Option<Fault> {
    let peer = PeerId(100 + u64::from(key));
    table.handle(Host, Event::Opened(peer, [key; 32]));
    refusal(&hear(table, peer, hello))
}

#[test]
fn a_broken_message_is_named_on_both_sides_and_the_game_is_kept() {
    let cases = [
        (act(1, stone(3, "b2")), Fault::IllegalMove),
        (act(1, stone(3, "f1")), Fault::IllegalMove),
        (act(1, stone(3, "swap-pieces")), Fault::IllegalMove),
        (act(1, stone(3, "forfeit")), Fault::IllegalMove),
        (act(1, stone(4, "a1")), Fault::OutOfTurn),
        (act(1, stone(1, "a1")), Fault::OutOfTurn),
        (act(1, json!({"answer_take_back": {"at": 3, "allowed": true}})), Fault::OutOfTurn),
        (act(1, json!("rematch")), Fault::OutOfTurn),
        (act(1, json!({"move": {"at": 3, "played": "a1", "left": 5}})), Fault::Clock),
        (act(2, stone(3, "a1")), Fault::OtherGame),
        (json!({"type": "have", "received": 9}), Fault::OtherGame),
        (act(1, json!({"chat": "x".repeat(501)})), Fault::TooLong),
        (json!({"type": "wait", "padding": "x".repeat(LONGEST_LINE)}), Fault::TooLong),
        (json!({"type": "greetings", "version": 2}), Fault::OtherVersion),
        (json!({"type": "dance"}), Fault::Unreadable),
    ];
    for (message, fault) in cases {
        let mut table = Table::connected(terms("5"));
        table.play("b2 c3 d4");
        let peer = table.peer;
        hear(&mut table, peer, &message);
        table.settle();
        assert_eq!(
            table.standing(Host).connection,
            Connection::Failed(Trouble::Refusing(fault)),
            "{message}"
        );
        assert_eq!(table.standing(Guest).connection, Connection::Failed(Trouble::Refused(fault)));

        table.restart(Host);
        table.restart(Guest);
        table.reconnect();
        table.settle();
        table.play("a1");
        assert_eq!([table.moves(Host), table.moves(Guest)], ["b2 c3 d4 a1"; 2]);
    }
}

#[test]
fn a_flood_is_cut_off_but_a_talkative_friend_never_is() {
    let mut table = Table::connected(terms("5"));
    for _ in 0..400 {
        table.now += Duration::from_millis(100);
        table.act(Guest, Act::Chat("again".into()));
        table.settle();
    }
    assert_eq!(table.standing(Host).ledger.chat_count(), 40);
    assert_eq!(table.standing(Guest).refusal, Some((360, Fault::TooFrequent)));
    assert_eq!(table.standing(Host).connection, Connection::Connected);

    let peer = table.peer;
    let refused = (40..110)
        .find_map(|number| refusal(&hear(&mut table, peer, &act(number, json!({"chat": "!"})))));
    assert_eq!(refused, Some(Fault::TooFrequent));
}

#[test]
fn an_invitation_admits_one_guest_and_then_only_that_key() {
    let mut table = Table::invited(terms("5"));
    let hello = greeting(&mut table);
    let with = |key: &str, value: Value| {
        let mut changed = hello.clone();
        changed[key] = value;
        changed
    };
    assert_eq!(call(&mut table, 7, &with("secret", json!(vec![0; 16]))), Some(Fault::NotInvited));
    assert_eq!(call(&mut table, 7, &with("game", json!(1))), Some(Fault::NotInvited));
    assert_eq!(call(&mut table, 7, &with("version", json!(2))), Some(Fault::OtherVersion));
    assert_eq!(call(&mut table, 7, &act(0, json!("resign"))), Some(Fault::OutOfTurn));
    assert_eq!(table.standing(Host).connection, Connection::Seeking);

    assert_eq!(call(&mut table, 8, &hello), None);
    table.restart(Host);
    assert_eq!(call(&mut table, 7, &hello), Some(Fault::Taken));
    assert_eq!(call(&mut table, 8, &with("secret", Value::Null)), None);
    assert_eq!(table.standing(Host).connection, Connection::Connected);
}

#[test]
fn a_guest_without_the_secret_waits_for_the_host_to_accept() {
    let mut table = Table::invited(terms("5"));
    let mut hello = greeting(&mut table);
    hello["secret"] = Value::Null;
    for (key, name) in [(7, "Eve\u{1b}[2J\n"), (8, "Bob"), (9, "Cat")] {
        hello["name"] = name.into();
        assert_eq!(call(&mut table, key, &hello), None);
    }
    let mut answer = |name: &str, is_welcome| {
        let (peer, knocking) = table.standing(Host).knock.unwrap();
        assert_eq!((knocking.as_str(), table.standing(Host).has_met), (name, false));
        refusal(&table.handle(Host, Event::Order(Order::Admit(peer, is_welcome))))
    };
    assert_eq!(answer("Eve[2J", false), Some(Fault::Declined));
    assert_eq!(answer("Bob", true), Some(Fault::Taken));
    assert_eq!(
        (table.standing(Host).ledger.name(Guest), table.standing(Host).knock),
        ("Bob", None)
    );
}

#[test]
fn each_side_times_only_itself() {
    let mut table = Table::connected(Terms {
        clock: Some(Clock { base: 5000, increment: 1000 }),
        ..terms("5")
    });
    let mut think = |role, cell, seconds| {
        let act =
            table.game(role).move_after(Move::parse(cell).unwrap(), Duration::from_secs(seconds));
        table.act(role, act);
        table.now += Duration::from_secs(600);
        table.settle();
        table.game(!role).time_left(role).unwrap().as_secs()
    };
    assert_eq!([think(Host, "a1", 0), think(Guest, "b2", 4), think(Host, "c3", 1)], [6, 2, 6]);
    assert_eq!(think(Guest, "d4", 2), 0);
    assert_eq!(table.moves(Host), "a1 b2 c3 forfeit");
}

#[test]
fn mutated_messages_never_panic_and_leave_a_legal_game() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let samples = [
        act(1, stone(3, "a1")),
        act(1, json!({"ask_take_back": {"at": 3}})),
        act(1, json!({"chat": "é"})),
        json!({"type": "have", "received": 2}),
        greeting(&mut Table::invited(terms("5"))),
    ];
    let pieces =
        ["", "0", "9", "-1", "18446744073709551615", "1e99", "null", "\"", "{", "\\u0000", "é"];
    for _ in 0..3000 {
        let mut table = Table::connected(terms("5"));
        table.play("b2 c3 d4");
        let mut line = samples.choose(rng).unwrap().to_string().into_bytes();
        let at = rng.random_range(0..line.len());
        line.splice(at..=at, pieces.choose(rng).unwrap().bytes());
        table.handle(Host, Event::Line(table.peer, line));
        let game = table.game(Host);
        assert!(table.moves(Host).starts_with("b2 c3 d4"));
        assert_eq!(game.position().board.stone_count(), game.turns().len());
    }
}
