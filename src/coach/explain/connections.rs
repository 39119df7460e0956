//! Faults that show in what is connected after the move, and after the better one.

use super::Contrast;
use super::gains::{Finder, joins};
use super::ladder::Push;
use super::merit::small_region;
use super::patterns::is_one_group;
use crate::coach::links::attacked_bridges;
use crate::coach::{End, Link, Reason};
use crate::engine::solver::dead_cells;
use crate::game::{Board, Cell, Color};

const ZIGGURAT: usize = 8;

impl Contrast<'_> {
    /// A gain of the better move that the move which was played does not make.
    pub(super) fn missed<T>(&self, find: Finder<T>) -> Option<T> {
        let gains = find(&self.cache, self.board, self.mover, self.best).into_iter();
        let mut missed = gains
            .filter(|(_, ends)| !self.achieves(find, self.board, self.mover, self.played, *ends));
        missed.next().map(|(fact, _)| fact)
    }

    /// A gain of the opponent's answer that neither the same stone nor the expected play makes
    /// after the better move.
    pub(super) fn conceded<T>(&self, find: Finder<T>) -> Option<T> {
        let (answer, opponent) = (self.answer?, !self.mover);
        let is_prevented = |ends: [End; 2]| {
            let tries = [answer].into_iter().chain(self.bad_move.better.get(1).copied());
            let mut tries = tries.filter(|&cell| self.after_best.is_free(cell));
            !tries.any(|cell| self.achieves(find, &self.after_best, opponent, cell, ends))
                && !self.cache.are_joined(&self.after_better_line(), opponent, ends)
        };
        let gains = find(&self.cache, &self.after_played, opponent, answer);
        gains.into_iter().find(|(_, ends)| is_prevented(*ends)).map(|(fact, _)| fact)
    }

    /// A gain that the opponent can still make on the better move's cell, and does not make in the
    /// better line.
    pub(super) fn forestalled<T>(&self, find: Finder<T>) -> Option<T> {
        let opponent = !self.mover;
        let mut gains = find(&self.cache, &self.after_played, opponent, self.best).into_iter();
        let is_stopped = |ends| !self.cache.are_joined(&self.after_better_line(), opponent, ends);
        gains.find(|(_, ends)| is_stopped(*ends)).map(|(fact, _)| fact)
    }

    fn achieves<T>(
        &self,
        find: Finder<T>,
        board: &Board,
        color: Color,
        cell: Cell,
        ends: [End; 2],
    ) -> bool {
        let is_same = |other: [End; 2]| {
            (0..2).all(|index| is_one_group(board, color, [ends[index], other[index]]))
        };
        self.cache.are_joined(&board.with(cell, color), color, ends)
            || find(&self.cache, board, color, cell).into_iter().any(|(_, other)| is_same(other))
    }

    fn after_better_line(&self) -> Board {
        let movers = [self.mover, !self.mover].into_iter().cycle();
        let line = self.bad_move.better.iter().copied().zip(movers);
        Board::with_stones(self.board.size(), self.board.stones().chain(line))
    }

    pub(super) fn loss_at_once(&self) -> Option<Reason> {
        let cell = self.after_played.winning_cell(!self.mover)?;
        self.after_best.winning_cell(!self.mover).is_none().then_some(Reason::LossAtOnce(cell))
    }

    pub(super) fn attacked_bridge(&self) -> Option<Reason> {
        let answer = self.answer?;
        let is_the_difference = |link: &Link| {
            let is_saved = || {
                self.cache.are_joined(&self.after_best, self.mover, link.ends)
                    && self.after_better_line().get(answer) != Some(!self.mover)
            };
            let after_cut = self.after_played.with(answer, !self.mover);
            (self.best == answer || is_saved())
                && !self.cache.are_joined(&after_cut, self.mover, link.ends)
        };
        let mut bridges = attacked_bridges(self.board, self.mover, answer).into_iter();
        bridges.find(is_the_difference).map(Reason::AttackedBridge)
    }

    pub(super) fn dead_cell(&self) -> Option<Reason> {
        let dead = dead_cells(self.board);
        (dead.contains(&self.played) && !dead.contains(&self.best))
            .then_some(Reason::DeadCell(self.played))
    }

    /// The move fills a small link that was safe, and joins nothing else.
    pub(super) fn already_joined(&self) -> Option<Reason> {
        let is_filled = |link: &&Link| {
            link.carrier.len() <= ZIGGURAT
                && link.carrier.contains(&self.played)
                && !link.carrier.contains(&self.best)
                && link.ends[0].stone().is_some_and(|stone| stone.distance(self.played) == 1)
        };
        let link = self.cache.links(self.board, self.mover).links.iter().find(is_filled)?.clone();
        let joins_more = !joins(&self.cache, self.board, self.mover, self.played).is_empty();
        (!joins_more).then_some(Reason::AlreadyJoined(link))
    }

    pub(super) fn ladder_without_escape(&self) -> Option<Reason> {
        let (answer, board) = (self.answer?, self.board);
        let mut pushes = Push::all(board, self.mover).filter(|push| push.cell == self.played);
        pushes.find_map(|push| {
            let ladder = push.ladder(board, self.played, None);
            let after_block = self.after_played.with(answer, !self.mover);
            let fails = ladder.run.get(1) == Some(&answer)
                && !push.connects(board, &self.cache.limit)?
                && !self.cache.are_joined(&after_block, self.mover, push.ends());
            fails.then_some(Reason::NoEscape(ladder))
        })
    }

    pub(super) fn must_play(&self) -> Option<Reason> {
        let region = small_region(self.board, self.mover, &self.cache.limit)?;
        (region.contains(&self.best) && !region.contains(&self.played))
            .then_some(Reason::MustPlay(region))
    }
}
