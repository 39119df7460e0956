use std::time::Duration;

use hex_game::engine::Mode;

use crate::{converse, last_reply, replies};

#[test]
fn answers_stay_right_when_the_board_changes_size() {
    // The same stones, with different winners on different boards.
    let problems = [
        ("3", "play b b2", "w", "black"),
        ("4", "play b b2", "w", "white"),
        ("5", "play b b2", "w", "black"),
        ("4", "play b b2", "w", "white"),
        ("2", "play b b1", "w", "black"),
        ("3", "play b b1", "w", "white"),
        ("4 3", "", "w", "black"),
        ("3 4", "", "w", "white"),
        ("3 4", "", "b", "white"),
        ("3", "", "b", "black"),
    ];
    let script = problems.map(|(size, stones, mover, _)| {
        format!("boardsize {size};{stones};dfpn-solve-state {mover};")
    });
    let mut answers = replies(&script.concat());
    answers.retain(|reply| reply != "=");
    assert_eq!(answers, problems.map(|(.., winner)| format!("= {winner}")));
}

#[test]
fn all_winning_moves_are_found() {
    assert_eq!(last_reply("boardsize 3;dfpn-solver-find-winning b"), "= c1 a2 b2 c2 a3");
    assert_eq!(last_reply("boardsize 4;dfpn-solver-find-winning w"), "= d1 c2 b3 a4");
    assert_eq!(last_reply("boardsize 3;play b b2;dfpn-solver-find-winning w"), "=");
}

#[test]
fn the_carrier_holds_the_cells_that_the_winner_needs() {
    let bridges = "boardsize 3;play b b2;play w a2;play w c2";
    assert_eq!(last_reply(&format!("{bridges};dfpn-get-carrier w")), "= b1 c1 a3 b3");
}

#[test]
fn a_finished_game_is_solved_for_its_winner() {
    assert_eq!(last_reply("boardsize 1;play w a1;dfpn-solve-state b"), "= white");
}

#[test]
fn out_of_time_the_solver_does_not_guess() {
    assert_eq!(last_reply("param_dfpn timelimit 0.01;dfpn-solve-state b"), "= unknown");
    let script = "param_dfpn timelimit 9999\ndfpn-solve-state b\ndfpn-solver-find-winning b";
    let replies = converse(Mode::Random, Some(Duration::from_millis(10)), script);
    assert_eq!(replies[1..], ["= unknown", "? not solved: interrupted or out of time"]);
}

#[test]
fn an_interrupt_reaches_the_commands_before_it_and_none_after() {
    let endless = "dfpn-solve-state b;dfpn-solve-state w";
    let replies = replies(&format!("{endless};# interrupt;boardsize 5;dfpn-solve-state b;quit"));
    assert_eq!(replies, ["= unknown", "= unknown", "=", "= black", "="]);
}
