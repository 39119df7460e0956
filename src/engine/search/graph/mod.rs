//! The positions seen so far, and the walk down and back up through them.

mod forgetting;

use std::collections::HashMap;

use super::Tuning;
use super::corrections::{Corrections, Misjudgement};
use super::key::{Exchange, key_after};
use super::move_lists::MoveLists;
use super::node::{Candidate, Edge, FirstLook, Node, NodeId, Verdict, Worth};
use crate::game::{Board, Cell, Color};

/// The edges of one playout, each as its node and its place there.
pub(super) type Path = Vec<(NodeId, usize)>;

pub(super) enum Descent {
    /// The path ends in a new node, which awaits its evaluation.
    NewLeaf(NodeId),
    /// The path ends in a node that has news for its parent already.
    Known,
    /// Another thread is evaluating the node at the end of the path.
    Busy,
}

pub(super) struct Graph {
    pub tuning: Tuning,
    nodes: Vec<Node>,
    index: HashMap<u64, NodeId>,
    move_lists: MoveLists,
    corrections: Corrections,
}

impl Default for Graph {
    fn default() -> Graph {
        Graph::new(Tuning::FROZEN)
    }
}

impl Graph {
    pub fn new(tuning: Tuning) -> Graph {
        Graph {
            tuning,
            nodes: Vec::new(),
            index: HashMap::new(),
            move_lists: MoveLists::default(),
            corrections: Corrections::default(),
        }
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn bytes(&self) -> usize {
        // Allows for a node's entry in the index and for its first few edges.
        self.nodes.len() * (size_of::<Node>() + 128)
            + self.move_lists.bytes()
            + self.corrections.bytes()
    }

    /// The node of a position, and whether it is blank and left to the caller to evaluate.
    pub fn find_or_add(&mut self, key: u64) -> (NodeId, bool) {
        let fresh = self.nodes.len() as NodeId;
        let id = *self.index.entry(key).or_insert(fresh);
        if id == fresh {
            self.nodes.push(Node { key, ..Node::default() });
        }
        (id, id == fresh || self.claim(id))
    }

    pub fn abandon(&mut self, id: NodeId) {
        self.nodes[id as usize].is_abandoned = true;
    }

    fn claim(&mut self, id: NodeId) -> bool {
        std::mem::take(&mut self.nodes[id as usize].is_abandoned)
    }

    pub fn fill(&mut self, id: NodeId, look: FirstLook) {
        let FirstLook { mut worth, careless_value, exchange, verdict, moves } = look;
        if verdict.is_none() {
            worth.utility += self.tuning.careless_weight * (careless_value - worth.utility);
        }
        let exchange = exchange.filter(|_| verdict.is_none());
        let corrected = self.corrected(worth, exchange);
        let node = &mut self.nodes[id as usize];
        (node.visits, node.first_look, node.worth, node.verdict) = (1, worth, corrected, verdict);
        (node.exchange, node.moves) = (exchange, self.move_lists.add(&moves));
    }

    /// The exchange that ends a path and leads to `board`, if first looks are corrected.
    pub fn exchange(&self, path: &Path, board: &Board) -> Option<Exchange> {
        let mut moves = path.iter().rev().map(|&(id, place)| self.node(id).edges[place].cell);
        let last = moves.next().filter(|_| self.tuning.correction > 0.0)?;
        Some(Exchange::new(board, moves.next(), last))
    }

    fn corrected(&self, first_look: Worth, exchange: Option<Exchange>) -> Worth {
        let Some(exchange) = exchange else { return first_look };
        let utility =
            first_look.utility + self.tuning.correction * self.corrections.after(exchange);
        Worth { utility: utility.clamp(-1.0, 1.0), ..first_look }
    }

    /// Walks from `root`, through the move `first` if one is given, to the next position to look at.
    pub fn descend(
        &mut self,
        root: NodeId,
        mut mover: Color,
        mut first: Option<Cell>,
        path: &mut Path,
    ) -> Descent {
        let mut id = root;
        loop {
            let is_forced = first.is_some();
            let Some(cell) = first.take().or_else(|| self.most_promising(id, id == root)) else {
                return Descent::Known;
            };
            let (place, is_new) = self.edge_to(id, cell, mover);
            path.push((id, place));
            let edge = &mut self.nodes[id as usize].edges[place];
            edge.in_flight += 1;
            let edge = *edge;
            let child = self.node(edge.child);
            if is_new {
                return Descent::NewLeaf(edge.child);
            } else if child.visits == 0 {
                return Descent::Busy;
            } else if child.verdict.is_some()
                || (!is_forced && child.visits > edge.visits + u32::from(edge.in_flight) - 1)
            {
                return Descent::Known;
            }
            (id, mover) = (edge.child, !mover);
        }
    }

    /// The position at the end of a path that starts from `board`.
    pub fn follow(&self, path: &Path, board: &Board, mut mover: Color) -> (Board, Color) {
        let mut board = board.clone();
        for &(id, place) in path {
            board.place(self.node(id).edges[place].cell, mover);
            mover = !mover;
        }
        (board, mover)
    }

    /// Ends a playout; one that `counts` adds a visit to each edge on its way.
    pub fn ascend(&mut self, path: &Path, counts: bool) {
        for &(id, place) in path.iter().rev() {
            let edge = &mut self.nodes[id as usize].edges[place];
            edge.in_flight -= 1;
            if counts {
                edge.visits += 1;
                self.update(id);
            }
        }
    }

    /// Every move of a node, the tried ones first.
    pub fn candidates(&self, id: NodeId) -> Vec<Candidate> {
        let node = self.node(id);
        let tried = node.edges.iter().map(|edge| {
            let child = self.node(edge.child);
            let verdict = child.verdict.map(Verdict::one_move_earlier);
            let (value, utility) = match child.visits {
                0 => (node.worth.value, node.worth.utility),
                _ => (-child.worth.value, -child.worth.utility),
            };
            Candidate {
                cell: edge.cell,
                prior: edge.prior,
                visits: edge.visits,
                value,
                utility,
                verdict,
            }
        });
        let Worth { value, utility } = node.worth;
        let verdict = node.verdict.filter(|_| node.edges.is_empty());
        let untried = self
            .move_lists
            .untried(node.moves)
            .iter()
            .rev()
            .map(|&(cell, prior)| Candidate { cell, prior, visits: 0, value, utility, verdict });
        tried.chain(untried).collect()
    }

    /// `first`, and then each side's most visited move for as long as it has a few visits.
    pub fn line(&self, id: NodeId, first: Cell) -> Vec<Cell> {
        const LEAST_VISITS: u32 = 2;
        let mut line = vec![first];
        let mut edge = self.node(id).edges.iter().find(|edge| edge.cell == first);
        while let Some(&Edge { child, .. }) = edge {
            let rank = |edge: &Edge| {
                self.node(edge.child).verdict.map_or(0, |verdict| verdict.one_move_earlier().rank())
            };
            let node = self.node(child);
            edge = node.edges.iter().max_by_key(|edge| (rank(edge), edge.visits));
            edge = edge.filter(|edge| edge.visits >= LEAST_VISITS || node.verdict.is_some());
            line.extend(edge.map(|edge| edge.cell));
        }
        line
    }

    /// The PUCT rule. `None` if every move is known to lose.
    fn most_promising(&mut self, id: NodeId, is_root: bool) -> Option<Cell> {
        let Tuning { exploration, root_boost, untried_penalty, root_flattening, .. } = self.tuning;
        let exploration = if is_root { root_boost * exploration } else { exploration };
        let node = self.node(id);
        let untried = self.move_lists.untried(node.moves);
        let priors =
            node.edges.iter().map(|edge| edge.prior).chain(untried.iter().map(|&(_, prior)| prior));
        let flat_total =
            is_root.then(|| priors.map(|prior| prior.powf(root_flattening)).sum::<f32>());
        let share =
            |prior: f32| flat_total.map_or(prior, |total| prior.powf(root_flattening) / total);
        let urge = exploration * (node.visits as f32).sqrt();
        let mut best = (f32::MIN, None);
        let mut tried_prior = 0.0;
        for edge in &node.edges {
            let child = self.node(edge.child);
            if matches!(child.verdict, Some(Verdict::Win(_))) {
                continue;
            }
            let prior = share(edge.prior);
            tried_prior += prior;
            // Playouts under way count as losses, which sends other threads elsewhere.
            let (done, pending) = (edge.visits as f32, f32::from(edge.in_flight));
            let utility = (-child.worth.utility * done - pending) / (done + pending).max(1.0);
            let score = utility + urge * prior / (1.0 + done + pending);
            if score > best.0 {
                best = (score, Some(edge.cell));
            }
        }
        if let Some(&(cell, prior)) = untried.last()
            && node.worth.utility - untried_penalty * tried_prior.sqrt() + urge * share(prior)
                > best.0
        {
            return Some(cell);
        }
        if best.1.is_none() {
            // The last of them was refuted by way of another parent.
            self.update(id);
        }
        best.1
    }

    /// The place of a move's edge, which is made if need be, and whether its node is new.
    fn edge_to(&mut self, id: NodeId, cell: Cell, mover: Color) -> (usize, bool) {
        if let Some(place) = self.node(id).edges.iter().position(|edge| edge.cell == cell) {
            return (place, self.claim(self.node(id).edges[place].child));
        }
        let (child, is_new) = self.find_or_add(key_after(self.node(id).key, cell, mover));
        let node = &mut self.nodes[id as usize];
        let prior = self.move_lists.take(&mut node.moves, cell).unwrap_or(0.0);
        node.edges.push(Edge { cell, in_flight: 0, prior, visits: 0, child });
        (node.edges.len() - 1, is_new)
    }

    /// Recomputes a node from its children, which other parents may have changed too.
    fn update(&mut self, id: NodeId) {
        let node = self.node(id);
        let first_look = self.corrected(node.first_look, node.exchange);
        let (mut sum, mut weight, mut visits) = (first_look, 1.0, 1);
        let mut best_verdict: Option<Verdict> = None;
        let mut is_open = node.moves.has_untried();
        for edge in &node.edges {
            let child = self.node(edge.child);
            visits += edge.visits;
            match child.verdict.map(Verdict::one_move_earlier) {
                Some(verdict) => {
                    best_verdict =
                        best_verdict.into_iter().chain([verdict]).max_by_key(|v| v.rank())
                }
                None => {
                    is_open = true;
                    sum.value -= child.worth.value * edge.visits as f32;
                    sum.utility -= child.worth.utility * edge.visits as f32;
                    weight += edge.visits as f32;
                }
            }
        }
        let misjudgement = node.exchange.filter(|_| weight > 1.0).map(|exchange| {
            let searched = (sum.utility - first_look.utility) / (weight - 1.0);
            (exchange, Misjudgement::new(node.first_look.utility, searched, weight - 1.0))
        });
        if weight == 1.0 && best_verdict.is_some() {
            // Every move tried so far loses, which the first look did not expect.
            let refuted = node.edges.len() as f32;
            (sum.value, sum.utility, weight) =
                (sum.value - refuted, sum.utility - refuted, 1.0 + refuted);
        }
        let verdict = best_verdict.filter(|verdict| matches!(verdict, Verdict::Win(_)) || !is_open);
        let node = &mut self.nodes[id as usize];
        if let Some((exchange, new)) = misjudgement {
            self.corrections.revise(exchange, std::mem::replace(&mut node.misjudgement, new), new);
        }
        node.visits = visits;
        node.verdict = verdict.or(node.verdict);
        node.worth = node.verdict.map_or(
            Worth { value: sum.value / weight, utility: sum.utility / weight },
            Verdict::worth,
        );
    }
}
