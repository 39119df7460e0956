//! The computed fact behind a good or a bad move. Where there is none, none is given.

use serde::{Deserialize, Serialize};

use super::links::{Link, Links, attacked_bridges, group_label};
use super::threats::must_play;
use super::{Choice, End};
use crate::engine::Limit;
use crate::engine::solver::dead_cells;
use crate::game::{Board, Cell, Color};

/// Larger regions and carriers explain nothing.
const MOST_CELLS: usize = 12;
/// A region that is not small after this many of the solver's nodes seldom becomes so.
const NODES_FOR_A_REGION: u64 = 100;

/// A fact about the position before a move, told from the mover's side.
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
    /// Every move outside these cells loses.
    MustPlay(Vec<Cell>),
    /// A stone on the link's first end has this link.
    Connects(Link),
    /// After the move, an opposing stone on the link's first end has this link.
    Concedes(Link),
    /// This move is proven to win.
    ProvenWin(Cell),
}

/// A move that is known to be bad, with what is known about it.
pub(super) struct BadMove<'a> {
    pub board: &'a Board,
    pub mover: Color,
    pub played: Cell,
    /// The best move. Exercises pass `None`, so that the reason does not reveal it.
    pub better: Option<&'a Choice>,
    /// The opponent's best answer.
    pub punishment: Option<Cell>,
}

impl Reason {
    /// The cells that the fact is about; for a link, its carrier.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Reason::WinAtOnce(cell)
            | Reason::LossAtOnce(cell)
            | Reason::DeadCell(cell)
            | Reason::ProvenWin(cell) => std::slice::from_ref(cell),
            Reason::MustPlay(cells) => cells,
            Reason::AttackedBridge(link)
            | Reason::AlreadyJoined(link)
            | Reason::Connects(link)
            | Reason::Concedes(link) => &link.carrier,
        }
    }

    /// The id of the lesson that teaches this.
    pub fn lesson(&self) -> &'static str {
        match self {
            Reason::WinAtOnce(_) | Reason::ProvenWin(_) => "goal",
            Reason::LossAtOnce(_) | Reason::MustPlay(_) => "no-draws",
            Reason::AttackedBridge(_) | Reason::AlreadyJoined(_) => "bridges",
            Reason::DeadCell(_) => "dead-cells",
            Reason::Connects(_) | Reason::Concedes(_) => "row-three",
        }
    }

    /// The link that the fact is about, with its owner.
    pub fn link(&self, mover: Color) -> Option<(&Link, Color)> {
        match self {
            Reason::AttackedBridge(link) | Reason::AlreadyJoined(link) | Reason::Connects(link) => {
                Some((link, mover))
            }
            Reason::Concedes(link) => Some((link, !mover)),
            _ => None,
        }
    }

    /// Why a move is good.
    pub(super) fn for_choice(
        board: &Board,
        mover: Color,
        choice: &Choice,
        limit: &Limit,
    ) -> Option<Reason> {
        let cell = choice.cell();
        if board.would_win(cell, mover) {
            return Some(Reason::WinAtOnce(cell));
        }
        if board.would_win(cell, !mover) {
            return Some(Reason::LossAtOnce(cell));
        }
        let bridge = attacked_bridges(board, mover, cell).pop().map(Reason::AttackedBridge);
        bridge
            .or_else(|| (choice.chance.proven == Some(true)).then_some(Reason::ProvenWin(cell)))
            .or_else(|| new_link(board, mover, cell, limit).map(Reason::Connects))
            .or_else(|| {
                small_region(board, mover, limit)
                    .filter(|region| region.contains(&cell))
                    .map(Reason::MustPlay)
            })
    }

    /// Why a move is bad: the plainest fact that there is.
    pub(super) fn for_bad_move(bad_move: &BadMove, limit: &Limit) -> Option<Reason> {
        let BadMove { board, mover, played, better, punishment } = *bad_move;
        let after = board.with(played, mover);
        if board.winner().or(after.winner()).is_some() {
            return None;
        }
        if let Some(cell) = better.and(board.winning_cell(mover)) {
            return Some(Reason::WinAtOnce(cell));
        }
        if let Some(cell) = after.winning_cell(!mover) {
            return Some(Reason::LossAtOnce(cell));
        }
        let best = better.map(Choice::cell);
        let is_still_open = |link: &Link| {
            let [one, other] = link.ends.map(|end| group_label(&after, mover, end));
            after.is_free(link.carrier[0]) && one != other
        };
        let must_play = || {
            let region = small_region(board, mover, limit)?;
            (!region.contains(&played) && best.is_none_or(|best| region.contains(&best)))
                .then_some(Reason::MustPlay(region))
        };
        let proven = better.filter(|better| better.chance.proven == Some(true));
        (punishment.into_iter().flat_map(|cell| attacked_bridges(board, mover, cell)))
            .find(is_still_open)
            .map(Reason::AttackedBridge)
            .or_else(|| dead_cells(board).contains(&played).then_some(Reason::DeadCell(played)))
            .or_else(|| needless_link(board, mover, played, limit).map(Reason::AlreadyJoined))
            .or_else(must_play)
            .or_else(|| new_link(&after, !mover, punishment?, limit).map(Reason::Concedes))
            .or_else(|| new_link(board, mover, best?, limit).map(Reason::Connects))
            .or_else(|| proven.map(|better| Reason::ProvenWin(better.cell())))
    }
}

fn small_region(board: &Board, mover: Color, limit: &Limit) -> Option<Vec<Cell>> {
    must_play(board, mover, NODES_FOR_A_REGION, limit)
        .filter(|region| (1..=MOST_CELLS).contains(&region.len()))
}

/// A small link that was safe already, so that the move gained nothing by joining its ends.
fn needless_link(board: &Board, color: Color, played: Cell, limit: &Limit) -> Option<Link> {
    const ZIGGURAT: usize = 8;
    let links = Links::find(board, color, ZIGGURAT, limit).links;
    links.into_iter().find(|link| {
        let is_from_stone =
            matches!(link.ends[0], End::Stone(_)) && link.ends[0].touches(played, board, color);
        link.carrier.contains(&played) && is_from_stone
    })
}

/// The link from a new stone on `cell` to an edge, if it connects earlier stones of that colour
/// which could not reach this edge before.
fn new_link(board: &Board, color: Color, cell: Cell, limit: &Limit) -> Option<Link> {
    let after = board.with(cell, color);
    if after.winner().is_some() {
        return None;
    }
    let [old, new] = [board, &after].map(|board| Links::find(board, color, MOST_CELLS, limit));
    let friends: Vec<Cell> =
        board.stones().filter(|stone| stone.1 == color).map(|stone| stone.0).collect();
    (0..2).find_map(|edge| {
        let gains = |&stone: &Cell| new.reaches(stone, edge) && !old.reaches(stone, edge);
        // A search that was cut short may have missed the old links.
        new.link_to_edge(cell, edge).filter(|_| friends.iter().any(gains) && !limit.is_reached())
    })
}
