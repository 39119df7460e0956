//! Faults that show in where the stone stands, and where the better one would.

use super::Contrast;
use super::merit::blocked_route;
use super::patterns::{ends_around, height, is_one_group, link_to_group, plain_links};
use super::route::{missing_stones, shortest_route};
use crate::coach::{Block, End, Reason, Reply};
use crate::engine::solver::dead_cells;
use crate::game::{Board, Cell, Color};

/// Whether a stone on this cell is plainly of no use.
pub fn is_wasted(board: &Board, mover: Color, cell: Cell) -> bool {
    is_lone_on_own_edge(board, mover, cell) || dead_cells(board).contains(&cell)
}

/// The stone would touch no opposing one, and have no link that leads away from the edge.
fn is_lone_on_own_edge(board: &Board, mover: Color, cell: Cell) -> bool {
    let size = board.size();
    let is_on_edge = |cell| size.touches_edges(cell, mover).contains(&true);
    is_on_edge(cell)
        && size.neighbours(cell).all(|next| board.get(next) != Some(!mover))
        && plain_links(board, mover, cell)
            .iter()
            .filter_map(|it| it.ends[1].stone())
            .all(is_on_edge)
}

impl Contrast<'_> {
    pub(super) fn own_edge(&self) -> Option<Reason> {
        let is_lone = |cell| is_lone_on_own_edge(self.board, self.mover, cell);
        (is_lone(self.played) && !is_lone(self.best)).then_some(Reason::OwnEdge(self.played))
    }

    pub(super) fn blocked_too_close(&self) -> Option<Reason> {
        self.block(self.played, self.best).map(Reason::BlockedTooClose)
    }

    pub(super) fn blocked_too_far(&self) -> Option<Reason> {
        self.block(self.best, self.played).map(Reason::BlockedTooFar)
    }

    /// An opposing stone that is not yet connected to an edge. Both blocks stand in front of it, one
    /// in contact and one at a distance, and the answer carries it on without losing ground.
    fn block(&self, close: Cell, distant: Cell) -> Option<Reply> {
        let (board, opponent, answer) = (self.board, !self.mover, self.answer?);
        let is_between = |stone: Cell, edge: usize| {
            let lead = |cell| self.lead(opponent, edge, stone, cell);
            let touches_group = ends_around(board, opponent, distant)
                .filter_map(End::stone)
                .any(|next| is_one_group(board, opponent, [next, stone].map(End::Stone)));
            lead(close) == 1
                && lead(distant) >= 1
                && (2..=3).contains(&distant.distance(stone))
                && !touches_group
                && lead(answer) >= isize::from(close == self.best)
                && answer.distance(stone).max(answer.distance(close)) <= 2
                && link_to_group(&self.after_played, answer, stone).is_some()
                && !self.cache.are_joined(board, opponent, [End::Stone(stone), End::EDGES[edge]])
        };
        let mut stones = ends_around(board, opponent, close).filter_map(End::stone);
        let stone = stones.find(|&stone| (0..2).any(|edge| is_between(stone, edge)))?;
        Some(Reply { stone, answer })
    }

    /// The better move stands in front of the foremost stone of an opposing chain, which is not yet
    /// connected to that edge. The move that was played does not.
    pub(super) fn missed_block(&self) -> Option<Reason> {
        let (board, opponent) = (self.board, !self.mover);
        let opposing = || board.stones().filter(|stone| stone.1 == opponent).map(|stone| stone.0);
        let is_blocked = |stone: Cell, edge: usize| {
            let lead = |cell| self.lead(opponent, edge, stone, cell);
            let is_joined = |end| self.cache.are_joined(board, opponent, [End::Stone(stone), end]);
            lead(self.best) >= 1
                && (lead(self.played) < 1 || self.played.distance(stone) > 3)
                && !is_joined(End::EDGES[edge])
                && !opposing().any(|other| lead(other) > 0 && is_joined(End::Stone(other)))
        };
        let near = opposing().filter(|stone| stone.distance(self.best) <= 2);
        let blocked = near.filter(|&stone| (0..2).any(|edge| is_blocked(stone, edge)));
        let stone = blocked.min_by_key(|stone| stone.distance(self.best))?;
        Some(Reason::Blocks(Block { cell: self.best, stone }))
    }

    pub(super) fn short_step(&self) -> Option<Reason> {
        let (board, mover) = (self.board, self.mover);
        let goes_further = |stone: Cell, edge: usize| {
            let [step, leap] = [self.played, self.best].map(|it| self.lead(mover, edge, stone, it));
            (0..leap).contains(&step)
                && !self.cache.are_joined(board, mover, [End::Stone(stone), End::EDGES[edge]])
        };
        let mut stones = ends_around(board, mover, self.played).filter_map(End::stone);
        stones.find_map(|stone| {
            let link = link_to_group(board, self.best, stone)?;
            let is_bridge = link.carrier.len() == 2 && link.ends[1].stone().is_some();
            let is_near = self.best.distance(self.played) <= 2;
            (is_bridge && is_near && (0..2).any(|edge| goes_further(stone, edge)))
                .then_some(Reason::ShortStep(link))
        })
    }

    /// The better move stays linked to a stone, and the answer parts the played one from it.
    pub(super) fn overreach(&self) -> Option<Reason> {
        let (answer, mover, played) = (self.answer?, self.mover, self.played);
        let is_left_behind = |&stone: &Cell| {
            let (gap, ends) = (stone.distance(played), [stone, played].map(End::Stone));
            (2..=3).contains(&gap)
                && stone.distance(answer) + answer.distance(played) == gap
                && !self.cache.are_joined(&self.after_played, mover, ends)
        };
        let links = plain_links(self.board, mover, self.best);
        let stone = links.iter().filter_map(|link| link.ends[1].stone()).find(is_left_behind)?;
        Some(Reason::Overreach(Reply { stone, answer }))
    }

    /// The better move meets an opposing stone, beside which the opponent has just played or plays
    /// next. The move is far from all of that.
    pub(super) fn far_from_fight(&self) -> Option<Reason> {
        const NEAR: usize = 2;
        let size = self.board.size();
        let far = if size.columns().max(size.rows()) <= 7 { NEAR + 1 } else { NEAR + 2 };
        let is_near = |cell: &Cell| cell.distance(self.best) <= NEAR;
        let opposing = self.board.stones().filter(|stone| stone.1 != self.mover).map(|it| it.0);
        let last = self.bad_move.position.last_stone;
        let stone = opposing
            .filter(is_near)
            .min_by_key(|&it| (Some(it) != last, it.distance(self.best)))?;
        let answer = self.answer?;
        ((is_near(&answer) || Some(stone) == last)
            && self.played.distance(self.best) >= far
            && [stone, answer].iter().all(|cell| cell.distance(self.played) > NEAR))
        .then_some(Reason::FarFromFight(stone))
    }

    pub(super) fn open_route(&self) -> Option<Reason> {
        let [before, after] =
            [self.board, &self.after_played].map(|it| missing_stones(it, !self.mover));
        (before == after)
            .then(|| blocked_route(&self.after_played, self.mover, self.best))?
            .filter(|_| missing_stones(&self.after_best, !self.mover) > before)
            .map(Reason::OpenRoute)
    }

    pub(super) fn off_route(&self) -> Option<Reason> {
        let [before, after] =
            [self.board, &self.after_played].map(|it| missing_stones(it, self.mover));
        let route = shortest_route(&self.after_best, self.mover)?;
        let blocks = blocked_route(self.board, self.mover, self.played).is_some();
        (after == before && route.missing_stones < before && !blocks)
            .then_some(Reason::OffRoute(route.cells))
    }

    /// How many lines nearer than `stone` a cell is to an edge of `color`.
    fn lead(&self, color: Color, edge: usize, stone: Cell, cell: Cell) -> isize {
        let [from, to] = [stone, cell].map(|it| height(self.board.size(), it, color, edge));
        from as isize - to as isize
    }
}
