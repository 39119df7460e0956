use std::time::Duration;

use hex_game::engine::Mode;
use hex_game::htp::MAX_LINE;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{converse, last_reply};

const STATE: &str = "showboard\nparam_game\nparam_dfpn\nall_legal_moves\nundo\nshowboard\n";

#[test]
fn a_bad_command_names_its_cause_and_changes_nothing() {
    let long_line = format!("play w a1{}", " ".repeat(MAX_LINE));
    let huge_line = format!("clear_board {}", "x".repeat(5_000_000));
    let cases: [(&[u8], &str); 24] = [
        (b"play w c3", "c3 is already taken"),
        (b"play w f1", "f1 is off the 5x5 board"),
        (b"play w a0", "'a0' is off the board"),
        (b"play w a99999999999999999999", "off the board"),
        (b"play green a1", "unknown color 'green'"),
        (b"play w", "missing move"),
        (b"play w a1 a2", "unexpected argument 'a2'"),
        (b"play w swap-pieces", "swap is off"),
        (b"genmove", "missing color"),
        (b"genmove x", "unknown color"),
        (b"boardsize 0", "1 to 64"),
        (b"boardsize 5 65", "1 to 64"),
        (b"boardsize -3", "1 to 64"),
        (b"boardsize 12345678901234567890", "1 to 64"),
        (b"param_game allow_swap maybe", "0 or 1"),
        (b"param_game allow_swap", "missing value"),
        (b"param_game speed 1", "unknown parameter 'speed'"),
        (b"param_dfpn timelimit NaN", "seconds"),
        (b"time_settings -1 0 0", "seconds"),
        (b"time_left b 1 1.5", "whole number"),
        (b"play w a1\xff", "UTF-8"),
        (b"clear\0\x1b_board", "unknown command 'clear  _board'"),
        (long_line.as_bytes(), "4096 bytes"),
        (huge_line.as_bytes(), "4096 bytes"),
    ];
    let run = |line: &[u8]| {
        let script = [b"boardsize 5\nplay b c3\n", line, b"\n", STATE.as_bytes()].concat();
        converse(Mode::Random, None, script)
    };
    for (line, cause) in cases {
        let mut replies = run(line);
        let refusal = replies.remove(2);
        assert!(refusal.starts_with("? ") && refusal.contains(cause), "{refusal}");
        assert_eq!(replies, run(b""), "{refusal}");
    }
}

#[test]
fn the_line_limit_is_exact_and_keeps_the_id() {
    for ending in ["", "\n", "\r\n"] {
        let line = |length: usize| format!("{:length$}{ending}", "7 name");
        assert_eq!(last_reply(&line(MAX_LINE)), "=7 hex-engine");
        for excess in 1..4 {
            assert!(last_reply(&line(MAX_LINE + excess)).starts_with("?7 line too long"));
        }
    }
}

#[test]
fn random_commands_get_one_reply_each_and_refused_ones_leave_no_trace() {
    let list = last_reply("list_commands");
    let mut names: Vec<&str> = list[2..].lines().filter(|&name| name != "quit").collect();
    // What the solver answers depends on the clock.
    names.retain(|name| !name.starts_with("dfpn") && *name != "vc-build");
    names.extend(["play b", "play w", "genmove", "param_game allow_swap"].repeat(6));
    let words = "b w 0 1 2 3 a1 b2 c3 a2 swap swap-pieces pass resign -1 é 1e99";
    let words: Vec<&str> = words.split(' ').collect();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for _ in 0..100 {
        let lines: Vec<String> = (0..200)
            .map(|_| {
                let count = rng.random_range(0..3);
                let arguments: Vec<&str> = words.sample(&mut rng, count).copied().collect();
                format!("{} {}\n", names.choose(&mut rng).unwrap(), arguments.join(" "))
            })
            .collect();
        let run = |script: String| converse(Mode::Random, Some(Duration::from_millis(1)), script);
        let replies = run(lines.concat());
        assert_eq!(replies.len(), lines.len());
        let (accepted, their_replies): (String, Vec<String>) =
            lines.into_iter().zip(replies).filter(|(_, reply)| reply.starts_with('=')).unzip();
        assert_eq!(run(accepted), their_replies);
    }
}
