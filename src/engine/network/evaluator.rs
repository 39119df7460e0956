use std::sync::Arc;

use super::activations::{Layout, ONE, Strip, channels_of};
use super::convolution::Convolution;
use super::features::{Features, PLANE_FAMILIES};
use super::kernel::{Job, Kernel, Scratch};
use super::symmetry::SYMMETRIES;
use super::view::View;
use super::weights::Network;
use crate::game::{Board, Cell, Color, PerColor, Size};

/// One look at a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    /// From −1, the side to move loses, to 1, it wins.
    pub value: f32,
    /// Each empty cell, row by row, with the chance that it is the best move.
    pub policy: Vec<(Cell, f32)>,
    /// The fewest stones with which each side could join its edges.
    pub stones_needed: PerColor<usize>,
}

/// Runs a network on one thread, one position at a time.
pub struct Evaluator {
    network: Arc<Network>,
    kernel: Kernel,
    features: Features,
    layout: Layout,
    /// A block's input, middle and output. The middle one holds the input planes at first.
    buffers: [Vec<Strip>; 3],
    scratch: Scratch,
    bias: Vec<i32>,
}

impl Evaluator {
    pub fn new(network: Arc<Network>) -> Evaluator {
        Evaluator::with_kernel(network, Kernel::fastest())
    }

    pub fn with_kernel(network: Arc<Network>, kernel: Kernel) -> Evaluator {
        Evaluator {
            network,
            kernel,
            features: Features::default(),
            layout: Layout::new(Size::default()),
            buffers: Default::default(),
            scratch: Scratch::default(),
            bias: Vec::new(),
        }
    }

    /// `turned` looks at the board from its other end, which gives a slightly different opinion.
    pub fn evaluate(&mut self, board: &Board, mover: Color, turned: bool) -> Evaluation {
        let view = View { board_size: board.size(), mover, turned };
        self.run_tower(board, view, || false);
        self.run_heads(board, view)
    }

    /// Like [`Evaluator::evaluate`], but asks between blocks whether to give up.
    pub fn evaluate_unless(
        &mut self,
        board: &Board,
        mover: Color,
        turned: bool,
        gives_up: impl Fn() -> bool,
    ) -> Option<Evaluation> {
        let view = View { board_size: board.size(), mover, turned };
        self.run_tower(board, view, gives_up).then(|| self.run_heads(board, view))
    }

    fn run_heads(&self, board: &Board, view: View) -> Evaluation {
        let (network, layout, trunk) = (&*self.network, &self.layout, &self.buffers[0]);
        let logits = weighted_sums(trunk, layout, &network.policy);
        let mut policy = Vec::with_capacity(board.size().area() - board.stone_count());
        board.empty_cells().for_each(|cell| policy.push((cell, logits[view.index(cell)])));
        softmax(&mut policy);
        let needed = self.features.stones_needed();
        Evaluation {
            value: network.value.apply(&pool(trunk, layout, network.channels)),
            policy,
            stones_needed: PerColor::from_fn(|color| needed[usize::from(color != view.mover)]),
        }
    }

    /// Leaves the last block's output in the first buffer, and returns whether it got there.
    fn run_tower(&mut self, board: &Board, view: View, gives_up: impl Fn() -> bool) -> bool {
        if self.buffers[0].is_empty() || self.layout.size() != view.size() {
            self.layout = Layout::new(view.size());
            let channels = self.network.channels.max(PLANE_FAMILIES.len() * SYMMETRIES);
            self.buffers.fill(self.layout.blank(channels));
        }
        let (network, layout, kernel) = (&*self.network, &self.layout, self.kernel);
        let scratch = &mut self.scratch;
        let mut run = |layer: &Convolution,
                       bias: &[i32],
                       input: &[Strip],
                       skip: Option<&[Strip]>,
                       activates: bool,
                       output: &mut [Strip]| {
            kernel.run(Job { layout, layer, bias, input, skip, activates, output, scratch });
        };
        let [trunk, middle, next] = &mut self.buffers;
        self.features.read(board, view);
        self.features.write(layout, middle);
        run(&network.stem, &network.stem.bias, middle, None, true, trunk);
        for (n, block) in (1..).zip(&network.blocks) {
            if gives_up() {
                return false;
            }
            self.bias.clone_from(&block.first.bias);
            if let Some(from_pool) = &block.from_pool {
                let extra = from_pool.apply(&pool(trunk, layout, network.channels));
                for (bias, extra) in self.bias.iter_mut().zip(extra) {
                    *bias = bias.saturating_add(block.first.to_sum_scale(extra));
                }
            }
            run(&block.first, &self.bias, trunk, None, true, middle);
            let feeds_heads = n == network.blocks.len();
            run(&block.second, &block.second.bias, middle, Some(trunk), feeds_heads, next);
            std::mem::swap(trunk, next);
        }
        true
    }
}

/// Each channel's mean over the board, then each channel's maximum.
fn pool(strips: &[Strip], layout: &Layout, channels: usize) -> Vec<f32> {
    let mut pooled = vec![0.0; 2 * channels];
    for row in 0..channels / 2 {
        let cells = layout.row(strips, row);
        let (mut sums, mut peaks) = ([0; 8], [i16::MIN; 8]);
        let mut add = |values: &[i16]| {
            for ((sum, peak), &value) in sums.iter_mut().zip(&mut peaks).zip(values) {
                (*sum, *peak) = (*sum + i32::from(value), value.max(*peak));
            }
        };
        let (vectors, rest) = cells.as_flattened().as_chunks::<8>();
        vectors.iter().for_each(|vector| add(vector));
        add(rest);
        for (n, channel) in channels_of(row).into_iter().enumerate() {
            let sum: i32 = sums[n..].iter().step_by(2).sum();
            let peak = peaks[n..].iter().step_by(2).fold(i16::MIN, |a, &b| a.max(b));
            pooled[channel] = sum as f32 / cells.len() as f32 / f32::from(ONE);
            pooled[channels + channel] = f32::from(peak) / f32::from(ONE);
        }
    }
    pooled
}

/// For each cell, its channels times their weights.
fn weighted_sums(strips: &[Strip], layout: &Layout, weights: &[f32]) -> Vec<f32> {
    let mut sums = vec![0.0; layout.size().area()];
    for row in 0..weights.len() / 2 {
        let [first, second] = channels_of(row).map(|channel| weights[channel] / f32::from(ONE));
        for (sum, &[a, b]) in sums.iter_mut().zip(layout.row(strips, row)) {
            *sum += f32::from(a) * first + f32::from(b) * second;
        }
    }
    sums
}

/// Turns logits into chances that add up to one.
pub fn softmax<T>(scores: &mut [(T, f32)]) {
    let peak = scores.iter().fold(f32::MIN, |peak, (_, score)| peak.max(*score));
    scores.iter_mut().for_each(|(_, score)| *score = (*score - peak).max(-40.0).exp());
    let total: f32 = scores.iter().map(|(_, score)| score).sum();
    scores.iter_mut().for_each(|(_, score)| *score /= total);
}
