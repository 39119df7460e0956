//! Gives each puzzle its line, its rating and its themes, and sorts them from easy to hard.

use std::collections::HashMap;
use std::path::Path;

use hex_game::engine::{Engine, EngineOptions, Level, Limit, Mode};
use hex_game::game::{Cell, Color, Move, Position};
use hex_game::learn::puzzles::Puzzle;
use hex_game::learn::rating;

use crate::solution::Analyst;
use crate::{Outcome, files, themes};

/// The levels that try each puzzle, with their tries at each move. The last is dear, and varies little.
const JUDGES: [(u8, u32); 6] = [(1, 8), (2, 8), (3, 8), (4, 6), (5, 6), (6, 2)];
const RATINGS: std::ops::Range<u16> = 200..2200;

/// Lines and ratings that are there already stay, since they are dear.
pub fn all(data: &Path) -> Outcome {
    let path = data.join(files::PUZZLES);
    let mut puzzles: Vec<Puzzle> = files::read(&path)?;
    let templates = files::read(&data.join(files::TEMPLATES))?;
    let mut analyst = Analyst::new(None);
    for puzzle in &mut puzzles {
        if puzzle.line.is_empty() {
            let line = analyst.line(&puzzle.board(), &puzzle.wins, usize::MAX);
            puzzle.line = line.ok_or_else(|| format!("{} has no solution", puzzle.id()))?;
        }
        if puzzle.rating == 0 {
            puzzle.rating = rate(puzzle, &mut analyst);
        }
        puzzle.themes = themes::of(puzzle, &templates, &mut analyst);
    }
    puzzles.sort_by_cached_key(|puzzle| (puzzle.rating, puzzle.side, puzzle.id()));
    files::write(&path, &puzzles)
}

/// The rating at which the levels would be expected to solve the puzzle as often as they do.
fn rate(puzzle: &Puzzle, analyst: &mut Analyst) -> u16 {
    let mut verdicts = HashMap::new();
    let solved: f64 = JUDGES
        .iter()
        .map(|&(level, tries)| clean_share(puzzle, level, tries, &mut verdicts, analyst))
        .sum();
    let expected = |puzzle_rating: u16| -> f64 {
        let lead = |level| rating::of_level(level) - f64::from(puzzle_rating);
        JUDGES.iter().map(|&(level, _)| 1.0 / (1.0 + 10f64.powf(-lead(level) / 400.0))).sum()
    };
    RATINGS.step_by(10).find(|&rating| expected(rating) <= solved).unwrap_or(RATINGS.end)
}

/// A level's chance of finding a winning move at every turn of the line. `verdicts` remembers which
/// moves win, by their place in the line.
fn clean_share(
    puzzle: &Puzzle,
    level: u8,
    tries: u32,
    verdicts: &mut HashMap<(usize, Cell), bool>,
    analyst: &mut Analyst,
) -> f64 {
    let mode = Mode::Level(Level::new(level).expect("these levels exist"));
    let mut share = 1.0;
    for turn in (0..puzzle.line.len()).step_by(2) {
        let board = puzzle.board_after(turn);
        let last_stone = turn.checked_sub(1).map(|reply| puzzle.line[reply]);
        let position = Position { last_stone, ..Position::from_board(board.clone(), Color::Red) };
        let finds_a_win = |seed: &u32| {
            // An engine that is kept would steer away from its earlier choices.
            let options = EngineOptions { seed: Some((*seed).into()), threads: Some(1) };
            let chosen = Engine::new(mode, options).choose(&position, &Limit::default());
            let Some(Move::Place(cell)) = chosen else { return false };
            *verdicts.entry((turn, cell)).or_insert_with(|| match turn {
                0 => puzzle.wins.contains(&cell),
                _ => (analyst.solve(&board.with(cell, Color::Red), Color::Blue))
                    .is_some_and(|proof| proof.winner == Color::Red),
            })
        };
        share *= (0..tries).filter(finds_a_win).count() as f64 / f64::from(tries);
        if share == 0.0 {
            break;
        }
    }
    share
}
