//! Batches for the learner, each of one shape of board, as `batches.py` reads them.

use std::collections::HashMap;
use std::io::{self, Write};
use std::time::Duration;

use hex_game::engine::network::Features;
use hex_game::game::Size;

use crate::replay::{ReplayBuffer, Sample};
use crate::targets::Targets;
use crate::{Outcome, watch_input};

const WAIT_FOR_GAMES: Duration = Duration::from_millis(200);

pub fn write(mut buffer: ReplayBuffer, batch_size: usize) -> Outcome {
    let mut filling: HashMap<Size, Vec<Sample>> = HashMap::new();
    let (input, mut features) = (watch_input(), Features::default());
    loop {
        while !buffer.has_surplus() && !input.is_finished() {
            std::thread::sleep(WAIT_FOR_GAMES);
            buffer.catch_up()?;
        }
        let Some(sample) = buffer.draw() else { return Ok(()) };
        let size = sample.game.view_size(sample.turn)?;
        let samples = filling.entry(size).or_default();
        samples.push(sample);
        if samples.len() == batch_size {
            buffer.catch_up()?;
            write_batch(&std::mem::take(samples), size, &mut features)?;
        }
    }
}

fn write_batch(samples: &[Sample], size: Size, features: &mut Features) -> Outcome {
    let (mut planes, mut targets) = (Vec::new(), Targets::default());
    for Sample { game, turn, .. } in samples {
        let (board, view) = game.view(*turn)?;
        features.read(&board, view);
        planes.extend(features.cells());
        game.add_targets(*turn, view, &mut targets);
    }
    let mut out = io::stdout().lock();
    out.write_all(bytemuck::cast_slice(&[size.rows(), size.columns()].map(|n| n as u64)))?;
    out.write_all(bytemuck::cast_slice(&planes))?;
    out.write_all(bytemuck::cast_slice(&targets.maps))?;
    out.write_all(bytemuck::cast_slice(&targets.scalars))?;
    let weights: Vec<f32> = samples.iter().map(|sample| sample.unseen_weight as f32).collect();
    out.write_all(bytemuck::cast_slice(&weights))?;
    Ok(out.flush()?)
}
