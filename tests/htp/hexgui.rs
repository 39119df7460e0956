//! The commands that HexGui 0.10 sends, and the board that it shows after them.

use hex_game::engine::Mode;
use hex_game::game::Cell;

use crate::{converse, diagram, last_reply, replies};

const ATTACH: &str = "name;version;hexgui-analyze_commands;boardsize 7 7;clear_board;clear_board;showboard;param_game allow_swap 1";

fn after_attaching(commands: &str) -> String {
    last_reply(&format!("{ATTACH};{commands}"))
}

fn is_a_stone(reply: &str) -> bool {
    Cell::parse(&reply[2..]).is_some()
}

#[test]
fn the_engines_swap_mirrors_its_own_board_because_nothing_is_resent() {
    let game = "play black e3;showboard;genmove white";
    assert_eq!(after_attaching(game), "= swap-pieces");
    assert_eq!(
        after_attaching(&format!("{game};play black e3;showboard")),
        diagram("7", "e3", "c5")
    );
}

#[test]
fn a_humans_swap_of_pieces_arrives_as_a_lone_white_stone_and_is_not_swapped_back() {
    let game = "genmove black;clear_board;play white d4;showboard;genmove black";
    assert!(is_a_stone(&after_attaching(game)));
}

#[test]
fn a_humans_silent_swap_of_sides_is_not_swapped_back() {
    // Random swaps every second time that it may.
    let game = "clear_board\ngenmove black\nshowboard\ngenmove white\n".repeat(30);
    let replies = converse(Mode::Random, None, format!("param_game allow_swap 1\n{game}"));
    assert!(replies.iter().all(|reply| !reply.contains("swap")));
}

#[test]
fn stepping_back_over_a_swap_of_pieces_replays_and_allows_it_again() {
    let game = "play black d4;genmove white;clear_board;play black d4;showboard;genmove white";
    assert_eq!(after_attaching(game), "= swap-pieces");
}

#[test]
fn stepping_back_over_the_engines_swap_of_sides_sends_no_undo() {
    let game = "boardsize 7 5;clear_board;play black c3;showboard;genmove white";
    assert_eq!(after_attaching(game), "= swap-sides");
    assert!(is_a_stone(&after_attaching(&format!("{game};genmove white"))));
    let back = |undos| after_attaching(&format!("{game};play white a1;{undos};showboard"));
    assert_eq!(back("undo"), diagram("7x5", "c3", ""));
    assert_eq!(back("undo;undo"), diagram("7x5", "", ""));
}

#[test]
fn the_solve_button_gets_a_colour() {
    let solve = "boardsize 4 4;play black a1;param_dfpn use_guifx 1;dfpn-solve-state white";
    assert_eq!(after_attaching(solve), "= white");
}

#[test]
fn the_hint_button_greys_out_all_but_the_forced_move() {
    let threat = "boardsize 3 3;play black a1;play black a2;play white b3;play black b1";
    assert_eq!(after_attaching(&format!("{threat};vc-build white")), "= c1 x b2 x c2 x c3 x");
}

#[test]
fn every_analyze_entry_works() {
    for entry in last_reply("hexgui-analyze_commands")[2..].lines() {
        let [kind, _label, command] = entry.split('/').collect::<Vec<_>>()[..] else {
            panic!("{entry}");
        };
        let reply = last_reply(&format!("boardsize 3;{}", command.replace("%m", "black")));
        let text = reply.strip_prefix('=').expect(entry).trim();
        match kind {
            "plist" => assert!(text.split(' ').all(|name| Cell::parse(name).is_some()), "{text}"),
            "param" => {
                // The dialog sends back each `[type] name value` line without its type.
                for (_, setting) in text.lines().map(|line| line.split_once("] ").unwrap()) {
                    assert_eq!(replies(&format!("{command} {setting}")), ["="]);
                }
            }
            _ => assert!(["string", "inferior"].contains(&kind) && !text.is_empty(), "{entry}"),
        }
    }
}
