use rustix::process::{Pid, Signal, kill_process};

use crate::{Arena, finish, mock, wait_until};

/// Both games must end in this fault of B's, count for nobody, and leave nothing running.
fn assert_fault(behaviour: &str, flags: &str, kind: &str, report: &str) {
    let arena = Arena::new();
    let finished = arena.run(&format!("random {} --games 2 --json {flags}", mock(behaviour)));
    let result = finished.json();
    assert_eq!((finished.status, &result["games"]), (Some(0), &2.into()));
    assert_eq!(result["b"]["faults"][kind], 2, "{behaviour}: {}", finished.errors);
    assert_eq!((&result["a"]["wins"], &result["b"]["wins"]), (&0.into(), &0.into()));
    assert!(result["elo_low"].is_null());
    assert!(finished.errors.contains(report), "{}", finished.errors);
    arena.assert_no_process_is_left();
}

#[test]
fn a_crash_is_seen_even_if_a_child_holds_the_pipes() {
    assert_fault("crash", "", "crash", "B crashed with signal 9 on “genmove white”: “out of luck”");
}

#[test]
fn a_hang_ends_with_the_engines_children_and_daemons() {
    assert_fault("hang", "--timeout 1 --parallel 2", "hang", "B hung on");
}

#[test]
fn a_flood_is_cut_off() {
    for behaviour in ["flood", "flood-one-line", "flood-errors"] {
        assert_fault(behaviour, "", "flood", "B flooded its output");
    }
}

#[test]
fn illegal_moves_are_refused() {
    for reply in ["z9", "pass", "swap-pieces", "banana"] {
        assert_fault(reply, "--size 5", "illegal_move", &format!("illegal move: “{reply}”"));
    }
    assert_fault("a1", "--size 5", "illegal_move", "illegal move: “a1”");
    assert_fault("swap-pieces", "--size 5 --swap", "illegal_move", "illegal move");
}

#[test]
fn a_refusal_and_stray_text_are_told_apart() {
    assert_fault("refuse", "", "refusal", "B refused “genmove white”: “no idea”");
    assert_fault("chatter", "--parallel 2", "garbage", "not HTP: “thinking...”");
}

#[test]
fn a_program_that_ends_at_once_crashes_in_every_game() {
    assert_eq!(Arena::new().result("false random --games 3")["a"]["faults"]["crash"], 3);
}

#[test]
fn an_engine_that_ignores_quit_is_ended() {
    let arena = Arena::new();
    assert_eq!(arena.result(&format!("random {} --games 2", mock("stubborn")))["a"]["wins"], 2);
    arena.assert_no_process_is_left();
}

#[test]
fn a_signal_ends_every_engine_and_blames_none() {
    for signal in [Signal::INT, Signal::TERM] {
        let arena = Arena::new();
        let child =
            arena.start(&format!("random {} --parallel 2 --timeout 600 --json", mock("hang")));
        wait_until(|| arena.path("hanging").exists());
        kill_process(Pid::from_child(&child), signal).unwrap();
        let finished = finish(child);
        assert_eq!(finished.status, Some(128 + signal.as_raw()));
        let result = finished.json();
        assert_eq!((&result["games"], &result["finished"]), (&0.into(), &false.into()));
        arena.assert_no_process_is_left();
    }
}

#[test]
fn a_match_that_cannot_be_played_says_why() {
    let arena = Arena::new();
    for (arguments, cause) in [
        ("random level-9", "Cannot start “level-9”"),
        ("random ''", "not a command line"),
        ("random \"sh 'x\"", "not a command line"),
        ("random", "Missing argument: <B>"),
        ("random random --setup-a name", "takes no HTP commands"),
        ("random ./engine --setup-b '# name'", "one HTP command"),
        ("random ./engine --threads-b 2", "is a program"),
        ("random random --games 0", "from 1 to"),
        ("random random --size 65", "from 1 to 64"),
        ("random random --sprt 5,-5", "two rising"),
        ("random random --sgf mock.sh", "Cannot use mock.sh"),
        ("random 'sh mock.sh . a1' --setup-b unknown", "B refused “unknown”"),
    ] {
        arena.run(arguments).assert_fails_with(cause);
    }
    arena.assert_no_process_is_left();
}
