use std::io::Write;
use std::process::{Command, Stdio};

use hex_game::coach::{self, Judgement, Report, Verdict};
use hex_game::engine::StopFlag;
use hex_game::game::{Color, Position};
use hex_game::record::{self, Game, NodeId};
use serde_json::{Value, json};

use crate::truth::{game_between, is_true, winner};

fn reviewed(game: &Game) -> Game {
    let mut judged = game.clone();
    let keep = |node, judgement: Judgement| judged.set_review(node, Some(&judgement.encode()));
    coach::review(game, NodeId::ROOT, &StopFlag::default(), keep).unwrap();
    judged
}

fn run(record: &str, flags: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hex-engine"));
    command
        .args(["review", "-"])
        .args(flags)
        .env("LC_ALL", "C")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(record.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

/// One key of each move.
fn column(record: &str, key: &str) -> Value {
    let review: Value = serde_json::from_str(&run(record, &["--json"])).unwrap();
    review["moves"].as_array().unwrap().iter().map(|judged| judged[key].clone()).collect()
}

#[test]
fn on_a_small_board_exactly_the_lost_wins_are_blunders_and_every_reason_is_true() {
    let mut explained = 0;
    for seed in 0..8 {
        let game = reviewed(&game_between([1, 2], 5, seed));
        let report = Report::of(&game, NodeId::ROOT);
        assert!(report.is_complete());
        for (entry, judgement) in report.judged() {
            let Position { board, to_move, .. } = game.position(game.parent(entry.node).unwrap());
            let played = entry.played.cell().unwrap();
            let winner_after = winner(&board.with(played, to_move), !to_move);
            let throws = winner(&board, to_move) == to_move && winner_after != to_move;
            assert_eq!(judgement.verdict.is_mistake(), throws, "{entry:?}{board:?}");
            assert_eq!(judgement.red.proven, Some(winner_after == Color::Red));
            assert_eq!(judgement.reason.is_some(), throws, "{entry:?}{board:?}");
            assert!(
                judgement.reason.iter().all(|reason| is_true(reason, &board, to_move, played)),
                "{entry:?}{board:?}"
            );
            explained += usize::from(throws);
        }
        assert_eq!(report.deciding_move(), report.mistakes().last());
    }
    assert!(explained > 5, "{explained}");
}

#[test]
fn a_review_is_saved_apart_from_the_comments() {
    let game = record::read(b"(;GM[11]SZ[3];B[a1]C[Mine];W[b2])", None).unwrap().remove(0);
    let saved = record::read(record::to_sgf(&reviewed(&game)).as_bytes(), None).unwrap().remove(0);
    let report = Report::of(&saved, NodeId::ROOT);
    let verdicts: Vec<Verdict> = report.judged().map(|(_, judgement)| judgement.verdict).collect();
    assert!(
        matches!(verdicts[..], [Verdict::Blunder, Verdict::Best | Verdict::Good]),
        "{verdicts:?}"
    );
    assert_eq!(saved.without_reviews(), game);
}

#[test]
fn the_first_stored_version_of_a_judgement_is_read_and_nonsense_is_not() {
    let text = r#"{"version":1,"verdict":"mistake","red":{"estimate":0.25},"lost":0.3,"best":"c3","line":["c3","b4"],"reason":{"attacked_bridge":{"ends":[{"stone":"c2"},"first_edge"],"carrier":["c1"]}}}"#;
    assert_eq!(Judgement::decode(text).unwrap().encode(), text);
    for (good, bad) in
        [("\"version\":1", "\"version\":2"), ("0.25", "25"), ("b4", "b99"), ("{", "")]
    {
        assert_eq!(Judgement::decode(&text.replace(good, bad)), None, "{bad}");
    }
}

#[test]
fn a_stopped_review_reports_nothing_more() {
    let (stop, mut count) = (StopFlag::default(), 0);
    let cancel = |_, _| {
        stop.raise();
        count += 1;
    };
    coach::review(&game_between([1, 1], 7, 1), NodeId::ROOT, &stop, cancel).unwrap();
    assert_eq!(count, 1);
}

#[test]
fn the_swap_counts_only_in_a_game_that_has_the_rule() {
    assert_eq!(column("(;GM[11]SZ[4];B[c2])", "red_chance"), json!([1.0]));
    assert_eq!(column("(;GM[11]SZ[4]RU[Swap];B[c2])", "red_chance"), json!([0.0]));
    assert_eq!(column("(;GM[11]SZ[4]RU[Swap];B[c2];W[a1])", "best")[1], "swap-pieces");
    for swap in ["W[swap-pieces];B[d4]", "W[swap-sides];W[d4]"] {
        assert_eq!(column(&format!("(;GM[11]SZ[4];B[c2];{swap})"), "verdict")[1], "best");
        assert_eq!(column(&format!("(;GM[11]SZ[4];B[a1];{swap})"), "verdict")[1], "blunder");
    }
}

#[test]
fn odd_records_are_reviewed() {
    for (record, moves) in [
        ("", json!([])),
        (";B[resign]", json!([])),
        ("RE[B+Resign];B[b2];W[a1]", json!(["b2", "a1"])),
        (
            "AB[b2]PL[W];W[b1];AE[b2];B[pass];B[c1];B[c2];B[c3];W[a1]",
            json!(["b1", "pass", "c1", "c2", "c3", "a1"]),
        ),
    ] {
        assert_eq!(column(&format!("(;GM[11]SZ[3]{record})"), "move"), moves);
    }
}

#[test]
fn the_text_explains_a_mistake() {
    let text = run("c1 b3 c2 a3 a1", &["--size", "3"]);
    assert!(text.contains("Red could have won at once at c3."), "{text}");
    assert_eq!(run("(;GM[11])", &[]), "There are no moves to review.\n");
}
