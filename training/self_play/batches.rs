//! Samples from the newest games, in the layout that `batches.py` reads.

use std::collections::{HashMap, VecDeque};
use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use hex_game::engine::network::{Features, View};
use hex_game::game::{Board, Color, Size};
use rand::RngExt;

use crate::Outcome;
use crate::game_log::{CERTAIN, LogReader, LoggedGame, Turn};

/// No batch is written before the window is this full, or its games would be learned by heart.
const FIRST_SHARE: f64 = 1.0 / 3.0;
/// The window holds the caller's least and this share of all that were played, up to the most.
const WINDOW_SHARE: f64 = 0.45;
const MOST_WINDOW: usize = 2_000_000;
/// The weight of the future in a value target: TD(λ). With more, a game's targets are so alike that
/// the network learns to recognise the game.
const LAMBDA: f32 = 0.75;

struct Sample {
    game: Rc<LoggedGame>,
    turn: usize,
    value: f32,
}

/// Positions of one shape. A policy is all zeros where there is none to learn.
#[derive(Default)]
struct Batch {
    planes: Vec<i16>,
    policies: Vec<f32>,
    replies: Vec<f32>,
    values: Vec<f32>,
}

pub fn run(games: &Path, batch_size: usize, least_window: usize) -> Outcome {
    let mut log = LogReader::open(games)?;
    let (mut window, mut played) = (VecDeque::new(), 0);
    let mut filling: HashMap<Size, Batch> = HashMap::new();
    let (mut features, mut rng) = (Features::default(), rand::rng());
    loop {
        while let Some(game) = log.next_game()? {
            played += game.turns.len();
            window.extend(samples_of(game));
            let kept = (least_window + (played as f64 * WINDOW_SHARE) as usize).min(MOST_WINDOW);
            window.drain(..window.len().saturating_sub(kept));
        }
        if (window.len() as f64) < FIRST_SHARE * least_window as f64 {
            std::thread::sleep(Duration::from_millis(500));
            continue;
        }
        let (size, batch) = loop {
            let sample: &Sample = &window[rng.random_range(0..window.len())];
            if rng.random::<f32>() > sample.interest() {
                continue;
            }
            let (board, mover) = sample.position()?;
            let view = View { board_size: board.size(), mover, turned: rng.random() };
            features.read(&board, view);
            let batch = filling.entry(view.size()).or_default();
            batch.add(sample, view, &features);
            if batch.values.len() == batch_size {
                break (view.size(), std::mem::take(batch));
            }
        };
        batch.write(size, played, &mut io::stdout().lock())?;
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
    /// How likely it is to be used, up to 1. Learning is the bottleneck, and little is learned from
    /// a decided game, or where the search only confirmed the prior.
    fn interest(&self) -> f32 {
        let turn = &self.game.turns[self.turn];
        (0.25 + 0.3 * (1.0 - turn.value * turn.value) + 0.4 * turn.surprise).min(1.0)
    }

    fn position(&self) -> Outcome<(Board, Color)> {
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
        Ok((board, mover))
    }
}

impl Batch {
    fn add(&mut self, sample: &Sample, view: View, features: &Features) {
        let spread = |turn: Option<&Turn>, target: &mut Vec<f32>| {
            let start = target.len();
            target.resize(start + view.size().area(), 0.0);
            for &(index, chance) in turn.iter().flat_map(|turn| &turn.policy) {
                target[start + view.index(view.board_size.cell_at(index.into()))] =
                    f32::from(chance) / CERTAIN;
            }
        };
        spread(sample.game.turns.get(sample.turn), &mut self.policies);
        spread(sample.game.turns.get(sample.turn + 1), &mut self.replies);
        self.planes.extend(features.cells().flatten());
        self.values.push(sample.value);
    }

    fn write(&self, size: Size, played: usize, out: &mut impl Write) -> io::Result<()> {
        out.write_all(bytemuck::cast_slice(&[
            size.rows() as u64,
            size.columns() as u64,
            played as u64,
        ]))?;
        out.write_all(bytemuck::cast_slice(&self.planes))?;
        for numbers in [&self.policies, &self.replies, &self.values] {
            out.write_all(bytemuck::cast_slice(numbers))?;
        }
        out.flush()
    }
}
