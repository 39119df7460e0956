//! Limits on how often something may happen.

use std::collections::VecDeque;
use std::time::Duration;

const PERIOD: Duration = Duration::from_secs(10);

/// How many acts other than moves one side does in a period, and how many it leaves unacknowledged.
pub(super) const MOST_OWN: usize = 10;
/// How many messages that do not advance the game it takes. Lag bunches messages up, so this is far
/// more than the other limit.
pub(super) const MOST_HEARD: usize = 60;

#[derive(Default)]
pub(super) struct Pace(VecDeque<Duration>);

impl Pace {
    /// Counts one more, unless the last period already has `most`.
    pub fn admits(&mut self, most: usize, now: Duration) -> bool {
        self.0.retain(|&then| now.saturating_sub(then) < PERIOD);
        let has_room = self.0.len() < most;
        self.0.extend(has_room.then_some(now));
        has_room
    }
}
