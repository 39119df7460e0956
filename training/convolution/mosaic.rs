//! Cuts a batch of boards into tiles. They lie in a mosaic with one blank line between them, so a
//! tile that overhangs one board works on the next.

use std::array::from_fn;

pub const TILE_SIDE: usize = 4;
/// A tile and its surroundings.
const SQUARE_SIDE: usize = TILE_SIDE + 2;
/// Beyond every batch, and still safe to double.
const BLANK: usize = usize::MAX / 2;

/// A cell's index in the batch is the sum of its row's and its column's number.
#[derive(Clone, Copy)]
pub struct Tile {
    rows: [usize; SQUARE_SIDE],
    columns: [usize; SQUARE_SIDE],
}

impl Tile {
    /// The indices of a square of `SIDE` around the tile. Those of blanks lie beyond the batch.
    #[inline(always)]
    pub fn cells<const SIDE: usize>(&self) -> [[usize; SIDE]; SIDE] {
        let skipped = (SQUARE_SIDE - SIDE) / 2;
        from_fn(|down| from_fn(|across| self.rows[skipped + down] + self.columns[skipped + across]))
    }
}

pub fn tiles(boards: usize, rows: usize, columns: usize) -> Vec<Tile> {
    // With this many boards across, the tiles fill the width exactly.
    let (across, area) = (TILE_SIDE, rows * columns);
    let lefts = spans(across, columns, area, 1);
    let tops = spans(boards.div_ceil(across), rows, across * area, columns);
    tops.iter().flat_map(|&rows| lefts.iter().map(move |&columns| Tile { rows, columns })).collect()
}

/// Along one axis, the numbers of the lines under each tile and beside it.
fn spans(
    boards: usize,
    side: usize,
    per_board: usize,
    per_line: usize,
) -> Vec<[usize; SQUARE_SIDE]> {
    let number = |line: usize| match (line / (side + 1), line % (side + 1)) {
        (board, place) if board < boards && place > 0 => board * per_board + (place - 1) * per_line,
        _ => BLANK,
    };
    let starts = (0..boards * (side + 1) - 1).step_by(TILE_SIDE);
    starts.map(|start| from_fn(|n| number(start + n))).collect()
}
