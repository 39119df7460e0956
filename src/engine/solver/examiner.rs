//! The first look at a position: the network's guesses, known proofs and virtual connections.

use super::Rules;
use super::connections::{Connections, Reach};
use super::graph::Graph;
use super::library::Library;
use super::node::Node;
use super::state::State;
use super::threat::{self, Threat};
use crate::engine::Limit;
use crate::engine::network::{Evaluator, Network};
use crate::game::Color;

/// On a larger board one evaluation, which nothing can interrupt, takes too long.
const MAX_GUIDED_AREA: usize = 25 * 25;

/// Below this value the opponent may well be the winner.
const DOUBTFUL_VALUE: f32 = 0.3;

pub(super) struct Examiner<'a, const W: usize> {
    graph: &'a Graph<W>,
    rules: Rules,
    limit: &'a Limit,
    connections: Connections<W>,
    /// Steers the effort. No proof depends on it.
    guide: Option<Evaluator>,
}

impl<'a, const W: usize> Examiner<'a, W> {
    pub fn new(graph: &'a Graph<W>, rules: Rules, limit: &'a Limit) -> Self {
        let is_guided = rules.guidance && graph.board.size().area() <= MAX_GUIDED_AREA;
        let guide = is_guided.then(Network::shipped).and_then(Result::ok).map(Evaluator::new);
        Examiner { graph, rules, limit, connections: Connections::default(), guide }
    }

    /// Looks at the opponent's threats. The mover's own would mostly have shown one move earlier.
    pub fn examine(&mut self, state: &State<W>, library: &Library<W>) -> Node<W> {
        let mut node = Node::new(state);
        if !node.is_open() {
            return node;
        }
        let mut recalled = node;
        let mut threats = library.apply(state, &mut recalled, self.rules);
        if !recalled.is_open() {
            return recalled;
        }
        self.guess(state, &mut node);
        // Only the winner's connections end up in a proof, so a sure loser's get a short search.
        let is_doubtful = self.guide.is_some() && node.value < DOUBTFUL_VALUE;
        let reach = if is_doubtful { Reach::FAR } else { Reach::NEAR };
        threats.extend(self.threats(state, !state.to_move, reach));
        node.heed(&threats);
        node.shortlist(state, self.rules);
        // A move that stands in for the cells it captures inherits their promise.
        let opposing = state.paths(!state.to_move);
        for cell in node.moves {
            let gained = opposing.useless_after(cell).all().with(cell).into_iter();
            node.set_surprise(
                cell,
                gained.map(|cell| node.surprise(cell)).fold(f32::MAX, f32::min),
            );
        }
        node
    }

    /// Looks at the threats of both sides, for a position with no history.
    pub fn examine_root(&mut self, state: &State<W>) -> Node<W> {
        let mut node = self.examine(state, &Library::default());
        if node.is_open() {
            let threats = self.threats(state, state.to_move, Reach::NEAR);
            if let Some(threat) = threat::smallest(threats.iter().copied()) {
                node.win(threat);
            }
        }
        node
    }

    fn threats(&mut self, state: &State<W>, color: Color, reach: Reach) -> &[Threat<W>] {
        if !self.rules.connections || self.limit.is_reached() {
            return &[];
        }
        self.connections.threats(self.graph, state, color, self.rules, reach, self.limit)
    }

    fn guess(&mut self, state: &State<W>, node: &mut Node<W>) {
        let Some(guide) = &mut self.guide else {
            for cell in state.empty {
                let links =
                    Color::BOTH.map(|color| state.paths(color).around(cell).len().max(1) as f32);
                node.set_surprise(cell, ((64 * W).pow(2) as f32 / (links[0] * links[1])).ln());
            }
            return;
        };
        let evaluation = guide.evaluate(&self.graph.board_with(state.owned), state.to_move, false);
        node.value = evaluation.value;
        for (cell, (_, chance)) in state.empty.into_iter().zip(evaluation.policy) {
            node.set_surprise(cell, -chance.ln());
        }
    }
}
