//! The network against itself.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hex_game::engine::network::{Evaluator, Network};
use hex_game::engine::search::Searcher;
use hex_game::game::{Cell, Move, Position};
use rand::{Rng, RngExt};

use crate::game_log::{CERTAIN, LogWriter, LoggedGame, Turn};
use crate::halving::{self, Decision};
use crate::{Outcome, openings};

const RELOAD_EVERY: Duration = Duration::from_secs(5);
/// The share of games that go on to the last stone, so that the network learns to finish.
const PLAYED_OUT: f64 = 0.15;
/// The others end once this many values in a row agree this surely on the winner.
const AGREEING_TURNS: usize = 4;
const SURE_VALUE: f32 = 0.93;

pub fn run(weights: &Path, games: &Path) -> Outcome {
    let mut log = LogWriter::open(games)?;
    let mut rng = rand::rng();
    loop {
        let network = Arc::new(Network::from_bytes(&std::fs::read(weights)?)?);
        let loaded = Instant::now();
        while loaded.elapsed() < RELOAD_EVERY {
            log.append(&play_game(&network, &mut rng)?)?;
        }
    }
}

fn play_game(network: &Arc<Network>, rng: &mut impl Rng) -> Outcome<LoggedGame> {
    let size = openings::draw_size(network.samples_learned(), rng);
    let index = |cell: Cell| size.index(cell) as u16;
    let opening = openings::draw_opening(size, &mut Evaluator::new(network.clone()), rng);
    let mut position = Position::new(size);
    opening.iter().try_for_each(|&cell| position.play(Move::Place(cell)))?;

    let plays_out = rng.random_bool(PLAYED_OUT);
    let mut searcher = Searcher::new(network, 1, rng.random());
    let mut turns = Vec::new();
    while position.winner().is_none() && (plays_out || !is_decided(&turns)) {
        searcher.look_at(&position.board, position.to_move);
        let decision = halving::decide(&mut searcher, rng);
        position.play(Move::Place(decision.cell))?;
        let chances = decision
            .policy
            .iter()
            .map(|&(cell, chance)| (index(cell), (chance * CERTAIN).round() as u16));
        let policy = chances.filter(|&(_, chance)| chance >= 3).collect();
        let Decision { cell, value, surprise, .. } = decision;
        turns.push(Turn { cell: index(cell), value, surprise, policy });
    }
    let opening = opening.into_iter().map(index).collect();
    Ok(LoggedGame { columns: size.columns(), rows: size.rows(), opening, turns })
}

fn is_decided(turns: &[Turn]) -> bool {
    turns.last_chunk::<AGREEING_TURNS>().is_some_and(|last| {
        last.iter().all(|turn| turn.value.abs() > SURE_VALUE)
            && last.windows(2).all(|pair| pair[0].value * pair[1].value < 0.0)
    })
}
