//! Plain loops, which the compiler turns into NEON or SSE2.

use super::Job;
use super::tiles::{Lanes, convolve};
use crate::engine::network::layers::{LANES, PairWeights};

pub(super) fn run(job: Job) {
    convolve::<_, 1>(Portable, job);
}

#[derive(Clone, Copy)]
struct Portable;

impl Lanes for Portable {
    type Sums = [i32; LANES];

    #[inline(always)]
    fn zero(self) -> Self::Sums {
        [0; LANES]
    }

    #[inline(always)]
    fn add_pair(self, mut sums: Self::Sums, weights: &PairWeights, inputs: [i16; 2]) -> Self::Sums {
        for (sum, weights) in sums.iter_mut().zip(&weights.0) {
            let product = |n: usize| i32::from(weights[n]) * i32::from(inputs[n]);
            *sum = sum.wrapping_add(product(0).wrapping_add(product(1)));
        }
        sums
    }

    #[inline(always)]
    fn unpack(self, sums: Self::Sums) -> [i32; LANES] {
        sums
    }
}
