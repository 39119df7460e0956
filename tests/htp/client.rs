use std::time::Duration;

use hex_game::engine::StopFlag;
use hex_game::game::{Color, Move, Position};
use hex_game::htp::{CommandLine, ExternalEngine, FaultKind};

use crate::{PROGRAM, board, diagram};

fn start(words: &[&str]) -> ExternalEngine {
    let line = CommandLine::parse(&shlex::try_join(words.iter().copied()).unwrap()).unwrap();
    ExternalEngine::start(&line, Duration::from_secs(600)).unwrap()
}

#[test]
fn the_engines_board_follows_any_change_of_position() {
    let (mut engine, stop) = (start(&[PROGRAM, "--player", "random"]), StopFlag::default());
    for (size, black, white) in
        [("5", "a1", "b2"), ("5", "a1 c3", "b2"), ("5", "b2", ""), ("3x4", "b2", "")]
    {
        let position = Position::from_board(board(size, black, white), Color::Blue);
        let (Move::Place(cell), _) = engine.choose(&position, &stop).unwrap() else { panic!() };
        let expected = diagram(size, black, &format!("{white} {cell}"));
        assert_eq!(engine.send("showboard", &stop).unwrap(), expected[1..].trim());
    }
}

#[test]
fn a_refusal_leaves_the_engine_usable() {
    let (mut engine, stop) = (start(&[PROGRAM]), StopFlag::default());
    let fault = engine.send("dance", &stop).unwrap_err();
    assert_eq!((fault.kind, &*fault.last_words), (FaultKind::Refusal, "unknown command 'dance'"));
    assert_eq!(engine.send("3 name", &stop).unwrap(), "hex-engine");
}

#[test]
fn graphics_carriage_returns_and_stray_blank_lines_are_passed_over() {
    let script = r"read c; printf '\n\ngogui-gfx:\nuct\n\n= one\r\n \r\ntwo\r\n\r\n'";
    let reply = start(&["sh", "-c", script]).send("name", &StopFlag::default());
    assert_eq!(reply.unwrap(), "one\n \ntwo");
}

#[test]
fn no_shell_expands_the_command_line() {
    let line = CommandLine::parse(r#"sh -c 'read c; printf "= %s\n\n" "$*"' sh $HOME * a\ b ;"#);
    let mut engine = ExternalEngine::start(&line.unwrap(), Duration::from_secs(600)).unwrap();
    assert_eq!(engine.send("name", &StopFlag::default()).unwrap(), "$HOME * a b ;");
}

#[test]
fn a_crash_keeps_the_last_words_and_drops_control_characters() {
    let script = r"read c; seq 99999 >&2; printf 'out of \033[31mmemory\n' >&2; exit 3";
    let fault = start(&["sh", "-c", script]).send("name", &StopFlag::default()).unwrap_err();
    assert_eq!((fault.kind, fault.exit), (FaultKind::Crash, Some(3)));
    assert!(fault.last_words.ends_with("99999 out of  [31mmemory"), "{fault:?}");
}

#[test]
fn a_raised_flag_ends_the_wait() {
    let stop = StopFlag::default();
    stop.raise();
    assert_eq!(start(&["sleep", "600"]).send("name", &stop).unwrap_err().kind, FaultKind::Hang);
}
