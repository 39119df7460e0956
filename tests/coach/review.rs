use hex_game::coach::{Effort, Report, Review, Verdict};
use hex_game::engine::StopFlag;
use hex_game::game::{Color, Position};
use hex_game::record::NodeId;
use serde_json::json;

use crate::claims::Claim;
use crate::reviewing::{column, game, json, report, reviewed, reviewed_by, text};
use crate::truth::{game_between, winner};

#[test]
fn on_a_small_board_exactly_the_lost_wins_are_blunders_and_every_reason_is_true() {
    let mut explained = 0;
    for seed in 0..8 {
        let mut game = game_between([1, 2], 5, seed);
        game.info.swap_rule = Some(false);
        let game = reviewed(&game);
        let report = Report::of(&game, NodeId::ROOT);
        assert!(report.is_complete());
        for (entry, judgement) in report.judged() {
            let Position { board, to_move, .. } = game.position(game.parent(entry.node).unwrap());
            let played = entry.played.cell().unwrap();
            let winner_after = winner(&board.with(played, to_move), !to_move);
            let throws = winner(&board, to_move) == to_move && winner_after != to_move;
            assert_eq!(judgement.theoretical_verdict().is_mistake(), throws, "{entry:?}{board:?}");
            assert_eq!(judgement.red.proven, Some(winner_after == Color::Red));
            assert!(judgement.reason.is_some() || !throws, "{entry:?}{board:?}");
            let best = judgement.best.unwrap().cell().unwrap();
            let claim = Claim { board: &board, mover: to_move, played, best };
            assert!(judgement.reason.iter().all(|it| claim.is_true(it)), "{entry:?}{board:?}");
            explained += usize::from(throws);
        }
        let mut thrown = report.judged().filter(|(_, it)| it.theoretical_verdict().is_mistake());
        assert_eq!(report.deciding_move(), thrown.next_back().map(|(entry, _)| entry));
    }
    assert!(explained > 5, "{explained}");
}

#[test]
fn the_judgements_are_the_same_on_any_number_of_threads() {
    let game = game_between([2, 3], 8, 5);
    let [one, three] = [1, 3].map(|threads| {
        let review = Review::new(&game, NodeId::ROOT, Effort::NORMAL).with_threads(threads);
        report(&reviewed_by(review, &game))
    });
    assert!(one.judged().any(|(_, judgement)| judgement.red.proven.is_none()));
    assert!(one.is_complete() && one.mistakes().count() > 0);
    assert_eq!(one, three);
}

#[test]
fn a_deep_review_searches_ten_times_as_long() {
    let board = game("SZ[13]").position(NodeId::ROOT).board;
    assert_eq!(Effort::DEEP.visits(&board), 10 * Effort::NORMAL.visits(&board));
    let deep = json("SZ[3];B[a1];W[b2]", &["--deep", "--no-swap"]);
    assert_eq!(column(&deep, "verdict"), json!(["blunder", "best"]));
}

#[test]
fn a_stopped_review_reports_nothing_more() {
    let (stop, mut count) = (StopFlag::default(), 0);
    let cancel = |_, _| {
        stop.raise();
        count += 1;
    };
    let game = game_between([1, 1], 7, 1);
    Review::new(&game, NodeId::ROOT, Effort::NORMAL).run(&stop, cancel).unwrap();
    assert_eq!(count, 1);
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
        assert_eq!(column(&json(&format!("SZ[3]{record}"), &[]), "move"), moves);
    }
}

#[test]
fn the_text_explains_a_mistake() {
    let explained = text("SZ[3];B[c1];W[b3];B[c2];W[a3];B[a1]", &[]);
    assert!(explained.contains("Red could have won at once at c3."), "{explained}");
    assert_eq!(text("", &[]), "There are no moves to review.\n");
}

#[test]
fn a_position_that_was_set_up_is_judged_from_either_side() {
    for record in ["SZ[3]AB[b1][b2]AW[a3];W[c1]", "SZ[3]AW[a2][b2]AB[c1];B[a3]"] {
        let unblocked = report(&reviewed(&game(record)));
        assert_eq!(unblocked.judged().next().unwrap().1.verdict, Verdict::Blunder, "{record}");
    }
}
