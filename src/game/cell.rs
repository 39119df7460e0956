use std::fmt;

use super::MAX_SIDE;

/// The (column, row) steps to a cell's neighbours, in order around it, so that two
/// consecutive ones touch each other.
pub const NEIGHBOUR_STEPS: [(isize, isize); 6] =
    [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];

/// A cell of some board. Columns and rows count from 0, so `a1` is (0, 0).
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// Both coordinates must be below [`MAX_SIDE`]; `Size::cell` checks unknown ones.
    pub fn new(column: usize, row: usize) -> Cell {
        debug_assert!(column < MAX_SIDE && row < MAX_SIDE);
        Cell { row: row as u8, column: column as u8 }
    }

    /// Reads a name such as `c3` or `AB12`. `None` if no board has that cell.
    pub fn parse(name: &str) -> Option<Cell> {
        let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?);
        if !(1..=2).contains(&letters.len()) || !digits.bytes().all(|b| b.is_ascii_digit()) {
            return None;
        }
        let column = letters
            .bytes()
            .fold(0, |sum, letter| sum * 26 + usize::from(letter.to_ascii_lowercase() - b'a') + 1);
        let row: usize = digits.parse().ok()?;
        (column <= MAX_SIDE && (1..=MAX_SIDE).contains(&row))
            .then(|| Cell::new(column - 1, row - 1))
    }

    pub fn column(self) -> usize {
        self.column.into()
    }

    pub fn row(self) -> usize {
        self.row.into()
    }

    pub fn transposed(self) -> Cell {
        Cell { row: self.column, column: self.row }
    }

    /// The number of steps from one cell to the other.
    pub fn distance(self, other: Cell) -> usize {
        let across = self.column().abs_diff(other.column());
        let down = self.row().abs_diff(other.row());
        let diagonal = (self.column() + self.row()).abs_diff(other.column() + other.row());
        across.max(down).max(diagonal)
    }
}

/// The letters of a column counted from 0: a … z, aa, ab …
pub fn column_name(column: usize) -> String {
    let letter = |index: usize| char::from(b'a' + index as u8);
    match column / 26 {
        0 => letter(column).to_string(),
        round => [letter(round - 1), letter(column % 26)].iter().collect(),
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", column_name(self.column()), self.row + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Size;

    #[test]
    fn every_name_reads_back_in_either_case() {
        for cell in Size::square(MAX_SIDE).unwrap().cells() {
            assert_eq!(Cell::parse(&cell.to_string()), Some(cell));
            assert_eq!(Cell::parse(&cell.to_string().to_uppercase()), Some(cell));
        }
        assert_eq!(Cell::new(8, 0).to_string(), "i1");
        assert_eq!(Cell::new(26, 63).to_string(), "aa64");
    }

    #[test]
    fn other_words_are_no_cells() {
        for name in
            ["", "a", "1", "a0", "a65", "bm1", "a+1", "a1b", "é1", "aaa1", "a99999999999999999999"]
        {
            assert_eq!(Cell::parse(name), None, "{name}");
        }
    }

    #[test]
    fn exactly_the_neighbours_are_one_step_away() {
        let size = Size::square(5).unwrap();
        for (from, to) in size.cells().flat_map(|from| size.cells().map(move |to| (from, to))) {
            assert_eq!(from.distance(to) == 1, size.neighbours(from).any(|cell| cell == to));
        }
    }
}
