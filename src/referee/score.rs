use std::collections::BTreeMap;

use super::{Elo, Ending, GameResult, Thinking};
use crate::htp::FaultKind;

/// The sum of a match's games. One that ended in a fault is a win for nobody.
#[derive(Clone, Debug, Default)]
pub struct Score {
    pub games: usize,
    pub sides: [Tally; 2],
}

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub wins_on_board: usize,
    pub wins_by_resignation: usize,
    /// This side's own faults.
    pub faults: BTreeMap<FaultKind, usize>,
    pub thinking: Thinking,
}

impl Tally {
    pub fn wins(&self) -> usize {
        self.wins_on_board + self.wins_by_resignation
    }
}

impl Score {
    pub(super) fn add(&mut self, game: &GameResult) {
        self.games += 1;
        match &game.ending {
            Ending::Chain => self.sides[game.winner].wins_on_board += 1,
            Ending::Resignation => self.sides[game.winner].wins_by_resignation += 1,
            Ending::Fault(fault) => {
                *self.sides[!game.winner].faults.entry(fault.kind).or_default() += 1;
            }
        }
        for (tally, thinking) in self.sides.iter_mut().zip(game.thinking) {
            tally.thinking += thinking;
        }
    }

    pub fn wins(&self) -> [usize; 2] {
        self.sides.each_ref().map(Tally::wins)
    }

    pub fn faults(&self) -> usize {
        self.games - self.wins().iter().sum::<usize>()
    }

    /// How much stronger A is than B.
    pub fn elo(&self) -> Option<Elo> {
        Elo::from_wins(self.wins())
    }
}
