//! Makes and checks the coach's exercises: `cargo run --release -p hex-exercises -- COMMAND`.
//!
//! `generate [SEED]` prints the puzzles for `data/puzzles.jsonl`. `check` asks the solver about every
//! claim of the lessons and the puzzles that are built in.

mod generate;

use std::process::ExitCode;

use hex_game::learn::{lessons, puzzles};

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match (
        arguments.first().map(String::as_str),
        arguments.get(1).map_or(Ok(1), |seed| seed.parse()),
    ) {
        (Some("generate"), Ok(seed)) => {
            for puzzle in generate::all_sets(seed) {
                println!("{}", serde_json::to_string(&puzzle).expect("a puzzle is plain data"));
            }
            ExitCode::SUCCESS
        }
        (Some("check"), _) => check(),
        _ => {
            eprintln!("Usage: exercises generate [SEED] | check");
            ExitCode::FAILURE
        }
    }
}

fn check() -> ExitCode {
    let mut faults = Vec::new();
    for lesson in lessons::all() {
        for (number, step) in (1..).zip(&lesson.steps) {
            faults.extend(
                step.check().err().map(|fault| format!("{}, step {number}: {fault}", lesson.id)),
            );
        }
    }
    for (line, puzzle) in (1..).zip(puzzles::all()) {
        if !puzzle.is_sound() {
            faults.push(format!("the puzzle on line {line} has other winning moves"));
        }
    }
    faults.iter().for_each(|fault| eprintln!("{fault}"));
    println!(
        "{} lessons, {} puzzles, {} faults",
        lessons::all().len(),
        puzzles::all().len(),
        faults.len()
    );
    if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
