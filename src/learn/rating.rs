//! A local rating on the Elo scale, from the games against the levels.
//!
//! It is the mean of a probability distribution over ratings. Each result updates that by Bayes'
//! rule, and it widens a little between games. So the rating settles within a few games, and still
//! follows a learner who improves.

use super::RatedGame;
use crate::engine::Level;
use crate::game::Size;

/// Smaller boards are decided by the first move.
const SMALLEST_RATED_SIDE: usize = 5;

/// Level 1 is put at 400, and the others follow by the matches in `docs/engine.md`.
const LEVEL_RATINGS: [f64; 8] = [400.0, 685.0, 940.0, 1205.0, 1460.0, 1795.0, 2140.0, 2465.0];
const FIRST_GUESS: f64 = 600.0;
const FIRST_SPREAD: f64 = 500.0;
const STEP: f64 = 25.0;
const STEPS: usize = 140;

/// A game against a level that the Learn page proposes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Challenge {
    pub level: Level,
    /// `None` keeps the size of the game on the board.
    pub size: Option<Size>,
    /// Whether the coach stops serious mistakes, so that the game is not rated.
    pub is_taught: bool,
}

/// Rectangles are not rated, because the player with the shorter crossing has a simple win.
pub fn is_rated(size: Size) -> bool {
    size.is_square() && size.rows() >= SMALLEST_RATED_SIDE
}

fn level_rating(number: u8) -> f64 {
    LEVEL_RATINGS[usize::from(number).clamp(1, LEVEL_RATINGS.len()) - 1]
}

/// What the first move is worth without the swap rule: more on a small board, and between strong players.
fn head_start(game: &RatedGame) -> f64 {
    let smallness = 11.0 / game.side.max(SMALLEST_RATED_SIDE) as f64;
    let worth = 20.0 * f64::from(game.level) * smallness * smallness;
    match (game.swap_rule, game.started) {
        (true, _) => 0.0,
        (false, true) => worth,
        (false, false) => -worth,
    }
}

/// The rating after each game.
pub fn history(games: &[RatedGame]) -> Vec<f64> {
    let rating_at = |step: usize| STEP * step as f64;
    let prior = |step| (-((rating_at(step) - FIRST_GUESS) / FIRST_SPREAD).powi(2) / 2.0).exp();
    let mut belief: [f64; STEPS] = std::array::from_fn(prior);
    let mut learn = |game: &RatedGame| {
        let blurred = |step: usize| {
            belief[step.saturating_sub(1)] + belief[step] + belief[(step + 1).min(STEPS - 1)]
        };
        let updated: [f64; STEPS] = std::array::from_fn(|step| {
            let lead = rating_at(step) + head_start(game) - level_rating(game.level);
            let chance = 1.0 / (1.0 + 10f64.powf(-lead / 400.0));
            blurred(step) * if game.won { chance } else { 1.0 - chance }
        });
        let total: f64 = updated.iter().sum();
        belief = updated.map(|weight| weight / total);
        belief.iter().enumerate().map(|(step, weight)| weight * rating_at(step)).sum()
    };
    games.iter().map(&mut learn).collect()
}

/// The level that gives the most even game, or the first for somebody without a rating.
pub fn suggested_level(rating: Option<f64>) -> Level {
    let gap = |level: &Level| (level_rating(level.number()) - rating.unwrap_or(0.0)).abs();
    Level::all().min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(Level::STRONGEST)
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn game(level: u8, started: bool, won: bool) -> RatedGame {
        RatedGame { date: String::new(), level, side: 11, started, swap_rule: false, won }
    }

    #[test]
    fn a_result_counts_for_more_without_the_first_move() {
        for won in [true, false] {
            let [first, second] = [true, false].map(|started| history(&[game(3, started, won)])[0]);
            assert!(second > first);
        }
    }

    #[test]
    fn following_the_suggestion_finds_a_players_strength() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for strength in [350.0, 1200.0, 2000.0] {
            let mut games = Vec::new();
            for round in 0..40 {
                let level = suggested_level(history(&games).last().copied()).number();
                let mut next = game(level, round % 2 == 0, false);
                let lead = strength + head_start(&next) - level_rating(level);
                next.won = rng.random_bool(1.0 / (1.0 + 10f64.powf(-lead / 400.0)));
                games.push(next);
            }
            assert!((history(&games)[39] - strength).abs() < 150.0, "{strength}");
        }
    }
}
