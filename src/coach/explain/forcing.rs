//! Faults that show in a threat and its answer.

use super::Contrast;
use super::gains::threats;
use crate::coach::{Junction, Link, Reason, Threat};
use crate::game::{Board, Cell};

impl Contrast<'_> {
    pub(super) fn futile_block(&self) -> Option<Reason> {
        let answered = self.after_played.with(self.answer?, !self.mover);
        let is_futile = |link: &&Link| {
            link.carrier.contains(&self.played)
                && !link.carrier.contains(&self.best)
                && self.cache.are_joined(&answered, !self.mover, link.ends)
        };
        let links = self.cache.links(self.board, !self.mover);
        links.links.iter().find(is_futile).cloned().map(Reason::FutileBlock)
    }

    /// The better move steps into a link, and the opponent is expected to mend it.
    pub(super) fn missed_intrusion(&self) -> Option<Reason> {
        let mending = self.bad_move.better.get(1)?;
        let is_threatened = |link: &&Link| {
            link.carrier.contains(&self.best)
                && link.carrier.contains(mending)
                && !link.carrier.contains(&self.played)
                && !self.cache.are_joined(&self.after_best, !self.mover, link.ends)
        };
        let links = self.cache.links(self.board, !self.mover);
        let mut link = links.links.iter().find(is_threatened)?.clone();
        link.carrier.sort_by_key(|&cell| cell != self.best);
        Some(Reason::Intrudes(link))
    }

    pub(super) fn blocked_threat(&self) -> Option<Reason> {
        let answer = self.answer?;
        let threat = self.stopped_threat(&self.after_played, self.played, answer)?;
        let is_the_same_exchange = self.bad_move.better.get(1) == Some(&answer);
        (!is_the_same_exchange).then_some(Reason::BlockedThreat(threat))
    }

    /// The better move has to be answered, and the move that was played does not.
    pub(super) fn missed_threat(&self) -> Option<Reason> {
        let junction =
            self.stopped_threat(&self.after_best, self.best, *self.bad_move.better.get(1)?)?;
        let own_threat = self.stopped_threat(&self.after_played, self.played, self.answer?);
        own_threat.is_none().then_some(Reason::Threatens(Threat { cell: self.best, junction }))
    }

    /// A junction that the mover's new stone threatens, and that the reply prevents.
    fn stopped_threat(&self, after: &Board, stone: Cell, reply: Cell) -> Option<Junction> {
        let answered = after.with(reply, !self.mover);
        let is_stopped = |threat: &Junction| {
            let is_joined = |board| self.cache.are_joined(board, self.mover, threat.ends());
            threat.cells().any(|cell| cell == reply) && !is_joined(after) && !is_joined(&answered)
        };
        let stopped = threats(after, self.mover, stone).into_iter().filter(is_stopped);
        stopped.min_by_key(|threat| (threat.cell != reply, threat.cells().count()))
    }
}
