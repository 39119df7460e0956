//! What a beginner hears: of a game that was lost early, of one move, and in an exercise.

use hex_game::coach::{Learner, Reason, Ruling, Verdict, check_move};
use hex_game::engine::StopFlag;
use hex_game::game::{Color, Move};
use hex_game::learn::{Exercise, Task};
use hex_game::text::coach::Voice;
use serde_json::json;

use crate::reviewing::{column, game, json, report, reviewed, text};

/// Blue has a proven win from the first move on, and Red fills the top edge.
const OWN_EDGE: &str =
    "SZ[6]RU[No swap];B[a1];W[d3];B[b1];W[b4];B[c1];W[e3];B[d1];W[a5];B[a6];W[c4];B[b6];W[f2]";

#[test]
fn a_beginner_who_fills_an_edge_is_told_so() {
    let judged = report(&reviewed(&game(OWN_EDGE)));
    let wasted = judged.judged().filter(|(_, it)| matches!(it.reason, Some(Reason::OwnEdge(_))));
    let wasted: Vec<_> = wasted.collect();
    assert!(wasted.len() >= 2, "{judged:?}");
    for (entry, judgement) in wasted {
        assert_eq!((entry.mover, judgement.in_theory), (Color::Red, Some(Verdict::Good)));
        assert!(judgement.verdict > Verdict::Good);
    }
    let [red, blue] = judged.people();
    assert!(red.mistakes >= 2 && red.theoretical_mistakes == 1 && blue.mistakes == 0, "{red:?}");
}

#[test]
fn the_json_keeps_theory_and_practice_apart() {
    let review = json(OWN_EDGE, &[]);
    let third = &review["moves"][2];
    assert_eq!([&third["verdict"], &third["practical_verdict"]], ["good", "mistake"]);
    assert_eq!(
        [&third["reason"], &third["lesson"]],
        [&json!({"own_edge": "b1"}), &json!("row-two")]
    );
    assert_eq!(third["line"][0], third["best"]);
    assert_eq!([&review["players"][0]["mistakes"], &review["deciding_move"]], [1, 1]);
    assert!(review["players"][0]["practical_mistakes"].as_u64() >= Some(2));
    assert_eq!(column(&review, "red_chance")[2], 0.0);
}

#[test]
fn a_review_leads_with_three_moments_and_one_thing_done_well() {
    let review = json(OWN_EDGE, &[]);
    assert_eq!(review["moments"].as_array().unwrap().len(), 3);
    assert_eq!([&review["moments"][0], &review["moments"][1]], [1, 3]);
    assert_eq!(review["players"][1]["moments"], json!([]));
    assert_eq!(review["players"][1]["done_well"].as_u64().unwrap() % 2, 0);
    let words = text(OWN_EDGE, &[]);
    let places =
        ["Key Moments\n1. a1", "Well Played", "All Moves"].map(|it| words.find(it).unwrap());
    assert!(places[0] == 0 && places.is_sorted(), "{words}");
}

#[test]
fn a_teaching_game_stops_only_serious_mistakes_and_does_not_nag() {
    let check = |record: &str, played| {
        let game = game(record);
        let (position, played) = (game.position(game.end()), Move::parse(played).unwrap());
        check_move(&position, played, Some(false), &StopFlag::default()).unwrap()
    };
    let threatened = "SZ[4];B[c2];W[a1];B[b3];W[b4]";
    assert_eq!(check(threatened, "a4"), None);
    assert_eq!(check(threatened, "c2"), None);
    let thrown = check("SZ[3];B[c1];W[b3];B[c2];W[a3]", "a1").unwrap();
    assert!(!thrown.was_lost && thrown.is_due(Some(0)));
    assert_eq!(Some(thrown.better), Move::parse("c3"));

    let wasted = check("SZ[6];B[a1];W[d3]", "b1").unwrap();
    assert!(wasted.was_lost && matches!(wasted.reason, Some(Reason::OwnEdge(_))));
    assert!(wasted.is_due(None) && !wasted.is_due(Some(2)) && wasted.is_due(Some(8)));
}

#[test]
fn an_exercise_answers_a_beginner_in_one_sentence_that_keeps_the_solution_secret() {
    let judged = reviewed(&game("SZ[5]RU[No swap]AB[d1][d2][c4][c5]AW[a2][b3][c3][e4]PL[B];B[a1]"));
    let task = Task::of_mistake(&judged, &report(&judged).entries[0]).unwrap();
    let played = Move::parse("a5").unwrap();
    let ruling = Exercise::new(task).attempt(played).unwrap().rule(&StopFlag::default());
    let Ok(Ruling::Wrong(refutation)) = ruling else { panic!("{ruling:?}") };
    assert!(!refutation.reason.as_ref().unwrap().names_better_move());
    let voice = Voice { mover: Color::Red, upside_down: false };
    let plain = voice.correction(played, &refutation, &Learner::Beginner(Default::default()));
    assert!(
        plain.matches('.').count() == 1 && !plain.contains(|c: char| c.is_ascii_digit()),
        "{plain}"
    );
    assert_eq!(
        voice.correction(played, &refutation, &Learner::Experienced),
        voice.refutation(played, &refutation)
    );
}
