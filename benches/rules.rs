//! The speed of the rules and of Heuristic. Run it on an idle machine.

use std::hint::black_box;
use std::time::{Duration, Instant};

use hex_game::{Hex, Player, SizeError};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

/// Nanoseconds for `click` and `winner` together, over random games played to their end.
fn click_time(side: usize, rng: &mut StdRng) -> Result<f64, SizeError> {
    let mut cells: Vec<_> = (1..=side).flat_map(|i| (1..=side).map(move |j| (i, j))).collect();
    let (mut clicks, mut time) = (0, Duration::ZERO);
    while clicks < 2_000_000 {
        cells.shuffle(rng);
        let mut hex = Hex::new(side)?;
        let start = Instant::now();
        for &(i, j) in &cells {
            clicks += u32::from(black_box(&mut hex).click(i, j));
            if hex.winner() != Player::NoOne {
                break;
            }
        }
        time += start.elapsed();
    }
    Ok(time.as_secs_f64() * 1e9 / f64::from(clicks))
}

/// The times of Heuristic's moves in games against itself.
fn heuristic_times(
    side: usize,
    moves: usize,
    rng: &mut StdRng,
) -> Result<Vec<Duration>, SizeError> {
    let mut hex = Hex::new(side)?;
    let mut times = Vec::new();
    while times.len() < moves {
        let start = Instant::now();
        if hex.heuristic_move_with(rng) {
            times.push(start.elapsed());
        } else {
            hex = Hex::new(side)?;
        }
    }
    Ok(times)
}

fn main() -> Result<(), SizeError> {
    let mut rng = StdRng::seed_from_u64(1);
    for (side, moves) in [(11, 400), (64, 30)] {
        println!("{side}x{side}: click and winner, {:.1} ns", click_time(side, &mut rng)?);
        let times = heuristic_times(side, moves, &mut rng)?;
        let (mean, most) = (times.iter().sum::<Duration>() / moves as u32, times.iter().max());
        println!(
            "{side}x{side}: Heuristic's move, {mean:.1?} on average, {:.1?} at most",
            most.unwrap_or(&mean)
        );
    }
    Ok(())
}
