//! Guesses at good moves: the current through each cell, when a side's connections are wires.

use super::bits::Bits;
use super::graph::EDGES;
use crate::engine::Limit;

/// Ties every vertex faintly to the second edge, which keeps walled-in regions solvable.
const LEAK: f32 = 1e-4;

/// Adds to `traffic` the current through each empty cell, with one volt across the edges.
pub(super) fn add_currents<const W: usize>(
    partners: &[Bits<W>],
    empty: Bits<W>,
    traffic: &mut [f32],
    limit: &Limit,
) {
    let inner: Vec<usize> =
        (EDGES.len()..partners.len()).filter(|&vertex| !partners[vertex].is_empty()).collect();
    let order = inner.len();
    let mut row_of = vec![0; partners.len()];
    inner.iter().enumerate().for_each(|(row, &vertex)| row_of[vertex] = row);
    let conductance = |one: usize, other: usize| match (empty.contains(one), empty.contains(other))
    {
        (true, true) => 0.5,
        (false, false) => super::tune(10, 2.0),
        _ => 1.0,
    };
    let mut matrix = vec![0.0f32; order * order];
    let mut volts = vec![0.0; order];
    for (row, &vertex) in inner.iter().enumerate() {
        matrix[row * order + row] = LEAK;
        for other in partners[vertex] {
            let conductance = conductance(vertex, other);
            matrix[row * order + row] += conductance;
            if other == EDGES[0] {
                volts[row] = conductance;
            } else if other != EDGES[1] {
                matrix[row * order + row_of[other]] = -conductance;
            }
        }
    }
    for pivot in 0..order {
        if pivot % 32 == 31 && limit.is_reached() {
            return;
        }
        let (row, later_rows) = matrix[pivot * order..].split_at_mut(order);
        for (column, later) in (pivot + 1..).zip(later_rows.chunks_exact_mut(order)) {
            let factor = row[column] / row[pivot];
            if factor.abs() > 1e-6 {
                later[column..]
                    .iter_mut()
                    .zip(&row[column..])
                    .for_each(|(entry, above)| *entry -= factor * above);
                volts[column] -= factor * volts[pivot];
            }
        }
    }
    for pivot in (0..order).rev() {
        let row = &matrix[pivot * order..][..order];
        let known: f32 = row[pivot + 1..].iter().zip(&volts[pivot + 1..]).map(|(a, b)| a * b).sum();
        volts[pivot] = (volts[pivot] - known) / row[pivot];
    }
    let volts_at =
        |vertex: usize| [1.0, 0.0].get(vertex).copied().unwrap_or_else(|| volts[row_of[vertex]]);
    for cell in empty {
        let flow = |other| conductance(cell, other) * (volts_at(cell) - volts_at(other)).abs();
        traffic[cell] += partners[cell].into_iter().map(flow).sum::<f32>();
    }
}
