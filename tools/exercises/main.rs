//! Makes and checks the exercises in `data/`. `docs/learning.md` describes the commands.

mod check;
mod files;
mod generate;
mod grade;
mod solution;
mod templates;
mod themes;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const USAGE: &str = "Usage: exercises templates | puzzles | grade | check [lessons | templates | puzzles] | rulings";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let data = Path::new("data");
    let outcome = match arguments[..] {
        ["templates"] => files::write(&data.join(files::TEMPLATES), &templates::derive()),
        ["puzzles"] => generate::top_up(data),
        ["grade"] => grade::all(data),
        ["check"] => check::claims(data, &["lessons", "templates", "puzzles"]),
        ["check", kind] => check::claims(data, &[kind]),
        ["rulings"] => check::time_rulings(),
        _ => Err(USAGE.into()),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
