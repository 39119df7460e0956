//! Hex's four symmetries, as in `training/symmetry.py`. Channel 4n + s is filter n under symmetry s.
//!
//! They are numbered by two bits: 1 turns the board by half, and 2 mirrors it in its long diagonal and
//! exchanges the colours. So doing one after another is the exclusive or of their numbers.

pub(super) const SYMMETRIES: usize = 4;
pub(super) const EXCHANGE: usize = 2;

/// A cell and its six neighbours, in reading order.
pub(super) const TAPS: usize = 7;
/// For each tap, where each symmetry takes it.
pub(super) const MOVED_TAPS: [[usize; SYMMETRIES]; TAPS] =
    [[0, 6, 2, 4], [1, 5, 5, 1], [2, 4, 0, 6], [3; 4], [4, 2, 6, 0], [5, 1, 1, 5], [6, 0, 4, 2]];

/// The input that a channel shows, and with which sign.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub input: usize,
    pub sign: i16,
}

/// What the symmetries make of one input.
pub(super) type Family = [Source; SYMMETRIES];

/// The families of a layer's own outputs.
pub(super) fn channel_families(channels: usize) -> Vec<Family> {
    let family = |first: usize| std::array::from_fn(|n| Source { input: first + n, sign: 1 });
    (0..channels).step_by(SYMMETRIES).map(family).collect()
}

/// The Walsh–Hadamard transform, given the sum and difference of two values. Doing it twice
/// multiplies by four.
#[inline(always)]
pub(super) fn hadamard<T>([a, b, c, d]: [T; 4], butterfly: impl Fn(T, T) -> [T; 2]) -> [T; 4] {
    let ([a, b], [c, d]) = (butterfly(a, b), butterfly(c, d));
    let ([a, c], [b, d]) = (butterfly(a, c), butterfly(b, d));
    [a, b, c, d]
}
