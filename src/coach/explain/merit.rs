//! What speaks for a move.

use super::gains::{Finder, LinkCache, MOST_CELLS, double_threats, edge_links, escapes, joins};
use super::patterns::{is_inside_bridge, plain_links};
use super::route::{missing_stones, shortest_route};
use crate::coach::Reason;
use crate::coach::links::attacked_bridges;
use crate::coach::threats::must_play;
use crate::engine::Limit;
use crate::game::{Board, Cell, Color};

/// A region that is not small after this many of the solver's nodes seldom becomes so.
const NODES_FOR_A_REGION: u64 = 100;

/// The most telling fact. `wins` says that the move is proven to win.
pub fn merit(board: &Board, mover: Color, cell: Cell, wins: bool, limit: &Limit) -> Option<Reason> {
    let cache = LinkCache::new(limit);
    let region = || small_region(board, mover, limit).filter(|region| region.contains(&cell));
    urgent(board, mover, cell)
        .or_else(|| first(escapes, &cache, board, mover, cell).map(Reason::Escape))
        .or_else(|| first(double_threats, &cache, board, mover, cell).map(Reason::DoubleThreat))
        .or_else(|| first(edge_links, &cache, board, mover, cell).map(Reason::Connects))
        .or_else(|| first(joins, &cache, board, mover, cell).map(Reason::Joins))
        .or_else(|| first(joins, &cache, board, !mover, cell).map(Reason::Cuts))
        .or_else(|| wins.then_some(Reason::ProvenWin(cell)))
        .or_else(|| region().map(Reason::MustPlay))
        .or_else(|| plain_merit(board, mover, cell))
}

/// Like [`merit`], among the facts that take no search.
pub fn plain_merit(board: &Board, mover: Color, cell: Cell) -> Option<Reason> {
    let bridge = || {
        let link = plain_links(board, mover, cell).into_iter().next()?;
        (link.carrier.len() == 2 && link.ends[1].stone().is_some())
            .then_some(Reason::ShortStep(link))
    };
    urgent(board, mover, cell)
        .or_else(|| blocked_route(board, mover, cell).map(Reason::OpenRoute))
        .or_else(bridge)
}

fn urgent(board: &Board, mover: Color, cell: Cell) -> Option<Reason> {
    match [mover, !mover].map(|color| board.would_win(cell, color)) {
        [true, _] => Some(Reason::WinAtOnce(cell)),
        [_, true] => Some(Reason::LossAtOnce(cell)),
        _ => attacked_bridges(board, mover, cell).pop().map(Reason::AttackedBridge),
    }
}

fn first<T>(
    find: Finder<T>,
    cache: &LinkCache,
    board: &Board,
    color: Color,
    cell: Cell,
) -> Option<T> {
    let is_in_time = || !cache.limit.is_reached();
    let (fact, _) = is_in_time().then(|| find(cache, board, color, cell))?.into_iter().next()?;
    // A search that was cut short may have missed the old links.
    is_in_time().then_some(fact)
}

/// The opponent's shortest route, if a stone on this cell lengthens it. A step into a bridge does
/// not count, because the answer mends it.
pub(super) fn blocked_route(board: &Board, mover: Color, cell: Cell) -> Option<Vec<Cell>> {
    let route = shortest_route(board, !mover).filter(|_| !is_inside_bridge(board, !mover, cell))?;
    (missing_stones(&board.with(cell, mover), !mover) > route.missing_stones).then_some(route.cells)
}

pub(super) fn small_region(board: &Board, mover: Color, limit: &Limit) -> Option<Vec<Cell>> {
    must_play(board, mover, NODES_FOR_A_REGION, limit)
        .filter(|region| (1..=MOST_CELLS).contains(&region.len()))
}
