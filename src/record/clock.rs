//! A game's clocks, as SGF's TM, OT, BL and WL keep them.

use std::time::Duration;

use super::{Game, Info, NodeId};
use crate::game::{Color, Move};

/// The time that each player starts with, and gains with each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

impl Info {
    /// An overtime other than Fischer's counts as no increment.
    pub fn time_control(&self) -> Option<TimeControl> {
        let duration = |text| milliseconds(text).map(|count| Duration::from_millis(count.into()));
        let is_fischer = self.overtime.to_ascii_lowercase().contains("fischer");
        let increment = self.overtime.split_whitespace().find_map(duration).filter(|_| is_fischer);
        let base = duration(&self.time).filter(|base| !base.is_zero())?;
        Some(TimeControl { base, increment: increment.unwrap_or_default() })
    }

    pub fn set_time_control(&mut self, control: Option<TimeControl>) {
        let increment = control.map(|control| control.increment).filter(|time| !time.is_zero());
        self.time =
            control.map(|control| control.base.as_secs_f64().to_string()).unwrap_or_default();
        self.overtime =
            increment.map(|time| format!("{} fischer", time.as_secs_f64())).unwrap_or_default();
    }
}

impl Game {
    /// A seat's clock after the node, in a game that has clocks.
    pub fn time_left(&self, id: NodeId, seat: Color) -> Option<Duration> {
        let base = self.info.time_control()?.base;
        Some(self.ancestry(id).find_map(|id| self.node(id).time_left(seat)).unwrap_or(base))
    }

    pub fn set_time_left(&mut self, id: NodeId, seat: Color, time: Duration) {
        let milliseconds = u32::try_from(time.as_millis()).unwrap_or(u32::MAX);
        self.tree[id].edit(|details| details.time_left[seat] = Some(milliseconds));
    }

    /// Whether the node is a forfeit by a player whose clock ran out.
    pub fn is_loss_on_time(&self, id: NodeId) -> bool {
        let node = self.node(id);
        matches!(node.played(), Some((loser, Move::Forfeit))
            if node.time_left(self.seat(id, loser)) == Some(Duration::ZERO))
    }
}

/// Reads a number of seconds. `None` for one that no clock shows.
pub(super) fn milliseconds(seconds: &str) -> Option<u32> {
    let count = (seconds.trim().parse::<f64>().ok()? * 1000.0).round();
    (0.0..=f64::from(u32::MAX)).contains(&count).then_some(count as u32)
}
