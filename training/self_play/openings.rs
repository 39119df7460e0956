//! The boards and first stones of self-play games.

use hex_game::game::{Board, Cell, Color, Size};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use crate::game::Evaluate;
use crate::ladders;

const LADDER_SHARE: f64 = 0.1;
const HANDICAP_SHARE: f64 = 0.06;
const SMALLEST_SIDE: usize = 5;
/// A narrower board has no room for the openings' stones.
const SMALLEST_OBLONG_SIDE: usize = 4;
/// The percentage of the time that goes to each side from 5 to 19.
const TIME_SHARES: [f64; 15] =
    [0.02, 0.08, 0.4, 0.5, 2.0, 1.0, 18.0, 2.0, 29.0, 6.0, 15.0, 2.0, 7.0, 1.0, 16.0];
/// A new network starts on sides up to 7, which teach the basics at a fraction of the cost, and
/// gets one more side for each so many samples.
const SAMPLES_PER_SIDE: u64 = 300_000;

pub fn draw_size(samples_learned: u64, rng: &mut impl Rng) -> Size {
    let count = 3 + (samples_learned / SAMPLES_PER_SIDE) as usize;
    let sides: Vec<(usize, f64)> = (SMALLEST_SIDE..).zip(TIME_SHARES).take(count).collect();
    // Both the length of a game and the cost of a move grow with the area.
    let games = |&(side, share): &(usize, f64)| share / (side as f64).powi(4);
    let side = sides.choose_weighted(rng, games).map_or(11, |(side, _)| *side);
    // A few shapes only: a batch holds one shape, and rare ones would take long to fill theirs.
    let shorter = if side % 2 == 1 && side <= 13 && rng.random_bool(0.06) {
        SMALLEST_OBLONG_SIDE.max(side - [1, 1, 3][rng.random_range(0..3)])
    } else {
        side
    };
    let (columns, rows) = if rng.random() { (side, shorter) } else { (shorter, side) };
    Size::new(columns, rows).unwrap_or_default()
}

/// A board on which nobody has won, and the side to move.
pub async fn draw(size: Size, evaluate: &impl Evaluate, rng: &mut impl Rng) -> (Board, Color) {
    if rng.random_bool(HANDICAP_SHARE) {
        draw_handicap(size, rng)
    } else {
        draw_even(size, evaluate, rng).await
    }
}

/// Red has one to four free stones away from the edges, and either side may be to move.
fn draw_handicap(size: Size, rng: &mut impl Rng) -> (Board, Color) {
    let is_inner = |cell: &Cell| size.neighbours(*cell).count() == 6;
    let count = rng.random_range(1..=4);
    let cells = size.cells().filter(is_inner).sample(rng, count);
    let board = Board::with_stones(size, cells.into_iter().map(|cell| (cell, Color::Red)));
    (board, if count > 1 && rng.random_bool(0.7) { Color::Blue } else { Color::Red })
}

/// Even positions teach most, so a lopsided one is usually drawn again.
async fn draw_even(size: Size, evaluate: &impl Evaluate, rng: &mut impl Rng) -> (Board, Color) {
    let fits_ladder = size.columns().min(size.rows()) >= ladders::SMALLEST_SIDE;
    let is_ladder = fits_ladder && rng.random_bool(LADDER_SHARE);
    let (random_stones, likely_stones) = match rng.random_range(0..100) {
        0..2 => (0, 0),
        // The value of each first move decides swaps.
        2..40 => (1, 0),
        40..65 => (rng.random_range(2..=4), 0),
        65..94 => (1, rng.random_range(1..=size.area() / 12)),
        // Scattered stones bring the odd shapes that self-play avoids.
        _ => (rng.random_range(1..=size.area() / 3), 0),
    };
    loop {
        let cells = if is_ladder {
            ladders::draw(size, rng)
        } else {
            draw_stones(size, random_stones, likely_stones, evaluate, rng).await
        };
        let stones = cells.iter().copied().zip(Color::BOTH.into_iter().cycle());
        let (board, mover) = (Board::with_stones(size, stones), Color::BOTH[cells.len() % 2]);
        if board.winner().is_none()
            && rng.random_range(0.0..1.25) > evaluate(&board, mover).await.value.abs()
        {
            return (board, mover);
        }
    }
}

async fn draw_stones(
    size: Size,
    random_stones: usize,
    likely_stones: usize,
    evaluate: &impl Evaluate,
    rng: &mut impl Rng,
) -> Vec<Cell> {
    let (mut board, mut mover, mut cells) = (Board::new(size), Color::Red, Vec::new());
    while cells.len() < random_stones + likely_stones && board.winner().is_none() {
        let cell = if cells.len() < random_stones {
            board.empty_cells().choose(rng)
        } else {
            let policy = evaluate(&board, mover).await.policy;
            policy.choose_weighted(rng, |(_, prior)| prior.powf(0.8)).ok().map(|(cell, _)| *cell)
        };
        if let Some(cell) = cell {
            board.place(cell, mover);
            cells.push(cell);
            mover = !mover;
        }
    }
    cells
}
