//! Chooses the narrowest bitboard for a board, and translates the results back into cells.

use super::examiner::Examiner;
use super::graph::{Graph, Numbering};
use super::node::{Node, Status};
use super::search::Search;
use super::state::State;
use super::{Analysis, Progress, Proof, Rules, SolverOptions};
use crate::engine::Limit;
use crate::game::{Board, Color, PerColor};

pub(super) const MAX_WORDS: usize = 6;

/// Evaluates `$body` with `$graph` as the board's graph, at the narrowest width that holds it.
macro_rules! with_graph {
    ($board:expr, |$graph:ident| $body:expr) => {{
        let numbering = Numbering::of($board);
        match numbering.vertex_count().div_ceil(64) {
            1 => with_graph!(numbering, 1, $graph, $body),
            2 => with_graph!(numbering, 2, $graph, $body),

            3 => with_graph!(numbering, 3, $graph, $body),
            _ => with_graph!(numbering, MAX_WORDS, $graph, $body),
        }
    }};
    ($numbering:ident, $words:expr, $graph:ident, $body:expr) => {{
        let $graph = Graph::<{ $words }>::new($numbering);
        $body
    }};
}
pub(super) use with_graph;

/// Whether the widest bitboard holds `board`. The other functions here take only such boards.
pub(super) fn fits(board: &Board) -> bool {
    board.size().area() + 2 <= 64 * MAX_WORDS
        || Numbering::of(board).vertex_count() <= 64 * MAX_WORDS
}

pub(super) fn examine(board: &Board, to_move: Color, rules: Rules, limit: &Limit) -> Analysis {
    with_graph!(board, |graph| {
        let root = State::root(&graph, to_move, rules);
        let node = Examiner::new(&graph, rules, limit).examine_root(&root);
        let open = || Analysis::Open(graph.cells(node.moves).collect());
        proof(&graph, &root, &node).map_or_else(open, Analysis::Proven)
    })
}

/// A proof if one is found, and the number of nodes spent.
pub(super) fn search(
    board: &Board,
    to_move: Color,
    options: &SolverOptions,
    limit: &Limit,
    report: &mut dyn FnMut(Progress),
) -> (Option<Proof>, u64) {
    // The cells that are filled in at the root need no bits, which may save a word.
    let (filled, captured) = with_graph!(board, |graph| {
        let root = State::root(&graph, to_move, options.rules);
        let captured =
            PerColor::from_fn(|color| graph.cells(root.captured[color]).collect::<Vec<_>>());
        (graph.board_with(root.owned), captured)
    });
    let (mut proof, nodes) = match filled.winner() {
        Some(winner) => (Some(Proof { winner, winning_move: None, carrier: Vec::new() }), 0),
        None => with_graph!(&filled, |graph| {
            let root = State::root(&graph, to_move, options.rules);
            let search = Search::new(&graph, &root, options, limit);
            let solved = search.run(options.threads, report);
            (solved.and_then(|node| proof(&graph, &root, &node)), search.nodes())
        }),
    };
    if let Some(proof) = &mut proof {
        proof.carrier.extend(&captured[proof.winner]);
    }
    (proof, nodes)
}

fn proof<const W: usize>(graph: &Graph<W>, root: &State<W>, node: &Node<W>) -> Option<Proof> {
    let winner = node.winner(root.to_move)?;
    let winning_move = match node.status {
        Status::Won(key) => key.map(|key| graph.cell(key.into())),
        _ => None,
    };
    Some(Proof {
        winner,
        winning_move,
        carrier: graph.cells(node.carrier | root.captured[winner]).collect(),
    })
}
