//! Mistakes sorted by what a player has to learn in order to avoid them.

use super::{Entry, Reason};
use crate::game::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MistakeKind {
    MissedWin,
    MissedThreat,
    BrokenBridge,
    WastedMove,
    FarFromFight,
    BlockedTooClose,
    MissedBlock,
    ShortStep,
    Overreach,
    Ladder,
    DoubleThreat,
    MissedConnection,
    AllowedConnection,
    MissedForcingMove,
    IdleThreat,
    KeyCell,
    Opening,
    Swap,
    /// The review names no reason.
    Other,
}

impl MistakeKind {
    pub fn of(entry: &Entry) -> MistakeKind {
        match &entry.judgement {
            Some(judged) if entry.played.is_swap() || judged.best.is_some_and(Move::is_swap) => {
                MistakeKind::Swap
            }
            Some(judged) => judged.reason.as_ref().map_or(MistakeKind::Other, Self::of_reason),
            None => MistakeKind::Other,
        }
    }

    fn of_reason(reason: &Reason) -> MistakeKind {
        use Reason::*;
        match reason {
            WinAtOnce(_) | ProvenWin(_) => Self::MissedWin,
            LossAtOnce(_) | MustPlay(_) => Self::MissedThreat,
            AttackedBridge(_) => Self::BrokenBridge,
            DeadCell(_) | AlreadyJoined(_) | OwnEdge(_) | FutileBlock(_) | OffRoute(_) => {
                Self::WastedMove
            }
            FarFromFight(_) => Self::FarFromFight,
            BlockedTooClose(_) => Self::BlockedTooClose,
            BlockedTooFar(_) | OpenRoute(_) | Cuts(_) | Forestalls(_) | Blocks(_) => {
                Self::MissedBlock
            }
            ShortStep(_) => Self::ShortStep,
            Overreach(_) => Self::Overreach,
            NoEscape(_) | Escape(_) | ConcedesEscape(_) => Self::Ladder,
            DoubleThreat(_) | ConcedesDoubleThreat(_) => Self::DoubleThreat,
            Connects(_) | Joins(_) => Self::MissedConnection,
            Concedes(_) | ConcedesJoin(_) => Self::AllowedConnection,
            Intrudes(_) | Threatens(_) => Self::MissedForcingMove,
            BlockedThreat(_) => Self::IdleThreat,
            KeyCell(_) => Self::KeyCell,
            WeakOpening(_) | StrongOpening(_) => Self::Opening,
            WorthSwapping(_) | NotWorthSwapping(_) => Self::Swap,
        }
    }
}
