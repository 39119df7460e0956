//! Focused depth-first proof-number search.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::bits::Bits;
use super::graph::Graph;
use super::node::{Examiner, Node, Numbers, Status};
use super::state::State;
use super::table::Table;
use super::{Progress, Rules, SolverOptions, tune};
use crate::engine::Limit;

/// A thread returns to the root after this many nodes, to report and to see what the others did.
const NODES_PER_DESCENT: u64 = 256;
const UNBOUNDED: Numbers = Numbers { win: f32::INFINITY, loss: f32::INFINITY };

/// What the threads of one search share.
pub(super) struct Search<'a, const W: usize> {
    graph: &'a Graph<W>,
    root: &'a State<W>,
    rules: Rules,
    is_symmetric: bool,
    limit: &'a Limit,
    max_nodes: u64,
    table: Table<W>,
    nodes: AtomicU64,
    solution: OnceLock<Node<W>>,
}

impl<'a, const W: usize> Search<'a, W> {
    pub fn new(
        graph: &'a Graph<W>,
        root: &'a State<W>,
        options: &SolverOptions,
        limit: &'a Limit,
    ) -> Self {
        Search {
            graph,
            root,
            rules: options.rules,
            is_symmetric: options.rules.symmetry && graph.is_symmetric(),
            limit,
            max_nodes: options.max_nodes.unwrap_or(u64::MAX),
            table: Table::new(options.table_bytes),
            nodes: AtomicU64::new(0),
            solution: OnceLock::new(),
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Ordering::Relaxed)
    }

    /// The root once it is solved, or `None` at a limit.
    pub fn run(&self, threads: usize, report: &mut dyn FnMut(Progress)) -> Option<Node<W>> {
        std::thread::scope(|scope| {
            let mut helpers = 1..threads;
            Worker::new(self).work(|root| {
                // Easy positions end within the first descent, and never pay for threads.
                for _ in &mut helpers {
                    // The search is only slower without a thread that cannot start.
                    let _ = std::thread::Builder::new()
                        .spawn_scoped(scope, || Worker::new(self).work(|_| ()));
                }
                report(Progress { nodes: self.nodes(), open_moves: root.moves.len() });
            });
        });
        self.solution.get().copied()
    }

    fn is_over(&self) -> bool {
        self.solution.get().is_some() || self.nodes() >= self.max_nodes || self.limit.is_reached()
    }
}

struct Child<const W: usize> {
    cell: usize,
    state: State<W>,
    node: Option<Node<W>>,
}

impl<const W: usize> Child<W> {
    /// The numbers from the parent's point of view.
    fn numbers(&self) -> Numbers {
        self.node.as_ref().map_or(Numbers { win: 1.0, loss: 1.0 }, |node| Numbers {
            win: node.numbers.loss,
            loss: node.numbers.win,
        })
    }
}

struct Worker<'a, const W: usize> {
    search: &'a Search<'a, W>,
    examiner: Examiner<W>,
    expanded: u64,
    descent_end: u64,
}

impl<'a, const W: usize> Worker<'a, W> {
    fn new(search: &'a Search<'a, W>) -> Self {
        Worker { search, examiner: Examiner::default(), expanded: 0, descent_end: 0 }
    }

    fn work(&mut self, mut after_descent: impl FnMut(&Node<W>)) {
        let search = self.search;
        let mut root = None;
        loop {
            self.descent_end = self.expanded + NODES_PER_DESCENT;
            let node =
                self.visit(search.root, search.table.get(&search.root.key()).or(root), UNBOUNDED);
            if node.status != Status::Open {
                search.solution.get_or_init(|| node);
            }
            if search.is_over() {
                return;
            }
            after_descent(&node);
            root = Some(node);
        }
    }

    /// Searches below `state` until it is solved or one of its numbers reaches its bound.
    fn visit(&mut self, state: &State<W>, known: Option<Node<W>>, bounds: Numbers) -> Node<W> {
        let search = self.search;
        let expanded_before = self.expanded;
        let mut node = known.unwrap_or_else(|| self.expand(state));
        search.table.put(state.key(), &node, 1);
        let mut children = Vec::new();
        // A first step is always taken, so that rounding or stale numbers cannot stall the search.
        let mut must_step = known.is_some();
        while node.status == Status::Open {
            self.focus(state, &node, &mut children);
            if self.learn_from_solved(state, &mut node, &children) {
                continue;
            }
            let (best, child_bounds) = choose(&mut node, &children, bounds);
            let within = node.numbers.win < bounds.win && node.numbers.loss < bounds.loss;
            if !(within || must_step) || self.expanded >= self.descent_end || search.is_over() {
                break;
            }
            must_step = false;
            let child = &mut children[best];
            child.node = Some(self.visit(&child.state, child.node, child_bounds));
        }
        node.work = node.work.saturating_add((self.expanded - expanded_before) as u32);
        search.table.put(state.key(), &node, -1);
        node
    }

    fn expand(&mut self, state: &State<W>) -> Node<W> {
        let Search { graph, rules, limit, .. } = *self.search;
        self.expanded += 1;
        self.search.nodes.fetch_add(1, Ordering::Relaxed);
        let mut node = self.examiner.examine(graph, state, rules, limit);
        if node.status == Status::Open && rules.connections {
            self.examiner.rank_moves(&mut node, state, limit);
        }
        node
    }

    /// Makes `children` the most promising of the node's moves. Others follow as these are refuted.
    fn focus(&self, state: &State<W>, node: &Node<W>, children: &mut Vec<Child<W>>) {
        let mut cells: Vec<usize> = node.moves.into_iter().collect();
        cells.sort_by_key(|&cell| node.rank(cell));
        cells
            .truncate(tune(11, 1.) as usize + (cells.len() as f32 * tune(12, 0.2)).ceil() as usize);
        children.retain(|child| cells.contains(&child.cell));
        for cell in cells {
            if children.iter().all(|child| child.cell != cell) {
                children.push(Child {
                    cell,
                    state: state.after(cell, self.search.rules),
                    node: None,
                });
            }
        }
        for child in children {
            if child.node.is_none_or(|node| node.status == Status::Open) {
                child.node = self.search.table.get(&child.state.key()).or(child.node);
            }
        }
    }

    /// Takes in the proofs of solved children; `false` if there are none.
    fn learn_from_solved(
        &self,
        state: &State<W>,
        node: &mut Node<W>,
        children: &[Child<W>],
    ) -> bool {
        let Search { graph, rules, is_symmetric, .. } = *self.search;
        let mut learnt = false;
        for child in children {
            let Some(solved) = &child.node else { continue };
            let Some(winner) = solved.winner(child.state.to_move) else { continue };
            let carrier = solved.carrier | (child.state.captured[winner] & state.empty);
            if winner == state.to_move {
                node.win(Some(child.cell), carrier.with(child.cell));
                return true;
            }
            // The opponent's win needs only its carrier, so it refutes every move outside that.
            let unrefuted =
                if rules.shared_refutations { carrier } else { state.empty.without(child.cell) };
            node.refute(unrefuted, carrier);
            if is_symmetric && state.owned.0.iter().all(|&own| graph.rotated(own) == own) {
                node.refute(graph.rotated(unrefuted), graph.rotated(carrier));
            }
            learnt = true;
        }
        if learnt {
            node.shortlist(state, rules);
        }
        learnt
    }
}

/// Updates the node's numbers, and picks the child to search with the bounds to search it to.
fn choose<const W: usize>(
    node: &mut Node<W>,
    children: &[Child<W>],
    bounds: Numbers,
) -> (usize, Numbers) {
    let _ = Bits::<W>::NONE;
    let weight = |index: usize| {
        let visitors = children[index].node.as_ref().map_or(0, |node| node.visitors);
        f32::from(1 + visitors) * (1.0 + tune(13, 0.0) * index as f32)
    };
    let (mut best, mut lowest, mut second, mut loss) = (0, f32::INFINITY, f32::INFINITY, 0.0);
    for (index, child) in children.iter().enumerate() {
        let numbers = child.numbers();
        let win = numbers.win * weight(index);
        if win < lowest {
            (best, second, lowest) = (index, lowest, win);
        } else {
            second = second.min(win);
        }
        loss += numbers.loss;
    }
    node.numbers = Numbers { win: lowest.min(1e30), loss: f32::min(loss, 1e30) };
    let child_bounds = Numbers {
        win: bounds.loss - (loss - children[best].numbers().loss),
        loss: bounds.win.min(second * tune(14, 1.25)) / weight(best),
    };
    (best, child_bounds)
}
