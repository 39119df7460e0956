//! A convolution over a batch of boards, as one small matrix product for each point of a tile.

use std::array::from_fn;

use crate::mosaic::{self, TILE_SIDE, Tile};
use crate::transforms::{input_to_points, on_square, output_to_points, points_to_output};
use crate::vector::{LANES, Vector};

/// Of a tile's 36 points, the first and the last meet only the two taps that Hex lacks.
pub const POINTS: usize = 34;
/// So many tiles are worked on together: few enough to stay in the cache.
const CHUNK: usize = 24;
/// The vectors in a group of 16 channels.
pub const GROUP: usize = 16 / LANES;
const PRODUCT_ROWS: usize = 12 / GROUP;
const GRADIENT_ROWS: usize = 8 / GROUP;

/// The channels of one cell.
pub type Cell<const N: usize> = [Vector; N];
/// A group of outputs for each input. A point has `N / GROUP` of these.
pub type Panel<const N: usize> = [[[Vector; GROUP]; LANES]; N];
/// By point, then tile. The spare tile keeps the points out of each other's cache sets.
type Points<const N: usize> = [[Cell<N>; CHUNK + 1]; 36];

pub struct Job<'a, const N: usize> {
    pub rows: usize,
    pub columns: usize,
    pub input: &'a [Cell<N>],
    pub weights: &'a [Panel<N>],
    pub output: &'a mut [Cell<N>],
    /// A gradient by the outputs, and where to add the gradient by the weights that follows.
    pub gradients: Option<(&'a [Cell<N>], &'a mut [Panel<N>])>,
}

impl<const N: usize> Job<'_, N> {
    pub fn run(mut self) {
        let tiles =
            mosaic::tiles(self.input.len() / (self.rows * self.columns), self.rows, self.columns);
        #[repr(align(64))]
        struct Aligned<T>(T);
        let mut scratch = Aligned([[[[Vector::ZERO; N]; CHUNK + 1]; 36]; 2]);
        let [inputs, products] = &mut scratch.0;

        for chunk in tiles.chunks(CHUNK) {
            Self::gather(self.input, chunk, input_to_points, inputs);
            for (point, panels) in (1..).zip(self.weights.chunks_exact(N / GROUP)) {
                multiply(&inputs[point], chunk.len(), panels, &mut products[point]);
            }
            self.scatter(products, chunk);
            if let Some((by_outputs, by_weights)) = self.gradients.take() {
                Self::gather(by_outputs, chunk, output_to_points, products);
                for (point, panels) in (1..).zip(by_weights.chunks_exact_mut(N / GROUP)) {
                    correlate(&inputs[point][..chunk.len()], &products[point], panels);
                }
                self.gradients = Some((by_outputs, by_weights));
            }
        }
    }

    #[inline(never)]
    fn gather<const SIDE: usize>(
        source: &[Cell<N>],
        chunk: &[Tile],
        transform: impl Fn([Vector; SIDE]) -> [Vector; 6] + Copy,
        points: &mut Points<N>,
    ) {
        let blank = [Vector::ZERO; N];
        for (at, tile) in (0..CHUNK).zip(chunk) {
            let cells =
                tile.cells::<SIDE>().map(|row| row.map(|cell| source.get(cell).unwrap_or(&blank)));
            for n in 0..N {
                on_square(
                    transform,
                    |row, column| cells[row][column][n],
                    |row, column, value| points[6 * row + column][at][n] = value,
                );
            }
        }
    }

    #[inline(never)]
    fn scatter(&mut self, points: &Points<N>, chunk: &[Tile]) {
        for (at, tile) in (0..CHUNK).zip(chunk) {
            let cells = tile.cells::<TILE_SIDE>();
            for n in 0..N {
                on_square(
                    points_to_output,
                    |row, column| match 6 * row + column {
                        point @ 1..=POINTS => points[point][at][n],
                        _ => Vector::ZERO,
                    },
                    |row, column, value| {
                        if let Some(cell) = self.output.get_mut(cells[row][column]) {
                            cell[n] = value;
                        }
                    },
                );
            }
        }
    }
}

/// Each of the first `count` tiles' channels times a point's weights.
#[inline(never)]
fn multiply<const N: usize>(
    inputs: &[Cell<N>],
    count: usize,
    panels: &[Panel<N>],
    products: &mut [Cell<N>],
) {
    let inputs = &inputs.as_chunks::<PRODUCT_ROWS>().0[..count.div_ceil(PRODUCT_ROWS)];
    for (group, panel) in (0..N / GROUP).zip(panels) {
        for (inputs, products) in inputs.iter().zip(products.as_chunks_mut::<PRODUCT_ROWS>().0) {
            let mut sums = [[Vector::ZERO; GROUP]; PRODUCT_ROWS];
            for (channel, weights) in panel.as_flattened().iter().enumerate() {
                for (sums, input) in sums.iter_mut().zip(inputs) {
                    add_scaled(sums, input[channel / LANES].0[channel % LANES], weights);
                }
            }
            for (product, sums) in products.iter_mut().zip(sums) {
                product.as_chunks_mut().0[group] = sums;
            }
        }
    }
}

/// Adds every input channel times every output channel, over all the tiles.
#[inline(never)]
fn correlate<const N: usize>(inputs: &[Cell<N>], outputs: &[Cell<N>], panels: &mut [Panel<N>]) {
    for (group, panel) in (0..N / GROUP).zip(panels) {
        let blocks = panel.as_flattened_mut().as_chunks_mut::<GRADIENT_ROWS>().0;
        for (first, block) in (0..N * LANES).step_by(GRADIENT_ROWS).zip(blocks) {
            let mut sums = *block;
            for (input, output) in inputs.iter().zip(outputs) {
                for (row, sums) in sums.iter_mut().enumerate() {
                    let factor = input[first / LANES].0[first % LANES + row];
                    add_scaled(sums, factor, &output.as_chunks().0[group]);
                }
            }
            *block = sums;
        }
    }
}

#[inline(always)]
fn add_scaled(sums: &mut [Vector; GROUP], factor: f32, values: &[Vector; GROUP]) {
    *sums = from_fn(|n| sums[n].plus(factor, values[n]));
}
