//! Dropping the positions that the game has left behind, or for which there is no room.

use super::Graph;
use crate::engine::search::corrections::{Corrections, Misjudgement};
use crate::engine::search::node::{Node, NodeId};

/// Corrections outlive the positions that taught them, until they take this much memory.
const MOST_CORRECTION_BYTES: usize = 4 << 20;

impl Graph {
    /// Keeps only what lies below `root` through edges of at least `least_visits`, and returns the
    /// root's new id. No playout may be under way.
    pub fn keep_below(&mut self, root: NodeId, least_visits: u32) -> NodeId {
        // Grown from nothing, the vector would settle in another thread's heap each time, and each
        // of those heaps would keep the memory.
        let roomy = Vec::with_capacity(self.nodes.len());
        let mut old = std::mem::replace(&mut self.nodes, roomy);
        self.index.clear();
        self.adopt(&mut old, root);
        let mut next = 0;
        while next < self.nodes.len() {
            let (mut edges, dropped): (Vec<_>, Vec<_>) =
                std::mem::take(&mut self.nodes[next].edges).into_iter().partition(|edge| {
                    edge.visits >= least_visits || self.nodes[next].verdict.is_some() || next == 0
                });
            for edge in &mut edges {
                edge.child = self.adopt(&mut old, edge.child);
            }
            let node = &mut self.nodes[next];
            node.edges = edges;
            if !dropped.is_empty() {
                for edge in dropped {
                    self.move_lists.put_back(&mut node.moves, edge.cell);
                }
                node.visits = 1 + node.edges.iter().map(|edge| edge.visits).sum::<u32>();
            }
            next += 1;
        }
        self.move_lists.keep_only(self.nodes.iter_mut().map(|node| &mut node.moves).collect());
        if least_visits > 0 || self.corrections.bytes() > MOST_CORRECTION_BYTES {
            self.gather_corrections_afresh();
        }
        0
    }

    fn adopt(&mut self, old: &mut [Node], old_id: NodeId) -> NodeId {
        let node = &mut old[old_id as usize];
        if let Some(&id) = self.index.get(&node.key) {
            return id;
        }
        let (id, _) = self.find_or_add(node.key);
        self.nodes[id as usize] =
            std::mem::replace(node, Node { key: node.key, ..Node::default() });
        id
    }

    fn gather_corrections_afresh(&mut self) {
        self.corrections = Corrections::default();
        for node in &self.nodes {
            if let Some(exchange) = node.exchange {
                self.corrections.revise(exchange, Misjudgement::default(), node.misjudgement);
            }
        }
    }
}
