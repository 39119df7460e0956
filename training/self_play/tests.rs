use std::pin::pin;
use std::task::{Context, Poll, Waker};

use hex_game::engine::network::{Evaluation, Evaluator, Network, View};
use hex_game::game::{Board, Cell, Color, Size};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::game::{Game, Progress};
use crate::game_log::{Chooser, FullSearch, LogWriter, LoggedGame, Turn};
use crate::openings;
use crate::replay::ReplayBuffer;
use crate::targets::{self, FinishedGame, Targets};

fn turn(cell: u16, chooser: Chooser, value: f32) -> Turn {
    Turn { cell, chooser, value, ..Turn::default() }
}

/// On 3×3, Red has b1 as a free stone. Blue plays a1, and Red wins by b2 and b3.
fn handicap_game() -> LoggedGame {
    let board = Board::with_stones(Size::square(3).unwrap(), [(Cell::new(1, 0), Color::Red)]);
    let mut game = LoggedGame::starting_from(&board, Color::Blue);
    for (cell, value) in [(0, -1.0), (4, 1.0), (3, -1.0), (7, 1.0)] {
        let search = FullSearch { first_look: 0.0, surprise: 0.67, policy: vec![(cell, 10_000)] };
        game.turns.push(Turn { full_search: Some(search), ..turn(cell, Chooser::Search, value) });
    }
    game
}

#[test]
fn targets_are_those_of_the_side_to_move_in_its_own_view() {
    let game = FinishedGame::new(handicap_game()).unwrap();
    let cells_of = |turn: usize| {
        let (_, mut view) = game.view(turn).unwrap();
        view.turned = false;
        let mut targets = Targets::default();
        game.add_targets(turn, view, &mut targets);
        let marked = |map: &[f32]| (0..9).filter(|&n| map[n] == 1.0).collect::<Vec<_>>();
        (targets.maps.chunks(9).map(marked).collect::<Vec<_>>(), targets.scalars[0])
    };
    let red = vec![vec![4], vec![3], vec![1, 4, 7], vec![]];
    assert_eq!(cells_of(1), (red, [1.0, 0.0, 0.0, 3.0]));
    // Blue sees the board transposed.
    let blue = vec![vec![1], vec![5], vec![], vec![3, 4, 5]];
    assert_eq!(cells_of(2), (blue, [-1.0, 0.0, 0.0, 2.0]));
}

#[test]
fn the_end_of_a_forced_sequence_reaches_its_start() {
    let first_value = |chooser: Chooser, chance: f32| {
        let mut turns: Vec<_> = (0..20).map(|n| Turn { chance, ..turn(n, chooser, 0.0) }).collect();
        turns.push(turn(20, chooser, 1.0));
        targets::values(&turns)[0]
    };
    assert!(first_value(Chooser::Search, 1.0) > 0.6);
    assert!((0.001..0.05).contains(&first_value(Chooser::Search, 0.3)));
    assert_eq!(first_value(Chooser::Careless, 1.0), 0.0);
}

#[test]
fn each_position_is_drawn_a_fixed_number_of_times_even_after_resuming() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut log = LogWriter::open(file.path()).unwrap();
    log.append(&handicap_game()).unwrap();
    let drawn = |already: usize| {
        let mut buffer = ReplayBuffer::open(file.path(), 0, already).unwrap();
        let mut turns: Vec<_> = std::iter::from_fn(|| buffer.draw()).map(|s| s.turn).collect();
        turns.sort_unstable();
        turns
    };
    assert_eq!(drawn(0), [0, 0, 1, 1, 2, 2, 3, 3]);
    assert_eq!(drawn(5).len(), 3);

    let mut buffer = ReplayBuffer::open(file.path(), 7, 0).unwrap();
    assert!(buffer.has_surplus());
    assert_eq!(buffer.draw().unwrap().unseen_weight, 8);
    assert!(!buffer.has_surplus());
    assert_eq!(buffer.draw().unwrap().unseen_weight, 0);
}

#[test]
fn every_kind_of_game_is_legal_and_ends_with_the_winning_stone() {
    let mut evaluator = Evaluator::new(Network::frozen().unwrap());
    let mut previous = None;
    for _ in 0..12 {
        let mut game = Game::new(Size::new(5, 4).unwrap(), previous.take());
        let log = loop {
            match game.advance().unwrap() {
                Progress::Asks(board, mover) => {
                    game.answer(evaluator.evaluate(&board, mover, false))
                }
                Progress::Over(log) => break log,
            }
        };
        for (n, turn) in log.turns.iter().enumerate() {
            let (board, _) = log.position(n).unwrap();
            assert!(board.winner().is_none());
            assert!(board.is_free(board.size().cell_at(turn.cell.into())));
        }
        let (board, loser) = log.position(log.turns.len()).unwrap();
        assert_eq!(board.winner(), Some(!loser));
        previous = Some(log);
    }
}

#[test]
fn every_board_that_is_drawn_has_room_for_every_kind_of_opening() {
    let rng = &mut StdRng::seed_from_u64(1);
    let mut sizes = Vec::new();
    // A new network plays the small boards that a trained one meets once in thousands of games.
    for samples_learned in [0, u64::from(u32::MAX)].repeat(20_000) {
        let size = openings::draw_size(samples_learned, rng);
        if !sizes.contains(&size) {
            sizes.push(size);
        }
    }
    let evaluate = async |board: &Board, mover| {
        let view = View { board_size: board.size(), mover, turned: false };
        Evaluation::from_outputs(board, view, &vec![0.0; board.size().area()], [0.0; 4], [2; 2])
    };
    assert!(sizes.len() > 30, "{sizes:?}");
    for size in sizes.repeat(200) {
        let context = &mut Context::from_waker(Waker::noop());
        let opening = pin!(openings::draw(size, &evaluate, rng)).poll(context);
        assert!(matches!(opening, Poll::Ready((board, _)) if board.winner().is_none()), "{size}");
    }
}
