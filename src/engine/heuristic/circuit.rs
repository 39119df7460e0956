//! The board as a network of resistors between one side's two edges.

use super::tactics::{bridges_from, bridges_to_edges};
use crate::engine::Limit;
use crate::game::{Board, Cell, Color};

const EMPTY_RESISTANCE: f64 = 1.0;
const STONE_RESISTANCE: f64 = 0.01;
/// A bridge cannot be cut, but conducts a little worse than contact so that it gets filled in.
const BRIDGE_RESISTANCE: f64 = 0.15;
/// Ties every cell faintly to the second edge, which keeps walled-in regions solvable.
const LEAK: f64 = 1e-9;

pub(super) struct Circuit {
    pub conductance: f32,
    /// The share of the whole current that passes through each cell.
    pub traffic: Vec<f32>,
}

impl Circuit {
    /// Applies one volt across the edges of `color`. `None` if the limit is reached first.
    pub fn solve(board: &Board, color: Color, limit: &Limit) -> Option<Circuit> {
        let size = board.size();
        let wiring = Wiring::of(board, color);
        let mut matrix = BandMatrix::new(size.area(), 2 * size.columns());
        let mut volts = vec![0.0; size.area()];
        for &(low, high, conductance) in &wiring.between_cells {
            matrix.add(low, low, conductance);
            matrix.add(high, high, conductance);
            matrix.add(low, high, -conductance);
        }
        for (index, [first, second]) in wiring.to_edges.iter().enumerate() {
            matrix.add(index, index, first + second + LEAK);
            volts[index] = *first;
        }
        matrix.solve(&mut volts, limit)?;

        let mut currents = vec![0.0; size.area()];
        let mut total = LEAK;
        for (index, [first, second]) in wiring.to_edges.iter().enumerate() {
            currents[index] = first * (1.0 - volts[index]) + second * volts[index];
            total += second * volts[index];
        }
        for &(low, high, conductance) in &wiring.between_cells {
            let current = conductance * (volts[low] - volts[high]).abs();
            currents[low] += current;
            currents[high] += current;
        }
        let traffic = currents.iter().map(|current| (current / total) as f32).collect();
        Some(Circuit { conductance: total as f32, traffic })
    }
}

/// Conductances, by cell index.
struct Wiring {
    between_cells: Vec<(usize, usize, f64)>,
    to_edges: Vec<[f64; 2]>,
}

impl Wiring {
    fn of(board: &Board, color: Color) -> Wiring {
        let size = board.size();
        let resistance = |cell: Cell| match board.get(cell) {
            None => Some(EMPTY_RESISTANCE),
            Some(owner) => (owner == color).then_some(STONE_RESISTANCE),
        };
        let mut wiring =
            Wiring { between_cells: Vec::new(), to_edges: vec![[0.0; 2]; size.area()] };
        for (index, cell) in size.cells().enumerate() {
            let Some(own) = resistance(cell) else { continue };
            let has_stone = |other: Cell| board.get(cell).or(board.get(other)).is_some();
            let touching = size.neighbours(cell).map(|other| (other, 0.0));
            let bridged = bridges_from(board, cell).filter(|&other| has_stone(other));
            for (other, extra) in touching.chain(bridged.map(|other| (other, BRIDGE_RESISTANCE))) {
                if let Some(theirs) = resistance(other).filter(|_| other > cell) {
                    wiring.between_cells.push((
                        index,
                        size.index(other),
                        1.0 / (own + theirs + extra),
                    ));
                }
            }
            let (touches, bridges) =
                (size.touches_edges(cell, color), bridges_to_edges(board, cell, color));
            for edge in 0..2 {
                if touches[edge] {
                    wiring.to_edges[index][edge] = 1.0 / own;
                } else if bridges[edge] && has_stone(cell) {
                    wiring.to_edges[index][edge] = 1.0 / (own + BRIDGE_RESISTANCE);
                }
            }
        }
        wiring
    }
}

/// The upper half of a symmetric, positive definite matrix that is zero far from its diagonal.
struct BandMatrix {
    /// Each row holds `width` entries, from its diagonal on.
    entries: Vec<f64>,
    width: usize,
}

impl BandMatrix {
    fn new(order: usize, reach: usize) -> BandMatrix {
        BandMatrix { entries: vec![0.0; order * (reach + 1)], width: reach + 1 }
    }

    fn add(&mut self, row: usize, column: usize, amount: f64) {
        self.entries[row * self.width + column - row] += amount;
    }

    /// Gaussian elimination; `values` goes in as the right-hand side and comes out as the solution.
    fn solve(mut self, values: &mut [f64], limit: &Limit) -> Option<()> {
        let width = self.width;
        for pivot in 0..values.len() {
            if pivot % 256 == 0 && limit.is_reached() {
                return None;
            }
            let (row, later_rows) = self.entries[pivot * width..].split_at_mut(width);
            let used = row.iter().rposition(|&entry| entry != 0.0).map_or(1, |last| last + 1);
            for (offset, later) in (1..used).zip(later_rows.chunks_exact_mut(width)) {
                let factor = row[offset] / row[0];
                if factor != 0.0 {
                    later
                        .iter_mut()
                        .zip(&row[offset..used])
                        .for_each(|(entry, above)| *entry -= factor * above);
                    values[pivot + offset] -= factor * values[pivot];
                }
            }
        }
        for (pivot, row) in self.entries.chunks_exact(width).enumerate().rev() {
            let known: f64 = row[1..].iter().zip(&values[pivot + 1..]).map(|(a, b)| a * b).sum();
            values[pivot] = (values[pivot] - known) / row[0];
        }
        Some(())
    }
}
