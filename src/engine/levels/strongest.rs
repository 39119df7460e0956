//! Level 8: the search for as long as it is useful, checked by the solver.

use std::time::{Duration, Instant};

use rand::Rng;

use super::{choice, finishing, resisting};
use crate::engine::Limit;
use crate::engine::network::Evaluator;
use crate::engine::search::{Candidate, Searcher};
use crate::engine::solver::{Proof, Solver, SolverOptions};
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
    /// In board order, the cells of the win that was proven at the last move.
    winning_cells: Option<Vec<Cell>>,
}

impl Strongest {
    pub fn new(threads: usize) -> Strongest {
        let options = SolverOptions::beside_search(threads, SOLVER_TABLE_BYTES);
        Strongest { solver: Solver::new(options), winning_cells: None }
    }

    pub fn start_afresh(&mut self) {
        self.winning_cells = None;
    }

    /// A move, and the position's value. The limit must have a deadline.
    pub fn choose(
        &mut self,
        position: &Position,
        searcher: &mut Searcher,
        evaluator: &mut Evaluator,
        limit: &Limit,
        rng: &mut impl Rng,
    ) -> Option<(Cell, f32)> {
        let (board, mover) = (&position.board, position.to_move);
        let share = |part: f32| limit.at_most(limit.remaining().unwrap_or_default().mul_f32(part));
        searcher.look_at(board, mover);
        searcher.run(u32::MAX, &share(0.25));
        finishing::search(board, mover, searcher, &share(0.5));

        let is_small = board.size().area() - board.stone_count() <= FEW_EMPTY_CELLS;
        let proof = match self.winning_cells.take() {
            _ if searcher.verdict().is_some() => None,
            Some(cells) => {
                let narrowed = conceding_all_but(&cells, board, mover);
                self.solver
                    .solve(&narrowed, mover, &share(0.9))
                    .filter(|proof| proof.winner == mover)
            }
            None if limit.is_reached() => None,
            None if is_small || searcher.value() > WORTH_PROVING => {
                self.solver.solve(board, mover, &share(0.4))
            }
            None => None,
        };
        let is_lost = proof.as_ref().is_some_and(|proof| proof.winner != mover);
        if let Some(Proof { winning_move: Some(proven), carrier, .. }) = proof {
            // A proof wins, but by any road; the search looks for a direct one.
            searcher.run(u32::MAX, &share(0.3));
            if searcher.verdict().is_some() {
                return Some((choice::favourite(&searcher.candidates())?.cell, 1.0));
            }
            finishing::search(board, mover, searcher, &share(0.5));
            let candidates = searcher.candidates();
            let direct = finishing::after_search(board, mover, &candidates)
                .or_else(|| choice::pick(&most_direct(candidates, board, mover), board, rng))?;
            let checked =
                (direct != proven).then(|| self.winning_cells_after(direct, board, mover, limit));
            let (cell, cells) =
                checked.flatten().map_or((proven, carrier), |cells| (direct, cells));
            self.winning_cells = Some(cells);
            return Some((cell, 1.0));
        }
        // Found while there is time, and played only if the rest of the search finds no hope.
        let stubborn = resisting::is_needed(searcher)
            .then(|| resisting::stubborn_move(board, mover, evaluator, limit, rng))
            .flatten();
        search_until_settled(board, mover, searcher, limit);
        let candidates = searcher.candidates();
        let cell = stubborn
            .filter(|_| resisting::is_needed(searcher))
            .or_else(|| finishing::after_search(board, mover, &candidates))
            .or_else(|| choice::pick(&candidates, board, rng))?;
        Some((cell, if is_lost { -1.0 } else { searcher.value() }))
    }

    /// Whether `cell` may replace the move just chosen: a proven win gives way only to another.
    pub fn may_switch_to(
        &mut self,
        cell: Cell,
        board: &Board,
        mover: Color,
        limit: &Limit,
    ) -> bool {
        if self.winning_cells.is_none() {
            return true;
        }
        let Some(cells) = self.winning_cells_after(cell, board, mover, limit) else { return false };
        self.winning_cells = Some(cells);
        true
    }

    fn winning_cells_after(
        &mut self,
        cell: Cell,
        board: &Board,
        mover: Color,
        limit: &Limit,
    ) -> Option<Vec<Cell>> {
        let proof = self.solver.solve(&board.with(cell, mover), !mover, limit)?;
        (proof.winner == mover).then_some(proof.carrier)
    }
}

/// Of the search's leading moves, those that leave the fewest stones to place. The values of won
/// positions are too alike to tell.
fn most_direct(mut candidates: Vec<Candidate>, board: &Board, mover: Color) -> Vec<Candidate> {
    const LEADING: usize = 6;
    candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.visits));
    candidates.truncate(LEADING);
    let direct = finishing::direct_cells(board, mover);
    let is_direct = |candidate: &Candidate| finishing::is_among(&direct, candidate.cell);
    if candidates.iter().any(is_direct) {
        candidates.retain(is_direct);
    }
    candidates
}

/// A win on this board is a win on the real one, and much quicker to prove.
fn conceding_all_but(cells: &[Cell], board: &Board, mover: Color) -> Board {
    let conceded = board.empty_cells().filter(|cell| cells.binary_search(cell).is_err());
    Board::with_stones(board.size(), board.stones().chain(conceded.map(|cell| (cell, !mover))))
}

/// Stops early once no other move could catch up with the favourite in the time that is left.
fn search_until_settled(board: &Board, mover: Color, searcher: &mut Searcher, limit: &Limit) {
    let slice = limit.remaining().unwrap_or_default() / 8;
    while !limit.is_reached() && searcher.verdict().is_none() {
        let (start, visits_before) = (Instant::now(), searcher.visits());
        searcher.run(u32::MAX, &limit.at_most(slice));
        let slices_left = limit.remaining().unwrap_or_default().div_duration_f32(start.elapsed());
        let visits_left = searcher.visits().saturating_sub(visits_before) as f32 * slices_left;
        // The game may look decided only now, or the direct moves may have had too little time.
        finishing::search(board, mover, searcher, limit);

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
