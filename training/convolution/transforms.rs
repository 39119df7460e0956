//! Winograd's F(4×4, 3×3) at the points 0, ±1, ±2 and infinity (Lavin and Gray, 2016).

use crate::vector::Vector;

/// A line of six inputs at the six points.
#[inline(always)]
pub fn input_to_points(d: [Vector; 6]) -> [Vector; 6] {
    let (even, odd) = (d[4].plus(-4.0, d[2]), d[3].plus(-4.0, d[1]));
    let (far_even, far_odd) = (d[4] - d[2], d[3] - d[1]);
    [
        far_even.plus(4.0, d[0] - d[2]),
        even + odd,
        even - odd,
        far_even.plus(2.0, far_odd),
        far_even.plus(-2.0, far_odd),
        (d[5] - d[3]).plus(-4.0, far_odd),
    ]
}

/// A line of four outputs from the products at the six points.
#[inline(always)]
pub fn points_to_output(m: [Vector; 6]) -> [Vector; 4] {
    let (even, odd, far_even, far_odd) = (m[1] + m[2], m[1] - m[2], m[3] + m[4], m[3] - m[4]);
    [
        m[0] + even + far_even,
        odd.plus(2.0, far_odd),
        even.plus(4.0, far_even),
        odd.plus(8.0, far_odd) + m[5],
    ]
}

/// The transpose of [`points_to_output`].
#[inline(always)]
pub fn output_to_points(y: [Vector; 4]) -> [Vector; 6] {
    let (even, odd) = (y[0] + y[2], y[1] + y[3]);
    let (far_even, far_odd) = (y[0].plus(4.0, y[2]), y[1].plus(4.0, y[3]));
    [y[0], even + odd, even - odd, far_even.plus(2.0, far_odd), far_even.plus(-2.0, far_odd), y[3]]
}

/// Applies a transform of lines along both axes of a square.
#[inline(always)]
pub fn on_square<const FROM: usize, const TO: usize>(
    transform: impl Fn([Vector; FROM]) -> [Vector; TO],
    read: impl Fn(usize, usize) -> Vector,
    mut write: impl FnMut(usize, usize, Vector),
) {
    let mut columns = [[Vector::ZERO; FROM]; TO];
    let mut line = [Vector::ZERO; FROM];
    for row in 0..FROM {
        for (column, value) in line.iter_mut().enumerate() {
            *value = read(row, column);
        }
        for (column, value) in columns.iter_mut().zip(transform(line)) {
            column[row] = value;
        }
    }
    for (column, line) in columns.into_iter().enumerate() {
        for (row, value) in transform(line).into_iter().enumerate() {
            write(row, column, value);
        }
    }
}
