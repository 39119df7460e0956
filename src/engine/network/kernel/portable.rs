//! Plain loops over 16 lanes, which the compiler turns into NEON or SSE2.

use super::Job;
use super::tiles::{Lanes, convolve};
use crate::engine::network::layers::{LANES, PairWeights, WEIGHT_BITS};

pub(super) fn run(job: Job) {
    convolve::<_, 2, 1>(Portable, job);
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Lanes for Portable {
    type Sums = [i32; LANES];

    #[inline(always)]
    fn start(self, bias: &[i32; LANES]) -> Self::Sums {
        *bias
    }

    #[inline(always)]
    fn add_pair(self, mut sums: Self::Sums, weights: &PairWeights, inputs: [i16; 2]) -> Self::Sums {
        for (sum, pair) in sums.iter_mut().zip(&weights.0) {
            let product = |n: usize| i32::from(pair[n]) * i32::from(inputs[n]);
            *sum = sum.wrapping_add(product(0).wrapping_add(product(1)));
        }
        sums
    }

    #[inline(always)]
    fn finish(self, sums: Self::Sums, skip: &[i16; LANES]) -> [i16; LANES] {
        std::array::from_fn(|lane| {
            let narrow = (sums[lane] >> WEIGHT_BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            narrow.saturating_add(skip[lane]).max(0)
        })
    }
}
