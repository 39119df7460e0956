//! The network's layers, in the forms in which they run.

/// The activation that stands for 1.
pub(super) const ONE: i16 = 512;
/// A convolution's weights have this many binary places.
pub(super) const WEIGHT_BITS: i32 = 12;
/// Weights and biases stay below this, so that their integers cannot overflow.
pub(super) const WEIGHT_LIMIT: f32 = (1 << (15 - WEIGHT_BITS)) as f32;
/// A cell and its six neighbours, in reading order.
pub(super) const TAPS: usize = 7;
/// Output channels are computed in groups of this many.
pub(super) const LANES: usize = 16;

/// The weights from two consecutive inputs to each output of a group.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct PairWeights(pub [[i16; 2]; LANES]);

#[cfg(target_arch = "x86_64")]
impl PairWeights {
    fn pack(rows: &[i16], row: usize) -> Vec<PairWeights> {
        let pair = |group: &[i16], at: usize| {
            PairWeights(std::array::from_fn(|lane| [0, 1].map(|n| group[lane * row + at + n])))
        };
        rows.chunks_exact(LANES * row)
            .flat_map(|group| (0..row).step_by(2).map(move |at| pair(group, at)))
            .collect()
    }
}

pub(super) struct Convolution {
    pub inputs: usize,
    /// By output, then tap, then input.
    pub rows: Vec<i16>,
    /// The same weights by group of outputs, then tap, then pair of inputs.
    #[cfg(target_arch = "x86_64")]
    pub weights: Vec<PairWeights>,
    pub bias: Vec<i32>,
}

impl Convolution {
    /// `weights` run by output, then tap, then input.
    pub fn quantise(weights: &[f32], bias: &[f32]) -> Convolution {
        let row = weights.len() / bias.len();
        let integer = |weight: f32| (weight * (1 << WEIGHT_BITS) as f32).round() as i16;
        let rows: Vec<i16> = weights.iter().copied().map(integer).collect();
        Convolution {
            inputs: row / TAPS,
            #[cfg(target_arch = "x86_64")]
            weights: PairWeights::pack(&rows, row),
            rows,
            // The added half makes the kernels' final shift round to nearest.
            bias: bias.iter().map(|&bias| to_sum_scale(bias) + (1 << (WEIGHT_BITS - 1))).collect(),
        }
    }
}

/// A real number on the scale of a convolution's sums.
pub(super) fn to_sum_scale(value: f32) -> i32 {
    (value * f32::from(ONE) * (1 << WEIGHT_BITS) as f32) as i32
}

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
