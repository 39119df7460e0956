//! What goes into the controller and what comes out.

use std::sync::Arc;
use std::time::Duration;

use super::drawing::Tool;
use super::information::Information;
use crate::coach::analysis::HeatMap;
use crate::coach::{Analysis, Attempt, Choice, Effort, Hint, Judgement, Objection, Ruling, Survey};
use crate::document::{Control, Direction, Document, Rules, Seat, SourceFile};
use crate::friend::{Order, Source, Standing, Stored, Trouble};
use crate::game::{Cell, Color, Move, PerColor, Position};
use crate::learn::{Achievement, Challenge, Task};
use crate::record::{Game, NodeId};

/// Something that the user did, or that happened in the background. A command that makes no sense
/// at the moment changes nothing.
#[derive(Clone, Debug)]
pub enum Command {
    Click(Cell),
    Swap,
    Pass,
    Resign,
    PlayOrPause,
    MoveNow,
    SetControl(Color, Control),
    /// Applies to new games, and to the game in play until its second move.
    SetSwapRule(bool),
    /// Says which rule held in a record.
    StateSwapRule(Option<bool>),
    /// The names of the user's engines. A side whose engine is not among them goes to a human.
    SetPrograms(Vec<Arc<str>>),
    /// This much time has passed since the last such command.
    Elapse(Duration),

    Reset,
    /// Starts a game in which the other player moves first.
    Rematch,
    /// A rematch against the level above the one that was just beaten.
    NextLevel,
    /// Starts a game, and counts as Play.
    NewGame(Rules, PerColor<Seat>),
    /// Starts a game that the Learn page has proposed.
    Challenge(Challenge),
    Open(Document),
    /// Starts a game against a friend elsewhere, as its host or as its guest.
    Meet(Box<Stored>),
    /// For the friend's game that is on the board.
    Friend(Order),
    /// The moves that a pasted link adds to the game.
    Continue(Vec<Move>),
    /// The game was written to this file, as it was at this revision.
    Saved(SourceFile, u64),
    Undo,
    Redo,

    Show(NodeId),
    Go(Direction),
    ShowLive,
    ShowSolution,
    /// Adds stones after the node that is shown, as a variation.
    AddLine(Vec<Cell>),
    Promote,
    Delete,
    Comment(String),
    SetInformation(Box<Information>),

    /// Makes clicks draw or select, or with `None` play again.
    SetTool(Option<Tool>),
    /// A drag with the second button, from one cell to another or to the same.
    Sketch(Cell, Cell),
    EraseDrawings,

    /// Enters set-up mode with a brush, or leaves it.
    SetUp(Option<Brush>),
    SetToMove(Color),

    /// Keeps the move that the coach of a teaching game has stopped.
    PlayOn,
    Hint,
    SetHeatMap(bool),
    /// Asks what a move would lead to.
    AskAbout(Cell),
    SetAnalysing(bool),
    /// The user's engine that analyses, or `None` for the built-in one.
    SetAnalyst(Option<Arc<str>>),
    SetConnections(bool),
    /// Analysis rests while nobody can see the window.
    SetHidden(bool),
    /// Reviews the line through the node that is shown.
    Review(Effort),
    CancelReview,
    /// Puts an exercise on the board, or returns to the game.
    Practise(Option<Box<Task>>),
    /// Practises a series of mistakes from other games.
    Drill(Vec<Task>),
    /// The explorer has shown what others played here, which is help.
    ConsultLibrary,

    /// News of the work that [`Effect::Start`] began.
    Report(Ticket, Finding),
}

/// What a click does in set-up mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    /// Places a stone, or erases one of the same colour.
    Stone(Color),
    Eraser,
}

/// Tells one piece of background work from all others, so that a late answer is recognised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ticket(pub(super) u64);

/// What the controller's owner has to do, in the order given.
#[derive(Clone, Debug)]
pub enum Effect {
    Start(Ticket, Work),
    /// Make a computer's search answer at once.
    Hurry(Ticket),
    /// Pass it on to the friend's game.
    Order(Ticket, Order),
    /// Every [`Effect::Start`] is followed by one of these, whether or not the work has finished.
    Cancel(Ticket),
    Autosave(Document),
    /// Add a finished or replaced game to the recent ones.
    Remember(Document),
    /// Add to the stored progress.
    Achieve(Achievement),
}

/// Background work. Any of it may answer with [`Finding::Failed`].
#[derive(Clone, Debug)]
pub enum Work {
    /// Answers with [`Finding::Move`] and [`Finding::PaceElapsed`], in either order.
    Move(Request),
    /// Answers with [`Finding::Judged`] for each move of the line through the node, and then with
    /// [`Finding::ReviewEnded`].
    Review(Arc<Game>, NodeId, Effort),
    Ruling(Box<Attempt>),
    Hint(Position),
    Analysis(Position, Option<Arc<str>>),
    Connections(Position),
    HeatMap(Position),
    Question(Position, Cell),
    /// A move of a teaching game, with the position before it and the swap rule as it is stated.
    Check(Position, Move, Option<bool>),
    /// Answers with [`Finding::Friend`] at once, and after every change.
    Friend(Source),
}

#[derive(Clone, Debug)]
pub struct Request {
    /// Never a human.
    pub player: Control,
    /// Each seat has an engine of its own, which keeps its search from move to move.
    pub seat: Color,
    /// Changes when another game comes on the board.
    pub game_number: u64,
    pub position: Position,
    pub clock: Option<Allowance>,
}

/// What a player's clock allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// For a move of usual difficulty.
    pub share: Duration,
    pub left: Duration,
}

#[derive(Clone, Debug)]
pub enum Finding {
    /// The user's engine is still starting, and this is the last thing that it said.
    Starting(String),
    Started,
    Move {
        played: Move,
        /// Whether the computer had all the time that its rating assumes.
        at_full_strength: bool,
    },
    /// The turn has lasted long enough to be followed.
    PaceElapsed,
    Judged(NodeId, Judgement),
    ReviewEnded,
    Ruling(Ruling),
    Hint(Hint),
    Analysis(Analysis),
    Connections(Survey),
    HeatMap(Arc<HeatMap>),
    Answer(Choice),
    Objection(Option<Objection>),
    Friend(Result<Arc<Standing>, Trouble>),
    Failed,
}
