//! Level 8: the search for as long as it is useful, checked by the solver.

use std::time::{Duration, Instant};

use rand::Rng;

use super::choice;
use crate::engine::Limit;
use crate::engine::search::Searcher;
use crate::engine::solver::{Solver, SolverOptions};
use crate::game::{Board, Cell, Color, Position};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// With the search's graph, this keeps the process under 256 MB.
const SOLVER_TABLE_BYTES: usize = 48 << 20;
/// Positions whose value is nearer to even than this are hardly ever proven in time.
const WORTH_PROVING: f32 = 0.6;
/// Positions with so few empty cells are tried whatever their value.
const FEW_EMPTY_CELLS: usize = 50;

pub(super) fn thinking_limit(limit: &Limit) -> Limit {
    limit.at_most(limit.remaining().unwrap_or(DEFAULT_TIME))
}

pub(super) struct Strongest {
    solver: Solver,
}

impl Strongest {
    pub fn new(threads: usize) -> Strongest {
        Strongest {
            solver: Solver::new(SolverOptions {
                threads,
                table_bytes: SOLVER_TABLE_BYTES,
                ..SolverOptions::default()
            }),
        }
    }

    /// A move, and the position's value. The limit must have a deadline.
    pub fn choose(
        &mut self,
        position: &Position,
        searcher: &mut Searcher,
        limit: &Limit,
        rng: &mut impl Rng,
    ) -> Option<(Cell, f32)> {
        let (board, mover) = (&position.board, position.to_move);
        let share = |part: f32| limit.at_most(limit.remaining().unwrap_or_default().mul_f32(part));
        searcher.look_at(board, mover);
        searcher.run(u32::MAX, &share(0.25));

        let is_small = board.size().area() - board.stone_count() <= FEW_EMPTY_CELLS;
        let is_promising =
            searcher.verdict().is_none() && (is_small || searcher.value() > WORTH_PROVING);
        let proof = if is_promising { self.solver.solve(board, mover, &share(0.4)) } else { None };
        let value = proof.as_ref().map(|proof| if proof.winner == mover { 1.0 } else { -1.0 });
        if let Some(proven) = proof.and_then(|proof| proof.winning_move) {
            // A proof wins, but by any road; the search looks for a direct one.
            searcher.run(u32::MAX, &share(0.3));
            let direct = choice::pick(&searcher.candidates(), board, rng)?;
            let is_safe = direct == proven || self.keeps_the_win(board, mover, direct, limit);
            return Some((if is_safe { direct } else { proven }, 1.0));
        }
        search_until_settled(searcher, limit);
        Some((choice::pick(&searcher.candidates(), board, rng)?, value.unwrap_or(searcher.value())))
    }

    fn keeps_the_win(&mut self, board: &Board, mover: Color, cell: Cell, limit: &Limit) -> bool {
        let mut after = board.clone();
        after.place(cell, mover);
        self.solver.solve(&after, !mover, limit).is_some_and(|proof| proof.winner == mover)
    }
}

/// Stops early once no other move could catch up with the favourite in the time that is left.
fn search_until_settled(searcher: &mut Searcher, limit: &Limit) {
    let slice = limit.remaining().unwrap_or_default() / 8;
    while !limit.is_reached() && searcher.verdict().is_none() {
        let (start, visits_before) = (Instant::now(), searcher.visits());
        searcher.run(u32::MAX, &limit.at_most(slice));
        let slices_left = limit.remaining().unwrap_or_default().div_duration_f32(start.elapsed());
        let visits_left = searcher.visits().saturating_sub(visits_before) as f32 * slices_left;

        let candidates = searcher.candidates();
        let Some(best) = choice::favourite(&candidates) else { return };
        let mut rivals =
            candidates.iter().filter(|rival| rival.cell != best.cell && rival.verdict.is_none());
        if best.verdict.is_none()
            && rivals.all(|rival| rival.visits as f32 + visits_left < best.visits as f32)
        {
            return;
        }
    }
}
