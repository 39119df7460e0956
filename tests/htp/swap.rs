use std::time::Duration;

use hex_game::engine::Mode;
use hex_game::game::{Cell, MAX_SIDE};

use crate::{converse, diagram, last_of, last_reply};

fn with_swap(size: &str, commands: &str) -> String {
    last_reply(&format!("boardsize {size};param_game allow_swap 1;{commands}"))
}

fn default_player_swaps(size: &str, first: Cell) -> bool {
    let script = format!("boardsize {size}\nparam_game allow_swap 1\nplay b {first}\ngenmove w");
    last_of(converse(Mode::STRONGEST, Some(Duration::from_millis(30)), script)).contains("swap")
}

#[test]
fn the_default_player_swaps_on_13x13() {
    for (first, is_strong) in [("g7", true), ("e9", true), ("a1", false), ("f1", false)] {
        assert_eq!(default_player_swaps("13", Cell::parse(first).unwrap()), is_strong, "{first}");
    }
}

#[test]
fn the_default_player_takes_the_centre_and_leaves_the_acute_corner_on_every_size() {
    for side in 2..=MAX_SIDE {
        let size = side.to_string();
        assert!(default_player_swaps(&size, Cell::new(side / 2, (side - 1) / 2)), "{side}");
        assert!(!default_player_swaps(&size, Cell::new(0, 0)), "{side}");
    }
}

#[test]
fn on_a_rectangle_the_default_player_takes_the_shorter_crossing() {
    assert!(default_player_swaps("9 7", Cell::new(0, 0)));
    assert!(!default_player_swaps("7 9", Cell::new(3, 4)));
}

#[test]
fn swap_is_off_until_allowed() {
    assert_eq!(last_reply("param_game"), "= \n[bool] allow_swap 0");
    assert!(!last_reply("play b f6;genmove w").contains("swap"));
    assert_eq!(with_swap("2", "play b a1;all_legal_moves"), "= b1 a2 b2 swap-pieces");
}

#[test]
fn each_kind_of_swap_does_what_its_name_says() {
    assert_eq!(with_swap("5", "play b b1;play w swap-pieces;showboard"), diagram("5", "", "a2"));
    for swap in ["swap-sides", "SWAP"] {
        let shown = with_swap("5", &format!("play b b1;play w {swap};showboard"));
        assert_eq!(shown, diagram("5", "b1", ""));
    }
}

#[test]
fn a_played_swap_takes_one_undo() {
    for swap in ["swap-pieces", "swap-sides"] {
        let shown = with_swap("5", &format!("play b b1;play w {swap};undo;showboard"));
        assert_eq!(shown, diagram("5", "b1", ""));
    }
}

#[test]
fn only_the_second_move_may_swap() {
    for before in ["", "play b a1;play w b1", "play b a1;play w swap-sides", "play w a1"] {
        for color in ["b", "w"] {
            let reply = with_swap("5", &format!("{before};play {color} swap-pieces"));
            assert!(reply.contains("as the second move"), "{before}: {reply}");
        }
    }
    assert!(with_swap("5 4", "play b a1;play w swap-pieces").contains("use swap-sides"));
}
