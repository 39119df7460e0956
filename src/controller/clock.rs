//! The clocks. They run from the first move on, while Play is on.

use std::time::Duration;

use super::Controller;
use super::document::Origin;
use crate::engine::time_for_move;
use crate::game::{Color, Move};

impl Controller {
    /// The clock of whoever holds `color` in the position that is shown.
    pub fn time_left(&self, color: Color) -> Option<Duration> {
        let (game, shown) = (self.game(), self.shown());
        let spent = if color == self.position().to_move { self.spent() } else { Duration::ZERO };
        Some(game.time_left(shown, game.seat(shown, color))?.saturating_sub(spent))
    }

    /// The side whose clock runs. A computer's stops once it has chosen, before its move lands.
    pub fn running_clock(&self) -> Option<Color> {
        let position = self.position();
        let has_chosen = self.turn.as_ref().is_some_and(|turn| turn.answer.is_some());
        let is_under_way = position.turns > 0 && position.winner().is_none();
        (self.has_clocks() && self.is_live() && is_under_way && !has_chosen)
            .then_some(position.to_move)
    }

    /// The clocks of an opened record are history.
    pub(super) fn has_clocks(&self) -> bool {
        self.document.origin != Origin::Opened && self.game().info.time_control().is_some()
    }

    pub(super) fn elapse(&mut self, time: Duration) {
        let Some(color) = self.running_clock() else { return };
        self.document.spent = (self.shown(), self.spent().saturating_add(time));
        if self.time_left(color) == Some(Duration::ZERO) {
            self.play(color, Move::Forfeit);
        }
    }

    pub(super) fn time_for_move(&self) -> Option<Duration> {
        let increment = self.game().info.time_control().filter(|_| self.has_clocks())?.increment;
        Some(time_for_move(self.position(), self.time_left(self.position().to_move)?, increment))
    }

    /// What the record keeps of the clock of `color`, who is making this move at the node shown.
    pub(super) fn time_after(&self, color: Color, played: Move) -> Option<Duration> {
        let increment = self.game().info.time_control().filter(|_| self.has_clocks())?.increment;
        let left = self.game().time_left(self.shown(), self.game().seat(self.shown(), color))?;
        match played {
            Move::Resign => None,
            Move::Forfeit => Some(Duration::ZERO),
            _ => Some(left.saturating_sub(self.spent()) + increment),
        }
    }

    fn spent(&self) -> Duration {
        let (node, spent) = self.document.spent;
        if node == self.shown() { spent } else { Duration::ZERO }
    }
}
