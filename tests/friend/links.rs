//! Links as chats and mail deliver them.

use hex_game::document::{Document, Rules};
use hex_game::friend::Role::{Guest, Host};
use hex_game::friend::{Fault, Link, LinkError, Order};
use hex_game::game::{Move, PerColor};
use hex_game::record::{self, Game};

use crate::table::{Table, terms};

#[test]
fn a_link_survives_what_chats_and_mail_do_to_it() {
    let link = Table::invited(terms("9x13")).invitation;
    let text = link.to_string();
    let (start, end) = text.split_at(70);
    for pasted in [
        format!("Come and play!\n{text}\n\nAnn"),
        format!("<{text}>."),
        format!("**{text}**"),
        format!("[play]({text})"),
        format!("\u{feff}“{text}/”"),
        format!("> {start}\r\n> {end}\r\n"),
        text.to_uppercase(),
    ] {
        assert_eq!(Link::find(&pasted), Some(Ok(link.clone())), "{pasted}");
    }
    assert_eq!(Link::find("https://hexworld.org/board/#5,a1"), None);
}

#[test]
fn a_changed_link_is_refused_and_never_misread() {
    let text = Table::invited(terms("11")).invitation.to_string();
    let body = text.rfind('/').unwrap() + 1;
    for at in body..text.len() {
        let other = if &text[at..=at] == "a" { "q" } else { "a" };
        for changed in [text[..at].to_owned(), format!("{}{other}{}", &text[..at], &text[at + 1..])]
        {
            assert_eq!(Link::find(&changed), Some(Err(LinkError::Damaged)), "{changed}");
        }
    }
    assert_eq!(Link::find(&text.replace("/1/", "/2/")), Some(Err(LinkError::OtherVersion)));
    assert_eq!(Link::find(&(text + &"a".repeat(1 << 20))), Some(Err(LinkError::TooLong)));
}

#[test]
fn a_link_with_moves_holds_no_way_in_and_fits_only_its_game() {
    let (mut table, other) = (Table::connected(terms("5")), Table::connected(terms("5")));
    table.play("a1 b2");
    let link = table.standing(Host).move_link;
    assert!(link.addresses().is_empty() && !link.is_invitation());
    for stranger in [link, other.standing(Guest).move_link] {
        table.order(Host, Order::TakeLink(Box::new(stranger)));
    }
    assert_eq!(table.standing(Host).refusal, Some((2, Fault::OtherGame)));
    assert_eq!(table.moves(Host), "a1 b2");
}

fn pasted(fragment: &str) -> Game {
    record::read(format!("https://hexworld.org/board/#{fragment}").as_bytes(), None)
        .unwrap()
        .remove(0)
}

fn added(document: &Document, fragment: &str) -> Option<String> {
    let moves = document.continued_by(&pasted(fragment))?;
    Some(moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" "))
}

#[test]
fn an_ordinary_link_continues_a_game_only_by_the_next_move() {
    let mut table = Table::connected(terms("5"));
    table.play("a1 b2 c3");
    let standing = table.standing(Host);
    let mut friends = Document::with_friend(standing.move_link.sender(), &standing.ledger);
    friends.live = standing.ledger.game().write_into(std::sync::Arc::make_mut(&mut friends.game));
    let started =
        Document::started(Rules { size: terms("5").size, ..Rules::default() }, PerColor::default());
    let people = Document { game: friends.game.clone(), live: friends.live, ..started.clone() };

    for (fragment, for_friends, for_people) in [
        ("5,a1b2c3d4", Some("d4"), Some("d4")),
        ("5,a1b2c3:rw", Some("resign"), Some("resign")),
        ("5,a1b2c3", Some(""), None),
        ("5,a1b2", Some(""), None),
        ("5,a1b2c3d4e5", None, Some("d4 e5")),
        ("5,a1b2c3d4e5a2", None, None),
        ("5,a1b2c4d4", None, None),
        ("6,a1b2c3d4", None, None),
    ] {
        assert_eq!(added(&friends, fragment).as_deref(), for_friends, "{fragment}");
        assert_eq!(added(&people, fragment).as_deref(), for_people, "{fragment}");
    }
    assert_eq!(added(&friends, "5,a1b2c3:rb"), None);
    assert_eq!(added(&started, "5,a1"), None);
}
