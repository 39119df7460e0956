//! Fixed workloads for the network and the search.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Limit;
use super::network::{Evaluator, Kernel, Network};
use super::search::{Searcher, Tuning};
use crate::game::{Board, Cell, Color, Size};

/// Evaluations a second, one position at a time on one thread, input planes included.
pub fn evaluation_speed(network: &Arc<Network>, kernel: Kernel, size: Size, count: usize) -> f64 {
    let mut evaluator = Evaluator::with_kernel(network.clone(), kernel);
    let boards: Vec<Board> =
        (0..size.area() / 3).map(|stones| scattered_board(size, stones)).collect();
    let start = Instant::now();
    for board in boards.iter().cycle().take(count) {
        std::hint::black_box(evaluator.evaluate(board, Color::Red, false));
    }
    count as f64 / start.elapsed().as_secs_f64()
}

/// Visits a second in a search of an 11×11 opening.
pub fn search_speed(network: &Arc<Network>, threads: usize, visits: u32) -> f64 {
    let (searcher, time) = timed_search(network, Size::default(), threads, visits);
    f64::from(searcher.visits()) / time.as_secs_f64()
}

/// The share of one thread's search of an opening during which the graph is locked.
pub fn locked_share(network: &Arc<Network>, size: Size, visits: u32) -> f64 {
    let (searcher, time) = timed_search(network, size, 1, visits);
    searcher.time_locked().div_duration_f64(time)
}

fn timed_search(
    network: &Arc<Network>,
    size: Size,
    threads: usize,
    visits: u32,
) -> (Searcher, Duration) {
    let mut searcher = Searcher::new(network, threads, 0).with_tuning(Tuning::default());
    let start = Instant::now();
    searcher.look_at(&Board::with_stones(size, [(Cell::new(0, 2), Color::Red)]), Color::Blue);
    searcher.run(visits, &Limit::default());
    (searcher, start.elapsed())
}

fn scattered_board(size: Size, stones: usize) -> Board {
    // A prime above every side, so that its multiples reach each cell once.
    const STEP: usize = 67;
    let cells = (0..stones).map(|n| size.cell_at(n * STEP % size.area()));
    Board::with_stones(size, cells.zip(Color::BOTH.into_iter().cycle()))
}
