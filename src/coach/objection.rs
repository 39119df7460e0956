//! The quick look at a move in a teaching game.

use super::judge::{Judge, Step};
use super::{Effort, Reason};
use crate::engine::StopFlag;
use crate::engine::network::{Network, WeightsError};
use crate::game::{Cell, Color, Move, Position};

/// In a game that is lost anyway, the coach lets this many turns pass between two objections.
const TURNS_OF_PATIENCE: usize = 8;

/// Why the coach stops a move.
#[derive(Clone, Debug, PartialEq)]
pub struct Objection {
    pub mover: Color,
    pub played: Move,
    pub better: Move,
    pub reason: Option<Reason>,
    /// The opponent's best stone in answer.
    pub answer: Option<Cell>,
    /// Whether the game was as good as lost before the move, which only made it easier to win.
    pub was_lost: bool,
}

impl Objection {
    /// Whether to speak up, given the turns of both sides since the last objection in this game.
    pub fn is_due(&self, turns_since_last: Option<usize>) -> bool {
        !self.was_lost || turns_since_last.is_none_or(|turns| turns >= TURNS_OF_PATIENCE)
    }
}

/// `Some` only for a serious mistake. `position` is the one before the move, and `swap_rule` is as
/// the game's record states it. Nothing is said of an illegal move, or once `stop` is raised.
pub fn check_move(
    position: &Position,
    played: Move,
    swap_rule: Option<bool>,
    stop: &StopFlag,
) -> Result<Option<Objection>, WeightsError> {
    let mut next = position.clone();
    if position.winner().is_some() || next.play(played).is_err() || next.winner().is_some() {
        return Ok(None);
    }
    let mut judge = Judge::new(&Network::shipped()?, Effort::NORMAL, stop);
    let (before, after) = (&judge.appraise(position), &judge.appraise(&next));
    let judgement = judge.judge(&Step { position, before, played, after, swap_rule });
    let is_serious = judgement.verdict.is_mistake() && !stop.is_raised();
    Ok(judgement.best.filter(|_| is_serious).map(|better| Objection {
        mover: position.to_move,
        played,
        better,
        reason: judgement.reason,
        answer: after.best_cell(),
        was_lost: false,
    }))
}
