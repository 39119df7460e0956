//! The network's layers, in the forms in which they run.

use super::convolution::Convolution;

/// A matrix small enough to stay in floating point.
pub(super) struct Dense {
    /// By input, then output, so that the sums vectorise in a fixed order.
    weights: Vec<f32>,
    outputs: usize,
}

impl Dense {
    /// `weights` run by output, then input.
    pub fn new(weights: &[f32], outputs: usize) -> Dense {
        let inputs = weights.len() / outputs;
        let weights =
            (0..weights.len()).map(|n| weights[n % outputs * inputs + n / outputs]).collect();
        Dense { weights, outputs }
    }

    pub fn apply(&self, input: &[f32]) -> Vec<f32> {
        let mut output = vec![0.0; self.outputs];
        for (row, value) in self.weights.chunks_exact(self.outputs).zip(input) {
            output.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight * value);
        }
        output
    }
}

pub(super) struct Block {
    pub first: Convolution,
    /// Adds to the first bias from the whole board's mean and maximum.
    pub from_pool: Option<Dense>,
    pub second: Convolution,
}

pub(super) struct ValueHead {
    pub hidden: Dense,
    pub hidden_bias: Vec<f32>,
    pub output: Vec<f32>,
    pub output_bias: f32,
}

impl ValueHead {
    pub fn apply(&self, pooled: &[f32]) -> f32 {
        let hidden = self.hidden.apply(pooled).into_iter().zip(&self.hidden_bias);
        let sum: f32 = hidden
            .zip(&self.output)
            .map(|((sum, bias), weight)| (sum + bias).max(0.0) * weight)
            .sum();
        (sum + self.output_bias).tanh()
    }
}
