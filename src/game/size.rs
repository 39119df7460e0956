use std::fmt;
use std::str::FromStr;

use super::{Cell, Color, NEIGHBOUR_STEPS};

/// The most columns, and the most rows, that a board can have.
pub const MAX_SIDE: usize = 64;

/// A board size outside the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board has 1 to {MAX_SIDE} columns and 1 to {MAX_SIDE} rows")]
#[non_exhaustive]
pub struct SizeError;

/// A board's columns and rows, each from 1 to [`MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    columns: u8,
    rows: u8,
}

impl Size {
    pub fn new(columns: usize, rows: usize) -> Result<Size, SizeError> {
        let sides = 1..=MAX_SIDE;
        if sides.contains(&columns) && sides.contains(&rows) {
            Ok(Size { columns: columns as u8, rows: rows as u8 })
        } else {
            Err(SizeError)
        }
    }

    pub fn square(side: usize) -> Result<Size, SizeError> {
        Size::new(side, side)
    }

    pub fn columns(self) -> usize {
        self.columns.into()
    }

    pub fn rows(self) -> usize {
        self.rows.into()
    }

    pub fn area(self) -> usize {
        self.columns() * self.rows()
    }

    pub fn is_square(self) -> bool {
        self.columns == self.rows
    }

    pub fn transposed(self) -> Size {
        Size { columns: self.rows, rows: self.columns }
    }

    /// How many stones `color` needs for a straight chain between its edges.
    pub fn crossing(self, color: Color) -> usize {
        match color {
            Color::Red => self.rows(),
            Color::Blue => self.columns(),
        }
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.column() < self.columns() && cell.row() < self.rows()
    }

    /// The cell at these coordinates, counted from 0, if the board has it.
    pub fn cell(self, column: usize, row: usize) -> Option<Cell> {
        (column < self.columns() && row < self.rows()).then(|| Cell::new(column, row))
    }

    /// A cell's place in [`Size::cells`].
    pub fn index(self, cell: Cell) -> usize {
        cell.row() * self.columns() + cell.column()
    }

    pub fn cell_at(self, index: usize) -> Cell {
        Cell::new(index % self.columns(), index / self.columns())
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.rows())
            .flat_map(move |row| (0..self.columns()).map(move |column| Cell::new(column, row)))
    }

    pub fn step(self, cell: Cell, (across, down): (isize, isize)) -> Option<Cell> {
        self.cell(cell.column().wrapping_add_signed(across), cell.row().wrapping_add_signed(down))
    }

    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        NEIGHBOUR_STEPS.into_iter().filter_map(move |step| self.step(cell, step))
    }

    /// Where `cell` lands when the board is turned by half.
    pub fn rotated(self, cell: Cell) -> Cell {
        Cell::new(self.columns() - 1 - cell.column(), self.rows() - 1 - cell.row())
    }

    /// Whether `cell` touches the first (top or left) and the second edge of `color`.
    pub fn touches_edges(self, cell: Cell, color: Color) -> [bool; 2] {
        let line = match color {
            Color::Red => cell.row(),
            Color::Blue => cell.column(),
        };
        [line == 0, line + 1 == self.crossing(color)]
    }
}

impl Default for Size {
    fn default() -> Size {
        Size { columns: 11, rows: 11 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

/// Reads `11`, or columns and rows as in `9x13`.
impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Size, SizeError> {
        let (columns, rows) = text.split_once(['x', 'X', '×', ':']).unwrap_or((text, text));
        let side = |text: &str| text.trim().parse().map_err(|_| SizeError);
        Size::new(side(columns)?, side(rows)?)
    }
}
