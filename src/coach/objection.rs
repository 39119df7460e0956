//! The quick look at a move in a teaching game.

use super::comparison::Step;
use super::judge::Judge;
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
    // A slower win loses nothing in theory, but a learner must hear of the one that they missed.
    let (board, mover) = (&position.board, position.to_move);
    if let Some(cell) =
        board.size().cells().find(|&cell| board.is_free(cell) && board.would_win(cell, mover))
    {
        let (better, reason) = (Move::Place(cell), Some(Reason::WinAtOnce(cell)));
        return Ok(Some(Objection {
            mover,
            played,
            better,
            reason,
            answer: None,
            was_lost: false,
        }));
    }
    let mut judge = Judge::new(&Network::shipped()?, Effort::QUICK, stop);
    let (before, after) = (&judge.appraise(position), &judge.appraise(&next));
    let judgement = judge.judge(&Step { position, before, played, after, swap_rule });
    let was_lost = judgement.in_theory.is_some();
    let is_serious = judgement.verdict.is_mistake()
        && (!was_lost || judgement.reason.as_ref().is_some_and(is_plainly_pointless));
    Ok(judgement.best.filter(|_| is_serious && !stop.is_raised()).map(|better| Objection {
        mover,
        played,
        better,
        reason: judgement.reason,
        answer: after.best_cell().filter(|_| !(better.is_swap() || played.is_swap())),
        was_lost,
    }))
}

fn is_plainly_pointless(reason: &Reason) -> bool {
    use Reason::*;
    matches!(
        reason,
        LossAtOnce(_)
            | AttackedBridge(_)
            | DeadCell(_)
            | AlreadyJoined(_)
            | OwnEdge(_)
            | FarFromFight(_)
    )
}
