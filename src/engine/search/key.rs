//! The hashes that tell positions apart, and local exchanges.

use crate::game::{Board, Cell, Color};

const BLUE_TO_MOVE: u64 = 0x5bd1_e995_9e37_79b9;

pub(super) fn position_key(board: &Board, mover: Color) -> u64 {
    let shape = scramble((board.size().columns() << 32 | board.size().rows() << 24) as u64);
    let turn = if mover == Color::Blue { BLUE_TO_MOVE } else { 0 };
    board.stones().fold(shape ^ turn, |key, (cell, color)| key ^ stone_key(cell, color))
}

/// The key after a stone is placed and the turn has passed.
pub(super) fn key_after(key: u64, cell: Cell, mover: Color) -> u64 {
    key ^ stone_key(cell, mover) ^ BLUE_TO_MOVE
}

/// The last two moves, with the stones within two steps of the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Exchange(u64);

impl Exchange {
    /// Both moves are on the board already.
    pub fn new(board: &Board, earlier: Option<Cell>, last: Cell) -> Exchange {
        let steps = (-2..=2).flat_map(|across| (-2..=2).map(move |down| (across, down)));
        let near = steps.filter_map(|step| board.size().step(last, step));
        let stone = |cell| board.get(cell).map_or(0, |color| stone_key(cell, color));
        let shape = near.filter(|cell| cell.distance(last) <= 2).fold(0, |key, c| key ^ stone(c));
        Exchange(shape ^ scramble(stone(last) ^ scramble(earlier.map_or(0, stone))))
    }
}

fn stone_key(cell: Cell, color: Color) -> u64 {
    scramble((cell.column() << 16 | cell.row() << 8 | (color as usize + 1)) as u64)
}

/// The SplitMix64 mixer.
pub(super) fn scramble(seed: u64) -> u64 {
    let mixed = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}
