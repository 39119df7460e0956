//! The convolution, with a quarter of the multiplications that its taps would need.
//!
//! A filter's four channels read the same four inputs with the same four weights, in other orders.
//! After a Walsh–Hadamard transform of both, those sixteen products are four, one in each of four parts.
//!
//! Everything here is inlined, closures too, so that it is compiled for the caller's instruction set.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut, pod_read_unaligned};

use super::Job;
use super::lanes::Lanes;
use crate::engine::network::activations::{CEILING, Pair, Strip, channels_of};
use crate::engine::network::symmetry::{MOVED_TAPS, SYMMETRIES, TAPS, hadamard};

/// The vectors that are being worked on.
#[derive(Default)]
pub struct Scratch {
    /// By pair of families, then tap, then part.
    inputs: Vec<Strip>,
    /// By filter, then part.
    products: Vec<Strip>,
}

/// `FILTERS`, which must divide the layer's, are summed at once on two vectors of cells.
#[inline(always)]
pub(super) fn convolve<L: Lanes, const FILTERS: usize>(lanes: L, mut job: Job) {
    let Scratch { inputs, products } = &mut *job.scratch;
    let strips = [SYMMETRIES * job.layer.input_pairs * TAPS, job.bias.len()];
    for (buffer, strips) in [inputs, products].into_iter().zip(strips) {
        buffer.resize(buffer.len().max(2 * strips), Strip::default());
    }
    let vectors = job.layout.size().area().div_ceil(L::CELLS);
    for first in (0..vectors).step_by(2) {
        if first + 1 < vectors {
            convolve_cells::<L, FILTERS, 2>(lanes, &mut job, first);
        } else {
            convolve_cells::<L, FILTERS, 1>(lanes, &mut job, first);
        }
    }
}

#[inline(always)]
fn convolve_cells<L: Lanes, const FILTERS: usize, const VECTORS: usize>(
    lanes: L,
    job: &mut Job,
    first: usize,
) {
    gather::<L, VECTORS>(lanes, job, first);
    multiply::<L, FILTERS, VECTORS>(lanes, job);
    scatter::<L, VECTORS>(lanes, job, first);
}

/// Takes the cells' surroundings to the four parts. No sum overflows, thanks to [`CEILING`].
#[inline(always)]
fn gather<L: Lanes, const VECTORS: usize>(lanes: L, job: &mut Job, first: usize) {
    let (layout, pairs) = (job.layout, job.layer.input_pairs);
    let cells: &[Pair] = cast_slice(job.input);
    let inputs =
        cast_slice_mut::<_, L::Vector>(&mut job.scratch.inputs).as_chunks_mut::<VECTORS>().0;
    let inputs = inputs.as_chunks_mut::<SYMMETRIES>().0.as_chunks_mut::<TAPS>().0;
    // With one length for every pair of families, the bounds are checked outside the loop.
    let (stride, span) =
        (SYMMETRIES * layout.row_length(), layout.family_span() + VECTORS * L::CELLS);
    for (tap, images) in MOVED_TAPS.iter().enumerate() {
        let mut starts = [0; SYMMETRIES];
        let mut masks = [[L::Vector::zeroed(); VECTORS]; SYMMETRIES];
        for (symmetry, &image) in images.iter().enumerate() {
            starts[symmetry] = layout.first_cell_at(symmetry, image);
            masks[symmetry].copy_from_slice(&cast_slice(layout.mask(image))[first..][..VECTORS]);
        }
        let families = cells[first * L::CELLS..].windows(span).step_by(stride);
        for (cells, terms) in families.zip(&mut inputs[..pairs]) {
            let mut values = masks;
            for (values, start) in values.iter_mut().zip(starts) {
                let cells = cells[start..][..VECTORS * L::CELLS].chunks_exact(L::CELLS);
                for (value, cells) in values.iter_mut().zip(cells) {
                    *value = lanes.and(*value, pod_read_unaligned(cast_slice(cells)));
                }
            }
            let [a, b, c, d] = &mut terms[tap];
            for n in 0..VECTORS {
                [a[n], b[n], c[n], d[n]] = hadamard(
                    [values[0][n], values[1][n], values[2][n], values[3][n]],
                    #[inline(always)]
                    |x, y| [lanes.add(x, y), lanes.subtract(x, y)],
                );
            }
        }
    }
}

#[inline(always)]
fn multiply<L: Lanes, const FILTERS: usize, const VECTORS: usize>(lanes: L, job: &mut Job) {
    let (terms, filters) = (job.layer.input_pairs * TAPS, job.bias.len() / SYMMETRIES);
    let inputs = cast_slice::<_, L::Vector>(&job.scratch.inputs).as_chunks::<VECTORS>().0;
    let products = cast_slice_mut(&mut job.scratch.products).as_chunks_mut::<VECTORS>().0;
    let products = &mut products.as_chunks_mut::<SYMMETRIES>().0[..filters];
    let inputs = &inputs.as_chunks::<SYMMETRIES>().0[..terms];
    for (part, weights) in job.layer.weights.iter().enumerate() {
        for (block, products) in products.as_chunks_mut::<FILTERS>().0.iter_mut().enumerate() {
            let mut sums = [[L::Vector::zeroed(); VECTORS]; FILTERS];
            for (weights, inputs) in weights.chunks_exact(filters).zip(inputs) {
                for (sums, &weights) in
                    sums.iter_mut().zip(&weights.as_chunks::<FILTERS>().0[block])
                {
                    for (sums, &inputs) in sums.iter_mut().zip(&inputs[part]) {
                        *sums = lanes.add_products(*sums, lanes.repeat(weights), inputs);
                    }
                }
            }
            for filter in 0..FILTERS {
                products[filter][part] = sums[filter];
            }
        }
    }
}

/// Takes the products from the parts back to the channels, and finishes them.
#[inline(always)]
fn scatter<L: Lanes, const VECTORS: usize>(lanes: L, job: &mut Job, first: usize) {
    let products = cast_slice::<_, L::Vector>(&job.scratch.products).as_chunks::<VECTORS>().0;
    let products = products.as_chunks::<SYMMETRIES>().0.as_chunks::<2>().0;
    let biases = job.bias.as_chunks::<{ 2 * SYMMETRIES }>().0;
    let (skip, output) = (job.skip.map(cast_slice), cast_slice_mut(job.output));
    let on_board = &cast_slice(job.layout.on_board())[first..][..VECTORS];
    for (pair, (filters, biases)) in products.iter().zip(biases).enumerate() {
        for (n, &on_board) in on_board.iter().enumerate() {
            let mut channels = [[L::Vector::zeroed(); SYMMETRIES]; 2];
            for (channels, [a, b, c, d]) in channels.iter_mut().zip(filters) {
                *channels = hadamard(
                    [a[n], b[n], c[n], d[n]],
                    #[inline(always)]
                    |x, y| [lanes.add_sums(x, y), lanes.subtract_sums(x, y)],
                );
            }
            for symmetry in 0..SYMMETRIES {
                let mut sums = [L::Vector::zeroed(); 2];
                for (sum, channel) in sums.iter_mut().zip(channels_of(symmetry)) {
                    let bias = lanes.all_sums(biases[channel]);
                    *sum = lanes.add_sums(channels.as_flattened()[channel], bias);
                }
                let index =
                    job.layout.first_cell(SYMMETRIES * pair + symmetry) / L::CELLS + first + n;
                let mut values = lanes.narrow(sums, job.layer.binary_places);
                if let Some(skip) = skip {
                    values = lanes.saturating_add(values, skip[index]);
                }
                values = lanes.and(lanes.within(values, CEILING), on_board);
                output[index] = if job.activates { lanes.hard_swish(values) } else { values };
            }
        }
    }
}
