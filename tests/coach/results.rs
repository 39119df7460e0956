//! A review honours the result, the people, and turns that are no ordinary moves.

use hex_game::coach::{Conclusion, Effort, Report, Review};
use hex_game::game::Move;
use hex_game::record::NodeId;
use serde_json::json;

use crate::reviewing::{column, game, json, reviewed_by, text};

#[test]
fn a_winners_move_never_decides_the_game() {
    for (result, ending, sentence) in [
        ("RE[W+Resign]", "", "Red resigned while ahead (proven win)."),
        ("", ";B[resign]", "Red resigned while ahead (proven win)."),
        ("RE[W+Time]", "", "Red ran out of time while ahead (proven win)."),
        ("RE[W+Forfeit]", "", "Red forfeited while ahead (proven win)."),
        ("RE[W+]", "", "By the record Red lost, but was ahead at the end (proven win)."),
    ] {
        let record = format!("SZ[5]{result};B[a1];W[e5];B[c3]{ending}");
        assert_eq!(json(&record, &[])["deciding_move"], json!(null), "{record}");
        let words = text(&record, &[]);
        assert!(words.contains(sentence) && !words.contains("decided"), "{words}");
    }
    for result in ["", "RE[B+Resign]"] {
        assert_eq!(json(&format!("SZ[5]{result};B[a1];W[e5];B[c3]"), &[])["deciding_move"], 2);
    }
}

#[test]
fn only_a_game_that_is_over_has_been_decided() {
    let words = |result| text(&format!("SZ[5]{result};B[a1];W[e5];B[c3]"), &[]);
    assert!(words("RE[B+Resign]").contains("Move 2, e5 by Blue, decided the game."));
    assert!(words("").contains("Move 2, e5 by Blue, is the turning point so far."));
}

#[test]
fn the_result_is_that_of_the_main_line_alone() {
    let game = game("SZ[5]RE[W+Resign];B[a1](;W[c3])(;W[e5];B[c3])");
    let aside = game.children(game.first_child(NodeId::ROOT).unwrap()).last().unwrap();
    let report = Report::of(&reviewed_by(Review::new(&game, aside, Effort::NORMAL), &game), aside);
    let Some(Conclusion::DecidedBy(entry)) = report.conclusion() else { panic!("{report:?}") };
    assert_eq!(Some(entry.played), Move::parse("e5"));
}

#[test]
fn mistakes_are_counted_by_person_after_the_sides_were_swapped() {
    // Bob takes a losing stone, and Ann, who is Blue from then on, throws the win away.
    let record = "SZ[5]PB[Ann]PW[Bob]RE[W+Resign];B[a1];W[swap-sides];W[e5];B[c3]";
    let review = json(record, &[]);
    assert_eq!(column(&review, "player"), json!(["red", "blue", "blue", "red"]));
    assert_eq!(column(&review, "seat"), json!(["red", "blue", "red", "blue"]));
    assert_eq!(review["deciding_move"], 3);
    for (index, (seat, name)) in [("red", "Ann"), ("blue", "Bob")].into_iter().enumerate() {
        let person = &review["players"][index];
        assert_eq!(
            json!([person["seat"], person["name"], person["mistakes"]]),
            json!([seat, name, 1])
        );
    }
    let words = text(record, &[]);
    let tally = "Ann (Red, then Blue): 1 mistake · Bob (Blue, then Red): 1 mistake";
    assert!(words.contains(tally), "{words}");
}

#[test]
fn a_handicap_is_not_judged() {
    for (moves, exempt) in [
        (";B[a1];W[pass];B[e5];W[pass];B[c3];W[b2]", 4),
        (";B[pass];W[c3];B[b2]", 1),
        ("RU[Swap];B[a1];W[e5];B[pass];W[c3]", 3),
        (";B[a1];W[swap-pieces];B[pass];W[c3]", 3),
        (";B[a1];B[e5];B[c3];W[b2]", 2),
    ] {
        let review = json(&format!("SZ[5]{moves}"), &[]);
        for (index, judged) in review["moves"].as_array().unwrap().iter().enumerate() {
            assert_eq!(judged["exempt"] == "handicap", index < exempt, "{moves}: {judged}");
            assert_eq!(judged["best"].is_null(), index < exempt, "{moves}: {judged}");
        }
        let mistakes = [0, 1].map(|seat| review["players"][seat]["mistakes"].clone());
        assert_eq!(mistakes, [0, 0], "{moves}");
    }
    let unfinished = json("SZ[5]AP[PlayHex:0.0.0]HA[1.5];B[a1]", &[]);
    assert_eq!(column(&unfinished, "exempt"), json!(["handicap"]));
    assert_eq!(column(&unfinished, "red_chance"), json!([1.0]));
    // The first stone loses by itself, but Red is never behind.
    let chances = column(&json("SZ[5];B[a1];W[pass];B[c3]", &[]), "red_chance");
    assert_eq!(chances, json!([1.0, 1.0, 1.0]));
}

#[test]
fn a_pass_that_throws_a_game_away_is_a_blunder() {
    let review = json("SZ[3];B[c1];W[b3];B[c2];W[a3];B[pass];W[c3]", &[]);
    assert_eq!(review["moves"][4]["verdict"], "blunder");
    assert_eq!(review["deciding_move"], 5);
}

#[test]
fn moves_after_the_win_are_not_judged() {
    let record = "SZ[3];B[b2];W[a1];B[b1];W[c1];B[b3];B[a2];W[c3]";
    let exempt = column(&json(record, &[]), "exempt");
    assert_eq!(exempt, json!([null, null, null, null, null, "game_over", "game_over"]));
    assert_eq!(text(record, &[]).matches("After the win").count(), 2);
}

#[test]
fn a_mistake_before_a_set_up_does_not_decide_the_game() {
    let review = json("SZ[3];B[a1];W[b2];AE[a1][b2]AW[a3][b3];W[c3]", &["--no-swap"]);
    assert_eq!(column(&review, "verdict"), json!(["blunder", "best", "best"]));
    assert_eq!(review["deciding_move"], json!(null));
}
