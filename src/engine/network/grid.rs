//! How the network looks at a board, and how it lays one out in memory.

use crate::game::{Cell, Color, Size};

/// A board seen so that the side to move joins top to bottom, and perhaps turned by half.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub board_size: Size,
    pub mover: Color,
    pub turned: bool,
}

impl View {
    pub fn size(self) -> Size {
        match self.mover {
            Color::Red => self.board_size,
            Color::Blue => self.board_size.transposed(),
        }
    }

    /// Where a cell of the board appears, counting the view's cells row by row.
    pub fn index(self, cell: Cell) -> usize {
        let cell = if self.turned { self.board_size.rotated(cell) } else { cell };
        self.size().index(if self.mover == Color::Red { cell } else { cell.transposed() })
    }
}

/// The rows of a view end to end, with blank slots between and around them, so that every cell
/// finds its six neighbours at the same offsets.
pub(super) struct Grid {
    size: Size,
    slots: Vec<usize>,
    tiles: Vec<Tile>,
}

/// Two rows of two slots, which a convolution computes together.
pub(super) struct Tile {
    /// The first of them.
    pub slot: usize,
    pub is_on_board: [bool; 4],
}

impl Grid {
    pub fn new(size: Size) -> Grid {
        let slot = |cell: Cell| (cell.row() + 1) * (size.columns() + 1) + cell.column() + 1;
        let tile = |cell: Cell| {
            let (down, across) = (cell.row() + 1 < size.rows(), cell.column() + 1 < size.columns());
            Tile { slot: slot(cell), is_on_board: [true, across, down, down && across] }
        };
        let corners = size.cells().filter(|cell| cell.row() % 2 == 0 && cell.column() % 2 == 0);
        Grid { size, slots: size.cells().map(slot).collect(), tiles: corners.map(tile).collect() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn stride(&self) -> usize {
        self.size.columns() + 1
    }

    /// With room for the surroundings of tiles that overhang the board.
    pub fn slot_count(&self) -> usize {
        (self.size.rows().next_multiple_of(2) + 2) * self.stride() + 2
    }

    /// The slot of each cell, row by row.
    pub fn slots(&self) -> &[usize] {
        &self.slots
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub fn around(&self, slot: usize) -> [usize; 6] {
        let stride = self.stride();
        [slot - stride, slot - stride + 1, slot - 1, slot + 1, slot + stride - 1, slot + stride]
    }

    /// The slots along the top, bottom, left or right edge.
    pub fn edge(&self, edge: usize) -> impl Iterator<Item = usize> {
        let (columns, rows) = (self.size.columns(), self.size.rows());
        let (first, step, length) = match edge {
            0 => (0, 1, columns),
            1 => (columns * (rows - 1), 1, columns),
            2 => (0, columns, rows),
            _ => (columns - 1, columns, rows),
        };
        (0..length).map(move |n| self.slots[first + n * step])
    }
}
