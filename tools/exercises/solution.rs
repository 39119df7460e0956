//! Plays a puzzle through, to find the line that the coach will follow.

use hex_game::coach::Links;
use hex_game::engine::Limit;
use hex_game::engine::network::{Evaluator, Network};
use hex_game::engine::solver::{Proof, Solver, SolverOptions};
use hex_game::game::{Board, Cell, Color};

/// Only so many of the network's favourite defences are compared.
const DEFENCES: usize = 3;

/// The network, and a solver that gives up after a number of nodes.
pub struct Analyst {
    pub evaluator: Evaluator,
    pub solver: Solver,
}

impl Analyst {
    pub fn new(max_nodes: Option<u64>) -> Analyst {
        Analyst {
            evaluator: Evaluator::new(Network::shipped().expect("the shipped network is sound")),
            solver: Solver::new(SolverOptions { max_nodes, ..SolverOptions::default() }),
        }
    }

    pub fn solve(&mut self, board: &Board, to_move: Color) -> Option<Proof> {
        self.solver.solve(board, to_move, &Limit::default())
    }

    /// Every move that wins for Red, in board order. It gives up as soon as there are more than
    /// `most`, or one is in doubt, which is what makes it cheaper than the coach's own search.
    pub fn red_wins(&mut self, board: &Board, most: usize) -> Option<Vec<Cell>> {
        let mut open =
            self.solve(board, Color::Blue).filter(|it| it.winner == Color::Blue)?.carrier;
        let mut wins = Vec::new();
        for cell in self.likeliest(board, Color::Red, &open) {
            if !open.contains(&cell) {
                continue;
            }
            match self.solve(&board.with(cell, Color::Red), Color::Blue)? {
                Proof { winner: Color::Red, .. } if wins.len() == most => return None,
                Proof { winner: Color::Red, .. } => wins.push(cell),
                // What refutes this move refutes every move outside its carrier.
                Proof { carrier, .. } => open.retain(|cell| carrier.contains(cell)),
            }
        }
        wins.sort();
        Some(wins)
    }

    /// Red's moves and Blue's replies, from a position in which `wins` win. `None` if Red needs more
    /// than `most_moves`, or if a proof along the way passes the solver's limit.
    pub fn line(&mut self, board: &Board, wins: &[Cell], most_moves: usize) -> Option<Vec<Cell>> {
        let (mut board, mut candidates, mut line) = (board.clone(), wins.to_vec(), Vec::new());
        for _ in 0..most_moves {
            let (played, carrier) = self.most_direct(&board, &candidates)?;
            board.place(played, Color::Red);
            line.push(played);
            if Links::are_bridges_enough(&board, Color::Red) {
                return Some(line);
            }
            let reply = self.defence(&board, &carrier)?;
            board.place(reply, Color::Blue);
            line.push(reply);
            // The refutation of a move far from the fight is this proof, so it must be quick too.
            self.solve(&board, Color::Blue)?;
            // Moves outside the proof may win as well, but make no headway.
            candidates = self.solve(&board, Color::Red)?.carrier;
        }
        None
    }

    /// The move that finishes, or else the likeliest win that does not merely fill a bridge, with
    /// the cells that Red then needs.
    fn most_direct(&mut self, board: &Board, candidates: &[Cell]) -> Option<(Cell, Vec<Cell>)> {
        let bridged = Color::BOTH.map(|color| bridged_cells(board, color)).concat();
        let mut moves = self.likeliest(board, Color::Red, candidates);
        moves.sort_by_cached_key(|&cell| {
            (
                !Links::are_bridges_enough(&board.with(cell, Color::Red), Color::Red),
                bridged.contains(&cell),
            )
        });
        for cell in moves {
            let proof = self.solve(&board.with(cell, Color::Red), Color::Blue)?;
            if proof.winner == Color::Red {
                return Some((cell, proof.carrier));
            }
        }
        None
    }

    /// The likely defence that takes longest to refute. Stepping into a bridge only wastes time.
    fn defence(&mut self, board: &Board, carrier: &[Cell]) -> Option<Cell> {
        let (mut moves, bridged) =
            (self.likeliest(board, Color::Blue, carrier), bridged_cells(board, Color::Red));
        if moves.iter().any(|cell| !bridged.contains(cell)) {
            moves.retain(|cell| !bridged.contains(cell));
        }
        let mut best = None;
        for &cell in moves.iter().take(DEFENCES) {
            self.solve(&board.with(cell, Color::Blue), Color::Red)?;
            if best.is_none_or(|(nodes, _)| self.solver.nodes() > nodes) {
                best = Some((self.solver.nodes(), cell));
            }
        }
        best.map(|(_, cell)| cell)
    }

    fn likeliest(&mut self, board: &Board, mover: Color, among: &[Cell]) -> Vec<Cell> {
        let mut policy = self.evaluator.evaluate(board, mover, false).policy;
        policy.sort_by(|a, b| b.1.total_cmp(&a.1));
        policy.into_iter().map(|(cell, _)| cell).filter(|cell| among.contains(cell)).collect()
    }
}

pub fn bridged_cells(board: &Board, color: Color) -> Vec<Cell> {
    let links = Links::bridges(board, color).into_iter().flat_map(|found| found.links);
    links.flat_map(|link| link.carrier).collect()
}
