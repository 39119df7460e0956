//! Focused depth-first proof-number search.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::contraction::Contraction;
use super::examiner::Examiner;
use super::graph::Graph;
use super::library::Library;
use super::node::{Node, Numbers, Status};
use super::numbers::{self, Next};
use super::state::State;
use super::table::Table;
use super::threat::Threat;
use super::{Progress, Rules, SolverOptions};
use crate::engine::Limit;
use crate::engine::bits::Bits;
use crate::game::Color;

/// A thread returns to the root after this many nodes, to report and to see what the others did.
const NODES_PER_DESCENT: u64 = 64;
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
    library: Library<W>,
    nodes: AtomicU64,
    /// Set once a node too many is needed. Until then, the known ones may still finish the proof.
    out_of_nodes: AtomicBool,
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
            library: Library::default(),
            nodes: AtomicU64::new(0),
            out_of_nodes: AtomicBool::new(false),
            solution: OnceLock::new(),
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Ordering::Relaxed)
    }

    /// The root once it is solved, or `None` at a limit.
    pub fn run(&self, threads: usize, report: &mut dyn FnMut(Progress)) -> Option<Node<W>> {
        let mut worker = Worker::new(self);
        let root = worker.examiner.examine_root(self.root);
        self.nodes.fetch_add(1, Ordering::Relaxed);
        std::thread::scope(|scope| {
            let mut helpers = 1..threads;
            worker.work(root, |&root| {
                // Easy positions end within the first descent, and never pay for threads.
                while !self.is_over() && helpers.next().is_some() {
                    let help = move || Worker::new(self).work(root, |_| ());
                    // The search is only slower without a thread that cannot start.
                    let _ = std::thread::Builder::new().spawn_scoped(scope, help);
                }
                report(Progress { nodes: self.nodes(), open_moves: root.moves.len() });
            });
        });
        self.solution.get().copied()
    }

    fn is_over(&self) -> bool {
        self.solution.get().is_some()
            || self.out_of_nodes.load(Ordering::Relaxed)
            || self.limit.is_reached()
    }
}

/// A position that a `step` leads to: a move's cell, or a contraction.
struct Child<const W: usize, Step = usize> {
    step: Step,
    state: State<W>,
    /// A copy of the table's entry, which the table may forget at any time.
    node: Option<Node<W>>,
}

impl<const W: usize, Step> Child<W, Step> {
    fn with_news(mut self, table: &Table<W>) -> Self {
        if self.node.is_none_or(|node| node.is_open()) {
            self.node = table.get(&self.state.key()).or(self.node);
        }
        self
    }

    /// Once it is solved: the winner, and the carrier that the winner needs in `parent`.
    fn proof(&self, parent: &State<W>) -> Option<(Color, Bits<W>)> {
        let solved = self.node.as_ref()?;
        let winner = solved.winner(self.state.to_move)?;
        Some((winner, solved.carrier | (self.state.captured[winner] & parent.empty)))
    }
}

struct Worker<'a, const W: usize> {
    search: &'a Search<'a, W>,
    examiner: Examiner<'a, W>,
    expanded: u64,
    descent_end: u64,
}

impl<'a, const W: usize> Worker<'a, W> {
    fn new(search: &'a Search<'a, W>) -> Self {
        let examiner = Examiner::new(search.graph, search.rules, search.limit);
        Worker { search, examiner, expanded: 0, descent_end: 0 }
    }

    fn work(&mut self, mut root: Node<W>, mut after_descent: impl FnMut(&Node<W>)) {
        let search = self.search;
        while root.is_open() && !search.is_over() {
            self.descent_end = self.expanded + NODES_PER_DESCENT;
            let known = search.table.get(&search.root.key()).unwrap_or(root);
            root = self.visit(search.root, Some(known), UNBOUNDED);
            if root.is_open() {
                after_descent(&root);
            }
        }
        if !root.is_open() {
            search.solution.get_or_init(|| root);
        }
    }

    /// Searches below `state` until it is solved or one of its numbers reaches its bound.
    fn visit(&mut self, state: &State<W>, known: Option<Node<W>>, bounds: Numbers) -> Node<W> {
        let search = self.search;
        let mut node = known.unwrap_or_else(|| self.expand(state));
        if known.is_some() && node.is_open() {
            search.library.apply(state, &mut node, search.rules);
        }
        search.table.put(state.key(), &node, 1);
        let (mut children, mut contracted) = (Vec::new(), None);
        // A first step is always taken, so that rounding or stale numbers cannot stall the search.
        let mut must_step = known.is_some();
        while node.is_open() {
            // On a large board even making the children takes too long to do after the limit.
            if children.is_empty() && search.limit.is_reached() {
                break;
            }
            self.examiner.reconsider(state, &mut node, &search.library);
            contracted = self.contracted(state, &mut node, contracted);
            if !node.is_open() {
                break;
            }
            children = self.children(state, &node, children);
            if self.learn_from_solved(state, &mut node, &children) {
                continue;
            }
            let focused = children.iter().map(|child| (child.step, child.node.as_ref()));
            let simpler = contracted.as_ref().and_then(|child| child.node.as_ref());
            let (next, child_bounds) = numbers::choose(&mut node, focused, simpler, bounds);
            let within = node.numbers.win < bounds.win && node.numbers.loss < bounds.loss;
            if !(within || must_step) || self.expanded >= self.descent_end || search.is_over() {
                break;
            }
            must_step = false;
            let expanded_before = self.expanded;
            match next {
                Next::Move(place) => self.descend(&mut children[place], child_bounds),
                Next::Contraction => {
                    contracted.iter_mut().for_each(|child| self.descend(child, child_bounds))
                }
            }
            node.work = node.work.saturating_add((self.expanded - expanded_before) as u32);
        }
        if node.status == Status::Lost && search.rules.patterns {
            search.library.add(search.graph, search.root, state, node.carrier);
        }
        search.table.put(state.key(), &node, -1);
        node
    }

    fn descend<Step>(&mut self, child: &mut Child<W, Step>, bounds: Numbers) {
        if child.node.is_none() && self.search.nodes() >= self.search.max_nodes {
            self.search.out_of_nodes.store(true, Ordering::Relaxed);
        } else {
            child.node = Some(self.visit(&child.state, child.node, bounds));
        }
    }

    fn expand(&mut self, state: &State<W>) -> Node<W> {
        self.expanded += 1;
        self.search.nodes.fetch_add(1, Ordering::Relaxed);
        self.examiner.examine(state, &self.search.library)
    }

    /// The children in the node's focus with the table's latest news, reusing the `earlier` ones.
    fn children(
        &self,
        state: &State<W>,
        node: &Node<W>,
        mut earlier: Vec<Child<W>>,
    ) -> Vec<Child<W>> {
        let child = |cell| {
            let child = match earlier.iter().position(|child| child.step == cell) {
                Some(place) => earlier.swap_remove(place),
                None => {
                    Child { step: cell, state: state.after(cell, self.search.rules), node: None }
                }
            };
            child.with_news(&self.search.table)
        };
        numbers::focus(node).into_iter().map(child).collect()
    }

    /// The node's contracted position for as long as that is open, reusing the `earlier` one.
    fn contracted(
        &self,
        state: &State<W>,
        node: &mut Node<W>,
        earlier: Option<Child<W, Contraction<W>>>,
    ) -> Option<Child<W, Contraction<W>>> {
        let step = node.contraction.filter(|_| node.is_open())?;
        let new = || Child { step, state: state.contracted(step, self.search.rules), node: None };
        let child = earlier.filter(|child| child.step == step).unwrap_or_else(new);
        let child = child.with_news(&self.search.table);
        let Some((winner, carrier)) = child.proof(state) else { return Some(child) };
        if winner != state.to_move {
            (node.status, node.carrier) = (Status::Lost, carrier | step.cells());
        }
        node.contraction = None;
        None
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
            let Some((winner, carrier)) = child.proof(state) else { continue };
            if winner == state.to_move {
                node.win(Threat { key: Some(child.step), carrier: carrier.with(child.step) });
                return true;
            }
            // The opponent's win needs only its carrier, so it refutes every move outside that.
            let unrefuted =
                if rules.shared_refutations { carrier } else { state.empty.without(child.step) };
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
