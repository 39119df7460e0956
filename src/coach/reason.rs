//! The computed fact behind a good or a bad move. `explain` finds it.

use serde::{Deserialize, Serialize};

use super::{End, Link};
use crate::game::{Cell, Color};

/// A fact about the position before a move, told from the mover's side. Against a move, it is one
/// in which that move differs from the better one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// A stone here completes the mover's chain.
    WinAtOnce(Cell),
    /// A stone here completes the opponent's.
    LossAtOnce(Cell),
    /// The opponent has one cell of this bridge, and the carrier is the other.
    AttackedBridge(Link),
    /// The cell that was played cannot change the winner.
    DeadCell(Cell),
    /// The move was played inside this link, which was safe.
    AlreadyJoined(Link),
    /// The stone lies on the mover's own edge, and touches nothing that leads away from it.
    OwnEdge(Cell),
    /// The move pushes this ladder, which cannot reach the edge.
    NoEscape(Ladder),
    Escape(Ladder),
    ConcedesEscape(Ladder),
    DoubleThreat(DoubleThreat),
    ConcedesDoubleThreat(DoubleThreat),
    /// The move touches the front of this opposing stone, and the answer goes around it.
    BlockedTooClose(Reply),
    /// The move leaves a gap in front of this opposing stone, and the answer advances.
    BlockedTooFar(Reply),
    /// The better move stands in front of an opposing stone that is heading for its edge.
    Blocks(Block),
    /// The move steps on from a stone, where this bridge from the link's first end goes further.
    ShortStep(Link),
    /// The move has no link to this stone of the mover's, and the answer comes between them.
    Overreach(Reply),
    /// The move was played inside this link of the opponent's, which holds all the same.
    FutileBlock(Link),
    /// The fight is around this opposing stone.
    FarFromFight(Cell),
    /// Every move outside these cells loses.
    MustPlay(Vec<Cell>),
    /// A stone on the link's first end has this link.
    Connects(Link),
    /// After the move, an opposing stone on the link's first end has this link.
    Concedes(Link),
    Joins(Junction),
    ConcedesJoin(Junction),
    /// The better move takes the cell on which the opponent would make this junction.
    Cuts(Junction),
    /// The better move takes the link's first end, from which the opponent would have this link.
    Forestalls(Link),
    /// The move threatens this junction, and the answer stops it.
    BlockedThreat(Junction),
    Threatens(Threat),
    /// A stone on the first cell of the carrier threatens to cut this link of the opponent's.
    Intrudes(Link),
    /// The opponent's shortest route from edge to edge, which the better move lengthens.
    OpenRoute(Vec<Cell>),
    /// The mover's shortest route after the better move. The move that was played shortens none.
    OffRoute(Vec<Cell>),
    /// This cell is the best move of either side.
    KeyCell(Cell),
    /// This move is proven to win.
    ProvenWin(Cell),
    /// This first stone leaves its side behind.
    WeakOpening(Cell),
    /// This first stone is so strong that the opponent takes it.
    StrongOpening(Cell),
    WorthSwapping(Cell),
    /// The cell is that of the stone after the swap.
    NotWorthSwapping(Cell),
}

/// A stone on the board, and the opponent's best answer to the move, which bears on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reply {
    pub stone: Cell,
    pub answer: Cell,
}

/// A cell, and the opposing stone that it lies in front of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block {
    pub cell: Cell,
    pub stone: Cell,
}

/// A new stone that safely joins two groups, or a group and an edge.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Junction {
    pub cell: Cell,
    /// Both start at `cell`, and they share no cell. A link by contact has an empty carrier.
    pub links: [Link; 2],
}

impl Junction {
    pub fn ends(&self) -> [End; 2] {
        self.links.each_ref().map(|link| link.ends[1])
    }

    /// The empty cells that it needs.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.links.iter().flat_map(|link| link.carrier.iter().copied()).chain([self.cell])
    }
}

/// A new stone that threatens a junction, which the opponent is expected to stop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Threat {
    pub cell: Cell,
    pub junction: Junction,
}

/// A new stone that threatens two junctions, which share no cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DoubleThreat {
    pub cell: Cell,
    pub threats: [Junction; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ladder {
    /// The move in question: the first push, or the escape if that is still to be placed.
    pub cell: Cell,
    /// The stone from which the ladder starts.
    pub head: Cell,
    /// The pushes and the blocks in turn, for as long as their cells are empty.
    pub run: Vec<Cell>,
    /// The stone without which the ladder does not reach the edge.
    pub escape: Option<Cell>,
}

impl Reason {
    /// The one cell that the fact is most about.
    pub fn cell(&self) -> Option<Cell> {
        use Reason::*;
        match self {
            WinAtOnce(cell)
            | LossAtOnce(cell)
            | DeadCell(cell)
            | OwnEdge(cell)
            | FarFromFight(cell)
            | KeyCell(cell)
            | ProvenWin(cell)
            | WeakOpening(cell)
            | StrongOpening(cell)
            | WorthSwapping(cell)
            | NotWorthSwapping(cell) => Some(*cell),
            NoEscape(ladder) | Escape(ladder) | ConcedesEscape(ladder) => Some(ladder.cell),
            DoubleThreat(double) | ConcedesDoubleThreat(double) => Some(double.cell),
            BlockedTooClose(reply) | BlockedTooFar(reply) | Overreach(reply) => Some(reply.answer),
            Joins(junction) | ConcedesJoin(junction) | Cuts(junction) => Some(junction.cell),
            Threatens(Threat { cell, .. }) | Blocks(Block { cell, .. }) => Some(*cell),
            AttackedBridge(link) | Intrudes(link) => link.carrier.first().copied(),
            ShortStep(link) | Connects(link) | Concedes(link) | Forestalls(link) => {
                link.ends[0].stone()
            }
            MustPlay(cells) => cells.first().copied().filter(|_| cells.len() == 1),
            AlreadyJoined(_) | FutileBlock(_) | BlockedThreat(_) | OpenRoute(_) | OffRoute(_) => {
                None
            }
        }
    }

    /// The side whose links, ladder or route the fact is about.
    pub fn owner(&self, mover: Color) -> Color {
        use Reason::*;
        match self {
            Cuts(_) | Forestalls(_) | Intrudes(_) | FutileBlock(_) | OpenRoute(_) => !mover,
            Concedes(_) | ConcedesJoin(_) | ConcedesEscape(_) | ConcedesDoubleThreat(_) => !mover,
            _ => mover,
        }
    }

    pub fn links(&self) -> Vec<&Link> {
        use Reason::*;
        match self {
            AttackedBridge(link) | AlreadyJoined(link) | ShortStep(link) | FutileBlock(link)
            | Connects(link) | Concedes(link) | Intrudes(link) | Forestalls(link) => vec![link],
            BlockedThreat(junction) | Threatens(Threat { junction, .. }) => {
                junction.links.iter().collect()
            }
            Joins(junction) | ConcedesJoin(junction) | Cuts(junction) => {
                junction.links.iter().collect()
            }
            DoubleThreat(double) | ConcedesDoubleThreat(double) => {
                double.threats.iter().flat_map(|threat| &threat.links).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether [`Reason::cell`] is the better move, which an exercise must not give away.
    pub fn names_better_move(&self) -> bool {
        use Reason::*;
        match self {
            WinAtOnce(_) | ProvenWin(_) | KeyCell(_) | Escape(_) | DoubleThreat(_) => true,
            ShortStep(_) | Connects(_) | Joins(_) | Cuts(_) | Intrudes(_) => true,
            Forestalls(_) | Threatens(_) | Blocks(_) => true,
            MustPlay(region) => region.len() == 1,
            _ => false,
        }
    }

    /// Whether [`Reason::cell`] is the opponent's answer to the move.
    pub fn names_answer(&self) -> bool {
        use Reason::*;
        let is_conceded = matches!(
            self,
            Concedes(_) | ConcedesJoin(_) | ConcedesEscape(_) | ConcedesDoubleThreat(_)
        );
        is_conceded
            || matches!(self, LossAtOnce(_) | AttackedBridge(_) | KeyCell(_))
            || matches!(self, BlockedTooClose(_) | BlockedTooFar(_) | Overreach(_))
    }

    /// The id of the lesson that teaches this.
    pub fn lesson(&self) -> &'static str {
        use Reason::*;
        let of_link = |link: &Link| match (link.ends[1], link.carrier.len()) {
            (End::Stone(_), _) => "bridges",
            (_, ..=2) => "row-two",
            (_, 3..=8) => "row-three",
            _ => "row-four",
        };
        match self {
            WinAtOnce(_) => "goal",
            LossAtOnce(_) | KeyCell(_) => "no-draws",
            OpenRoute(_) | FarFromFight(_) => "blocking",
            ShortStep(_) | Overreach(_) | Joins(_) | ConcedesJoin(_) | Cuts(_) => "bridges",
            AttackedBridge(link) | AlreadyJoined(link) | FutileBlock(link) | Intrudes(link)
            | Connects(link) | Concedes(link) | Forestalls(link) => of_link(link),
            BlockedThreat(_) | Threatens(_) => "double-threats",
            OffRoute(_) => "goal",
            OwnEdge(_) => "row-two",
            BlockedTooClose(_) | BlockedTooFar(_) | Blocks(_) => "blocking",
            NoEscape(_) => "ladders",
            Escape(_) | ConcedesEscape(_) => "escapes",
            DoubleThreat(_) | ConcedesDoubleThreat(_) | MustPlay(_) | ProvenWin(_) => {
                "double-threats"
            }
            DeadCell(_) => "dead-cells",
            WeakOpening(_) => "openings",
            StrongOpening(_) => "first-move",
            WorthSwapping(_) | NotWorthSwapping(_) => "swap",
        }
    }
}
