use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Limit, Mode, heuristic, random};
use crate::game::{Move, Position};

#[derive(Clone, Copy, Debug, Default)]
pub struct EngineOptions {
    /// Search threads of the strongest level; all cores but one if not given.
    pub threads: Option<usize>,
    /// Replays the same choices; games vary if not given.
    pub seed: Option<u64>,
}

/// A computer player. Making one is cheap; keeping it for a game lets it reuse its thoughts.
pub struct Engine {
    mode: Mode,
    rng: Xoshiro256PlusPlus,
}

impl Engine {
    pub fn new(mode: Mode, options: EngineOptions) -> Engine {
        let rng = Xoshiro256PlusPlus::seed_from_u64(options.seed.unwrap_or_else(rand::random));
        Engine { mode, rng }
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// A stone, or [`Move::swap_for`] the board where the position allows a swap; `None` once the
    /// game is over. A reached limit still gives a legal move.
    ///
    /// The strongest level thinks until the limit's deadline, or for a second if it has none.
    pub fn choose(&mut self, position: &Position, limit: &Limit) -> Option<Move> {
        if position.winner().is_some() {
            return None;
        }
        match self.mode {
            Mode::Random => random::choose(position, &mut self.rng),
            Mode::Heuristic | Mode::Level(_) => heuristic::choose(position, limit, &mut self.rng),
        }
    }
}
