//! The teaching game: the coach looks at each of the person's moves before the computer answers.

use super::{Controller, Effect, Finding, Ticket, Work};
use crate::coach::Objection;
use crate::document::Purpose;
use crate::game::{Color, Move};
use crate::record::NodeId;

#[derive(Default)]
pub(super) struct Teaching {
    pub check: Option<Check>,
    /// The game and the turn of the last objection.
    last_objection: Option<(u64, usize)>,
}

/// The game waits at `node` for as long as this lasts.
pub(super) struct Check {
    pub ticket: Ticket,
    game_number: u64,
    node: NodeId,
    objection: Option<Objection>,
}

impl Controller {
    /// What the coach has against the move that is shown. Undo takes the move back.
    pub fn objection(&self) -> Option<&Objection> {
        let is_shown = |check: &&Check| check.node == self.shown() && self.practice.is_none();
        self.teaching.check.as_ref().filter(is_shown)?.objection.as_ref()
    }

    /// Call it when `color` has just played after `parent`.
    pub(super) fn check_move(&mut self, parent: NodeId, color: Color, played: Move) {
        let is_computer = |color| self.document.seat_at(parent, color).control.is_computer();
        let is_taught = self.document.is_taught && self.document.purpose == Purpose::Play;
        if is_taught && !is_computer(color) && is_computer(!color) && self.can_run() {
            self.end_check();
            let work =
                Work::Check(self.game().position(parent), played, self.game().info.swap_rule);
            let (ticket, game_number) = (self.start_work(work), self.game_number);
            self.teaching.check =
                Some(Check { ticket, game_number, node: self.document.live, objection: None });
        }
    }

    pub(super) fn hear_check(&mut self, finding: Finding) {
        let now = (self.game_number, self.live_position.turns);
        let last = self.teaching.last_objection.filter(|(game, _)| *game == now.0);
        let turns_since = last.map(|(_, turns)| now.1.saturating_sub(turns));
        match (finding, &mut self.teaching.check) {
            (Finding::Objection(Some(objection)), Some(check)) if objection.is_due(turns_since) => {
                check.objection = Some(objection);
                self.teaching.last_objection = Some(now);
            }
            _ => self.end_check(),
        }
    }

    /// A check is about one move, and ends when play goes on from elsewhere.
    pub(super) fn settle_teaching(&mut self) {
        let is_stale =
            |it: &Check| (it.game_number, it.node) != (self.game_number, self.document.live);
        if self.teaching.check.as_ref().is_some_and(is_stale) {
            self.end_check();
        }
    }

    pub(super) fn end_check(&mut self) {
        self.effects.extend(self.teaching.check.take().map(|check| Effect::Cancel(check.ticket)));
    }
}
