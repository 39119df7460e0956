//! Samples for the learner: of one shape at a time for `batches.py`, or of all shapes on a tray.

use std::collections::HashMap;
use std::io::{self, Write};

use hex_game::engine::network::{Features, View};
use hex_game::game::Size;

use crate::Outcome;
use crate::tray::Tray;
use crate::window::{Sample, Window};

#[derive(Default)]
struct Targets {
    policies: Vec<f32>,
    replies: Vec<f32>,
    values: Vec<f32>,
}

#[derive(Default)]
struct Batch {
    planes: Vec<i16>,
    targets: Targets,
}

pub fn write_by_shape(mut window: Window, batch_size: usize) -> Outcome {
    let mut filling: HashMap<Size, Batch> = HashMap::new();
    let mut features = Features::default();
    loop {
        window.catch_up()?;
        let (size, batch) = loop {
            let sample = window.draw();
            let (board, view) = sample.position()?;
            features.read(&board, view);
            let batch = filling.entry(view.size()).or_default();
            batch.planes.extend(features.cells().flatten());
            batch.targets.add(sample, view);
            if batch.targets.values.len() == batch_size {
                break (view.size(), std::mem::take(batch));
            }
        };
        batch.write(size, window.positions_played, &mut io::stdout().lock())?;
    }
}

pub fn fill_trays(mut window: Window, mut tray: Tray) -> Outcome {
    let mut features = Features::default();
    loop {
        window.catch_up()?;
        let mut targets = Targets::default();
        while tray.has_room() {
            let sample = window.draw();
            let (board, view) = sample.position()?;
            features.read(&board, view);
            tray.add(view.size(), &features)?;
            targets.add(sample, view);
        }
        tray.write_targets(&targets.policies, &targets.replies, &targets.values)?;
        tray.hand_over(window.positions_played as u64)?;
    }
}

impl Targets {
    fn add(&mut self, sample: &Sample, view: View) {
        sample.spread_policy(0, view, &mut self.policies);
        sample.spread_policy(1, view, &mut self.replies);
        self.values.push(sample.value);
    }
}

impl Batch {
    fn write(&self, size: Size, played: usize, out: &mut impl Write) -> io::Result<()> {
        out.write_all(bytemuck::cast_slice(&[
            size.rows() as u64,
            size.columns() as u64,
            played as u64,
        ]))?;
        out.write_all(bytemuck::cast_slice(&self.planes))?;
        for numbers in [&self.targets.policies, &self.targets.replies, &self.targets.values] {
            out.write_all(bytemuck::cast_slice(numbers))?;
        }
        out.flush()
    }
}
