//! The network's layers, in the forms in which they run.

use std::array::from_fn;

/// The activation that stands for 1. With half of it, rounding moves the policy by up to 7%.
pub(super) const ONE: i16 = 512;
/// Activations are cut off here on both sides of zero, so that four of them can be added.
pub(super) const CEILING: i16 = i16::MAX / 4;
/// Weights and biases stay below this, so that their integers cannot overflow.
pub(super) const WEIGHT_LIMIT: f32 = 8.0;
/// With more, a sum of 256 would overflow.
const MOST_BINARY_PLACES: u32 = 14;
/// A cell and its six neighbours, in reading order.
pub(super) const TAPS: usize = 7;
/// Of Winograd's 4×4 points, the first and the last meet only the two taps that Hex lacks.
pub(super) const POINTS: usize = 14;
/// Channels are computed in groups of this many.
pub(super) const LANES: usize = 16;

/// A group of one cell's channels.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Group(pub [i16; LANES]);

impl Group {
    /// `x · clamp(x / 6 + ½, 0, 1)`: a ramp with a rounded foot.
    #[inline(always)]
    pub fn hard_swish(mut self) -> Group {
        const KNEE: i16 = 3 * ONE;
        const SIXTH: i16 = 10_923;
        // Keeps the dividend positive, where multiplying by `SIXTH` divides exactly.
        const LIFT: i16 = ONE / 2;
        // The high half of a product is one vector instruction everywhere.
        let high = |a: i16, b: i16| ((i32::from(a) * i32::from(b)) >> 16) as i16;
        for x in &mut self.0 {
            let foot = (*x).clamp(-KNEE, KNEE);
            let sixfold = high(16 * foot, 8 * (foot + KNEE));
            *x = high(sixfold + 6 * LIFT + 3, SIXTH) + (*x - KNEE - LIFT).max(-LIFT);
        }
        self
    }
}

/// The weights from two consecutive inputs to each output of a group.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct PairWeights(pub [[i16; 2]; LANES]);

pub(super) struct Convolution {
    pub input_groups: usize,
    /// By group of outputs, then point, then pair of inputs.
    pub weights: Vec<PairWeights>,
    /// Of the weights: as many as the largest one leaves room for.
    pub binary_places: u32,
    pub bias: Vec<i32>,
}

impl Convolution {
    /// `weights` run by output, then tap, then input.
    pub fn quantise(weights: &[f32], bias: &[f32]) -> Convolution {
        let inputs = weights.len() / bias.len() / TAPS;
        let input_groups = inputs.div_ceil(LANES);
        let row = input_groups * LANES;
        let mut points = vec![[0.0; POINTS]; bias.len() * row];
        let by_output = points.chunks_exact_mut(row);
        for (points, taps) in by_output.zip(weights.chunks_exact(TAPS * inputs)) {
            for (input, points) in points[..inputs].iter_mut().enumerate() {
                *points = to_points(from_fn(|tap| taps[tap * inputs + input]));
            }
        }
        let largest = points.as_flattened().iter().fold(0.0, |peak, x| x.abs().max(peak));
        let binary_places = ((f32::from(i16::MAX) / largest).log2() as u32).min(MOST_BINARY_PLACES);

        let mut layer = Convolution { input_groups, weights: vec![], binary_places, bias: vec![] };
        let integer = |weight: f32| (weight * (1 << binary_places) as f32).round() as i16;
        for group in points.chunks_exact(LANES * row) {
            let pair = |point: usize, input: usize| {
                let weight = |lane: usize, n: usize| integer(group[lane * row + input + n][point]);
                PairWeights(from_fn(|lane| from_fn(|n| weight(lane, n))))
            };
            for point in 0..POINTS {
                layer.weights.extend((0..row).step_by(2).map(|input| pair(point, input)));
            }
        }
        // The added half makes the kernels' final shift round to nearest.
        let half = 1 << (binary_places - 1);
        layer.bias = bias.iter().map(|&bias| layer.to_sum_scale(bias) + half).collect();
        layer
    }

    /// A real number on the scale of this layer's sums.
    pub fn to_sum_scale(&self, value: f32) -> i32 {
        (value * f32::from(ONE) * (1 << self.binary_places) as f32) as i32
    }
}

fn to_points(taps: [f32; TAPS]) -> [f32; POINTS] {
    let line = |[a, b, c]: [f32; 3]| [a, (a + b + c) / 2.0, (a - b + c) / 2.0, c];
    let [a, b, c, d, e, f, g] = taps;
    let rows = [[0.0, a, b], [c, d, e], [f, g, 0.0]].map(line);
    let columns: [[f32; 4]; 4] = from_fn(|column| line(rows.map(|row| row[column])));
    from_fn(|point| columns[(point + 1) % 4][(point + 1) / 4])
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
