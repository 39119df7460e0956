use std::sync::Arc;
use std::time::Duration;

use super::Tuning;
use super::graph::{Descent, Graph, Path};
use super::key::{position_key, scramble};
use super::lock::Lock;
use super::node::{Candidate, FirstLook, NodeId, Verdict};
use crate::engine::Limit;
use crate::engine::network::{Evaluator, Network};
use crate::game::{Board, Cell, Color, Size};

/// Past this size the graph forgets its least visited positions.
const GRAPH_BYTES: usize = 96 << 20;
/// Each thread's buffers take over a kilobyte a cell, so large boards get fewer threads.
const MOST_CELLS_AT_ONCE: usize = 1 << 16;

/// A search that follows a game from position to position.
pub struct Searcher {
    root: Root,
    graph: Lock<Graph>,
    /// One for each thread.
    evaluators: Vec<Evaluator>,
    most_bytes: usize,
}

struct Root {
    id: NodeId,
    board: Board,
    mover: Color,
    /// Decides from which end each position is looked at.
    seed: u64,
}

impl Searcher {
    pub fn new(network: &Arc<Network>, threads: usize, seed: u64) -> Searcher {
        Searcher {
            root: Root { id: 0, board: Board::new(Size::default()), mover: Color::Red, seed },
            graph: Lock::default(),
            evaluators: (0..threads.max(1)).map(|_| Evaluator::new(network.clone())).collect(),
            most_bytes: GRAPH_BYTES,
        }
    }

    pub fn with_tuning(self, tuning: Tuning) -> Searcher {
        Searcher { graph: Lock::new(Graph::new(tuning)), ..self }
    }

    /// Forgets everything; another seed gives slightly different opinions.
    pub fn start_afresh(&mut self, seed: u64) {
        let tuning = self.graph.lock().tuning;
        (self.graph, self.root.seed) = (Lock::new(Graph::new(tuning)), seed);
    }

    /// Turns to a position whose game is not over, keeping what is known below it. Everything else
    /// needs this first.
    pub fn look_at(&mut self, board: &Board, mover: Color) {
        let mut graph = self.graph.lock();
        let key = position_key(board, mover);
        let (id, is_new) = graph.find_or_add(key);
        if !is_new && id == self.root.id {
            return;
        }
        if is_new {
            let evaluation = self.evaluators[0].evaluate(board, mover, self.root.is_turned(key));
            graph.fill(id, FirstLook::new(board, mover, evaluation));
        }
        (self.root.id, self.root.mover) = (graph.keep_below(id, 0), mover);
        self.root.board.clone_from(board);
    }

    /// Searches until the position has `visits`, its result is certain, or the limit is reached.
    pub fn run(&mut self, visits: u32, limit: &Limit) {
        let visits = visits.min(self.visits().saturating_add(limit.visits().unwrap_or(u32::MAX)));
        let is_done = |graph: &Graph, root: &Root| {
            let node = graph.node(root.id);
            node.visits >= visits || node.verdict.is_some() || limit.is_reached()
        };
        while !is_done(&self.graph.lock(), &self.root) {
            self.make_room();
            let (root, graph, most_bytes) = (&self.root, &self.graph, self.most_bytes);
            let work = |evaluator: &mut Evaluator| {
                while root.play_out(graph, evaluator, None, limit, |graph| {
                    !is_done(graph, root) && graph.bytes() < most_bytes
                }) {}
            };
            let threads = self.evaluators.len().min(MOST_CELLS_AT_ONCE / root.board.size().area());
            let (own, others) = self.evaluators[..threads].split_at_mut(1);
            std::thread::scope(|scope| {
                for evaluator in others {
                    // A thread that the system refuses only makes the search slower.
                    std::thread::Builder::new().spawn_scoped(scope, || work(evaluator)).ok();
                }
                work(&mut own[0]);
            });
        }
    }

    /// Spends one playout on a move of the caller's choice, unless the result is certain.
    pub fn try_move(&mut self, cell: Cell) {
        let may_start =
            |graph: &Graph| !matches!(graph.node(self.root.id).verdict, Some(Verdict::Win(1)));
        let (evaluator, limit) = (&mut self.evaluators[0], &Limit::default());
        self.root.play_out(&self.graph, evaluator, Some(cell), limit, may_start);
    }

    pub fn candidates(&self) -> Vec<Candidate> {
        self.graph.lock().candidates(self.root.id)
    }

    /// The play that the search expects, starting with `first`.
    pub fn line(&self, first: Cell) -> Vec<Cell> {
        self.graph.lock().line(self.root.id, first)
    }

    pub fn visits(&self) -> u32 {
        self.graph.lock().node(self.root.id).visits
    }

    /// From −1 to 1, for the side to move.
    pub fn value(&self) -> f32 {
        self.graph.lock().node(self.root.id).worth.value
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.graph.lock().node(self.root.id).verdict
    }

    /// How long the graph has been locked since the search was made or started afresh. Its share of
    /// one thread's time bounds what more threads can gain.
    pub fn time_locked(&self) -> Duration {
        self.graph.time_held()
    }

    fn make_room(&mut self) {
        let mut graph = self.graph.lock();
        if graph.bytes() >= self.most_bytes {
            for least_visits in (1..31).map(|power| 1 << power) {
                self.root.id = graph.keep_below(self.root.id, least_visits);
                if graph.bytes() < self.most_bytes / 2 {
                    break;
                }
            }
        }
    }
}

#[cfg(test)]
impl Searcher {
    pub(super) fn with_memory(self, most_bytes: usize) -> Searcher {
        Searcher { most_bytes, ..self }
    }

    /// Starts a playout, and gives up its evaluation.
    pub(super) fn play_out_in_vain(&mut self) {
        let stop = crate::engine::StopFlag::default();
        stop.raise();
        let limit = Limit::new(None, stop);
        self.root.play_out(&self.graph, &mut self.evaluators[0], None, &limit, |_| true);
    }

    pub(super) fn bytes(&self) -> usize {
        self.graph.lock().bytes()
    }
}

impl Root {
    /// One playout, if it `may_start`. The graph is unlocked while the network runs.
    fn play_out(
        &self,
        shared: &Lock<Graph>,
        evaluator: &mut Evaluator,
        first: Option<Cell>,
        limit: &Limit,
        may_start: impl Fn(&Graph) -> bool,
    ) -> bool {
        let mut graph = shared.lock();
        if !may_start(&graph) {
            return false;
        }
        let mut path = Path::with_capacity(32);
        match graph.descend(self.id, self.mover, first, &mut path) {
            Descent::Known => graph.ascend(&path, true),
            Descent::Busy => {
                graph.ascend(&path, false);
                drop(graph);
                std::thread::yield_now();
            }
            Descent::NewLeaf(leaf) => {
                let key = graph.node(leaf).key;
                let (board, mover) = graph.follow(&path, &self.board, self.mover);
                let exchange = graph.exchange(&path, &board);
                drop(graph);
                let look = evaluator
                    .evaluate_unless(&board, mover, self.is_turned(key), || limit.is_stopped())
                    .map(|evaluation| FirstLook::new(&board, mover, evaluation).after(exchange));
                let (mut graph, counts) = (shared.lock(), look.is_some());
                match look {
                    Some(look) => graph.fill(leaf, look),
                    None => graph.abandon(leaf),
                }
                graph.ascend(&path, counts);
            }
        }
        true
    }

    fn is_turned(&self, key: u64) -> bool {
        scramble(key ^ self.seed) & 1 == 1
    }
}
