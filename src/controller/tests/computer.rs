use super::*;

#[test]
fn no_computer_moves_before_play() {
    let mut table = Table::new("5", HUMAN, COMPUTER);
    table.click("a1 b2");
    assert_eq!(table.line(), "a1");
    assert!(table.thought.is_none());
    assert_eq!(table.controller.activity(), Activity::Waiting(COMPUTER));

    table.send(Command::PlayOrPause);
    table.click("b2");
    table.answer("c3");
    table.click("d4");
    table.answer("e5");
    assert_eq!(table.line(), "a1 c3 d4 e5");
}

#[test]
fn a_move_needs_both_its_answer_and_its_pace() {
    let mut table = Table::running("5", COMPUTER, COMPUTER);
    table.send(Command::Answer(table.ticket(), Move::parse("a1").unwrap()));
    assert_eq!(table.line(), "");
    table.send(Command::PaceElapsed(table.ticket()));
    table.send(Command::PaceElapsed(table.ticket()));
    assert_eq!(table.line(), "a1");
    table.send(Command::Answer(table.ticket(), Move::parse("b1").unwrap()));
    assert_eq!(table.line(), "a1 b1");
}

#[test]
fn move_now_skips_the_pace() {
    let mut table = Table::running("5", COMPUTER, HUMAN);
    table.send(Command::MoveNow);
    table.send(Command::Answer(table.ticket(), Move::parse("a1").unwrap()));
    assert_eq!(table.line(), "a1");
}

#[test]
fn no_late_answer_lands() {
    let interruptions = [
        Command::Reset,
        Command::Resize("7".parse().unwrap()),
        Command::Rematch,
        Command::Open(Game::new("5".parse().unwrap())),
        Command::Undo,
        Command::Go(Direction::Back),
        Command::Delete,
        Command::Resign,
        Command::PlayOrPause,
        Command::SetControl(Color::Blue, HUMAN),
        Command::SetControl(Color::Blue, Control::Computer(Mode::Heuristic)),
        Command::SetSwapRule(true),
        Command::SetUp(Some(Brush::Eraser)),
    ];
    for interruption in interruptions {
        let mut table = Table::running("5", HUMAN, COMPUTER);
        table.click("a1");
        let late = table.ticket();
        table.send(interruption.clone());
        // The same position again must not make the old ticket good.
        table.click("a1");
        table.finish(late, "c3");
        assert!(!table.line().contains("c3"), "{interruption:?}");
    }
}

#[test]
fn a_comment_or_the_other_sides_mode_does_not_disturb_a_thought() {
    let mut table = Table::running("5", COMPUTER, HUMAN);
    let ticket = table.ticket();
    table.send(Command::Comment("Hm".into()));
    table.send(Command::SetControl(Color::Blue, COMPUTER));
    assert_eq!(table.ticket(), ticket);
}

#[test]
fn with_a_human_play_stays_on_through_a_win_and_a_reset() {
    let mut table = Table::running("1", COMPUTER, HUMAN);
    table.answer("a1");
    assert_eq!(table.controller.activity(), Activity::Won(Color::Red));
    assert!(table.controller.is_running());
    table.send(Command::Reset);
    assert_eq!(table.controller.activity(), Activity::Thinking(COMPUTER));
}

#[test]
fn two_computers_pause_at_a_win_and_at_a_reset() {
    let mut table = Table::running("1", COMPUTER, COMPUTER);
    table.answer("a1");
    assert!(!table.controller.is_running());
    table.send(Command::Reset);
    table.send(Command::PlayOrPause);
    table.send(Command::Reset);
    assert_eq!(table.controller.activity(), Activity::Waiting(COMPUTER));
}

#[test]
fn an_illegal_or_missing_answer_pauses() {
    let mut table = Table::running("5", HUMAN, COMPUTER);
    table.click("a1");
    table.answer("a1");
    assert_eq!((table.line().as_str(), table.controller.is_running()), ("a1", false));

    table.send(Command::PlayOrPause);
    table.send(Command::NoAnswer(table.ticket()));
    assert!(table.controller.has_computer_failed() && table.thought.is_none());
}

#[test]
fn undo_and_redo_go_from_one_human_turn_to_the_next() {
    let mut table = Table::running("5", HUMAN, COMPUTER);
    table.click("a1");
    table.answer("b1");
    table.click("a2");
    table.send(Command::Undo);
    assert_eq!(table.line(), "a1 b1");
    assert!(table.thought.is_none());
    table.send(Command::Undo);
    assert_eq!(table.line(), "");
    table.send(Command::Redo);
    assert_eq!(table.line(), "a1 b1");
    table.send(Command::Redo);
    table.answer("b2");
    assert_eq!(table.line(), "a1 b1 a2 b2");
}

#[test]
fn undoing_the_computers_opening_does_not_replay_it() {
    let mut table = Table::running("5", COMPUTER, HUMAN);
    table.answer("c3");
    table.send(Command::Undo);
    assert_eq!(table.controller.activity(), Activity::Waiting(COMPUTER));
}

#[test]
fn looking_back_starts_no_move_but_a_new_move_is_answered() {
    let mut table = Table::running("5", HUMAN, COMPUTER);
    table.click("a1");
    table.answer("b1");
    for direction in [Direction::Back, Direction::Start, Direction::Forward, Direction::Back] {
        table.send(Command::Go(direction));
        assert!(table.thought.is_none());
    }
    table.click("c3");
    table.answer("d4");
    assert_eq!((table.line().as_str(), table.main_line().as_str()), ("c3 d4", "a1 b1"));
}

#[test]
fn swapping_sides_on_a_rectangle_trades_the_controls() {
    let mut table = Table::running("5x7", COMPUTER, HUMAN);
    table.send(Command::SetSwapRule(true));
    table.answer("c3");
    table.send(Command::Swap);
    assert_eq!(Color::BOTH.map(|color| table.controller.control(color)), [HUMAN, COMPUTER]);
    table.answer("a1");
    table.send(Command::Undo);
    assert_eq!(table.line(), "c3");
    assert_eq!(table.controller.control(Color::Blue), HUMAN);
}

#[test]
fn the_human_resigns_also_while_the_computer_thinks() {
    let mut table = Table::running("5", HUMAN, COMPUTER);
    table.click("a1");
    table.send(Command::Resign);
    assert_eq!(table.controller.activity(), Activity::Won(Color::Blue));
    assert_eq!(table.remembered.len(), 1);
}

#[test]
fn a_rematch_exchanges_controls_and_names_until_it_is_undone() {
    let mut table = Table::running("5", HUMAN, COMPUTER);
    let names = PerColor(["Ann".into(), String::new()]);
    table.send(Command::NewGame(Terms { names, ..table.controller.terms() }));
    table.click("a1");
    table.answer("b1");
    assert_eq!(table.controller.game().info.names.0, ["Ann", "random"]);

    table.send(Command::Rematch);
    assert_eq!(table.controller.starting_controls().0, [COMPUTER, HUMAN]);
    assert_eq!(table.controller.game().info.names.0, ["", "Ann"]);
    table.send(Command::Undo);
    assert_eq!(table.controller.starting_controls().0, [HUMAN, COMPUTER]);
}
