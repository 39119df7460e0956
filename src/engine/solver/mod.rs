//! The exact solver. `docs/solver.md` describes the method.

mod bits;
mod connections;
mod corridor;
mod graph;
mod inferior;
mod node;
mod ordering;
mod search;
mod state;
mod table;
mod width;

use super::Limit;
use crate::game::{Board, Cell, Color};
use width::{Examiners, Finding};

fn tune(_index: usize, default: f32) -> f32 {
    default
}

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
        self.carrier = corridor::usable_cells(board, self.winner, self.carrier);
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
}

impl Rules {
    pub const COUNT: usize = 7;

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

impl Default for SolverOptions {
    fn default() -> SolverOptions {
        let rules = Rules::from_fn(|rule| tune(20, -1.) != rule as f32);
        SolverOptions { threads: 1, table_bytes: 160 << 20, max_nodes: None, rules }
    }
}

/// Proves positions. Making one is cheap, and it serves any positions and sizes in any order.
#[derive(Default)]
pub struct Solver {
    /// May be changed between solves.
    pub options: SolverOptions,
    examiners: Examiners,
    nodes: u64,
}

/// The numbers of empty cells to which a board is cut if it fits no bitboard.
const CORRIDORS: [usize; 4] = [40, 100, 170, 300];

impl Solver {
    pub fn new(options: SolverOptions) -> Solver {
        Solver { options, ..Solver::default() }
    }

    /// The positions that the last solve examined.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// `None` if the winner is still unknown at a limit, or if the board is too large to tell.
    pub fn solve(&mut self, board: &Board, to_move: Color, limit: &Limit) -> Option<Proof> {
        self.solve_with_progress(board, to_move, limit, |_| ())
    }

    /// Like [`Solver::solve`], and calls `report` on this thread every few hundred nodes.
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
        let proof = if width::fits(board) {
            self.search(board, to_move, u64::MAX, limit, &mut report)
        } else {
            self.search_corridors(board, to_move, limit, &mut report)
        };
        proof.map(|proof| proof.polished(board, to_move))
    }

    /// Looks at one position without searching. A reached limit leaves more moves open.
    pub fn analyse(&mut self, board: &Board, to_move: Color, limit: &Limit) -> Analysis {
        if let Some(proof) = Proof::immediate(board, to_move) {
            return Analysis::Proven(proof);
        }
        let rules = self.options.rules;
        if width::fits(board) {
            return match self.examiners.examine(board, to_move, rules, limit) {
                Finding::Proven(proof) => Analysis::Proven(proof.polished(board, to_move)),
                Finding::Open(moves) => Analysis::Open(moves),
            };
        }
        let mut moves = None;
        for color in [to_move, !to_move] {
            // The opponent's threats are its wins if it were to move.
            let Some(narrow) = corridors(board, color, limit).last() else { continue };
            if let Finding::Proven(proof) = self.examiners.examine(&narrow, to_move, rules, limit)
                && proof.winner == color
            {
                return Analysis::Proven(proof.polished(board, to_move));
            }
            if color != to_move
                && let Finding::Proven(threat) =
                    self.examiners.examine(&narrow, color, rules, limit)
                && threat.winner == color
            {
                moves = Some(threat.polished(board, color).carrier);
            }
        }
        Analysis::Open(moves.unwrap_or_else(|| board.empty_cells().collect()))
    }

    fn search(
        &mut self,
        board: &Board,
        to_move: Color,
        max_nodes: u64,
        limit: &Limit,
        report: &mut dyn FnMut(Progress),
    ) -> Option<Proof> {
        let max_nodes = Some(max_nodes.min(self.nodes_left()));
        let options = SolverOptions { max_nodes, ..self.options };
        let before = self.nodes;
        let mut report =
            |progress: Progress| report(Progress { nodes: before + progress.nodes, ..progress });
        let (proof, nodes) = width::search(board, to_move, &options, limit, &mut report);
        self.nodes += nodes;
        proof
    }

    /// Tries to prove a win for either side inside its corridors, with ever more effort.
    fn search_corridors(
        &mut self,
        board: &Board,
        to_move: Color,
        limit: &Limit,
        report: &mut dyn FnMut(Progress),
    ) -> Option<Proof> {
        let with_color = |color| corridors(board, color, limit).map(move |narrow| (color, narrow));
        let mut attempts: std::collections::VecDeque<_> = [to_move, !to_move]
            .into_iter()
            .flat_map(with_color)
            .map(|attempt| (attempt, 1))
            .collect();
        while let Some(((color, narrow), effort)) = attempts.pop_front() {
            if limit.is_reached() || self.nodes_left() == 0 {
                break;
            }
            match self.search(&narrow, to_move, effort, limit, report) {
                Some(proof) if proof.winner == color => return Some(proof),
                Some(_) => {}
                None => attempts.push_back(((color, narrow), effort.saturating_mul(8))),
            }
        }
        None
    }

    fn nodes_left(&self) -> u64 {
        self.options.max_nodes.unwrap_or(u64::MAX).saturating_sub(self.nodes)
    }
}

/// Ever wider cuts of a large board that leave `color` a chance and fit a bitboard.
fn corridors(board: &Board, color: Color, limit: &Limit) -> impl Iterator<Item = Board> {
    let cells = corridor::cells_by_promise(board, color);
    let kept = CORRIDORS.into_iter().take_while(|_| !limit.is_reached());
    kept.map(move |kept| corridor::narrowed(board, color, &cells, kept))
        .filter(|narrow| narrow.winner().is_none() && width::fits(narrow))
}
