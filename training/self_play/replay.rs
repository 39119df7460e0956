//! The positions that wait to be learned. Each enters with a few copies and loses one at each draw,
//! so every game is used equally often, and a run needs no old games to start.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;

use crate::Outcome;
use crate::game_log::{LogReader, Turn};
use crate::targets::FinishedGame;

/// To keep games well mixed, the buffer holds back this share of all the copies that have entered
/// it, between the caller's least and this most.
const RESERVE_SHARE: f64 = 0.2;
const MOST_RESERVE: usize = 1_500_000;
const MOST_COPIES: f32 = 4.5;

pub struct ReplayBuffer {
    log: LogReader,
    copies: Vec<(Rc<Entry>, usize)>,
    entered: usize,
    least_reserve: usize,
}

struct Entry {
    game: Rc<FinishedGame>,
    /// The number of the game's copies until the first is drawn, and then 0.
    unseen_copies: Cell<usize>,
}

pub struct Sample {
    pub game: Rc<FinishedGame>,
    pub turn: usize,
    /// A game's first sample stands for all its copies in a measure of the losses on games that
    /// the network has never seen. The later ones have a weight of 0.
    pub unseen_weight: usize,
}

impl ReplayBuffer {
    /// Brings the buffer back to about where it stood after so many draws.
    pub fn open(
        games: &Path,
        least_reserve: usize,
        mut already_drawn: usize,
    ) -> Outcome<ReplayBuffer> {
        let log = LogReader::open(games)?;
        let mut buffer = ReplayBuffer { log, copies: Vec::new(), entered: 0, least_reserve };
        while buffer.read_game()? {
            while already_drawn > 0 && buffer.has_surplus() {
                buffer.draw();
                already_drawn -= 1;
            }
        }
        for _ in 0..already_drawn.min(buffer.len()) {
            buffer.draw();
        }
        Ok(buffer)
    }

    pub fn catch_up(&mut self) -> Outcome {
        while self.read_game()? {}
        Ok(())
    }

    fn len(&self) -> usize {
        self.copies.len()
    }

    pub fn has_surplus(&self) -> bool {
        let reserve = (self.entered as f64 * RESERVE_SHARE) as usize;
        self.len() > reserve.min(MOST_RESERVE).max(self.least_reserve)
    }

    pub fn draw(&mut self) -> Option<Sample> {
        let count = self.len();
        let (entry, turn) =
            (count > 0).then(|| self.copies.swap_remove(rand::random_range(0..count)))?;
        Some(Sample { game: entry.game.clone(), turn, unseen_weight: entry.unseen_copies.take() })
    }

    /// Returns whether there was one.
    fn read_game(&mut self) -> Outcome<bool> {
        let Some(game) = self.log.next_game()? else { return Ok(false) };
        let game = Rc::new(FinishedGame::new(game)?);
        let entry = Rc::new(Entry { game, unseen_copies: Cell::new(0) });
        for (n, turn) in entry.game.log.turns.iter().enumerate() {
            // Steps of the golden ratio round fairly, and unlike chance they repeat on resuming.
            let rounding = (self.entered + n) as f64 * 0.618 % 1.0;
            let count = (copies(turn) + rounding as f32) as usize;
            self.copies.extend((0..count).map(|_| (entry.clone(), n)));
            entry.unseen_copies.update(|copies| copies + count);
            self.entered += count;
        }
        Ok(true)
    }
}

/// Little is learned from a decided game, or where the search only confirmed the prior.
fn copies(turn: &Turn) -> f32 {
    turn.full_search.as_ref().map_or(0.0, |search| {
        (1.0 + 1.5 * (1.0 - turn.value * turn.value) + 1.5 * search.surprise).min(MOST_COPIES)
    })
}
