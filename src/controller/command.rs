//! What goes into the controller and what comes out.

use std::sync::Arc;

use super::Control;
use crate::engine::Mode;
use crate::game::{Cell, Color, Move, PerColor, Position, Size};
use crate::record::{Game, NodeId};

/// Something that the user did, or that finished in the background. A command that makes no sense
/// at the moment changes nothing.
#[derive(Clone, Debug)]
pub enum Command {
    Click(Cell),
    Swap,
    Resign,
    PlayOrPause,
    MoveNow,
    SetControl(Color, Control),
    SetSwapRule(bool),

    Reset,
    Resize(Size),
    /// A new game in which the other person starts.
    Rematch,
    NewGame(Terms),
    Open(Game),
    Undo,
    Redo,

    Show(NodeId),
    Go(Direction),
    Promote,
    Delete,
    Comment(String),

    /// Enters set-up mode with a brush, or leaves it.
    SetUp(Option<Brush>),
    SetToMove(Color),

    /// The computer's choice for a turn.
    Answer(Ticket, Move),
    /// The computer has no move to offer, as when its network is damaged.
    NoAnswer(Ticket),
    /// The turn has lasted long enough to be followed.
    PaceElapsed(Ticket),
}

/// What a game starts with.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    pub size: Size,
    pub swap_rule: bool,
    pub names: PerColor<String>,
}

/// A way through the tree of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Start,
    Back,
    Forward,
    End,
    PreviousVariation,
    NextVariation,
}

/// What a click does in set-up mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    /// Places a stone, or erases one of the same colour.
    Stone(Color),
    Eraser,
}

/// Tells one computer turn from all others, so that a late answer is recognised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(pub(super) u64);

/// Work for the controller's owner, to be started in the order given.
#[derive(Clone, Debug)]
pub enum Effect {
    /// Send [`Command::Answer`] and [`Command::PaceElapsed`] for this turn, in any order.
    Think(Request),
    /// Make the running search answer at once.
    Hurry,
    StopThinking,
    /// Add a finished or replaced game to the recent ones.
    Remember(Arc<Game>),
    /// Autosave the game and the node that is shown.
    Save(Arc<Game>, NodeId),
}

#[derive(Clone, Debug)]
pub struct Request {
    pub ticket: Ticket,
    pub mode: Mode,
    pub position: Position,
}
