//! The newest positions of a log, from which samples are drawn.

use std::collections::VecDeque;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use hex_game::engine::network::View;
use hex_game::game::{Board, Color, Size};

use crate::Outcome;
use crate::game_log::{CERTAIN, LogReader, LoggedGame};

/// No sample is drawn before the window is this full, or its games would be learned by heart.
const FIRST_SHARE: f64 = 1.0 / 3.0;
/// The window holds the caller's least and this share of all that were played, up to the most.
const WINDOW_SHARE: f64 = 0.45;
const MOST_WINDOW: usize = 4_000_000;
/// The weight of the future in a value target: TD(λ). With more, a game's targets are so alike that
/// the network learns to recognise the game.
const LAMBDA: f32 = 0.75;

pub struct Window {
    log: LogReader,
    least: usize,
    samples: VecDeque<Sample>,
    pub positions_played: usize,
}

pub struct Sample {
    game: Rc<LoggedGame>,
    turn: usize,
    pub value: f32,
}

impl Window {
    pub fn open(games: &Path, least: usize) -> Outcome<Window> {
        Ok(Window {
            log: LogReader::open(games)?,
            least,
            samples: VecDeque::new(),
            positions_played: 0,
        })
    }

    /// Reads the new games, and waits for more until there are enough to draw from.
    pub fn catch_up(&mut self) -> Outcome {
        loop {
            while let Some(game) = self.log.next_game()? {
                self.positions_played += game.turns.len();
                self.samples.extend(samples_of(game));
                let share = (self.positions_played as f64 * WINDOW_SHARE) as usize;
                let kept = (self.least + share).min(MOST_WINDOW);
                self.samples.drain(..self.samples.len().saturating_sub(kept));
            }
            if self.samples.len() as f64 >= FIRST_SHARE * self.least as f64 {
                return Ok(());
            }
            std::thread::sleep(Duration::from_millis(500));
        }
    }

    pub fn draw(&self) -> &Sample {
        loop {
            let sample = &self.samples[rand::random_range(0..self.samples.len())];
            if rand::random::<f32>() <= sample.interest() {
                return sample;
            }
        }
    }
}

fn samples_of(game: LoggedGame) -> Vec<Sample> {
    let game = Rc::new(game);
    let mut future = None;
    let sample = |turn: usize| {
        let searched = game.turns[turn].value;
        let value =
            future.map_or(searched, |future: f32| (1.0 - LAMBDA) * searched - LAMBDA * future);
        future = Some(value);
        Sample { game: game.clone(), turn, value }
    };
    (0..game.turns.len()).rev().map(sample).collect()
}

impl Sample {
    /// The search's policy `ahead` turns later, added to `target` cell by cell of the view. It is all
    /// zeros where the game has ended.
    pub fn spread_policy(&self, ahead: usize, view: View, target: &mut Vec<f32>) {
        let start = target.len();
        target.resize(start + view.size().area(), 0.0);
        let turn = self.game.turns.get(self.turn + ahead);
        for &(index, chance) in turn.iter().flat_map(|turn| &turn.policy) {
            target[start + view.index(view.board_size.cell_at(index.into()))] =
                f32::from(chance) / CERTAIN;
        }
    }

    /// How likely it is to be used, up to 1. Learning is the bottleneck, and little is learned from
    /// a decided game, or where the search only confirmed the prior.
    fn interest(&self) -> f32 {
        let turn = &self.game.turns[self.turn];
        (0.25 + 0.3 * (1.0 - turn.value * turn.value) + 0.4 * turn.surprise).min(1.0)
    }

    /// The board, turned by half at random.
    pub fn position(&self) -> Outcome<(Board, View)> {
        let size = Size::new(self.game.columns, self.game.rows)?;
        let cells = self
            .game
            .opening
            .iter()
            .chain(self.game.turns[..self.turn].iter().map(|turn| &turn.cell));
        let board = Board::with_stones(
            size,
            cells.map(|&index| size.cell_at(index.into())).zip(Color::BOTH.into_iter().cycle()),
        );
        let mover = Color::BOTH[board.stone_count() % 2];
        Ok((board, View { board_size: size, mover, turned: rand::random() }))
    }
}
