//! The exact solver. `docs/solver.md` describes the method.

pub mod benchmark;
mod connections;
mod contraction;
mod corridor;
mod examiner;
mod facts;
mod graph;
mod inferior;
mod lemma;
mod library;
mod node;
mod numbers;
mod reach;
mod routes;
mod search;
mod semis;
mod state;
mod swap;
mod table;
mod threat;
mod width;

pub use self::facts::{Connection, Group, bridges, connections, dead_cells};
pub use self::swap::Solution;
use super::Limit;
use crate::game::{Board, Cell, Color};

/// Who wins a position with best play, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub winner: Color,
    /// An empty cell that wins, if the winner is to move and the game is not over.
    pub winning_move: Option<Cell>,
    /// The empty cells that the winner needs, in board order. The loser may have all others.
    pub carrier: Vec<Cell>,
}

impl Proof {
    /// Drops the cells of the carrier that no chain can use, and names a move where any would win.
    fn polished(mut self, board: &Board, to_move: Color) -> Proof {
        self.carrier = routes::usable_cells(board, self.winner, self.carrier);
        if self.winner == to_move {
            let needed = self.winning_move.filter(|cell| self.carrier.contains(cell));
            self.winning_move = needed.or(self.carrier.first().copied());
        }
        self.carrier.sort();
        self
    }

    /// The proof of a game that is over, or that one move ends.
    fn immediate(board: &Board, to_move: Color) -> Option<Proof> {
        if let Some(winner) = board.winner() {
            return Some(Proof { winner, winning_move: None, carrier: Vec::new() });
        }
        let cell = board.winning_cell(to_move)?;
        Some(Proof { winner: to_move, winning_move: Some(cell), carrier: vec![cell] })
    }
}

/// What a position shows without a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Analysis {
    Proven(Proof),
    /// The moves worth considering, at least one. If any move wins, one of these does.
    Open(Vec<Cell>),
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub nodes: u64,
    /// The first moves that are not refuted yet.
    pub open_moves: usize,
}

/// The ways to shorten a search. None changes the winner; tests switch them off to show that.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// Fill dead and captured cells.
    pub fill_in: bool,
    /// Find virtual connections, and play only where the opponent's can be stopped.
    pub connections: bool,
    /// Let connections share the cells that their stones capture.
    pub captured_overlaps: bool,
    /// Skip moves that a reply kills.
    pub reversible_moves: bool,
    /// Skip moves that are no better than another.
    pub dominated_moves: bool,
    /// Let one move's refutation refute all moves outside its carrier.
    pub shared_refutations: bool,
    /// In a symmetric position, let it refute the rotated moves too.
    pub symmetry: bool,
    /// Apply finished proofs, and their independent parts, to other positions.
    pub patterns: bool,
    /// Try to win first with virtual connections replaced by chains of stones.
    pub contractions: bool,
    /// Let the network order moves and share out the effort.
    pub guidance: bool,
}

impl Rules {
    pub const COUNT: usize = 10;

    /// The rules whose numbers, in the order of the fields, pass `is_on`.
    pub fn from_fn(is_on: impl Fn(usize) -> bool) -> Rules {
        Rules {
            fill_in: is_on(0),
            connections: is_on(1),
            captured_overlaps: is_on(2),
            reversible_moves: is_on(3),
            dominated_moves: is_on(4),
            shared_refutations: is_on(5),
            symmetry: is_on(6),
            patterns: is_on(7),
            contractions: is_on(8),
            guidance: is_on(9),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct SolverOptions {
    pub threads: usize,
    /// The most memory that the transposition table may grow to.
    pub table_bytes: usize,
    /// The most positions that one solve may examine. With one thread the outcome is repeatable.
    pub max_nodes: Option<u64>,
    pub rules: Rules,
}

impl SolverOptions {
    /// Each thread has buffers of its own, and with more of them memory could pass 256 MB.
    pub const MOST_FRUGAL_THREADS: usize = 6;

    /// For a solver that shares the process's memory with a search.
    pub fn beside_search(threads: usize, table_bytes: usize) -> SolverOptions {
        let threads = threads.min(SolverOptions::MOST_FRUGAL_THREADS);
        SolverOptions { threads, table_bytes, ..SolverOptions::default() }
    }
}

impl Default for SolverOptions {
    fn default() -> SolverOptions {
        let rules = Rules::from_fn(|_| true);
        SolverOptions { threads: 1, table_bytes: 128 << 20, max_nodes: None, rules }
    }
}

/// Proves positions. Making one is cheap, and it serves any positions and sizes in any order.
#[derive(Default)]
pub struct Solver {
    /// May be changed between solves.
    pub options: SolverOptions,
    nodes: u64,
}

/// A win found within this many nodes is near enough to look for its most direct form.
const PLAIN_WIN_NODES: u64 = 8;

impl Solver {
    pub fn new(options: SolverOptions) -> Solver {
        Solver { options, nodes: 0 }
    }

    /// The positions that the last solve examined.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// `None` if the winner is still unknown at a limit, or if the board is too large to tell.
    pub fn solve(&mut self, board: &Board, to_move: Color, limit: &Limit) -> Option<Proof> {
        self.solve_with_progress(board, to_move, limit, |_| ())
    }

    /// Like [`Solver::solve`], and calls `report` on this thread every few dozen nodes.
    pub fn solve_with_progress(
        &mut self,
        board: &Board,
        to_move: Color,
        limit: &Limit,
        mut report: impl FnMut(Progress),
    ) -> Option<Proof> {
        self.nodes = 0;
        if let Some(proof) = Proof::immediate(board, to_move) {
            return Some(proof);
        }
        let mut search = |board: &Board, effort: u64| {
            let before = self.nodes;
            let max_nodes = effort.min(self.options.max_nodes.unwrap_or(u64::MAX) - before);
            if max_nodes == 0 {
                return Err(Exhausted);
            }
            let options = SolverOptions { max_nodes: Some(max_nodes), ..self.options };
            let mut report = |progress: Progress| {
                report(Progress { nodes: before + progress.nodes, ..progress })
            };
            let (proof, nodes) = width::search(board, to_move, &options, limit, &mut report);
            self.nodes += nodes.min(max_nodes);
            Ok(proof)
        };
        let proof = if width::fits(board) {
            search(board, u64::MAX).ok()?
        } else {
            corridor::search(board, to_move, limit, search)
        }?;
        if proof.winner == to_move && self.nodes <= PLAIN_WIN_NODES {
            // Filled-in cells look free but take a move each, so the direct way shows without them.
            let plain = Rules { fill_in: false, captured_overlaps: false, ..self.options.rules };
            if let Analysis::Proven(direct) = analyse(board, to_move, plain, limit) {
                return Some(direct);
            }
        }
        Some(proof.polished(board, to_move))
    }

    /// Looks at one position without searching. A reached limit leaves more moves open.
    pub fn analyse(&mut self, board: &Board, to_move: Color, limit: &Limit) -> Analysis {
        analyse(board, to_move, self.options.rules, limit)
    }
}

/// A solve has no nodes left.
struct Exhausted;

fn analyse(board: &Board, to_move: Color, rules: Rules, limit: &Limit) -> Analysis {
    if let Some(proof) = Proof::immediate(board, to_move) {
        return Analysis::Proven(proof);
    }
    let rules = Rules { guidance: false, ..rules };
    let examine = if width::fits(board) { width::examine } else { corridor::examine };
    match examine(board, to_move, rules, limit) {
        Analysis::Proven(proof) => Analysis::Proven(proof.polished(board, to_move)),
        open => open,
    }
}
