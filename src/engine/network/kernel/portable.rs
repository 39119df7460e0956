//! Plain dot products, which the compiler turns into NEON or SSE2.

use super::Job;
use crate::engine::network::layers::{TAPS, WEIGHT_BITS};

/// Outputs that share one pass over the inputs.
const TOGETHER: usize = 4;

pub(super) fn run(job: Job) {
    let (inputs, outputs) = (job.layer.inputs, job.bias.len());
    let mut patch = Vec::with_capacity(TAPS * inputs);
    for &slot in job.grid.slots() {
        patch.clear();
        for (first, taps) in job.grid.tap_runs() {
            patch.extend_from_slice(
                &job.input[slot.wrapping_add_signed(first) * inputs..][..taps * inputs],
            );
        }
        let sums = job
            .layer
            .rows
            .chunks_exact(TOGETHER * patch.len())
            .flat_map(|rows| dot_products(rows, &patch));
        for ((sum, bias), at) in sums.zip(job.bias).zip(slot * outputs..) {
            let scaled = sum.wrapping_add(*bias) >> WEIGHT_BITS;
            let narrow = scaled.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            job.output[at] = narrow.saturating_add(job.skip.map_or(0, |skip| skip[at])).max(0);
        }
    }
}

#[inline(never)]
fn dot_products(rows: &[i16], patch: &[i16]) -> [i32; TOGETHER] {
    let rows: [&[i16]; TOGETHER] = std::array::from_fn(|n| &rows[n * patch.len()..][..patch.len()]);
    let mut sums = [0i32; TOGETHER];
    for at in 0..patch.len() {
        for n in 0..TOGETHER {
            sums[n] = sums[n].wrapping_add(i32::from(rows[n][at]) * i32::from(patch[at]));
        }
    }
    sums
}
