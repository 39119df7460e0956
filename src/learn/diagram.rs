//! Boards as the data files draw them.

use serde::{Deserialize, Serialize};

use crate::game::{Board, Cell, Color, Size};

/// Rows of `R`, `B` and `.`; `r` or `b` is the last stone, and `o` a marked cell. Spaces are ignored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagram(Vec<String>);

impl Diagram {
    pub fn of(board: &Board) -> Diagram {
        let letter = |column, row| match board.get(Cell::new(column, row)) {
            Some(Color::Red) => 'R',
            Some(Color::Blue) => 'B',
            None => '.',
        };
        let line = |row| (0..board.size().columns()).map(|column| letter(column, row)).collect();
        Diagram((0..board.size().rows()).map(line).collect())
    }

    pub fn board(&self) -> Board {
        let (cells, rows) = (self.cells_with("RrBbo.").count(), self.0.len());
        let size = Size::new(cells / rows, rows).expect("a test reads the data files");
        let red = self.cells_with("Rr").map(|cell| (cell, Color::Red));
        Board::with_stones(size, red.chain(self.cells_with("Bb").map(|cell| (cell, Color::Blue))))
    }

    pub(super) fn last_stone(&self) -> Option<Cell> {
        self.cells_with("rb").next()
    }

    pub(super) fn marked(&self) -> Vec<Cell> {
        self.cells_with("o").collect()
    }

    fn cells_with(&self, wanted: &'static str) -> impl Iterator<Item = Cell> {
        self.0.iter().enumerate().flat_map(move |(row, line)| {
            let letters = line.chars().filter(|letter| *letter != ' ').enumerate();
            let found = letters.filter(move |(_, letter)| wanted.contains(*letter));
            found.map(move |(column, _)| Cell::new(column, row))
        })
    }
}

/// A position's name in the stored progress. It stays the same when the board is turned by 180°,
/// which is the only symmetry that keeps the side to move.
pub(super) fn fingerprint(board: &Board) -> String {
    let owner = |cell| board.get(cell).map_or(0, |color| color as u8 + 1);
    let owners: Vec<u8> = board.size().cells().map(owner).collect();
    let turned: Vec<u8> = owners.iter().rev().copied().collect();
    format!("{:08x}", crc32fast::hash(&owners.min(turned)))
}
