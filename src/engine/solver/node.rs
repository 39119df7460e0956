//! What the search knows about one position.

use super::Rules;
use super::contraction::Contraction;
use super::inferior::Shortlist;
use super::state::State;
use super::threat::{self, Threat};
use crate::engine::bits::Bits;
use crate::game::Color;

/// A move's surprise is stored in a byte, in steps of one over this.
const SURPRISE_STEPS: f32 = 20.0;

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
    /// Leads to a simpler position whose loss would prove this one's.
    pub contraction: Option<Contraction<W>>,
    pub numbers: Numbers,
    /// A guess from −1, the side to move loses, to 1, it wins.
    pub value: f32,
    /// The nodes expanded below this one.
    pub work: u32,
    /// The work, and the number of lemmas that held, when the connections were last looked at.
    pub work_at_look: u32,
    pub lemmas_at_look: u16,
    /// How many threads are below this node.
    pub visitors: u16,
    surprises: [[u8; 64]; W],
}

impl<const W: usize> Node<W> {
    pub fn new(state: &State<W>) -> Node<W> {
        let status = match state.winner() {
            None => Status::Open,
            Some(winner) if winner == state.to_move => Status::Won(None),
            Some(_) => Status::Lost,
        };
        Node {
            status,
            carrier: Bits::NONE,
            must_play: state.empty,
            moves: state.empty,
            contraction: None,
            numbers: Numbers { win: 1.0, loss: 1.0 },
            value: 0.0,
            work: 0,
            work_at_look: 0,
            lemmas_at_look: 0,
            visitors: 0,
            surprises: [[0; 64]; W],
        }
    }

    pub fn is_open(&self) -> bool {
        self.status == Status::Open
    }

    pub fn winner(&self, to_move: Color) -> Option<Color> {
        match self.status {
            Status::Open => None,
            Status::Won(_) => Some(to_move),
            Status::Lost => Some(!to_move),
        }
    }

    /// Minus the logarithm of a guess at the chance that a move is the best.
    pub fn surprise(&self, cell: usize) -> f32 {
        f32::from(self.surprises.as_flattened()[cell]) / SURPRISE_STEPS
    }

    pub fn set_surprise(&mut self, cell: usize, surprise: f32) {
        self.surprises.as_flattened_mut()[cell] = (surprise * SURPRISE_STEPS).round() as u8;
    }

    pub fn win(&mut self, threat: Threat<W>) {
        self.status = Status::Won(threat.key.map(|key| key as u16));
        self.carrier = threat.carrier;
    }

    /// Notes that the opponent, with `carrier`, wins against every move outside `unrefuted`.
    pub fn refute(&mut self, unrefuted: Bits<W>, carrier: Bits<W>) {
        if unrefuted.is_empty() {
            // This refutation stands alone, which keeps the carrier small.
            (self.must_play, self.carrier) = (Bits::NONE, carrier);
        } else if !self.must_play.is_within(unrefuted) {
            self.must_play &= unrefuted;
            self.carrier |= carrier;
        }
    }

    /// Refutes the moves that ignore one of the opponent's threats.
    pub fn heed(&mut self, threats: &[Threat<W>]) {
        let (unrefuted, carrier) = threat::must_play(threats);
        self.refute(unrefuted, carrier);
    }

    /// Chooses the moves anew after refutations. With none left, the node is lost.
    pub fn shortlist(&mut self, state: &State<W>, rules: Rules) {
        let list = Shortlist::of(state, self.must_play, rules);
        self.moves = list.moves;
        if list.moves.is_empty() {
            self.status = Status::Lost;
            self.carrier |= self.must_play | list.answers;
            if rules.fill_in {
                let winning_paths = state.paths(!state.to_move).within(self.carrier);
                self.carrier -= winning_paths.useless(self.carrier).all();
            }
        }
    }
}
