//! Looking at a position without a search: the network's guesses, known proofs and virtual connections.

use super::Rules;
use super::connections::Connections;
use super::contraction::Contraction;
use super::graph::Graph;
use super::lemma::Lemma;
use super::library::Library;
use super::node::Node;
use super::state::State;
use super::threat::{self, Threat};
use crate::engine::Limit;
use crate::engine::network::{Evaluator, Network};
use crate::game::{Color, PerColor};

/// On a larger board one evaluation, which nothing can interrupt, takes too long.
const MAX_GUIDED_AREA: usize = 25 * 25;

/// A node is looked at again each time that its work doubles, from this much on.
const WORK_BEFORE_SECOND_LOOK: u32 = 8;

/// The network is asked about so many connections at most, for one contraction.
const MOST_CONTRACTED: usize = 12;
/// A connection is not contracted if that raises the mover's log odds by more than this, unless
/// they stay below the second figure: its cells are probably needed for something else too.
const TOLERATED_RISE: f32 = 2.4;
const HOPELESS_LOG_ODDS: f32 = -4.2;
/// A contraction that spares fewer moves than this is not worth a node.
const LEAST_SPARED_MOVES: usize = 2;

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
        let threats = library.apply(state, &mut recalled, self.rules);
        if !recalled.is_open() {
            return recalled;
        }
        self.guess(state, &mut node);
        self.heed_opponent(state, &mut node, threats, &library.lemmas(state, !state.to_move));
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
        if node.is_open() && self.may_connect() {
            let threats = self.threats(state, state.to_move, &[]);
            if let Some(threat) = threat::smallest(threats.iter().copied()) {
                node.win(threat);
            }
        }
        node
    }

    /// Now and then applies the lemmas that a hard node's search has found since its last look.
    pub fn reconsider(&mut self, state: &State<W>, node: &mut Node<W>, library: &Library<W>) {
        if node.work >= WORK_BEFORE_SECOND_LOOK.max(node.work_at_look.saturating_mul(2)) {
            node.work_at_look = node.work;
            let lemmas = library.lemmas(state, !state.to_move);
            if lemmas.len() != usize::from(node.lemmas_at_look) {
                self.heed_opponent(state, node, Vec::new(), &lemmas);
            }
        }
    }

    /// Narrows the moves by the opponent's connections, and by its `threats` that are known already.
    fn heed_opponent(
        &mut self,
        state: &State<W>,
        node: &mut Node<W>,
        mut threats: Vec<Threat<W>>,
        lemmas: &[Lemma<W>],
    ) {
        let connects = self.may_connect();
        if connects {
            threats.extend(self.threats(state, !state.to_move, lemmas));
        }
        node.lemmas_at_look = lemmas.len() as u16;
        node.heed(&threats);
        node.shortlist(state, self.rules);
        if connects && self.rules.contractions && node.is_open() && node.value <= 0.0 {
            let new = self.contraction(state, node);
            // A contraction that is hardly wider is not worth giving up the work on the last.
            let old = node.contraction.unwrap_or_default();
            if ((new.cells() - old.cells()) & node.moves).len() >= LEAST_SPARED_MOVES {
                node.contraction = Some(new);
            }
        }
    }

    fn may_connect(&self) -> bool {
        self.rules.connections && !self.limit.is_reached()
    }

    fn threats(&mut self, state: &State<W>, color: Color, lemmas: &[Lemma<W>]) -> &[Threat<W>] {
        self.connections.threats(self.graph, state, color, self.rules, lemmas, self.limit)
    }

    /// Contracts the connections just found into which the mover may intrude, the smallest first.
    fn contraction(&mut self, state: &State<W>, node: &Node<W>) -> Contraction<W> {
        let mut links: Vec<_> = self.connections.links().collect();
        links.retain(|(_, carrier)| carrier.meets(node.must_play));
        links.sort_by_key(|(_, carrier)| carrier.len());
        let (mut contraction, mut odds, mut tries) =
            (Contraction::default(), log_odds(node.value), 0);
        for (ends, carrier) in links {
            let Some(wider) = contraction.with(self.graph, state, ends, carrier) else { continue };
            let new_odds = self.value_after(state, wider).map_or(odds, log_odds);
            if new_odds <= HOPELESS_LOG_ODDS.max(odds + TOLERATED_RISE) {
                (contraction, odds) = (wider, new_odds.max(log_odds(node.value)));
            }
            tries += 1;
            if tries == MOST_CONTRACTED || self.limit.is_reached() {
                break;
            }
        }
        contraction
    }

    /// `None` without a guide.
    fn value_after(&mut self, state: &State<W>, contraction: Contraction<W>) -> Option<f32> {
        let (guide, added) = (self.guide.as_mut()?, contraction.stones(state.to_move));
        let board =
            self.graph.board_with(PerColor::from_fn(|side| state.owned[side] | added[side]));
        Some(match board.winner() {
            Some(winner) => {
                if winner == state.to_move {
                    1.0
                } else {
                    -1.0
                }
            }
            None => guide.evaluate(&board, state.to_move, false).value,
        })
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

/// Finite even for a value of ±1.
fn log_odds(value: f32) -> f32 {
    2.0 * (0.999 * value).atanh()
}
