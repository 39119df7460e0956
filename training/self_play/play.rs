//! Self-play: one game at a time on the engine's kernels, or hundreds at a time for a GPU.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hex_game::engine::network::{Evaluation, Evaluator, Features, Network, View, softmax};
use hex_game::game::{Board, PerColor};

use crate::Outcome;
use crate::game::{Game, Progress};
use crate::game_log::LogWriter;
use crate::tray::Tray;

const RELOAD_EVERY: Duration = Duration::from_secs(5);

pub fn one_by_one(weights: &Path, games: &Path) -> Outcome {
    let mut log = LogWriter::open(games)?;
    loop {
        let network = Arc::new(Network::from_bytes(&std::fs::read(weights)?)?);
        let (mut evaluator, loaded) = (Evaluator::new(network.clone()), Instant::now());
        while loaded.elapsed() < RELOAD_EVERY {
            let mut game = Game::new(network.samples_learned());
            let record = loop {
                match game.advance()? {
                    Progress::Asks(board, mover) => {
                        game.answer(evaluator.evaluate(&board, mover, rand::random()));
                    }
                    Progress::Over(record) => break record,
                }
            };
            log.append(&record)?;
        }
    }
}

/// A position on the tray.
struct Question {
    game: Game,
    board: Board,
    view: View,
    stones_needed: [usize; 2],
}

pub fn together(mut tray: Tray, games: &Path) -> Outcome {
    let mut log = LogWriter::open(games)?;
    let (mut ready, mut asked) = (VecDeque::new(), Vec::new());
    let mut features = Features::default();
    let mut samples_learned = tray.hand_over(0)?;
    loop {
        while tray.has_room() {
            let mut game = ready.pop_front().unwrap_or_else(|| Game::new(samples_learned));
            match game.advance()? {
                Progress::Asks(board, mover) => {
                    let view = View { board_size: board.size(), mover, turned: rand::random() };
                    features.read(&board, view);
                    tray.add(view.size(), &features)?;
                    let stones_needed = features.stones_needed();
                    asked.push(Question { game, board, view, stones_needed });
                }
                Progress::Over(record) => log.append(&record)?,
            }
        }
        samples_learned = tray.hand_over(asked.len() as u64)?;
        let (logits, values) = tray.read_answers()?;
        // Boards of one shape in a row can share what `features` has worked out for it.
        let mut answered = Vec::with_capacity(asked.len());
        let mut logits = &logits[..];
        for (mut question, value) in asked.drain(..).zip(values) {
            let own = logits.split_off(..question.board.size().area()).ok_or("too few logits")?;
            question.answer(own, value);
            answered.push((question.view.size(), question.game));
        }
        answered.sort_by_key(|(size, _)| (size.area(), size.rows()));
        ready.extend(answered.into_iter().map(|(_, game)| game));
    }
}

impl Question {
    fn answer(&mut self, logits: &[f32], value: f32) {
        let (board, view) = (&self.board, self.view);
        let mut policy = Vec::with_capacity(board.size().area() - board.stone_count());
        board.empty_cells().for_each(|cell| policy.push((cell, logits[view.index(cell)])));
        softmax(&mut policy);
        let stones_needed =
            PerColor::from_fn(|color| self.stones_needed[usize::from(color != view.mover)]);
        self.game.answer(Evaluation { value, policy, stones_needed });
    }
}
