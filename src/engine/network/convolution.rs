//! A convolution's weights, in the form in which the kernels read them.

use std::array::from_fn;

use super::activations::{ONE, Pair};
use super::symmetry::{Family, MOVED_TAPS, SYMMETRIES, TAPS, hadamard};

/// Weights and biases stay below this, so that their integers cannot overflow.
pub(super) const WEIGHT_LIMIT: f32 = 8.0;
/// With more, a sum of 256 would overflow.
const MOST_BINARY_PLACES: u32 = 14;

pub(super) struct Convolution {
    /// Half the number of families that it reads.
    pub input_pairs: usize,
    /// For each part of the transform: by pair of families, then tap, then filter.
    pub weights: [Vec<Pair>; SYMMETRIES],
    /// Of the weights: as many as the largest one leaves room for.
    pub binary_places: u32,
    pub bias: Vec<i32>,
}

impl Convolution {
    /// `weights` run by output, then tap, then input, and the layer will read those inputs as an even
    /// number of `families`. Fails unless every four outputs share a filter.
    pub fn quantise(weights: &[f32], bias: &[f32], families: &[Family]) -> Option<Convolution> {
        let filters: Vec<_> =
            weights.chunks_exact(weights.len() / bias.len() * SYMMETRIES).collect();
        let mut terms = Vec::new();
        for pair in families.as_chunks::<2>().0 {
            for tap in 0..TAPS {
                for filter in &filters {
                    terms.push([parts(filter, tap, &pair[0])?, parts(filter, tap, &pair[1])?]);
                }
            }
        }
        let largest = terms.iter().flatten().flatten().fold(0.0, |peak, x| x.abs().max(peak));
        let binary_places = ((f32::from(i16::MAX) / largest).log2() as u32).min(MOST_BINARY_PLACES);
        let integer = |weight: f32| (weight * (1 << binary_places) as f32).round() as i16;
        let weights = from_fn(|part| {
            terms.iter().map(|term| term.map(|parts| integer(parts[part]))).collect()
        });

        let mut layer =
            Convolution { input_pairs: families.len() / 2, weights, binary_places, bias: vec![] };
        // The added half makes the kernels' final shift round to nearest.
        let half = 1 << (binary_places - 1);
        layer.bias = bias.iter().map(|&bias| layer.to_sum_scale(bias) + half).collect();
        Some(layer)
    }

    /// A real number on the scale of this layer's sums.
    pub fn to_sum_scale(&self, value: f32) -> i32 {
        (value * f32::from(ONE) * (1 << self.binary_places) as f32) as i32
    }
}

/// The transformed weights of four outputs for the images of one tap and input, if they are shared.
fn parts(outputs: &[f32], tap: usize, family: &Family) -> Option<[f32; SYMMETRIES]> {
    let inputs = outputs.len() / SYMMETRIES / TAPS;
    let weights_of = |output: usize| -> [f32; SYMMETRIES] {
        from_fn(|image| {
            let (tap, source) = (MOVED_TAPS[tap][image ^ output], family[image ^ output]);
            outputs[(output * TAPS + tap) * inputs + source.input] * f32::from(source.sign)
        })
    };
    let shared = weights_of(0);
    // An input that some symmetry leaves in place appears that many times in its family.
    let copies = family.iter().filter(|source| source.input == family[0].input).count();
    let parts = hadamard(shared, |a, b| [a + b, a - b]).map(|x| x / (SYMMETRIES * copies) as f32);
    (1..SYMMETRIES).all(|output| weights_of(output) == shared).then_some(parts)
}
