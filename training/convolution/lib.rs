//! The learner's convolution on a processor, which `convolution.py` loads. It needs under a third of
//! the multiplications of PyTorch's on 11×11, and is compiled for the machine that trains.

mod mosaic;
mod tiles;
mod transforms;
mod vector;

use std::slice::{from_raw_parts, from_raw_parts_mut};

use tiles::{GROUP, Job, POINTS};
use vector::LANES;

/// Dense arrays of floats. Activations run by board, row, column and channel; weights by point,
/// group of 16 outputs, input and output.
#[repr(C)]
pub struct Call {
    boards: usize,
    rows: usize,
    columns: usize,
    channels: usize,
    input: *const f32,
    weights: *const f32,
    output: *mut f32,
    /// With the next one, null where no gradient is wanted.
    by_outputs: *const f32,
    by_weights: *mut f32,
}

/// Does nothing unless the channels are a multiple of 16 from 32 to 96.
///
/// # Safety
/// Each array must have the size that `call` implies, and those written to must overlap no other.
#[allow(unsafe_code)]
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hex_convolve(call: &Call) {
    let run = match call.channels {
        32 => run::<{ 32 / LANES }>,
        48 => run::<{ 48 / LANES }>,
        64 => run::<{ 64 / LANES }>,
        80 => run::<{ 80 / LANES }>,
        96 => run::<{ 96 / LANES }>,
        _ => return,
    };
    // SAFETY: the caller's promise, for the channels that `run` was chosen by.
    unsafe { run(call) };
}

#[allow(unsafe_code)]
unsafe fn run<const N: usize>(call: &Call) {
    let (cells, panels) = (call.boards * call.rows * call.columns, POINTS * N / GROUP);
    // SAFETY: the caller vouches for sizes and overlap; cells and panels are plain arrays of floats.
    let job: Job<N> = unsafe {
        Job {
            rows: call.rows,
            columns: call.columns,
            input: from_raw_parts(call.input.cast(), cells),
            weights: from_raw_parts(call.weights.cast(), panels),
            output: from_raw_parts_mut(call.output.cast(), cells),
            gradients: (!call.by_outputs.is_null()).then(|| {
                (
                    from_raw_parts(call.by_outputs.cast(), cells),
                    from_raw_parts_mut(call.by_weights.cast(), panels),
                )
            }),
        }
    };
    job.run();
}
