use std::array::from_fn;
use std::sync::Arc;

use super::features::Features;
use super::grid::{Grid, View};
use super::kernel::{Job, Kernel, Scratch};
use super::layers::{Convolution, Group, LANES, ONE};
use super::weights::Network;
use crate::game::{Board, Cell, Color, PerColor};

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
    /// A block's input, middle and output.
    buffers: [Vec<Group>; 3],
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
        let (network, grid, trunk) = (&*self.network, self.features.grid(), &self.buffers[0]);
        let groups = network.channels / LANES;
        let logit = |cell| {
            let slot = grid.slots()[view.index(cell)];
            dot(&trunk[slot * groups..][..groups], &network.policy)
        };
        let mut policy = Vec::with_capacity(board.size().area() - board.stone_count());
        board.empty_cells().for_each(|cell| policy.push((cell, logit(cell))));
        softmax(&mut policy);
        let needed = self.features.stones_needed();
        Evaluation {
            value: network.value.apply(&pool(trunk, grid, network.channels)),
            policy,
            stones_needed: PerColor::from_fn(|color| needed[usize::from(color != view.mover)]),
        }
    }

    /// Leaves the last block's output in the first buffer, and returns whether it got there.
    fn run_tower(&mut self, board: &Board, view: View, gives_up: impl Fn() -> bool) -> bool {
        if self.features.grid().size() != view.size() {
            self.buffers.iter_mut().for_each(Vec::clear);
        }
        self.features.read(board, view);
        let (network, grid, kernel) = (&*self.network, self.features.grid(), self.kernel);
        for buffer in &mut self.buffers {
            buffer.resize(grid.slot_count() * network.channels / LANES, Group::default());
        }
        let scratch = &mut self.scratch;
        let mut run = |layer: &Convolution,
                       bias: &[i32],
                       input: &[Group],
                       skip: Option<&[Group]>,
                       activates: bool,
                       output: &mut [Group]| {
            kernel.run(Job { grid, layer, bias, input, skip, activates, output, scratch });
        };
        let [trunk, middle, next] = &mut self.buffers;
        run(&network.stem, &network.stem.bias, self.features.padded_planes(), None, true, trunk);
        for (n, block) in (1..).zip(&network.blocks) {
            if gives_up() {
                return false;
            }
            self.bias.clone_from(&block.first.bias);
            if let Some(from_pool) = &block.from_pool {
                let extra = from_pool.apply(&pool(trunk, grid, network.channels));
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
fn pool(activations: &[Group], grid: &Grid, channels: usize) -> Vec<f32> {
    let groups = channels / LANES;
    let (mut sums, mut peaks) = (vec![[0; LANES]; groups], vec![[i16::MIN; LANES]; groups]);
    for slot in grid.slots() {
        let cell = &activations[slot * groups..][..groups];
        for ((sums, peaks), Group(values)) in sums.iter_mut().zip(&mut peaks).zip(cell) {
            *sums = from_fn(|lane| sums[lane] + i32::from(values[lane]));
            *peaks = from_fn(|lane| peaks[lane].max(values[lane]));
        }
    }
    let means = sums.into_iter().flatten().map(|sum| sum as f32 / grid.slots().len() as f32);
    means.chain(peaks.into_iter().flatten().map(f32::from)).map(|x| x / f32::from(ONE)).collect()
}

fn dot(activations: &[Group], weights: &[f32]) -> f32 {
    let mut sums = [0.0; LANES];
    for (Group(values), weights) in activations.iter().zip(weights.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            sums[lane] += f32::from(values[lane]) * weights[lane];
        }
    }
    sums.iter().sum::<f32>() / f32::from(ONE)
}

/// Turns logits into chances that add up to one.
pub fn softmax<T>(scores: &mut [(T, f32)]) {
    let peak = scores.iter().fold(f32::MIN, |peak, (_, score)| peak.max(*score));
    scores.iter_mut().for_each(|(_, score)| *score = (*score - peak).max(-40.0).exp());
    let total: f32 = scores.iter().map(|(_, score)| score).sum();
    scores.iter_mut().for_each(|(_, score)| *score /= total);
}
