//! Swap decisions from the geometry of the board alone.

use crate::game::{Cell, Color, Position, Size};

/// Whether the one stone on the board is worth taking.
pub(super) fn looks_worth_swapping(position: &Position) -> bool {
    let (size, opener) = (position.size(), !position.to_move);
    if !size.is_square() {
        // The side with the shorter crossing wins by a pairing, even when it moves second.
        return size.crossing(opener) < size.crossing(!opener);
    }
    position.last_stone.is_some_and(|cell| is_strong(size, as_red(cell, opener)))
}

/// First moves that leave the second player a hard choice: the weakest of the strong ones and the
/// strongest of the weak ones.
pub(super) fn fair_openings(size: Size, opener: Color) -> Vec<Cell> {
    let strong = |cell| is_strong(size, as_red(cell, opener));
    let depth = |cell: Cell| {
        let inward = |line: usize, lines: usize| line.min(lines - 1 - line);
        inward(cell.column(), size.columns()).min(inward(cell.row(), size.rows()))
    };
    let on_the_divide = |cell| size.neighbours(cell).any(|next| strong(next) != strong(cell));
    size.cells()
        .filter(|&cell| size.is_square() && depth(cell) == 0 && on_the_divide(cell))
        .collect()
}

fn as_red(cell: Cell, color: Color) -> Cell {
    if color == Color::Red { cell } else { cell.transposed() }
}

/// Red's first stone is weak close to its own edge, except towards the obtuse corner.
fn is_strong(size: Size, cell: Cell) -> bool {
    let side = size.columns();
    let cell = cell.min(size.rotated(cell));
    match cell.row() {
        0 => cell.column() == side - 1,
        1 if side <= 3 => true,
        1 if side == 4 => cell.column() == 2,
        1 if side <= 7 => cell.column() >= 1,
        1 => cell.column() >= side - 3,
        2 => cell.column() >= 1,
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_centre_is_taken_and_the_acute_corner_is_left() {
        for side in 3..=64 {
            let takes = |cell: Cell| {
                looks_worth_swapping(&Position::after(&side.to_string(), &cell.to_string()))
            };
            assert!(takes(Cell::new(side / 2, (side - 1) / 2)), "{side}");
            assert!(!takes(Cell::new(0, 0)), "{side}");
            assert!(!takes(Cell::new(side - 1, side - 1)), "{side}");
        }
    }

    #[test]
    fn on_a_rectangle_the_shorter_crossing_is_taken() {
        assert!(looks_worth_swapping(&Position::after("9x7", "a1")));
        assert!(!looks_worth_swapping(&Position::after("7x9", "d5")));
    }
}
