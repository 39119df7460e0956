//! What goes into the controller and what comes out.

use std::sync::Arc;
use std::time::Duration;

use super::{Control, Program};
use crate::coach::{Achievement, Attempt, Judgement, Ruling, Task};
use crate::game::{Cell, Color, Move, PerColor, Position, Size};
use crate::record::{Game, NodeId, TimeControl};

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
    /// A side whose engine is no longer among these goes to a human.
    SetPrograms(Vec<&'static Program>),
    /// This much time has passed since the last such command.
    Elapse(Duration),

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

    /// Reviews the line through the node that is shown.
    Review,
    CancelReview,
    Judged(Ticket, NodeId, Judgement),
    ReviewEnded(Ticket),
    /// Puts an exercise on the board, or returns to the game.
    Practise(Option<Box<Task>>),
    /// `None` if the coach cannot tell, as when the network is damaged.
    Ruled(Ticket, Option<Ruling>),
    /// The coach has shown something about the position, so the game is not rated.
    Helped,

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
    pub time_control: Option<TimeControl>,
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

/// Tells one piece of background work from all others, so that a late answer is recognised.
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
    /// Send [`Command::Judged`] for each move of the line through this node, then
    /// [`Command::ReviewEnded`]. Replaces any review that is running.
    Review(Ticket, Arc<Game>, NodeId),
    StopReview,
    /// Send [`Command::Ruled`].
    Rule(Ticket, Box<Attempt>),
    StopRuling,
    /// Add to the stored progress.
    Achieve(Achievement),
}

#[derive(Clone, Debug)]
pub struct Request {
    pub ticket: Ticket,
    /// Never a human.
    pub player: Control,
    pub position: Position,
    /// What the player's clock allows for this move, in a game with clocks.
    pub time: Option<Duration>,
}
