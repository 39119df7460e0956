//! Reviews, hints, analysis and connections all follow the record's rule.

use hex_game::coach::{Analysis, Ruling, Survey, Verdict, hint};
use hex_game::engine::{Limit, StopFlag};
use hex_game::game::{Move, Position};
use hex_game::learn::{Exercise, Task};
use hex_game::record::NodeId;
use serde_json::{Value, json};

use crate::reviewing::{column, command, game, json, report, reviewed, text};

fn is_marked_down(verdict: &Value) -> bool {
    !["best", "good"].contains(&verdict.as_str().unwrap())
}

fn last_position(record: &str) -> Position {
    let game = game(record);
    game.position(game.end())
}

fn first_analysis(position: &Position) -> Analysis {
    let (stop, mut first) = (StopFlag::default(), None);
    Analysis::run(position, &stop, |analysis| {
        first.get_or_insert(analysis);
        stop.raise();
    });
    first.unwrap()
}

#[test]
fn a_first_stone_is_marked_down_only_under_a_rule_that_is_known_to_have_held() {
    for (record, under_swap, without_swap) in [
        ("SZ[11];B[a3]", false, true),
        ("SZ[11];W[c1]", false, true),
        ("SZ[11];B[f6]", true, false),
        ("SZ[13];B[g7]", true, false),
    ] {
        let marked = |flags| is_marked_down(&json(record, flags)["moves"][0]["verdict"]);
        let found = [marked(&["--swap"]), marked(&["--no-swap"]), marked(&[])];
        assert_eq!(found, [under_swap, without_swap, false], "{record}");
    }
}

#[test]
fn a_record_from_little_golem_has_the_swap_rule() {
    let review = json("SZ[13]SO[https://www.littlegolem.net];W[ad];B[jj]", &[]);
    assert_eq!(review["swap_rule"], true);
    assert!(!is_marked_down(&review["moves"][0]["verdict"]), "{review}");
}

#[test]
fn the_rule_is_named_and_asked_for_only_where_the_record_is_silent() {
    for (record, flags, rule) in [
        ("SZ[3];B[a1]", &[][..], json!(null)),
        ("SZ[3]RU[Swap];B[a1]", &[], json!(true)),
        ("SZ[3]RU[Swap];B[a1]", &["--no-swap"], json!(false)),
        ("SZ[3];B[b2];W[swap-pieces]", &["--no-swap"], json!(true)),
    ] {
        assert_eq!(json(record, flags)["swap_rule"], rule, "{record}");
        assert_eq!(text(record, flags).contains("--no-swap"), rule.is_null(), "{record}");
    }
    assert!(!command("SZ[3];B[a1]", &["--swap", "--no-swap"]).status.success());
}

#[test]
fn no_first_stone_is_marked_down_on_a_rectangle() {
    for size in ["7:5", "5:7"] {
        for (rule, cell) in [("RU[Swap]", "a5"), ("RU[Swap]", "e1"), ("RU[Swap]", "c3"), ("", "a1")]
        {
            let judged = report(&reviewed(&game(&format!("SZ[{size}]{rule};B[{cell}]"))));
            let (_, judgement) = judged.judged().next().unwrap();
            assert!(judgement.verdict <= Verdict::Good, "{size} {cell}: {judgement:?}");
            assert_eq!(judgement.preference(), None);
            assert_eq!(judgement.red.proven, Some(size == "7:5" && rule.is_empty()));
        }
    }
}

#[test]
fn on_a_solved_board_a_fair_first_stone_is_only_preferred() {
    let first = json("SZ[7]RU[Swap];B[d4]", &[])["moves"][0].clone();
    assert_eq!([&first["verdict"], &first["red_chance"]], [&json!("good"), &json!(0.0)]);
    assert!(first["preference"].is_string() && first["preference"] == first["best"], "{first}");
    assert!(text("SZ[7]RU[Swap];B[d4]", &[]).contains("I prefer"));
}

#[test]
fn on_a_rectangle_the_shorter_crossing_has_to_be_taken() {
    let second = |record| json(record, &[])["moves"][1].clone();
    let declined = second("SZ[7:5]RU[Swap];B[g1];W[d3]");
    assert_eq!([&declined["verdict"], &declined["best"]], ["blunder", "swap-sides"]);
    assert_eq!(second("SZ[7:5];B[g1];W[swap-sides]")["verdict"], "best");
    assert_eq!(second("SZ[5:7];B[c4];W[swap-sides]")["verdict"], "blunder");
}

#[test]
fn the_swap_counts_only_in_a_game_that_has_the_rule() {
    let of = |record: &str, key| column(&json(record, &[]), key);
    assert_eq!(of("SZ[4];B[c2]", "red_chance"), json!([1.0]));
    assert_eq!(of("SZ[4]RU[Swap];B[c2]", "red_chance"), json!([0.0]));
    assert_eq!(of("SZ[4]RU[Swap];B[c2];W[a1]", "best")[1], "swap-pieces");
    assert_eq!(of("SZ[4];B[c2];W[a1]", "verdict")[1], "good");
    for swap in ["W[swap-pieces];B[d4]", "W[swap-sides];W[d4]"] {
        assert_eq!(of(&format!("SZ[4];B[c2];{swap}"), "verdict")[1], "best");
        assert_eq!(of(&format!("SZ[4];B[a1];{swap}"), "verdict")[1], "blunder");
    }
}

#[test]
fn the_review_agrees_with_the_first_stone_of_the_analysis_and_the_hint() {
    for size in ["5", "11", "25", "7:5", "5:7"] {
        for (swap_rule, opener) in [(true, "B"), (true, "W"), (false, "B")] {
            let mut start = game(&format!("SZ[{size}]PL[{opener}]"));
            start.info.swap_rule = Some(swap_rule);
            let position = start.position(NodeId::ROOT);
            let hinted = hint(&position, &Limit::default()).unwrap().suggested;
            if swap_rule {
                let analysis = first_analysis(&position);
                assert!(analysis.chance().unwrap().value() <= 0.5, "{size}");
                assert_eq!(hinted, Move::Place(analysis.choices[0].cell()));
            }
            start.play(NodeId::ROOT, hinted).unwrap();
            let verdict = report(&reviewed(&start)).judged().next().unwrap().1.verdict;
            assert_eq!(verdict, Verdict::Best, "{size} {swap_rule} {opener}");
        }
    }
}

#[test]
fn the_analysis_and_the_hint_swap_exactly_when_that_is_allowed_and_better() {
    for (record, swap) in [
        ("SZ[11]RU[Swap];B[f6]", Some(Move::SwapPieces)),
        ("SZ[11]RU[Swap];B[a1]", None),
        ("SZ[11];B[f6]", None),
        ("SZ[11]RU[Swap]AB[f6]PL[W]", None),
        ("SZ[12:11]RU[Swap];B[a1]", Some(Move::SwapSides)),
        ("SZ[11:12]RU[Swap];B[f6]", None),
    ] {
        let position = last_position(record);
        let analysis = first_analysis(&position);
        assert_eq!(analysis.swap.is_some(), position.may_swap(), "{record}");
        assert_eq!(analysis.prefers_swap(), swap.is_some(), "{record}");
        let hinted = hint(&position, &Limit::default()).unwrap().suggested;
        assert_eq!(Some(hinted).filter(|hinted| hinted.is_swap()), swap, "{record}");
    }
}

#[test]
fn nothing_must_be_played_while_a_swap_is_to_come() {
    for moves in ["", ";B[b2]"] {
        let region = |rule| {
            let position = last_position(&format!("SZ[3]{rule}{moves}"));
            Survey::of(&position, &Limit::default()).unwrap().must_play
        };
        assert!(region("").is_some() && region("RU[Swap]").is_none(), "{moves}");
    }
}

#[test]
fn a_second_try_at_the_first_stone_follows_the_rule() {
    let judged = reviewed(&game("SZ[11]RU[Swap];B[f6]"));
    let task = Task::of_mistake(&judged, &report(&judged).entries[0]).unwrap();
    for (cell, is_right) in [("a3", true), ("e7", false)] {
        let attempt = Exercise::new(task.clone()).attempt(Move::parse(cell).unwrap()).unwrap();
        let ruling = attempt.rule(&StopFlag::default()).unwrap();
        assert_eq!(matches!(ruling, Ruling::Right { .. }), is_right, "{cell}");
    }
}
