use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::*;
use crate::engine::Limit;
use crate::engine::network::Network;
use crate::game::{Board, Color, Position, Size};

fn searcher(threads: usize) -> Searcher {
    Searcher::new(&Network::shipped().unwrap(), threads, 0)
}

fn mover_wins(board: &Board, mover: Color) -> bool {
    board.winner().is_none()
        && board.empty_cells().any(|cell| {
            let mut after = board.clone();
            after.place(cell, mover);
            !mover_wins(&after, !mover)
        })
}

#[test]
fn verdicts_agree_with_brute_force() {
    let mut rng = StdRng::seed_from_u64(1);
    let size = Size::square(4).unwrap();
    for threads in [1, 3] {
        let mut searcher = searcher(threads);
        for _ in 0..25 {
            let mut cells: Vec<_> = size.cells().collect();
            cells.shuffle(&mut rng);
            let board = Board::with_stones(
                size,
                cells.into_iter().take(8).zip(Color::BOTH.into_iter().cycle()),
            );
            if board.winner().is_none() {
                searcher.look_at(&board, Color::Red);
                searcher.run(u32::MAX, &Limit::default());
                assert_eq!(
                    matches!(searcher.verdict().unwrap(), Verdict::Win(_)),
                    mover_wins(&board, Color::Red),
                    "{board:?}"
                );
            }
        }
    }
}

#[test]
fn what_is_known_below_a_move_survives_it() {
    let (mut searcher, mut board) = (searcher(1), Position::after("7", "b2").board);
    searcher.look_at(&board, Color::Blue);
    searcher.run(100, &Limit::default());
    let best = searcher.candidates().into_iter().max_by_key(|candidate| candidate.visits).unwrap();
    board.place(best.cell, Color::Blue);
    searcher.look_at(&board, Color::Red);
    assert!(best.visits > 5 && searcher.visits() >= best.visits);
    assert_eq!(searcher.candidates().len(), 47);
}

#[test]
fn a_full_graph_forgets_and_goes_on() {
    let mut searcher = searcher(2).with_memory(200_000);
    searcher.look_at(&Position::after("7", "b2").board, Color::Blue);
    searcher.run(2000, &Limit::default());
    assert!(searcher.visits() >= 2000 && searcher.bytes() < 210_000);
    assert_eq!(searcher.candidates().len(), 48);
}

#[test]
fn an_evaluation_that_was_cut_short_is_made_up_for() {
    let position = Position::after("7", "a2");
    let interrupted = || {
        let mut searcher = searcher(1);
        searcher.look_at(&position.board, position.to_move);
        searcher.play_out_in_vain();
        assert_eq!(searcher.visits(), 1);
        let cell = searcher.candidates()[0].cell;
        (searcher, cell)
    };

    let (mut searcher, cell) = interrupted();
    searcher.look_at(&position.board, position.to_move);
    searcher.try_move(cell);
    assert_eq!((searcher.visits(), searcher.candidates()[0].visits), (2, 1));

    let (mut searcher, cell) = interrupted();
    searcher.look_at(&position.board.with(cell, position.to_move), !position.to_move);
    assert_eq!((searcher.visits(), searcher.candidates().len()), (1, 47));
}
