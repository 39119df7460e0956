//! The loops that the x86 kernels share: a tile of cells by output groups stays in registers.

use super::Job;
use crate::engine::network::layers::{LANES, PairWeights, TAPS};

/// The arithmetic on one group of output channels. A value is the proof that it can run.
pub(super) trait Lanes: Copy {
    type Sums: Copy;

    fn start(self, bias: &[i32; LANES]) -> Self::Sums;

    /// Adds two inputs times their weights, wrapping on overflow.
    fn add_pair(self, sums: Self::Sums, weights: &PairWeights, inputs: [i16; 2]) -> Self::Sums;

    /// Drops the weights' binary places, adds `skip`, both saturating, and cuts off at zero.
    fn finish(self, sums: Self::Sums, skip: &[i16; LANES]) -> [i16; LANES];
}

/// The number of output groups must be a multiple of `GROUPS`.
#[inline(always)]
pub(super) fn convolve<L: Lanes, const CELLS: usize, const GROUPS: usize>(lanes: L, job: Job) {
    let (slots, runs) = (job.grid.slots(), job.grid.tap_runs());
    let (input, bias) = (job.input.as_chunks::<2>().0, job.bias.as_chunks::<LANES>().0);
    let (skip, output) = (job.skip.map(|skip| skip.as_chunks().0), job.output.as_chunks_mut().0);
    let (pairs, groups) = (job.layer.inputs / 2, bias.len());

    for group in (0..groups).step_by(GROUPS) {
        for first_cell in (0..slots.len()).step_by(CELLS) {
            // The last tile repeats the last cell.
            let tile: [usize; CELLS] =
                std::array::from_fn(|n| slots[(first_cell + n).min(slots.len() - 1)]);
            let mut sums = [[lanes.start(&bias[group]); GROUPS]; CELLS];
            for cell_sums in &mut sums {
                for n in 1..GROUPS {
                    cell_sums[n] = lanes.start(&bias[group + n]);
                }
            }
            let mut tap = 0;
            for (offset, taps) in runs {
                let length = taps * pairs;
                let mut inputs = [&input[..length]; CELLS];
                for (run, slot) in inputs.iter_mut().zip(tile) {
                    *run = &input[slot.wrapping_add_signed(offset) * pairs..][..length];
                }
                let mut weights = [&job.layer.weights[..length]; GROUPS];
                for (n, run) in weights.iter_mut().enumerate() {
                    *run = &job.layer.weights[((group + n) * TAPS + tap) * pairs..][..length];
                }
                for pair in 0..length {
                    for cell in 0..CELLS {
                        for n in 0..GROUPS {
                            sums[cell][n] = lanes.add_pair(
                                sums[cell][n],
                                &weights[n][pair],
                                inputs[cell][pair],
                            );
                        }
                    }
                }
                tap += taps;
            }
            for (slot, cell_sums) in tile.into_iter().zip(sums) {
                for (n, group_sums) in cell_sums.into_iter().enumerate() {
                    let at = slot * groups + group + n;
                    output[at] =
                        lanes.finish(group_sums, skip.map_or(&[0; LANES], |skip| &skip[at]));
                }
            }
        }
    }
}
