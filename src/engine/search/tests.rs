use std::cell::RefCell;
use std::collections::VecDeque;
use std::pin::pin;
use std::task::{Context, Waker};

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::graph::{Descent, Graph, Path};
use super::key::{Exchange, position_key};
use super::node::{FirstLook, Worth};
use super::*;
use crate::engine::Limit;
use crate::engine::network::{Evaluator, Network};
use crate::game::{Board, Cell, Color, Position, Size};

fn searcher(threads: usize) -> Searcher {
    Searcher::new(&Network::frozen().unwrap(), threads, 0)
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
    for (threads, tuning) in [(1, Tuning::FROZEN), (3, Tuning::default())] {
        let mut searcher = searcher(threads).with_tuning(tuning);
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
    let mut searcher = searcher(2).with_tuning(Tuning::default()).with_memory(200_000);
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

#[test]
fn the_patient_searcher_reaches_the_same_verdicts_as_brute_force() {
    let evaluator = RefCell::new(Evaluator::new(Network::frozen().unwrap()));
    let evaluate =
        async |board: &Board, mover| evaluator.borrow_mut().evaluate(board, mover, false);
    let mut rng = StdRng::seed_from_u64(2);
    let size = Size::square(3).unwrap();
    let mut checked = 0;
    let search = async {
        for _ in 0..20 {
            let mut cells: Vec<_> = size.cells().collect();
            cells.shuffle(&mut rng);
            let board = Board::with_stones(size, [(cells[0], Color::Red), (cells[1], Color::Blue)]);
            let mut searcher = PatientSearcher::new(&board, Color::Red, &evaluate).await;
            for &cell in &cells[2..] {
                for _ in 0..500 {
                    searcher.try_move(cell).await;
                }
            }
            for candidate in searcher.candidates() {
                let wins = !mover_wins(&board.with(candidate.cell, Color::Red), Color::Blue);
                assert_eq!(matches!(candidate.verdict.unwrap(), Verdict::Win(_)), wins);
                checked += 1;
            }
        }
    };
    assert!(pin!(search).poll(&mut Context::from_waker(Waker::noop())).is_ready());
    assert_eq!(checked, 20 * 7);
}

#[test]
fn a_limit_counts_the_visits_of_each_run() {
    let mut searcher = searcher(1);
    searcher.look_at(&Position::after("7", "b2").board, Color::Blue);
    let limit = Limit::default().at_most_visits(20);
    let totals = [u32::MAX, u32::MAX, 50].map(|total| {
        searcher.run(total, &limit);
        searcher.visits()
    });
    assert_eq!(totals, [21, 41, 50]);
}

#[test]
fn more_exploration_tries_more_moves() {
    let tried = |settings| {
        let mut searcher = searcher(1).with_tuning(Tuning::parse(settings).unwrap());
        searcher.start_afresh(1);
        searcher.look_at(&Position::after("7", "b2").board, Color::Blue);
        searcher.run(60, &Limit::default());
        searcher.candidates().iter().filter(|candidate| candidate.visits > 0).count()
    };
    assert!(tried("exploration=0.1") < tried("exploration=8,untried-penalty=0"));
}

/// The exchange of the last two moves.
fn exchange(moves: &str) -> Exchange {
    let mut cells = moves.split(' ').rev().filter_map(Cell::parse);
    let last = cells.next().unwrap();
    Exchange::new(&Position::after("11", moves).board, cells.next(), last)
}

#[test]
fn an_exchange_is_its_two_moves_and_the_stones_near_the_last() {
    let plain = exchange("f5 f6");
    for far in ["a1 k11", "f9 i6", "h8 d4"] {
        assert_eq!(exchange(&format!("{far} f5 f6")), plain, "{far}");
    }
    for other in ["f8 a1 f5 f6", "a1 h4 f5 f6", "f5 a1 k11 f6", "a1 f5 f6", "a1 f6 f5"] {
        assert_ne!(exchange(other), plain, "{other}");
    }
}

#[test]
fn a_search_corrects_first_looks_after_the_same_exchange_only() {
    let mut graph = Graph::new(Tuning::parse("correction=0.5").unwrap());
    let add = |graph: &mut Graph, id, utility, exchange| {
        let (worth, moves) = (Worth { value: utility, utility }, vec![(Cell::new(0, 0), 1.0)]);
        graph.fill(id, FirstLook { worth, careless_value: 0.0, exchange, verdict: None, moves });
        graph.node(id).worth.utility
    };
    let (same, other) = (Some(exchange("f5 f6")), Some(exchange("f5 f7")));
    let (root, _) = graph.find_or_add(1);
    add(&mut graph, root, 0.25, same);
    let mut path = Path::new();
    let Descent::NewLeaf(leaf) = graph.descend(root, Color::Red, None, &mut path) else { panic!() };
    // The opponent gets 0.25 after the only move, so the first look was 0.5 too high.
    add(&mut graph, leaf, 0.25, None);
    graph.ascend(&path, true);

    let (twin, stranger) = (graph.find_or_add(2).0, graph.find_or_add(3).0);
    assert_eq!(add(&mut graph, twin, 0.5, same), 0.25);
    assert_eq!(add(&mut graph, stranger, 0.5, other), 0.5);

    // The game goes on elsewhere, and the lesson stays until memory runs short.
    for (least_visits, key, expected) in [(0, 4, 0.25), (2, 5, 0.5)] {
        let (stranger, _) = graph.find_or_add(3);
        graph.keep_below(stranger, least_visits);
        let (later, _) = graph.find_or_add(key);
        assert_eq!(add(&mut graph, later, 0.5, same), expected);
    }
}

/// The mean number of `threads` that have work, if each evaluation takes equally long.
fn busy_threads(position: &Position, threads: usize, visits: usize) -> f32 {
    let mut evaluator = Evaluator::new(Network::frozen().unwrap());
    let mut look = |board: &Board, mover| {
        FirstLook::new(board, mover, evaluator.evaluate(board, mover, false))
    };
    let (board, mover, mut graph) =
        (&position.board, position.to_move, Graph::new(Tuning::default()));
    let (root, _) = graph.find_or_add(position_key(board, mover));
    graph.fill(root, look(board, mover));
    let (mut under_way, mut busy) = (VecDeque::new(), 0);
    for _ in 0..visits {
        while under_way.len() < threads {
            let mut path = Path::new();
            match graph.descend(root, mover, None, &mut path) {
                Descent::NewLeaf(leaf) => under_way.push_back((leaf, path)),
                Descent::Known => graph.ascend(&path, true),
                Descent::Busy => {
                    graph.ascend(&path, false);
                    break;
                }
            }
        }
        busy += under_way.len();
        let (leaf, path) = under_way.pop_front().unwrap();
        let (board, mover) = graph.follow(&path, board, mover);
        graph.fill(leaf, look(&board, mover));
        graph.ascend(&path, true);
    }
    busy as f32 / visits as f32
}

#[test]
fn sixteen_threads_find_work_even_in_a_forcing_line() {
    for moves in ["a3", "a3 f6 g4 d7 e7", "i8 i11 h10 h9 i9 h8 i7 i6 h6 h7 f8 f9 e9 d10 e10 e8 d9"]
    {
        let busy = busy_threads(&Position::after("11", moves), 16, 400);
        assert!(busy > 15.0, "{busy} after {moves}");
    }
}
