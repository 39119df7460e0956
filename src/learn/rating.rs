//! The ratings for games and for puzzles, by Glicko-2. They are never stored, but computed from the
//! stored results, each of which is a rating period of its own.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::{PlayedGame, PuzzleTry};
use crate::engine::Level;
use crate::game::Size;

/// Smaller boards are decided by the first move.
const SMALLEST_RATED_SIDE: usize = 5;

/// Level 1 is put at 400, and the others follow by the matches in `docs/engine.md`.
const LEVEL_RATINGS: [f64; 8] = [400.0, 685.0, 940.0, 1205.0, 1460.0, 1795.0, 2140.0, 2465.0];
/// A newcomer is taken for a beginner, but with a deviation that lets a club player rise quickly.
/// The volatility is above the customary 0.06, because learners improve.
const NEWCOMER: Glicko2Rating =
    Glicko2Rating { rating: LEVEL_RATINGS[0], deviation: 500.0, volatility: 0.12 };
const LEVEL_DEVIATION: f64 = 50.0;
/// A puzzle's rating is estimated from the levels' tries, and not from people's.
const PUZZLE_DEVIATION: f64 = 150.0;
const PROVISIONAL_DEVIATION: f64 = 110.0;
const LOWEST_RATING: f64 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub value: f64,
    /// Whether it rests on too few telling results to be trusted.
    pub is_provisional: bool,
}

/// A game against a level that the Learn page proposes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Challenge {
    pub level: Level,
    /// The path names a size, and its games are played as the lessons are: as Red, with no swap and
    /// no clock. `None` keeps the size of the game on the board and the user's rules.
    pub size: Option<Size>,
    /// Whether the coach stops serious mistakes, so that the game is not rated.
    pub is_taught: bool,
}

/// Rectangles are not rated, because the player with the shorter crossing has a simple win.
pub fn is_rated(size: Size) -> bool {
    size.is_square() && size.rows() >= SMALLEST_RATED_SIDE
}

pub fn of_level(number: u8) -> f64 {
    LEVEL_RATINGS[usize::from(number).clamp(1, LEVEL_RATINGS.len()) - 1]
}

/// The rating after each rated game.
pub fn history(games: &[PlayedGame]) -> Vec<Rating> {
    let result = |game: &PlayedGame| (of_level(game.level) - head_start(game), game.won);
    follow(games.iter().filter(|game| !game.taught).map(result), LEVEL_DEVIATION)
}

/// The puzzle rating after each first try. Only a clean solve is a win.
pub fn puzzle_history<'a>(tries: impl IntoIterator<Item = &'a PuzzleTry>) -> Vec<Rating> {
    follow(tries.into_iter().map(|tried| (tried.rating.into(), tried.clean)), PUZZLE_DEVIATION)
}

/// The last of a history, or what is assumed of a newcomer.
pub(super) fn latest(history: &[Rating]) -> f64 {
    history.last().map_or(NEWCOMER.rating, |rating| rating.value)
}

/// The level that gives the most even game, but at most one above the strongest that was beaten.
/// While the rating is provisional each win leads a level up, so that a club player soon arrives.
pub fn suggested_level(games: &[PlayedGame]) -> Level {
    let (history, wins) = (history(games), || games.iter().filter(|game| game.won && !game.taught));
    let last = games.iter().rfind(|game| !game.taught);
    let is_climbing = |game: &&PlayedGame| game.won && history[history.len() - 1].is_provisional;
    let above_last = last.filter(is_climbing).map(|game| of_level(game.level.saturating_add(1)));
    let target = latest(&history).max(above_last.unwrap_or_default());
    let gap = |level: &Level| (of_level(level.number()) - target).abs();
    let strongest_beaten = wins().map(|game| game.level).max().unwrap_or(0);
    let within_reach = Level::all().filter(|level| level.number() - 1 <= strongest_beaten);
    within_reach.min_by(|a, b| gap(a).total_cmp(&gap(b))).expect("Level 1 is within reach")
}

/// What the first move is worth without the swap rule: more on a small board, and between strong players.
fn head_start(game: &PlayedGame) -> f64 {
    let smallness = 11.0 / game.side.max(SMALLEST_RATED_SIDE) as f64;
    let worth = 20.0 * f64::from(game.level) * smallness * smallness;
    match (game.swap_rule, game.started) {
        (true, _) => 0.0,
        (false, true) => worth,
        (false, false) => -worth,
    }
}

/// Each result is an opponent's rating, and whether the learner won.
fn follow(results: impl Iterator<Item = (f64, bool)>, deviation: f64) -> Vec<Rating> {
    let mut own = NEWCOMER;
    let after = |(rating, won): (f64, bool)| {
        // Beyond such a gap the expected score rounds to 0 or 1, which the update divides by.
        const WIDEST_GAP: f64 = 2000.0;
        let rating = rating.clamp(own.rating - WIDEST_GAP, own.rating + WIDEST_GAP);
        let opponent = Glicko2Rating { rating, deviation, ..Glicko2Rating::new() };
        let outcome = if won { Outcomes::WIN } else { Outcomes::LOSS };
        own = glicko2(&own, &opponent, &outcome, &Glicko2Config::new()).0;
        own.rating = own.rating.max(LOWEST_RATING);
        Rating { value: own.rating, is_provisional: own.deviation > PROVISIONAL_DEVIATION }
    };
    results.map(after).collect()
}
