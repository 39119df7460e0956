//! Reviews that a game keeps: all open, and only what still holds is shown.

use hex_game::coach::Verdict::{self, Best, Blunder, Good, Mistake};
use hex_game::game::Move;
use hex_game::record::{self, Game};

use crate::reviewing::{game, report, reviewed};

/// A judgement as the first release wrote it, for a move that leaves Red this estimated chance.
fn first_version(verdict: &str, red: f32, lost: f32, best: &str) -> String {
    let judgement = format!(r#""verdict":"{verdict}","red":{{"estimate":{red}}},"lost":{lost}"#);
    format!(r#"HXRV[{{"version":1,{judgement},"best":"{best}"}}]"#)
}

fn verdicts(game: &Game, swap_rule: Option<bool>) -> Vec<Option<Verdict>> {
    let mut game = game.clone();
    game.info.swap_rule = swap_rule;
    report(&game).entries.iter().map(|entry| Some(entry.judgement.as_ref()?.verdict)).collect()
}

#[test]
fn a_review_is_saved_apart_from_the_comments() {
    let game = game("SZ[3];B[b2]C[Mine];W[a1]");
    let judged = reviewed(&game);
    let saved = record::read(record::to_sgf(&judged).as_bytes(), None).unwrap().remove(0);
    assert!(report(&saved).is_complete());
    assert_eq!(report(&saved), report(&judged));
    assert_eq!(saved.without_reviews(), game);
}

#[test]
fn a_change_of_rule_withdraws_the_verdicts_that_depend_on_it() {
    let mut game = game("SZ[3];B[a1];W[b2];B[c1]");
    game.info.swap_rule = Some(false);
    let game = reviewed(&game);
    let are_shown = |rule| verdicts(&game, rule).iter().map(Option::is_some).collect::<Vec<_>>();
    assert_eq!(are_shown(Some(false)), [true, true, true]);
    assert_eq!(are_shown(None), [false, true, true]);
    assert_eq!(are_shown(Some(true)), [false, false, true]);
}

#[test]
fn earlier_versions_are_read_whole_and_nonsense_is_not() {
    let text = r#"{"version":1,"verdict":"mistake","red":{"estimate":0.25},"lost":0.3,"best":"c3","line":["c3","b4"],"reason":{"attacked_bridge":{"ends":[{"stone":"c2"},"first_edge"],"carrier":["c1"]}}}"#;
    let shown = |text: &str| {
        let mut game = game("SZ[5]AB[c2][a5][e5]AW[d1][a1];B[e1]");
        game.set_review(game.end(), Some(text));
        report(&game).entries.remove(0).judgement
    };
    assert_eq!(shown(text).unwrap().encode(), text.replace("\"version\":1", "\"version\":3"));
    assert_eq!(shown(&text.replace("\"version\":1", "\"version\":2")), shown(text));
    for (good, bad) in
        [("\"version\":1", "\"version\":4"), ("0.25", "25"), ("b4", "b99"), ("{", "")]
    {
        assert_eq!(shown(&text.replace(good, bad)), None, "{bad}");
    }
}

#[test]
fn an_opening_of_the_first_version_is_shown_only_under_the_rule_that_it_assumed() {
    let reply = first_version("best", 0.45, 0.0, "f6");
    let opened = |first: String| game(&format!("SZ[11];B[a3]{first};W[f6]{reply}"));

    let without_swap = opened(first_version("blunder", 0.3, 0.6, "h4"));
    assert_eq!(verdicts(&without_swap, Some(false)), [Some(Blunder), Some(Best)]);
    assert_eq!(verdicts(&without_swap, None), [None, Some(Best)]);
    assert_eq!(verdicts(&without_swap, Some(true)), [None, None]);

    let strong = opened(first_version("best", 0.9, 0.0, "a3"));
    assert_eq!(verdicts(&strong, None), [Some(Best), Some(Best)]);
    assert_eq!(verdicts(&strong, Some(true)), [None, None]);

    let with_swap = opened(first_version("good", 0.45, 0.03, "c2"));
    assert_eq!(verdicts(&with_swap, Some(true)), [Some(Good), Some(Best)]);
    assert_eq!(verdicts(&with_swap, Some(false)), [None, None]);
}

#[test]
fn false_verdicts_of_the_first_version_are_not_shown() {
    let blunder = first_version("blunder", 0.0, 0.45, "a5");
    let rectangle = game(&format!("SZ[7:5];B[g1]{blunder}"));
    assert_eq!(verdicts(&rectangle, Some(true)), [None]);
    let handicap = game(&format!("SZ[5];B[a1]{blunder};W[pass]{blunder}"));
    assert_eq!(verdicts(&handicap, Some(false)), [None, None]);
}

#[test]
fn no_move_is_marked_down_after_a_proof_that_its_side_is_lost() {
    let proof = first_version("best", 0.9, 0.0, "h4").replace("0.9}", r#"0.9,"proven":true}"#);
    let blunder = first_version("blunder", 0.9, 0.8, "f6");
    let judged = report(&game(&format!("SZ[11];B[a3];W[d8];B[h4]{proof};W[a1]{blunder}")));
    let shown = judged.entries[3].judgement.as_ref().unwrap();
    assert_eq!((shown.verdict, shown.preference(), shown.red.proven), (Good, None, Some(true)));
}

#[test]
fn in_the_opening_a_small_loss_is_only_a_preference() {
    let shown = |verdict, lost| {
        let judgement = first_version(verdict, 0.3, lost, "f6");
        let game = game(&format!("SZ[11];B[a3];W[d8];B[h4]{judgement}"));
        report(&game).entries.remove(2).judgement.map(|shown| (shown.verdict, shown.preference()))
    };
    assert_eq!(shown("good", 0.05), Some((Good, None)));
    assert_eq!(shown("mistake", 0.2), Some((Good, Move::parse("f6"))));
    assert_eq!(shown("blunder", 0.45), Some((Mistake, None)));
}
