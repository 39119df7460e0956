//! How channels lie in memory: two to a row, with the cells of the view end to end along it.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};

use super::symmetry::{SYMMETRIES, TAPS};
use crate::game::Size;

/// The activation that stands for 1. With half of it, rounding moves the policy by up to 7%.
pub(super) const ONE: i16 = 512;
/// Activations are cut off here on both sides of zero, so that four of them can be added.
pub(super) const CEILING: i16 = i16::MAX / 4;
/// The cells in the widest vector of any kernel.
const LANES: usize = 16;

/// Two consecutive filters under the same symmetry.
pub(super) type Pair = [i16; 2];

/// A pair on each of [`LANES`] consecutive cells.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Strip(pub [i16; 2 * LANES]);

/// The rows for one size of view. Blank strips between them stand for what is above and below it.
pub(super) struct Layout {
    size: Size,
    /// In cells, like the next two.
    margin: usize,
    row_length: usize,
    /// What each tap reads for the first cell of the first row.
    taps: [usize; TAPS],
    /// All ones on the cells that have a column to their left, on all cells, and likewise to the right.
    masks: [Vec<Strip>; 3],
}

impl Layout {
    pub fn new(size: Size) -> Layout {
        let (columns, area) = (size.columns(), size.area());
        let margin = columns.next_multiple_of(LANES);
        let (above, below) = (margin - columns, margin + columns);
        let mask = |side: usize| {
            let holds =
                |cell: usize| cell < area && (1..=columns).contains(&(cell % columns + side));
            let strip = |first: usize| Strip(from_fn(|n| -i16::from(holds(first + n / 2))));
            (0..area).step_by(LANES).map(strip).collect()
        };
        Layout {
            size,
            margin,
            row_length: area.next_multiple_of(LANES) + margin,
            taps: [above, above + 1, margin - 1, margin, margin + 1, below - 1, below],
            masks: from_fn(mask),
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn on_board(&self) -> &[Strip] {
        &self.masks[1]
    }

    /// All ones on the cells where a tap stays between the left and right edges.
    pub fn mask(&self, tap: usize) -> &[Strip] {
        const SIDES: [usize; TAPS] = [1, 2, 0, 1, 2, 0, 1];
        &self.masks[SIDES[tap]]
    }

    pub fn blank(&self, channels: usize) -> Vec<Strip> {
        vec![Strip::default(); self.first_cell(channels / 2) / LANES]
    }

    /// The cells from the start of one row to the start of the next.
    pub fn row_length(&self) -> usize {
        self.row_length
    }

    pub fn first_cell(&self, row: usize) -> usize {
        self.margin + row * self.row_length
    }

    /// What a tap reads for a row's first cell.
    pub fn first_cell_at(&self, row: usize, tap: usize) -> usize {
        self.taps[tap] + row * self.row_length
    }

    /// How far the taps reach from the start of a family's four rows, for their first cell.
    pub fn family_span(&self) -> usize {
        self.first_cell_at(SYMMETRIES - 1, TAPS - 1)
    }

    pub fn row<'a>(&self, strips: &'a [Strip], row: usize) -> &'a [Pair] {
        &bytemuck::cast_slice(strips)[self.first_cell(row)..][..self.size.area()]
    }

    pub fn row_mut<'a>(&self, strips: &'a mut [Strip], row: usize) -> &'a mut [Pair] {
        &mut bytemuck::cast_slice_mut(strips)[self.first_cell(row)..][..self.size.area()]
    }
}

/// The two channels that a row holds.
#[inline(always)]
pub(super) fn channels_of(row: usize) -> [usize; 2] {
    let first = 2 * row - row % SYMMETRIES;
    [first, first + SYMMETRIES]
}
