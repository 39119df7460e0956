//! How much work a review spends on a position. It is counted in visits and solver nodes, never in
//! time, so that a game gets the same verdicts on every machine.

use crate::game::Board;

/// A visit costs in proportion to the board's area, so this is shared out by the area.
const VISITS_TIMES_AREA: usize = 44_000;
const LEAST_VISITS: usize = 8;
const MOST_VISITS: usize = 600;
/// A solver's node costs roughly in proportion to the square of the empty cells.
const NODES_TIMES_SQUARED_CELLS: usize = 600_000;
const LEAST_NODES: usize = 4;
const MOST_NODES: usize = 1000;

/// A percentage of the normal review's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort(u32);

impl Effort {
    pub const NORMAL: Effort = Effort(100);
    pub const DEEP: Effort = Effort(1000);
    /// For a move that a player is waiting on.
    pub(super) const QUICK: Effort = Effort(30);

    pub fn times(self, factor: u32) -> Effort {
        Effort(self.0 * factor)
    }

    pub fn visits(self, board: &Board) -> u32 {
        self.0 * (VISITS_TIMES_AREA / board.size().area()).clamp(LEAST_VISITS, MOST_VISITS) as u32
            / 100
    }

    pub(super) fn solver_nodes(self, board: &Board) -> u64 {
        let empty = (board.size().area() - board.stone_count()).max(1);
        let nodes = (NODES_TIMES_SQUARED_CELLS / empty.pow(2)).clamp(LEAST_NODES, MOST_NODES);
        u64::from(self.0) * nodes as u64 / 100
    }
}
