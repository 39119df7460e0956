use super::*;
use crate::coach::{Chance, Hint, Judgement, Ruling, Verdict};
use crate::learn::{Challenge, Outcome, PlayedGame, Series, Stage, lessons, puzzles};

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
    let game = PlayedGame {
        date: "2024-03-31".into(),
        level: 2,
        side: 5,
        started: true,
        swap_rule: false,
        won: true,
        taught: false,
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

#[test]
fn a_slip_in_a_puzzle_is_stored_at_once_and_outlasts_a_restart() {
    let answer = |table: &mut Table, ruling: Ruling| {
        table.send(Command::Click(puzzles::all()[0].wins[0]));
        let (ticket, _) = table.job(|work| matches!(work, Work::Ruling(_))).unwrap();
        table.send(Command::Report(ticket, Finding::Ruling(ruling)));
    };
    let outcomes = |slip: &dyn Fn(&mut Table)| {
        let mut table = Table::new("5", HUMAN, HUMAN);
        table.send(Command::Practise(puzzles::task(0, Series::Daily).map(Box::new)));
        slip(&mut table);
        table.send(Command::Reset);
        answer(&mut table, Ruling::Right { reply: None });
        let outcome = |achievement: &Achievement| match achievement {
            Achievement::Puzzle { outcome, .. } => *outcome,
            other => panic!("{other:?}"),
        };
        table.achieved.iter().map(outcome).collect::<Vec<_>>()
    };
    let slipped = [Outcome::Slipped, Outcome::Solved];
    assert_eq!(outcomes(&|_| ()), [Outcome::Clean]);
    assert_eq!(outcomes(&|table| table.send(Command::Hint)), slipped);
    assert_eq!(outcomes(&|table| answer(table, Ruling::Wrong(Default::default()))), slipped);
}

#[test]
fn a_hint_follows_the_lessons_instruction() {
    let mut table = Table::new("5", HUMAN, HUMAN);
    let task = lessons::task(lessons::index_of("row-two").unwrap(), 1);
    table.send(Command::Practise(task.map(Box::new)));
    table.send(Command::Hint);
    let (ticket, _) = table.job(|work| matches!(work, Work::Hint(_))).unwrap();
    let hint = Hint { suggested: Move::parse("b4").unwrap(), reason: None, is_lost: false };
    table.send(Command::Report(ticket, Finding::Hint(hint)));
    assert_eq!(table.controller.hint().map(|hint| hint.suggested), Move::parse("d4"));
}

#[test]
fn a_game_of_the_path_has_plain_rules_and_is_stored_as_taught() {
    let mut table = Table::running("7", level(4), HUMAN);
    table.send(Command::SetSwapRule(true));
    let (first, size) = (crate::engine::Level::new(1).unwrap(), crate::game::Size::square(5).ok());
    let challenge = Command::Challenge(Challenge { level: first, size, is_taught: true });
    table.send(challenge.clone());
    assert_eq!(table.controls(), [HUMAN, level(1)]);
    assert!(!table.controller.position().swap_rule && table.controller.next_rules().swap_rule);
    table.click("c3");
    super::study::let_the_coach_look(&mut table);
    table.answer("a1");
    table.send(challenge);
    assert_eq!(table.line(), "c3 a1", "the unfinished game goes on");
    table.send(Command::Resign);
    assert!(matches!(
        table.achieved[..],
        [Achievement::Game(PlayedGame { taught: true, won: false, side: 5, .. })]
    ));
}
