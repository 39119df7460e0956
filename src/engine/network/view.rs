//! How the network looks at a board.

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
