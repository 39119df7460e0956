//! The boards and first stones of self-play games.

use hex_game::game::{Board, Cell, Color, Size};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use crate::game::Evaluate;
use crate::ladders;

const LADDER_SHARE: f64 = 0.1;
/// From how many learned samples on, the weights of the sides 5 to 19. Small boards teach the
/// basics at a fraction of the cost.
const CURRICULUM: [(u64, [u32; 15]); 4] = [
    (0, [20, 30, 50, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
    (250_000, [3, 7, 30, 25, 35, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
    (800_000, [2, 4, 14, 10, 35, 10, 25, 0, 0, 0, 0, 0, 0, 0, 0]),
    (1_600_000, [4, 8, 24, 12, 20, 8, 84, 4, 28, 2, 2, 1, 1, 1, 1]),
];

pub fn draw_size(samples_learned: u64, rng: &mut impl Rng) -> Size {
    let stage =
        CURRICULUM.iter().rfind(|(from, _)| samples_learned >= *from).unwrap_or(&CURRICULUM[0]);
    let sides: Vec<(usize, u32)> = (5..).zip(stage.1).collect();
    let side = sides.choose_weighted(rng, |(_, weight)| *weight).map_or(11, |(side, _)| *side);
    // A few shapes only: a batch holds one shape, and rare ones would take long to fill theirs.
    let shorter = if side % 2 == 1 && side <= 13 && rng.random_bool(0.06) {
        side - [1, 1, 3][rng.random_range(0..3)]
    } else {
        side
    };
    let (columns, rows) = if rng.random() { (side, shorter) } else { (shorter, side) };
    Size::new(columns, rows).unwrap_or_default()
}

/// Alternating stones that leave the game open. Even positions teach most, so a lopsided one is
/// usually drawn again.
pub async fn draw_opening(size: Size, evaluate: &impl Evaluate, rng: &mut impl Rng) -> Vec<Cell> {
    let fits_ladder = size.columns().min(size.rows()) >= ladders::SMALLEST_SIDE;
    let is_ladder = fits_ladder && rng.random_bool(LADDER_SHARE);
    let (random_stones, likely_stones) = match rng.random_range(0..100) {
        0..2 => (0, 0),
        // The value of each first move decides swaps.
        2..40 => (1, 0),
        40..65 => (rng.random_range(2..=4), 0),
        65..90 => (1, rng.random_range(1..=size.area() / 8)),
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
            return cells;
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
