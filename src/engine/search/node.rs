use super::corrections::Misjudgement;
use super::key::Exchange;
use super::move_lists::{Choice, MoveList};
use crate::engine::network::Evaluation;
use crate::game::{Board, Cell, Color};

pub(super) type NodeId = u32;

/// A certain result for the side to move, with the moves that it takes against the best defence
/// that the search knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Win(u16),
    Loss(u16),
}

impl Verdict {
    /// The same result for the side that has just moved.
    pub(super) fn one_move_earlier(self) -> Verdict {
        match self {
            Verdict::Win(moves) => Verdict::Loss(moves + 1),
            Verdict::Loss(moves) => Verdict::Win(moves + 1),
        }
    }

    /// Higher for a quicker win or a slower loss.
    pub fn rank(self) -> i32 {
        match self {
            Verdict::Win(moves) => i32::from(u16::MAX) - i32::from(moves),
            Verdict::Loss(moves) => i32::from(moves) - i32::from(u16::MAX),
        }
    }

    pub(super) fn worth(self) -> Worth {
        let value = if matches!(self, Verdict::Win(_)) { 1.0 } else { -1.0 };
        Worth { value, utility: value }
    }
}

/// How good a position is for the side to move, from −1 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Worth {
    pub value: f32,
    /// What the search maximises: the value, less a little while a clear leader is still far from
    /// its chain. That makes a winner finish and a loser obstruct.
    pub utility: f32,
}

impl Worth {
    fn of(evaluation: &Evaluation, mover: Color) -> Worth {
        let value = evaluation.value;
        let leader = if value > 0.0 { mover } else { !mover };
        let needed = evaluation.stones_needed[leader] as f32;
        Worth { value, utility: value * (1.0 - 0.15 * value * value * needed / (needed + 6.0)) }
    }
}

/// A move that the search has tried.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub cell: Cell,
    /// Playouts that are passing through on other threads.
    pub in_flight: u16,
    pub prior: f32,
    pub visits: u32,
    pub child: NodeId,
}

#[derive(Default)]
pub(super) struct Node {
    pub key: u64,
    /// Zero until the network's answer is in.
    pub visits: u32,
    /// Its evaluation was cut short, and falls to the next playout that comes here.
    pub is_abandoned: bool,
    pub first_look: Worth,
    /// How the search first came here, if it corrects first looks.
    pub exchange: Option<Exchange>,
    /// This position's part in the correction for its exchange.
    pub misjudgement: Misjudgement,
    /// The first look averaged with the children, by the visits of their edges.
    pub worth: Worth,
    pub verdict: Option<Verdict>,
    pub edges: Vec<Edge>,
    pub moves: MoveList,
}

/// What one evaluation says of a position.
pub(super) struct FirstLook {
    pub worth: Worth,
    pub careless_value: f32,
    pub exchange: Option<Exchange>,
    pub verdict: Option<Verdict>,
    /// The likeliest is last.
    pub moves: Vec<Choice>,
}

impl FirstLook {
    /// The game must not be over. Where a single move can end it, only that move is kept.
    pub fn new(board: &Board, mover: Color, evaluation: Evaluation) -> FirstLook {
        let mut worth = Worth::of(&evaluation, mover);
        let mut moves = evaluation.policy;
        let mut verdict = None;
        if let Some(color) =
            [mover, !mover].into_iter().find(|&color| evaluation.stones_needed[color] == 1)
        {
            moves.retain(|&(cell, _)| board.would_win(cell, color));
            let share = 1.0 / moves.len() as f32;
            moves.iter_mut().for_each(|(_, prior)| *prior = share);
            verdict = if color == mover {
                Some(Verdict::Win(1))
            } else {
                (moves.len() > 1).then_some(Verdict::Loss(2))
            };
            worth = verdict.map_or(worth, Verdict::worth);
        }
        // Priors are positive, so their bits sort as they do.
        moves.sort_unstable_by_key(|(_, prior)| prior.to_bits());
        FirstLook {
            worth,
            careless_value: evaluation.careless_value,
            exchange: None,
            verdict,
            moves,
        }
    }

    pub fn after(self, exchange: Option<Exchange>) -> FirstLook {
        FirstLook { exchange, ..self }
    }
}

/// What the search thinks of a move, for the side that makes it.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub cell: Cell,
    pub prior: f32,
    pub visits: u32,
    /// The position's own figures stand in for those of a move without visits.
    pub value: f32,
    pub utility: f32,
    pub verdict: Option<Verdict>,
}
