//! A fixed workload for the solver.

use crate::game::{Board, Cell, Color, Size};

/// Three openings and four middle games from the network's own play: a side and the moves so far.
const PROBLEMS: [(usize, &str); 7] = [
    (6, "a3"),
    (7, "d2"),
    (7, "c3"),
    (8, "h4 d1 c7 f3 h2 h1 e3 e4 g2 h3 g3 g1 f2 f5"),
    (9, "f6 d2 h2 g3 h3 g4 h4 g5 h5 g7 g6 e8 d8 e7 d7 e6 d6"),
    (10, "j5 c5 g4 f6 e6 f5 e5 d8 e7 e8 g7 f7 h5 h4 g5 g3"),
    (
        11,
        "h3 i7 g5 f6 g6 f8 d8 f7 e6 d5 f5 d9 c9 b11 c10 c11 d10 d11 e10 e11 f10 f11 g10 g11 a11 b10 h10 h11 a10 b9 j10 i10 a9 b8 a8 b7 a7",
    ),
];

/// Each problem's board and side to move.
pub fn problems() -> impl Iterator<Item = (Board, Color)> {
    PROBLEMS.into_iter().filter_map(|(side, moves)| {
        let stones = moves.split(' ').filter_map(Cell::parse).zip(Color::BOTH.into_iter().cycle());
        let board = Board::with_stones(Size::square(side).ok()?, stones);
        let to_move = Color::BOTH[board.stone_count() % 2];
        Some((board, to_move))
    })
}
