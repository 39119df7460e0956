//! What one new stone brings together. A reason compares this between two lines of play.

use std::cell::RefCell;
use std::rc::Rc;

use super::ladder::Push;
use super::patterns::{is_one_group, junctions, plain_links};
use crate::coach::{DoubleThreat, End, Junction, Ladder, Link, Links};
use crate::engine::Limit;
use crate::game::{Board, Cell, Color};

/// Larger regions and carriers explain nothing.
pub(super) const MOST_CELLS: usize = 12;

/// A fact about a new stone, with the two ends that were apart before it.
pub(super) type Gain<T> = (T, [End; 2]);

/// Lists the gains of one kind that a stone of this colour would make on an empty cell.
pub(super) type Finder<T> = fn(&LinkCache, &Board, Color, Cell) -> Vec<Gain<T>>;

/// The links of the few boards that one explanation looks at again and again.
pub(super) struct LinkCache {
    pub limit: Limit,
    known: RefCell<Vec<(Board, Rc<Links>)>>,
}

impl LinkCache {
    pub fn new(limit: &Limit) -> LinkCache {
        LinkCache { limit: limit.clone(), known: RefCell::default() }
    }

    /// The game must not be over.
    pub fn links(&self, board: &Board, color: Color) -> Rc<Links> {
        let mut known = self.known.borrow_mut();
        let found = known.iter().find(|(other, links)| links.color == color && other == board);
        found.map(|(_, links)| links.clone()).unwrap_or_else(|| {
            let links = Rc::new(Links::find(board, color, MOST_CELLS, &self.limit));
            known.push((board.clone(), links.clone()));
            links
        })
    }

    /// Whether two ends are safely joined. A side that has won has joined all that matters.
    pub fn are_joined(&self, board: &Board, color: Color, ends: [End; 2]) -> bool {
        match board.winner() {
            Some(winner) => winner == color,
            None => is_one_group(board, color, ends) || self.links(board, color).joins(ends),
        }
    }
}

/// Two groups, or a group and an edge, that the stone joins by plain links.
pub(super) fn joins(
    cache: &LinkCache,
    board: &Board,
    color: Color,
    cell: Cell,
) -> Vec<Gain<Junction>> {
    let with_ends = |junction: Junction| {
        let ends = junction.ends();
        (ends[0].stone().is_some() && !cache.are_joined(board, color, ends))
            .then_some((junction, ends))
    };
    junctions(board, color, cell).into_iter().filter_map(with_ends).collect()
}

/// The stone's link to an edge, if it connects an earlier stone that could not reach that edge.
pub(super) fn edge_links(
    cache: &LinkCache,
    board: &Board,
    color: Color,
    cell: Cell,
) -> Vec<Gain<Link>> {
    let after = board.with(cell, color);
    if after.winner().is_some() {
        return Vec::new();
    }
    let mut friends: Vec<Cell> =
        board.stones().filter(|stone| stone.1 == color).map(|stone| stone.0).collect();
    friends.sort_by_key(|friend| friend.distance(cell));
    let gain = |edge| {
        let new = cache.links(&after, color);
        let link = new.link_to_edge(cell, edge)?;
        let old = cache.links(board, color);
        let friend = friends.iter().find(|&&it| new.reaches(it, edge) && !old.reaches(it, edge))?;
        Some((link, [End::Stone(*friend), End::EDGES[edge]]))
    };
    (0..2).filter_map(gain).collect()
}

/// A ladder that the stone pushes towards its escape, or for which it is the escape.
pub(super) fn escapes(
    cache: &LinkCache,
    board: &Board,
    color: Color,
    cell: Cell,
) -> Vec<Gain<Ladder>> {
    let (after, limit) = (board.with(cell, color), &cache.limit);
    let ladder = |push: Push| {
        if push.cell == cell {
            push.connects(board, limit).filter(|&connects| connects)?;
            let escape = push.escape(board, limit).filter(|escape| escape.distance(cell) > 1)?;
            return Some(push.ladder(board, cell, Some(escape)));
        }
        push.lead_of(board, cell).filter(|_| push.cell.distance(cell) > 1)?;
        (push.connects(&after, limit)? && !push.connects(board, limit)?)
            .then(|| push.ladder(&after, cell, Some(cell)))
    };
    let found = Push::all(board, color).filter_map(|push| Some((ladder(push)?, push.ends())));
    found.filter(|(_, ends)| !cache.are_joined(board, color, *ends)).collect()
}

/// The junctions with this stone that one more stone would make.
pub(super) fn threats(board: &Board, color: Color, stone: Cell) -> Vec<Junction> {
    let keys = board.empty_cells().filter(|key| key.distance(stone) <= 2);
    let found = keys.flat_map(|key| junctions(board, color, key));
    found.filter(|threat| threat.ends().contains(&End::Stone(stone))).collect()
}

/// Two threats to join the stone to different places, both of which lead to the same edge.
pub(super) fn double_threats(
    cache: &LinkCache,
    board: &Board,
    color: Color,
    cell: Cell,
) -> Vec<Gain<DoubleThreat>> {
    let (after, own) = (board.with(cell, color), End::Stone(cell));
    let links = plain_links(board, color, cell);
    let Some(friend) = links.iter().find(|link| link.ends[1].stone().is_some()) else {
        return Vec::new();
    };
    let target = |threat: &Junction| threat.ends().into_iter().find(|&end| end != own);
    let mut threats = threats(&after, color, cell);
    threats.retain(|threat| threat.cells().all(|cell| !friend.carrier.contains(&cell)));
    let towards = |edge: End| {
        let leads_there = |end: End| end != own && cache.are_joined(board, color, [end, edge]);
        let useful: Vec<&Junction> =
            threats.iter().filter(|threat| target(threat).is_some_and(leads_there)).collect();
        let pairs =
            useful.iter().flat_map(|first| useful.iter().map(move |second| [*first, *second]));
        let is_double = |[first, second]: &[&Junction; 2]| {
            let are_apart = match [first, second].map(|threat| target(threat)) {
                [Some(End::Stone(one)), Some(End::Stone(other))] => one.distance(other) > 1,
                [one, other] => one != other,
            };
            are_apart && first.cells().all(|cell| second.cells().all(|other| other != cell))
        };
        let size = |pair: &[&Junction; 2]| pair.iter().flat_map(|threat| threat.cells()).count();
        let threats = pairs.filter(is_double).min_by_key(size)?.map(Junction::clone);
        let is_there_already = links.iter().any(|link| leads_there(link.ends[1]));
        (!is_there_already).then_some((DoubleThreat { cell, threats }, [friend.ends[1], edge]))
    };
    End::EDGES.into_iter().filter_map(towards).collect()
}
