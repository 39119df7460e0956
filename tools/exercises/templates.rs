//! Derives the edge templates with the solver.
//!
//! One stone, or two side by side, stand over a trapezoid of empty cells. The trapezoid is widened
//! until the stones reach the edge against any defence. Then Blue is given, one by one and from the
//! outside in, every cell that Red can do without.

use std::cmp::Reverse;

use hex_game::game::{Board, Cell, Color, Size};
use hex_game::learn::templates::{Diagram, Template};

use crate::solution::Analyst;

struct Search {
    row: usize,
    stones: usize,
    /// The widest stretch of the edge that is tried. Wider templates seldom find room in a game.
    widest: usize,
    /// Whether Blue already has the cell a bridge below the stone, which is the likeliest block.
    is_blocked: bool,
}

const SEARCHES: [Search; 8] = [
    Search { row: 2, stones: 1, widest: 2, is_blocked: false },
    Search { row: 3, stones: 1, widest: 5, is_blocked: false },
    Search { row: 3, stones: 1, widest: 5, is_blocked: true },
    Search { row: 4, stones: 2, widest: 6, is_blocked: false },
    Search { row: 4, stones: 1, widest: 8, is_blocked: false },
    Search { row: 4, stones: 1, widest: 8, is_blocked: true },
    Search { row: 5, stones: 2, widest: 8, is_blocked: false },
    Search { row: 5, stones: 1, widest: 10, is_blocked: false },
];

pub fn derive() -> Vec<Template> {
    let (mut analyst, mut templates) = (Analyst::new(None), Vec::new());
    for search @ &Search { row, stones, widest, .. } in &SEARCHES {
        let mut found: Vec<(usize, usize)> = Vec::new();
        for room in 0..=widest - (row + stones - 1) {
            // The other half of the cases are mirror images.
            for (left, right) in (0..=room / 2).map(|left| (left, room - left)) {
                let is_wider = found.iter().any(|known| known.0 <= left && known.1 <= right);
                let board = trapezoid(search, left, right);
                if !is_wider && holds(&board, &mut analyst) {
                    found.push((left, right));
                    let board = minimised(board, &mut analyst);
                    let intrusions = Template::intrusions_into(&board);
                    templates.push(Template {
                        row,
                        stones,
                        board: Diagram::of(&board),
                        intrusions,
                    });
                }
            }
        }
    }
    templates
}

/// `left` and `right` count the empty cells beside the stones, on their own row.
fn trapezoid(&Search { row, stones, is_blocked, .. }: &Search, left: usize, right: usize) -> Board {
    let first = row - 1 + left;
    let size = Size::new(first + stones + right, row + 1).expect("the searches are small");
    let owner = |cell: Cell| match (cell.row(), cell.column()) {
        // This stone touches nothing that the template's own stones do not touch.
        (0, column) if column == first => Some(Color::Red),
        (1, column) if (first..first + stones).contains(&column) => Some(Color::Red),
        (3, column) if is_blocked && column + 1 == first => Some(Color::Blue),
        (down, column) if down == 0 || column + down < row => Some(Color::Blue),
        _ => None,
    };
    Board::with_stones(size, size.cells().filter_map(|cell| Some((cell, owner(cell)?))))
}

fn holds(board: &Board, analyst: &mut Analyst) -> bool {
    analyst.solve(board, Color::Blue).is_some_and(|proof| proof.winner == Color::Red)
}

fn minimised(mut board: Board, analyst: &mut Analyst) -> Board {
    let anchor = board.stones().find(|stone| stone.1 == Color::Red).expect("Red has stones").0;
    let mut cells: Vec<Cell> = board.empty_cells().collect();
    cells.sort_by_key(|cell| (cell.row(), Reverse(cell.distance(anchor))));
    for cell in cells {
        let smaller = board.with(cell, Color::Blue);
        if holds(&smaller, analyst) {
            board = smaller;
        }
    }
    board
}
