//! A convolution over a batch of boards, as one small matrix product for each point of a tile.

use crate::transforms::{input_to_points, on_square, output_to_points, points_to_output};
use crate::vector::{LANES, Vector};

/// Of a tile's 36 points, the first and the last meet only the two taps that Hex lacks.
pub const POINTS: usize = 34;
const TILE_SIDE: usize = 4;
/// So many tiles are worked on together: few enough to stay in the cache.
const CHUNK: usize = 24;
const PRODUCT_ROWS: usize = 6;
const GRADIENT_ROWS: usize = 4;

/// The channels of one cell.
pub type Cell<const N: usize> = [Vector; N];
/// Two vectors of outputs for each input. A point has `N / 2` of these.
pub type Panel<const N: usize> = [[[Vector; 2]; LANES]; N];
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

#[derive(Clone, Copy)]
struct Tile {
    first_cell_of_board: usize,
    top: usize,
    left: usize,
}

impl<const N: usize> Job<'_, N> {
    pub fn run(mut self) {
        let (rows, columns) = (self.rows, self.columns);
        let mut tiles = Vec::new();
        for first_cell_of_board in (0..self.input.len()).step_by(rows * columns) {
            for top in (0..rows).step_by(TILE_SIDE) {
                let lefts = (0..columns).step_by(TILE_SIDE);
                tiles.extend(lefts.map(|left| Tile { first_cell_of_board, top, left }));
            }
        }
        #[repr(align(64))]
        struct Aligned<T>(T);
        let mut scratch = Aligned([[[[Vector::ZERO; N]; CHUNK + 1]; 36]; 2]);
        let [inputs, products] = &mut scratch.0;

        for chunk in tiles.chunks(CHUNK) {
            self.gather(self.input, chunk, input_to_points, inputs);
            for (point, panels) in (1..).zip(self.weights.chunks_exact(N / 2)) {
                multiply(&inputs[point], chunk.len(), panels, &mut products[point]);
            }
            self.scatter(products, chunk);
            if let Some((by_outputs, by_weights)) = self.gradients.take() {
                self.gather(by_outputs, chunk, output_to_points, products);
                for (point, panels) in (1..).zip(by_weights.chunks_exact_mut(N / 2)) {
                    correlate(&inputs[point][..chunk.len()], &products[point], panels);
                }
                self.gradients = Some((by_outputs, by_weights));
            }
        }
    }

    /// The cells of a square of `SIDE` around a tile that are on the board, each after its place.
    #[inline(always)]
    fn for_cells<const SIDE: usize>(&self, tile: Tile, mut visit: impl FnMut(usize, usize, usize)) {
        let margin = (SIDE - TILE_SIDE) / 2;
        for down in 0..SIDE {
            for across in 0..SIDE {
                let row = (tile.top + down).wrapping_sub(margin);
                let column = (tile.left + across).wrapping_sub(margin);
                if row < self.rows && column < self.columns {
                    visit(down, across, tile.first_cell_of_board + row * self.columns + column);
                }
            }
        }
    }

    #[inline(never)]
    fn gather<const SIDE: usize>(
        &self,
        source: &[Cell<N>],
        chunk: &[Tile],
        transform: impl Fn([Vector; SIDE]) -> [Vector; 6] + Copy,
        points: &mut Points<N>,
    ) {
        let blank = [Vector::ZERO; N];
        for (at, &tile) in (0..CHUNK).zip(chunk) {
            let mut cells = [[&blank; SIDE]; SIDE];
            self.for_cells::<SIDE>(tile, |row, column, cell| cells[row][column] = &source[cell]);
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
        for (at, &tile) in (0..CHUNK).zip(chunk) {
            let mut cells = [[usize::MAX; TILE_SIDE]; TILE_SIDE];
            self.for_cells::<TILE_SIDE>(tile, |row, column, cell| cells[row][column] = cell);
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
    for (group, panel) in (0..N / 2).zip(panels) {
        for (inputs, products) in inputs.iter().zip(products.as_chunks_mut::<PRODUCT_ROWS>().0) {
            let mut sums = [[Vector::ZERO; 2]; PRODUCT_ROWS];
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
    for (group, panel) in (0..N / 2).zip(panels) {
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
fn add_scaled(sums: &mut [Vector; 2], factor: f32, values: &[Vector; 2]) {
    *sums = [sums[0].plus(factor, values[0]), sums[1].plus(factor, values[1])];
}
