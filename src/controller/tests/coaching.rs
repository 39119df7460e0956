use super::*;
use crate::coach::{Chance, Judgement, Ruling, Verdict};
use crate::learn::{RatedGame, Stage, lessons};

pub(super) fn blunder() -> Judgement {
    let best = Move::parse("a1");
    Judgement {
        verdict: Verdict::Blunder,
        lost: 1.0,
        best,
        ..Judgement::without_verdict(Chance::certain(false))
    }
}

/// Red wins on 5x5 against Level 2, with `interlude` after two moves each.
pub(super) fn achievements_with(interlude: impl Fn(&mut Table)) -> Vec<Achievement> {
    let mut table = Table::running("5", HUMAN, level(2));
    for row in 1..=5 {
        table.click(&format!("c{row}"));
        if row < 5 {
            table.answer(&format!("a{row}"));
        }
        if row == 2 {
            interlude(&mut table);
        }
    }
    assert_eq!(table.controller.activity(), Activity::Won(Color::Red));
    for command in [Command::Undo, Command::Click(Cell::new(2, 4))] {
        table.send(command);
    }
    table.achieved
}

fn achievements_after(commands: &[Command]) -> Vec<Achievement> {
    achievements_with(|table| commands.iter().for_each(|command| table.send(command.clone())))
}

#[test]
fn a_game_is_rated_once_and_only_without_help() {
    let game = RatedGame {
        date: "2024-03-31".into(),
        level: 2,
        side: 5,
        started: true,
        swap_rule: false,
        won: true,
    };
    let harmless =
        [Command::Go(Direction::Start), Command::Go(Direction::End), Command::Comment("!".into())];
    assert_eq!(achievements_after(&harmless), [Achievement::Game(game)]);

    let stronger = Command::SetControl(Color::Blue, Control::Computer(Mode::STRONGEST));
    let edit = [
        Command::SetUp(Some(Brush::Eraser)),
        Command::Click(Cell::new(0, 0)),
        Command::SetUp(None),
    ];
    for interlude in [
        &[Command::Undo, Command::Redo][..],
        &[Command::Reset, Command::Undo],
        &[Command::Review(Effort::NORMAL)],
        &[stronger],
        &edit,
    ] {
        assert_eq!(achievements_after(interlude), [], "{interlude:?}");
    }
}

#[test]
fn a_review_of_another_game_is_dropped() {
    let mut table = Table::new("5", HUMAN, HUMAN);
    table.send(Command::Review(Effort::NORMAL));
    assert_eq!(table.review(), None);
    table.click("c3 b4 a2 d4");
    table.send(Command::Review(Effort::NORMAL));
    let (ticket, node) = (table.review().unwrap(), table.controller.shown());
    table.send(Command::Report(ticket, Finding::Judged(node, blunder())));
    assert_eq!(table.controller.review_progress(), Some(0.25));
    assert_eq!(table.controller.report().mistakes().count(), 1);

    table.send(Command::Reset);
    table.click("d2 e1");
    table.send(Command::Report(ticket, Finding::Judged(node, blunder())));
    assert_eq!((table.review(), table.controller.report().judged().count()), (None, 0));
}

#[test]
fn an_exercise_leaves_the_game_as_it_was() {
    let mut table = Table::running("5", HUMAN, COMPUTER);
    table.click("c3");
    table.send(Command::Practise(lessons::task(0, 0).map(Box::new)));
    assert!(table.thought().is_none());

    table.click("a1");
    let is_ruling = |work: &Work| matches!(work, Work::Ruling(_));
    let (stale, _) = table.job(is_ruling).unwrap();
    table.send(Command::Reset);
    table.click("b3");
    table.send(Command::Report(stale, Finding::Ruling(Ruling::Right { reply: None })));
    assert!(matches!(table.controller.exercise().unwrap().stage(), Stage::Checking(_)));
    let Some((ticket, Work::Ruling(attempt))) = table.job(is_ruling) else { panic!("no ruling") };
    table
        .send(Command::Report(ticket, Finding::Ruling(attempt.rule(&Default::default()).unwrap())));
    assert_eq!(table.controller.on_board().winner(), Some(Color::Red));

    table.send(Command::Practise(None));
    assert_eq!(table.line(), "c3");
    assert!(table.thought().is_some());
}

#[test]
fn a_fair_game_is_rated_across_a_restart() {
    let restart = |table: &mut Table| {
        *table = table.restarted(ENGLISH);
        table.send(Command::PlayOrPause);
    };
    assert_eq!(achievements_with(restart).len(), 1);
    let helped_before = |table: &mut Table| {
        table.send(Command::Review(Effort::NORMAL));
        restart(table);
    };
    assert_eq!(achievements_with(helped_before), []);
}

#[test]
fn a_computer_that_was_hurried_or_short_of_time_is_not_rated() {
    let achievements = |at_full_strength, is_hurried| {
        let mut table = Table::running("5", HUMAN, level(8));
        table.click("c3");
        if is_hurried {
            table.send(Command::MoveNow);
        }
        let (ticket, played) = (table.ticket(), Move::parse("a1").unwrap());
        table.send(Command::Report(ticket, Finding::Move { played, at_full_strength }));
        table.send(Command::Report(ticket, Finding::PaceElapsed));
        table.send(Command::Resign);
        assert_eq!(
            table.controller.finish().unwrap().rated == Some(Ok(())),
            !table.achieved.is_empty()
        );
        table.achieved.len()
    };
    assert_eq!(
        [achievements(true, false), achievements(false, false), achievements(true, true)],
        [1, 0, 0]
    );
}
