//! Lessons, puzzles, the path, practice, the ratings and the stored progress.

mod exercises;
mod path;
mod practice;
mod progress;
mod rating;

use hex_game::learn::{Achievement, Day, Outcome, PlayedGame};

/// A rated game with the first move.
fn game(level: u8, side: usize, won: bool) -> PlayedGame {
    let date = "2026-12-30".into();
    PlayedGame { date, level, side, started: true, swap_rule: false, won, taught: false }
}

fn solve(id: &str, rating: u16, day: Day, outcome: Outcome) -> Achievement {
    Achievement::Puzzle { id: id.into(), rating, day, outcome, is_daily: false }
}
