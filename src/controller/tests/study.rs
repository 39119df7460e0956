//! Lines from the analysis, and the teaching game.

use super::*;
use crate::coach::check_move;

fn cells(names: &str) -> Vec<Cell> {
    names.split(' ').map(|name| Cell::parse(name).unwrap()).collect()
}

#[test]
fn an_added_line_gives_the_game_no_result_and_undo_removes_it() {
    let mut table = Table::new("3", HUMAN, HUMAN);
    table.click("b2 a1");
    table.send(Command::AddLine(cells("b1 c1 b3")));
    assert_eq!((table.line(), table.main_line()), ("b2 a1".into(), "b2 a1 b1 c1".into()));
    table.send(Command::Undo);
    assert_eq!((table.line(), table.main_line()), ("b2 a1".into(), "b2 a1".into()));

    table.send(Command::Open(read("(;GM[11]SZ[3];B[b2])")));
    table.send(Command::AddLine(cells("a1 b1")));
    assert_eq!((table.main_line(), table.controller.game().node_count()), ("b2".into(), 5));
}

/// Runs the check that is waiting.
pub fn let_the_coach_look(table: &mut Table) {
    let Some((ticket, Work::Check(position, played, rule))) =
        table.job(|work| matches!(work, Work::Check(..)))
    else {
        panic!("no move is being checked");
    };
    let objection = check_move(position, *played, *rule, &Default::default()).unwrap();
    table.send(Command::Report(ticket, Finding::Objection(objection)));
}

#[test]
fn the_computer_of_a_teaching_game_waits_for_the_coach_and_the_game_is_not_rated() {
    let mut table = Table::new("5", HUMAN, level(1));
    table.start(|rules| rules.is_taught = true);
    table.click("a1");
    let_the_coach_look(&mut table);
    assert_eq!(
        (table.controller.activity(), table.thought().is_some()),
        (Activity::Objecting, false)
    );

    table.send(Command::Undo);
    table.click("c3");
    assert!(table.thought().is_none());
    let_the_coach_look(&mut table);
    table.answer("c2");
    table.click("a1");
    let_the_coach_look(&mut table);
    table.send(Command::PlayOn);
    table.answer("d2");
    assert_eq!(table.line(), "c3 c2 a1 d2");

    table.send(Command::Reset);
    assert!(table.restarted(ENGLISH).controller.document().is_taught);
    table.send(Command::Resign);
    assert!(table.achieved.is_empty());
}

#[test]
fn the_coach_points_out_a_missed_win_in_one() {
    let position = Position::after("3", "b1 a1 b2 a2");
    let objection = check_move(&position, Move::parse("c1").unwrap(), None, &Default::default());
    assert_eq!(objection.unwrap().map(|it| it.better), Move::parse("a3"));
}
