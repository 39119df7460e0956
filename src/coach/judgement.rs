//! What is said of one move, and the scale from the chance that it lost to its verdict.

use serde::{Deserialize, Serialize};

use super::{Chance, Reason, SwapRule};
use crate::game::{Board, Cell, Move};

/// A move that loses less of its chance than this is good.
pub(super) const NEGLIGIBLE_LOSS: f32 = 0.08;
/// A best move that keeps this much more than the next is clearly the best.
pub(super) const CLEAR_MARGIN: f32 = 0.15;
/// How far an estimated loss may be too high on an empty board, and once the opening is over.
const UNCERTAINTY_AT_FIRST: f32 = 0.2;
const UNCERTAINTY_LATER: f32 = 0.03;
/// The opening lasts until this share of the cells is taken.
const OPENING_SHARE: f32 = 0.2;
/// The network has never played on a board with a longer side, and is twice as unsure there.
const LONGEST_TRAINED_SIDE: usize = 19;
/// A choice about the swap sets one estimate against its own opposite, so its error counts twice,
/// where the errors of two moves partly cancel.
const UNCERTAINTY_OF_A_SWAP: f32 = 1.5;
/// A first stone that can be swapped is compared with an even chance, and not with a second estimate.
pub(super) const UNCERTAINTY_OF_FAIRNESS: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    pub fn is_mistake(self) -> bool {
        self >= Verdict::Mistake
    }

    /// Like [`Verdict::of_loss`], where either the move or the best one is a swap.
    pub(super) fn of_loss_by_swap(chance_lost: f32, uncertainty: f32) -> Verdict {
        Verdict::of_loss(chance_lost, UNCERTAINTY_OF_A_SWAP * uncertainty)
    }

    /// Only the part of a loss that the engine is sure of counts against a move.
    pub(super) fn of_loss(chance_lost: f32, uncertainty: f32) -> Verdict {
        match chance_lost - uncertainty {
            ..NEGLIGIBLE_LOSS => Verdict::Good,
            ..0.18 => Verdict::Inaccuracy,
            ..0.36 => Verdict::Mistake,
            _ => Verdict::Blunder,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub verdict: Verdict,
    /// The verdict by the chance alone, where the game was as good as lost and the move is marked
    /// down further for making the opponent's task easier.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_theory: Option<Verdict>,
    /// Red's chance after the move.
    pub red: Chance,
    /// The share of the mover's chance that the move gave away, as far as the engine can tell.
    pub lost: f32,
    /// `None` if the move is exempt from a verdict.
    pub best: Option<Move>,
    /// The better line, from `best` on, unless the move was the best.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub line: Vec<Cell>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// For a best stone, and for a good one that has a merit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub praise: Option<Box<Praise>>,
    /// The rule under which this holds. `None` if it holds under any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub swap_rule: Option<SwapRule>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Praise {
    /// How much more of the mover's chance the move kept than the next best one.
    pub margin: f32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub merit: Option<Reason>,
}

impl Praise {
    pub fn is_clear(&self) -> bool {
        self.margin >= CLEAR_MARGIN
    }
}

impl Judgement {
    /// The verdict by the chance that the move lost against perfect play.
    pub fn theoretical_verdict(&self) -> Verdict {
        self.in_theory.unwrap_or(self.verdict)
    }

    /// The move that the engine would rather play, where it is too unsure to mark this one down.
    pub fn preference(&self) -> Option<Move> {
        self.best.filter(|_| self.verdict == Verdict::Good && self.lost >= NEGLIGIBLE_LOSS)
    }

    /// For an exempt move, which only has its place in the graph of chances.
    pub fn without_verdict(red: Chance) -> Judgement {
        Judgement {
            verdict: Verdict::Good,
            red: Chance { estimate: rounded(red.estimate), ..red },
            lost: 0.0,
            best: None,
            line: Vec::new(),
            reason: None,
            praise: None,
            in_theory: None,
            swap_rule: None,
        }
    }
}

/// How far the engine may overstate what a move on this board loses. The network errs most in the
/// opening, and a longer search does not cure that.
pub(super) fn uncertainty(board: &Board) -> f32 {
    let size = board.size();
    let is_unfamiliar = size.columns().max(size.rows()) > LONGEST_TRAINED_SIDE;
    let progress = board.stone_count() as f32 / (OPENING_SHARE * size.area() as f32);
    let usual =
        UNCERTAINTY_LATER + (UNCERTAINTY_AT_FIRST - UNCERTAINTY_LATER) * (1.0 - progress).max(0.0);
    if is_unfamiliar { 2.0 * usual } else { usual }
}

/// How much less the move that was played `kept` than the best one `offered`.
///
/// Where only one of the two is proven, the proof replaces its estimate only if the estimates also
/// call the best move a win and the played one a loss. A network that misjudges one move probably
/// misjudges the other alike, so comparing a proof with an estimate would invent a loss wherever
/// the solver could just settle one move and not the other.
pub(super) fn chance_lost(offered: Chance, kept: Chance) -> f32 {
    let straddles = offered.estimate > 0.5 && kept.estimate < 0.5;
    let lost = match (offered.proven, kept.proven) {
        (Some(false), _) | (_, Some(true)) => 0.0,
        (Some(true), Some(false)) => 1.0,
        (Some(true), None) if straddles => 1.0 - kept.estimate,
        (None, Some(false)) if straddles => offered.estimate,
        _ => offered.estimate - kept.estimate,
    };
    rounded(lost)
}

pub(super) fn rounded(share: f32) -> f32 {
    (share.clamp(0.0, 1.0) * 1000.0).round() / 1000.0
}
