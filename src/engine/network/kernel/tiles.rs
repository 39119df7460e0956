//! The convolution by Winograd's F(2×2, 3×3), which needs 14 multiplications for a tile of four
//! cells where the taps would need 28. The kernels differ only in how they multiply.

use std::array::from_fn;

use super::Job;
use crate::engine::network::grid::Tile;
use crate::engine::network::layers::{CEILING, Group, LANES, POINTS, PairWeights};

/// So many tiles share each load of a weight.
const BLOCK: usize = 6;
const PAIRS: usize = LANES / 2;

/// The arithmetic on one group of output channels. A value is the proof that it can run.
pub(super) trait Lanes: Copy {
    type Sums: Copy;

    fn zero(self) -> Self::Sums;

    /// Adds two inputs times their weights, wrapping on overflow.
    fn add_pair(self, sums: Self::Sums, weights: &PairWeights, inputs: [i16; 2]) -> Self::Sums;

    fn unpack(self, sums: Self::Sums) -> [i32; LANES];
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Products([i32; LANES]);

/// A block of tiles at the points, by group of channels, then point, then tile.
#[derive(Default)]
pub struct Scratch {
    inputs: Vec<[[Group; BLOCK]; POINTS]>,
    products: Vec<[[Products; BLOCK]; POINTS]>,
}

/// `GROUPS` output groups are summed at once, and must divide their number.
#[inline(always)]
pub(super) fn convolve<L: Lanes, const GROUPS: usize>(lanes: L, mut job: Job) {
    job.scratch.inputs.resize_with(job.layer.input_groups, Default::default);
    job.scratch.products.resize_with(job.bias.len() / LANES, Default::default);
    for block in job.grid.tiles().chunks(BLOCK) {
        gather(&mut job, block);
        match block.len() {
            1 => multiply::<L, 1, GROUPS>(lanes, &mut job),
            2..=4 => multiply::<L, 4, GROUPS>(lanes, &mut job),
            _ => multiply::<L, BLOCK, GROUPS>(lanes, &mut job),
        }
        scatter(&mut job, block);
    }
}

/// Takes the 4×4 slots around each tile to the points. No sum overflows, thanks to [`CEILING`].
#[inline(always)]
fn gather(job: &mut Job, block: &[Tile]) {
    let (stride, groups) = (job.grid.stride(), job.scratch.inputs.len());
    for (at, tile) in (0..BLOCK).zip(block) {
        let first = (tile.slot - stride - 1) * groups;
        for (group, points) in job.scratch.inputs.iter_mut().enumerate() {
            let line = |row: usize| {
                let line = &job.input[first + row * stride * groups + group..][..=3 * groups];
                [&line[0], &line[groups], &line[2 * groups], &line[3 * groups]]
            };
            square_to_points([line(0), line(1), line(2), line(3)], points, at);
        }
    }
}

#[inline(always)]
fn square_to_points(square: [[&Group; 4]; 4], points: &mut [[Group; BLOCK]; POINTS], at: usize) {
    #[inline(always)]
    fn to_points([a, b, c, d]: [i16; 4]) -> [i16; 4] {
        [a.wrapping_sub(c), b.wrapping_add(c), c.wrapping_sub(b), b.wrapping_sub(d)]
    }
    // The compiler vectorises this loop only while its results cannot overlap its inputs.
    let mut results = [Group::default(); 16];
    for lane in 0..LANES {
        let line =
            |[a, b, c, d]: [&Group; 4]| to_points([a.0[lane], b.0[lane], c.0[lane], d.0[lane]]);
        let rows = [line(square[0]), line(square[1]), line(square[2]), line(square[3])];
        for column in 0..4 {
            let line =
                to_points([rows[0][column], rows[1][column], rows[2][column], rows[3][column]]);
            for row in 0..4 {
                results[4 * row + column].0[lane] = line[row];
            }
        }
    }
    for (point, result) in points.iter_mut().zip(&results[1..]) {
        point[at] = *result;
    }
}

#[inline(always)]
fn multiply<L: Lanes, const TILES: usize, const GROUPS: usize>(lanes: L, job: &mut Job) {
    let Scratch { inputs, products } = &mut *job.scratch;
    let panels = job.layer.weights.as_chunks::<PAIRS>().0;
    let group_length = POINTS * inputs.len();
    let products = products.as_chunks_mut::<GROUPS>().0;
    for (products, panels) in products.iter_mut().zip(panels.chunks_exact(GROUPS * group_length)) {
        for point in 0..POINTS {
            let mut sums = [[lanes.zero(); GROUPS]; TILES];
            for (input, at) in inputs.iter().zip(point * inputs.len()..) {
                let weights: [_; GROUPS] = from_fn(|n| &panels[n * group_length + at]);
                for pair in 0..PAIRS {
                    for (sums, tile) in sums.iter_mut().zip(&input[point]) {
                        for (sums, weights) in sums.iter_mut().zip(weights) {
                            *sums =
                                lanes.add_pair(*sums, &weights[pair], tile.0.as_chunks().0[pair]);
                        }
                    }
                }
            }
            for (tile, sums) in sums.into_iter().enumerate() {
                for (products, sums) in products.iter_mut().zip(sums) {
                    products[point][tile] = Products(lanes.unpack(sums));
                }
            }
        }
    }
}

/// Takes the products back to each tile's cells, and finishes those that are on the board.
#[inline(always)]
fn scatter(job: &mut Job, block: &[Tile]) {
    #[inline(always)]
    fn to_cells([a, b, c, d]: [i32; 4]) -> [i32; 2] {
        [a.wrapping_add(b).wrapping_add(c), b.wrapping_sub(c).wrapping_sub(d)]
    }
    let (stride, groups) = (job.grid.stride(), job.scratch.products.len());
    let (biases, places) = (job.bias.as_chunks::<LANES>().0, job.layer.binary_places);
    for (group, (points, bias)) in job.scratch.products.iter().zip(biases).enumerate() {
        for (at, tile) in (0..BLOCK).zip(block) {
            let mut sums = [[0; LANES]; 4];
            for lane in 0..LANES {
                let m = |point: usize| points[point - 1][at].0[lane];
                // Point 5 counts once in each of the four cells.
                let rows = [
                    to_cells([0, m(1), m(2), m(3)]),
                    to_cells([m(4), m(5).wrapping_add(bias[lane]), m(6), m(7)]),
                    to_cells([m(8), m(9), m(10), m(11)]),
                    to_cells([m(12), m(13), m(14), 0]),
                ];
                for n in 0..2 {
                    [sums[n][lane], sums[2 + n][lane]] =
                        to_cells([rows[0][n], rows[1][n], rows[2][n], rows[3][n]]);
                }
            }
            for (cell, sums) in sums.into_iter().enumerate() {
                if tile.is_on_board[cell] {
                    let at = (tile.slot + cell / 2 * stride + cell % 2) * groups + group;
                    let skip = job.skip.map_or(&Group([0; LANES]), |skip| &skip[at]);
                    let output = Group(from_fn(|lane| {
                        let sum = (sums[lane] >> places).clamp(i16::MIN.into(), i16::MAX.into());
                        (sum as i16).saturating_add(skip.0[lane]).clamp(-CEILING, CEILING)
                    }));
                    job.output[at] = if job.activates { output.hard_swish() } else { output };
                }
            }
        }
    }
}
