//! How the network looks at a board, and how it lays one out to measure distances.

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
}

impl Grid {
    pub fn new(size: Size) -> Grid {
        let slot = |cell: Cell| (cell.row() + 1) * (size.columns() + 1) + cell.column() + 1;
        Grid { size, slots: size.cells().map(slot).collect() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    fn stride(&self) -> usize {
        self.size.columns() + 1
    }

    pub fn slot_count(&self) -> usize {
        (self.size.rows() + 2) * self.stride()
    }

    /// The slot of each cell, row by row.
    pub fn slots(&self) -> &[usize] {
        &self.slots
    }

    pub fn around(&self, slot: usize) -> [usize; 6] {
        let stride = self.stride();
        [slot - stride, slot - stride + 1, slot - 1, slot + 1, slot + stride - 1, slot + stride]
    }

    /// The indices of the cells along the top, bottom, left or right edge.
    pub fn edge(&self, edge: usize) -> impl Iterator<Item = usize> + use<> {
        let (columns, rows) = (self.size.columns(), self.size.rows());
        let (first, step, length) = match edge {
            0 => (0, 1, columns),
            1 => (columns * (rows - 1), 1, columns),
            2 => (0, columns, rows),
            _ => (columns - 1, columns, rows),
        };
        (0..length).map(move |n| first + n * step)
    }
}
