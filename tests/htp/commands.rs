use std::time::Duration;

use hex_game::engine::Mode;
use hex_game::game::{Cell, MAX_SIDE, Size};

use crate::{converse, diagram, last_of, last_reply, replies};

#[test]
fn replies_repeat_the_id() {
    assert_eq!(
        replies("4 name;007 protocol_version;12 dance;5"),
        ["=4 hex-engine", "=007 2", "?12 unknown command 'dance'", "?5 missing command"]
    );
}

#[test]
fn comments_blank_lines_tabs_and_line_endings_are_passed_over() {
    let script = b"\n  \r\n# hello \xff\n#interrupt\n\tknown_command\t play # why\r\nname";
    assert_eq!(converse(Mode::Random, None, script), ["= true", "= hex-engine"]);
}

#[test]
fn nothing_after_quit_is_answered() {
    assert_eq!(replies("quit now;quit;name"), ["? unexpected argument 'now'", "="]);
}

#[test]
fn every_listed_command_is_known_and_documented() {
    let manual = include_str!("../../docs/htp.md");
    for command in last_reply("list_commands")[2..].lines() {
        assert_eq!(last_reply(&format!("known_command {command}")), "= true");
        assert!(manual.contains(&format!("`{command}")), "{command}");
    }
    assert_eq!(last_reply("known_command dance"), "= false");
}

#[test]
fn colours_come_in_any_order_and_case() {
    assert_eq!(
        last_reply("boardsize 4 3;play W A1;play white d3;play BLACK b2;play b C2;showboard"),
        diagram("4x3", "b2 c2", "a1 d3")
    );
}

#[test]
fn a_size_may_be_written_in_several_ways() {
    for size in ["4 3", "4:3", "4x3"] {
        assert_eq!(last_reply(&format!("boardsize {size};showboard")), diagram("4x3", "", ""));
    }
    assert_eq!(last_reply("showboard"), diagram("11", "", ""));
}

#[test]
fn undo_takes_back_one_move_at_a_time() {
    let game = "boardsize 2;play b a1;play w pass;play b a2";
    assert_eq!(last_reply(&format!("{game};final_score")), "= B+");
    assert_eq!(last_reply(&format!("{game};undo;final_score")), "= cannot score");
    assert_eq!(last_reply(&format!("{game};undo;undo;showboard")), diagram("2", "a1", ""));
    assert!(last_reply(&format!("{game};clear_board;undo")).starts_with("? cannot undo"));
}

#[test]
fn a_finished_game_takes_stones_but_gives_none() {
    let game = "boardsize 2;play w a1;play w b1;play b a2";
    assert_eq!(replies(&format!("{game};genmove b;genmove w"))[4..], ["= resign", "= resign"]);
    assert_eq!(last_reply(&format!("{game};genmove b;undo;showboard")), diagram("2", "", "a1 b1"));
    assert_eq!(last_reply("play b resign;final_score"), "= W+");
}

#[test]
fn genmove_plays_its_move_and_reg_genmove_does_not() {
    let almost_full = "boardsize 2;play b a1;play w b1;play w b2";
    assert_eq!(last_reply(&format!("{almost_full};all_legal_moves")), "= a2");
    assert_eq!(last_reply(&format!("{almost_full};genmove b;final_score")), "= B+");
    assert_eq!(
        replies(&format!("{almost_full};reg_genmove b;final_score"))[4..],
        ["= a2", "= cannot score"]
    );
}

fn assert_moves_on(mode: Mode, sizes: &[Size]) {
    let script: String =
        sizes.iter().map(|size| format!("boardsize {size}\ngenmove b\n")).collect();
    let replies = converse(mode, Some(Duration::from_millis(2)), script);
    assert_eq!(replies.len(), 2 * sizes.len());
    for (size, pair) in sizes.iter().zip(replies.chunks(2)) {
        let cell = Cell::parse(&pair[1][2..]);
        assert!(cell.is_some_and(|cell| size.contains(cell)), "{mode} {size} {pair:?}");
    }
}

#[test]
fn the_default_player_moves_on_every_square() {
    let squares: Vec<Size> = (1..=MAX_SIDE).map(|side| Size::square(side).unwrap()).collect();
    assert_moves_on(Mode::STRONGEST, &squares);
}

#[test]
fn every_mode_moves_on_extreme_boards() {
    let sizes = ["1", "2", "1x64", "64x1", "2x9", "13x5", "64"].map(|size| size.parse().unwrap());
    Mode::all().for_each(|mode| assert_moves_on(mode, &sizes));
}

#[test]
fn any_clock_still_gives_a_move() {
    for clock in [
        "time_settings 1 0 0",
        "time_settings 0 0.01 1",
        "time_settings 1e19 1e19 1",
        "time_settings 0 1 0",
        "time_left b 0",
        "time_left b 0 4294967295",
    ] {
        let script = format!("boardsize 5\n{clock}\ngenmove b\ngenmove b");
        let reply = last_of(converse(Mode::STRONGEST, Some(Duration::from_millis(10)), script));
        assert!(Cell::parse(&reply[2..]).is_some(), "{clock}: {reply}");
    }
}
