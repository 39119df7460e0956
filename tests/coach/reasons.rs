//! The reasons, on positions that are set up here. No opinion of the network enters.

use std::collections::BTreeMap;

use hex_game::coach::{BadMove, Judgement, Learner, Objection, Reason, Verdict};
use hex_game::engine::Limit;
use hex_game::game::{Board, Cell, Color, Move, Position, Size};
use hex_game::learn::lessons;
use hex_game::text::coach::Voice;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use crate::claims::Claim;
use crate::truth::game_between;

const VOICE: Voice = Voice { mover: Color::Red, upside_down: false };

fn cells(names: &str) -> Vec<Cell> {
    names.split_whitespace().map(|name| Cell::parse(name).unwrap()).collect()
}

/// Red is to move, and the last of Blue's stones was played last.
fn position(size: &str, red: &str, blue: &str) -> Position {
    let stones = [(red, Color::Red), (blue, Color::Blue)]
        .into_iter()
        .flat_map(|(names, color)| cells(names).into_iter().map(move |cell| (cell, color)));
    let board = Board::with_stones(size.parse().unwrap(), stones);
    Position { last_stone: cells(blue).pop(), ..Position::from_board(board, Color::Red) }
}

/// `moves` is the move and its answer, and `better` the better line.
fn faults(position: &Position, moves: &str, better: &str) -> Vec<Reason> {
    let (moves, better) = (cells(moves), &cells(better));
    let (played, answer) = (moves[0], moves.get(1).copied());
    let bad_move = BadMove { position, played, better, better_wins: false, answer };
    bad_move.faults(&Limit::default()).collect()
}

fn key(reason: &Reason) -> String {
    serde_json::to_value(reason).unwrap().as_object().unwrap().keys().next().unwrap().clone()
}

fn criticism(reason: Reason, better: &str) -> String {
    let line = cells(better);
    let judgement = Judgement {
        verdict: Verdict::Mistake,
        best: Some(Move::Place(line[0])),
        line,
        reason: Some(reason),
        ..Judgement::without_verdict(hex_game::coach::Chance::certain(false))
    };
    VOICE.criticism(&judgement).unwrap()
}

#[test]
fn the_coach_says_what_a_teacher_would() {
    let wall = "a2 c2 a3 c3 a4 a5 b5";
    for (size, red, blue, moves, better, words) in [
        (
            "7",
            "e1 a7",
            "a4 b4 c4",
            "d4 d3",
            "e4",
            "This blocks c4 too closely, and Blue goes around at d3. Better was e4.",
        ),
        (
            "9",
            "b2",
            "f6",
            "a3 g6",
            "g5",
            "This is too far from the fight around f6. Better was g5.",
        ),
        (
            "7",
            "a1",
            "d4",
            "b1 c3",
            "c4",
            "A lone stone is wasted on this edge, which belongs to Red already. Better was c4.",
        ),
        (
            "11",
            "f5",
            "a1",
            "f6 a2",
            "e7",
            "This is only a step, where a bridge from f5 to e7 goes further.",
        ),
        (
            "7x5",
            "b1 b2 b3 b4",
            wall,
            "c4 c5",
            "f4",
            "This pushes a ladder that has no escape, so Blue just keeps blocking. Better was f4.",
        ),
        (
            "7x5",
            "b1 b2 b3 b4",
            wall,
            "d2 c4",
            "f4",
            "Red missed f4, an escape for the ladder from b4.",
        ),
        (
            "7x5",
            "b1 b2 b3 b4 f4",
            wall,
            "d2 c4",
            "c4 c5",
            "Red missed the ladder at c4, which has an escape at f4. Play might go on with c5.",
        ),
        (
            "7",
            "d1 d2 d3 b6 b7 e5 e6 e7",
            "c4 e3 d5 c6 d6 a2",
            "e2 b2",
            "d4",
            "Red missed a double threat: d4 threatens to connect at both e4 and c5.",
        ),
    ] {
        let reason = faults(&position(size, red, blue), moves, better).remove(0);
        assert!(criticism(reason.clone(), better).contains(words), "{}", criticism(reason, better));
    }
}

#[test]
fn a_cut_that_the_better_line_also_allows_is_no_reason() {
    let attacked = position("9", "d3 c5", "c4");
    let is_blamed =
        |better| faults(&attacked, "g7 d4", better).iter().any(|it| key(it) == "attacked_bridge");
    assert!(is_blamed("d4 f5"));
    assert!(!is_blamed("f5 d4") && !is_blamed("f5"));
}

#[test]
fn the_better_move_is_named_once() {
    let e2 = Cell::parse("e2").unwrap();
    assert_eq!(criticism(Reason::ProvenWin(e2), "e2"), "Red had a proven win at e2.");
    for reason in [Reason::ProvenWin(e2), Reason::MustPlay(vec![e2]), Reason::LossAtOnce(e2)] {
        assert_eq!(criticism(reason, "e2 d3 c4").matches("e2").count(), 1);
    }
}

/// Moves that lie near each other, as good and bad ones do, in positions from seeded games.
fn random_faults(mut check: impl FnMut(&Claim, Reason)) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
    for seed in 0..24 {
        let game = game_between([2 + seed as u8 % 4; 2], 6 + seed as usize % 2, seed);
        for position in game.nodes().map(|node| game.position(node)) {
            let (board, mover) = (&position.board, position.to_move);
            let centre = position.last_stone.unwrap_or(Cell::new(2, 2));
            let reach = rng.random_range(2..5);
            let near = board.empty_cells().filter(|cell| cell.distance(centre) <= reach);
            let mut chosen = near.sample(&mut rng, 4);
            if position.winner().is_some() || chosen.len() < 4 {
                continue;
            }
            rand::seq::SliceRandom::shuffle(&mut chosen[..], &mut rng);
            let (played, better) = (chosen[0], &chosen[1..3]);
            let answer = Some(chosen[rng.random_range(1..4)]);
            let bad_move =
                BadMove { position: &position, played, better, better_wins: false, answer };
            let claim = Claim { board, mover, played, best: better[0] };
            bad_move.faults(&Limit::default()).for_each(|reason| check(&claim, reason));
        }
    }
}

#[test]
fn every_fact_is_true_and_can_be_told_to_anybody() {
    let mut counts = BTreeMap::<String, usize>::new();
    random_faults(|claim, reason| {
        let Claim { board, mover, played, best } = *claim;
        assert!(claim.is_true(&reason), "{mover:?} {played}, not {best}: {reason:?}{board:?}");
        assert!(lessons::all().iter().any(|lesson| lesson.id == reason.lesson()), "{reason:?}");
        *counts.entry(key(&reason)).or_default() += 1;

        let (played, better, reason) = (Move::Place(played), Move::Place(best), Some(reason));
        let objection = Objection { mover, played, better, reason, answer: None, was_lost: false };
        let [full, plain] = [Learner::Experienced, Learner::Beginner(Default::default())]
            .map(|learner| VOICE.objection(&objection, &learner));
        assert!(
            !full.contains(['{', '}']) && !full.contains("  ") && !full.contains(" ."),
            "{full}"
        );
        assert_eq!(plain.matches('.').count(), 1, "{plain}");
        assert!(
            !plain.contains(|letter: char| letter.is_ascii_digit() || letter == '{'),
            "{plain}"
        );
        for term in ["bridge", "ladder", "escape", "dead", "template", "proven", "double"] {
            assert!(!plain.to_lowercase().contains(term), "{plain}");
        }
    });
    assert!(counts.len() >= 26, "{counts:?}");
}

#[test]
fn a_board_too_large_for_the_solver_still_has_reasons() {
    let large = position(&Size::square(64).unwrap().to_string(), "b2", "z30");
    assert_eq!(key(&faults(&large, "a5 z31", "aa30")[0]), "far_from_fight");
}
