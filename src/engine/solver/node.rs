//! What the search knows about one position, and the first look that it takes at it.

use super::Rules;
use super::bits::Bits;
use super::connections::Connections;
use super::graph::Graph;
use super::inferior::Shortlist;
use super::ordering::add_currents;
use super::state::State;
use crate::engine::Limit;
use crate::game::{Color, PerColor};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Open,
    /// The side to move wins with this move, or with any if there is none.
    Won(Option<u16>),
    Lost,
}

/// Estimates of the work left to prove that the side to move wins, and that it loses.
#[derive(Clone, Copy)]
pub(super) struct Numbers {
    pub win: f32,
    pub loss: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Node<const W: usize> {
    pub status: Status,
    /// The winner's carrier. While the node is open: that of the refutations so far.
    pub carrier: Bits<W>,
    /// The moves that nothing refutes yet.
    pub must_play: Bits<W>,
    /// Those of them that are worth a search.
    pub moves: Bits<W>,
    pub numbers: Numbers,
    /// The nodes expanded below this one.
    pub work: u32,
    /// How many threads are below this node.
    pub visitors: u16,
    ranks: [[u8; 64]; W],
}

impl<const W: usize> Node<W> {
    fn open(empty: Bits<W>) -> Node<W> {
        Node {
            status: Status::Open,
            carrier: Bits::NONE,
            must_play: empty,
            moves: empty,
            numbers: Numbers { win: 1.0, loss: 1.0 },
            work: 0,
            visitors: 0,
            ranks: [[u8::MAX; 64]; W],
        }
    }

    pub fn winner(&self, to_move: Color) -> Option<Color> {
        match self.status {
            Status::Open => None,
            Status::Won(_) => Some(to_move),
            Status::Lost => Some(!to_move),
        }
    }

    /// Lower for more promising moves.
    pub fn rank(&self, cell: usize) -> u8 {
        self.ranks.as_flattened()[cell]
    }

    pub fn win(&mut self, key: Option<usize>, carrier: Bits<W>) {
        (self.status, self.carrier) = (Status::Won(key.map(|key| key as u16)), carrier);
    }

    /// Notes that the opponent, with `carrier`, wins against every move outside `unrefuted`.
    pub fn refute(&mut self, unrefuted: Bits<W>, carrier: Bits<W>) {
        if !self.must_play.is_within(unrefuted) {
            self.must_play &= unrefuted;
            self.carrier |= carrier;
        }
    }

    /// Chooses the moves anew after refutations. With none left, the node is lost.
    pub fn shortlist(&mut self, state: &State<W>, rules: Rules) {
        let list = Shortlist::of(state, self.must_play, rules);
        self.moves = list.moves;
        if list.moves.is_empty() {
            self.status = Status::Lost;
            self.carrier |= self.must_play | list.answers;
        }
    }
}

/// Judges positions without a search.
#[derive(Default)]
pub(super) struct Examiner<const W: usize> {
    connections: PerColor<Connections<W>>,
}

impl<const W: usize> Examiner<W> {
    pub fn examine(
        &mut self,
        graph: &Graph<W>,
        state: &State<W>,
        rules: Rules,
        limit: &Limit,
    ) -> Node<W> {
        let mover = state.to_move;
        let mut node = Node::open(state.empty);
        if let Some(winner) = state.winner() {
            node.status = if winner == mover { Status::Won(None) } else { Status::Lost };
            return node;
        }
        if rules.connections {
            let opposing = &mut self.connections[!mover];
            opposing.search(graph, state, !mover, rules, limit);
            node.refute(opposing.must_play(), opposing.threat_carrier());
        }
        node.shortlist(state, rules);
        if rules.connections && node.status == Status::Open {
            let own = &mut self.connections[mover];
            own.search(graph, state, mover, rules, limit);
            if let Some(threat) = own.best_threat() {
                node.win(threat.key, threat.carrier);
            }
        }
        node
    }

    /// Ranks the moves of the open node that was examined last.
    pub fn rank_moves(&self, node: &mut Node<W>, state: &State<W>, limit: &Limit) {
        let mut traffic = vec![0.0; 64 * W];
        for connections in &self.connections.0 {
            add_currents(connections.partners(), state.empty, &mut traffic, limit);
        }
        let mut cells: Vec<usize> = node.must_play.into_iter().collect();
        cells.sort_by(|&one, &other| traffic[other].total_cmp(&traffic[one]));
        for (rank, cell) in (0..u8::MAX).zip(cells) {
            node.ranks.as_flattened_mut()[cell] = rank;
        }
    }
}
