//! The clocks. They run at the live node, from the first move on, while Play is on.

use std::time::Duration;

use super::{Allowance, Controller};
use crate::document::{Control, Purpose};
use crate::engine::time_for_move;
use crate::game::{Color, Move};

/// The most thinking time that a kill gives back. Quitting gives back none.
pub(super) const SECONDS_BETWEEN_AUTOSAVES: u64 = 2;

impl Controller {
    /// The clock of whoever holds `color` at the live node.
    pub fn time_left(&self, color: Color) -> Option<Duration> {
        let (game, live) = (self.game(), self.document.live);
        let is_to_move = color == self.live_position.to_move;
        let spent = if is_to_move { self.document.spent } else { Duration::ZERO };
        Some(game.time_left(live, game.seat(live, color))?.saturating_sub(spent))
    }

    /// The side whose clock runs. A computer's waits while its engine starts, and stops once it
    /// has chosen, before its move lands.
    pub fn running_clock(&self) -> Option<Color> {
        let position = &self.live_position;
        let is_excused =
            self.turn.as_ref().is_some_and(|turn| turn.answer.is_some() || turn.starting.is_some());
        let is_under_way = position.turns > 0 && position.winner().is_none();
        (self.goes_on() && is_under_way && !is_excused && self.has_clocks())
            .then_some(position.to_move)
    }

    /// The clocks of a record are history, and a variation is played without any.
    pub(super) fn has_clocks(&self) -> bool {
        self.document.purpose == Purpose::Play
            && self.game().info.time_control().is_some()
            && self.document.is_on_main_line(self.document.live)
    }

    pub(super) fn elapse(&mut self, time: Duration) {
        let Some(color) = self.running_clock() else { return };
        self.document.spent = self.document.spent.saturating_add(time);
        // A friend's clock here is only an estimate, which includes the lag.
        if self.time_left(color) == Some(Duration::ZERO) && *self.control(color) != Control::Friend
        {
            self.add_move(self.document.live, color, Move::Forfeit);
        }
    }

    pub(super) fn allowance(&self) -> Option<Allowance> {
        let left = self.time_left(self.live_position.to_move)?;
        Some(Allowance { share: time_for_move(&self.live_position, left, self.increment()?), left })
    }

    /// What the record keeps of the clock of `color`, who is making this move at the live node.
    pub(super) fn time_after(&self, color: Color, played: Move) -> Option<Duration> {
        let (increment, left) = (self.increment()?, self.time_left(color)?);
        match played {
            Move::Resign => None,
            Move::Forfeit => Some(Duration::ZERO),
            _ => Some(left + increment),
        }
    }

    fn increment(&self) -> Option<Duration> {
        Some(self.game().info.time_control().filter(|_| self.has_clocks())?.increment)
    }
}
