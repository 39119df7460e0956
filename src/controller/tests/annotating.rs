//! Drawings, the game's information, its file and its problem.

use super::coaching::achievements_with;
use super::*;
use crate::learn::Task;
use crate::record::{Ending, Outcome, Record, Shape};

fn sgf(table: &Table) -> String {
    to_sgf(table.controller.game())
}

#[test]
fn tools_draw_sgf_s_own_marks_and_place_no_stone() {
    let mut table = Table::new("5", HUMAN, HUMAN);
    table.click("c3");
    for (tool, cells) in [
        (Tool::Mark(Shape::Triangle), "a1 b1 b1"),
        (Tool::Mark(Shape::Label("".into())), "a1 b2 c2 b2"),
        (Tool::Arrow, "a2 d2"),
        (Tool::Line, "e5 e1 a5 b5"),
        (Tool::Eraser, "b5"),
    ] {
        table.send(Command::SetTool(Some(tool)));
        table.click(cells);
    }
    table.send(Command::SetTool(None));
    table.send(Command::Sketch(Cell::new(3, 3), Cell::new(3, 3)));
    assert_eq!(table.line(), "c3");
    for property in ["TR[a1]", "LB[a1:A][c2:C]", "AR[a2:d2]", "LN[e1:e5]", "CR[d4]"] {
        assert!(sgf(&table).contains(property), "{property} in {}", sgf(&table));
    }
    table.send(Command::EraseDrawings);
    assert!(sgf(&table).trim_end().ends_with(";B[c3])"));
}

#[test]
fn drawing_is_no_help_but_the_explorer_is() {
    let draw = |table: &mut Table| table.send(Command::Sketch(Cell::new(0, 0), Cell::new(1, 1)));
    assert_eq!(achievements_with(draw).len(), 1);
    assert_eq!(achievements_with(|table| table.send(Command::ConsultLibrary)), []);
}

#[test]
fn the_information_is_edited_and_a_computer_keeps_its_name() {
    let mut table = Table::running("5", HUMAN, COMPUTER);
    table.click("c3");
    table.answer("a1");
    let new = Information {
        names: PerColor(["Ann]".into(), "Bob".into()]),
        event: "Club".into(),
        outcome: Some(Outcome { winner: Color::Blue, ending: Ending::Resignation }),
        ..table.controller.information()
    };
    table.send(Command::SetInformation(Box::new(new.clone())));
    assert_eq!((table.names(), table.controller.game().outcome()), (["Ann]", "random"], None));

    table.send(Command::Open(read(&sgf(&table))));
    table.send(Command::SetInformation(Box::new(new.clone())));
    table.send(Command::Open(read(&sgf(&table))));
    assert_eq!(table.controller.information(), new);
    table.send(Command::SetInformation(Box::new(Information { outcome: None, ..new })));
    assert_eq!(table.line(), "c3 a1");
}

#[test]
fn a_file_is_modified_until_that_very_revision_is_saved() {
    let source = Record::read(b"a1", None).unwrap().games[0].source;
    let file = SourceFile { path: "game.sgf".into(), source, is_modified: false };
    let is_modified =
        |table: &Table| table.controller.document().file.as_ref().unwrap().is_modified;
    let mut table = Table::new("5", HUMAN, HUMAN);
    table.send(Command::Open(Document { file: Some(file.clone()), ..read("a1 b2") }));
    table.send(Command::Go(Direction::Start));
    assert!(!is_modified(&table));

    let earlier = table.controller.revision();
    table.click("c3");
    table.send(Command::Saved(file.clone(), earlier));
    assert!(is_modified(&table.restarted(ENGLISH)));
    table.send(Command::Saved(file, table.controller.revision()));
    assert!(!is_modified(&table));
}

#[test]
fn a_problem_opens_at_its_start_and_is_played_against_the_coach() {
    let mut table = Table::new("5", HUMAN, HUMAN);
    table.send(Command::Open(read("(;GM[11]SZ[3]AB[a1]AW[c1]PL[B];B[b2])")));
    assert!(table.controller.poses_problem());
    table.send(Command::Practise(Task::of_problem(table.controller.game()).map(Box::new)));
    table.click("b2");
    let Some((_, Work::Ruling(attempt))) = table.job(|_| true) else { panic!("no ruling") };
    assert!(matches!(attempt.rule(&Default::default()), Ok(crate::coach::Ruling::Right { .. })));
}

#[test]
fn undo_takes_back_a_drawing_before_the_move_under_it() {
    let mut table = Table::new("5", HUMAN, HUMAN);
    table.click("c3");
    let plain = sgf(&table);
    table.send(Command::Sketch(Cell::new(0, 0), Cell::new(2, 0)));
    let drawn = sgf(&table);
    table.send(Command::Undo);
    assert_eq!((sgf(&table), table.line()), (plain, "c3".into()));
    table.send(Command::Redo);
    assert_eq!(sgf(&table), drawn);
}

#[test]
fn no_step_forward_gives_a_problem_away() {
    let mut table = Table::new("5", HUMAN, HUMAN);
    let problem =
        crate::record::read(b"(;GM[11]SZ[3]AB[a1]AW[c1];B[a2];W[c3])", None).unwrap().remove(0);
    table.send(Command::Open(Document::record(problem, None)));
    let steps = [Direction::Forward, Direction::End].map(Command::Go);
    steps.into_iter().chain([Command::Redo]).for_each(|step| table.send(step));
    assert_eq!(table.controller.position().turns, 0);
    table.send(Command::ShowSolution);
    table.send(Command::Go(Direction::End));
    assert_eq!(table.controller.position().turns, 2);
}
