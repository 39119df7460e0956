//! Openings in which a long ladder is about to start. Good players avoid those, so self-play alone
//! never teaches that a far stone decides them.

use hex_game::game::{Board, Cell, Color, Size};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

pub const SMALLEST_SIDE: usize = 8;

/// Columns to the right, and rows down.
type Step = (isize, isize);

/// Alternating stones. Red has come down to near the bottom edge, where Blue blocks it and leaves
/// one way: sideways, under a Blue wall.
pub fn draw(size: Size, rng: &mut impl Rng) -> Vec<Cell> {
    let (columns, rows) = (size.columns() as isize, size.rows() as isize);
    let row = rows - [2, 2, 3, 3, 4][rng.random_range(0..5)];
    let inset = rng.random_range(1..size.columns() / 2) as isize;
    let runs_right: bool = rng.random();
    let (column, ahead) = if runs_right { (inset, 1) } else { (columns - 1 - inset, -1) };
    let (behind_above, ahead_above) = if runs_right { (0, 1) } else { (1, 0) };
    let bridge_ahead = if runs_right { (2, -1) } else { (-1, -1) };

    let mut board = Board::new(size);
    let along = (ahead, 0);
    let wall = [along, along, along, bridge_ahead];
    walk(&mut board, Color::Blue, (column + ahead_above, row - 1), &wall, rng);
    walk(&mut board, Color::Blue, (column - behind_above, row + 1), &[(-ahead, 0)], rng);
    walk(&mut board, Color::Red, (column, row), &[], rng);
    let upwards = [(0, -1), (0, -1), (1, -1), (1, -2), (-1, -1)];
    walk(&mut board, Color::Red, (column + behind_above, row - 1), &upwards, rng);

    // Red's spare stones may be escapes, and Blue's may spoil them.
    let count = |board: &Board, color| stones_of(board, color).len();
    let blue = count(&board, Color::Blue).max(count(&board, Color::Red) + 1);
    for (color, wanted) in [(Color::Red, blue + rng.random_range(0..2)), (Color::Blue, blue)] {
        for _ in count(&board, color)..wanted {
            let first_row = if rng.random_bool(0.2) { row as usize } else { 0 };
            if let Some(cell) = board.empty_cells().filter(|c| c.row() >= first_row).choose(rng) {
                board.place(cell, color);
            }
        }
    }
    let [red, blue] = Color::BOTH.map(|color| stones_of(&board, color));
    let turn = |n: usize| [&red, &blue][n % 2].get(n / 2).copied();
    (0..).map_while(turn).collect()
}

/// Places stones by random steps until one would leave the board or meet a stone.
fn walk(board: &mut Board, color: Color, mut at: Step, steps: &[Step], rng: &mut impl Rng) {
    while (0..board.size().columns() as isize).contains(&at.0)
        && (0..board.size().rows() as isize).contains(&at.1)
        && let cell = Cell::new(at.0 as usize, at.1 as usize)
        && board.is_free(cell)
    {
        board.place(cell, color);
        let Some(step) = steps.choose(rng) else { return };
        at = (at.0 + step.0, at.1 + step.1);
    }
}

fn stones_of(board: &Board, color: Color) -> Vec<Cell> {
    board.stones().filter(|&(_, owner)| owner == color).map(|(cell, _)| cell).collect()
}
