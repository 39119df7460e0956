use std::collections::HashSet;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::table::Profile;
use super::variety::Variety;
use super::{LevelPlayer, favourite, finishing};
use crate::engine::network::{Evaluator, Features, Network, View};
use crate::engine::search::{Candidate, Searcher, Tuning, Verdict};
use crate::engine::solver::Solver;
use crate::engine::{Engine, EngineOptions, Level, Limit, Mode, StopFlag};
use crate::game::{Board, Cell, Color, Move, Position, Size};

fn engine(level: Level, seed: u64) -> Engine {
    Engine::new(Mode::Level(level), EngineOptions { threads: Some(1), seed: Some(seed) })
        .with_network(Network::frozen().unwrap())
}

fn level(number: usize) -> Level {
    Level::all().nth(number - 1).unwrap()
}

/// More than any level but the strongest takes.
fn patient() -> Limit {
    Limit::default().at_most_visits(1000)
}

/// Plays Red against a Blue who always takes the first free cell.
fn game_against_first_free_cell(engine: &mut Engine, size: &str) -> Vec<Cell> {
    let (mut position, mut cells) = (Position::after(size, ""), Vec::new());
    engine.start_game();
    while position.winner().is_none() {
        let played = match position.to_move {
            Color::Red => engine.choose(&position, &patient()),
            Color::Blue => position.board.empty_cells().next().map(Move::Place),
        };
        position.play(played.unwrap()).unwrap();
        cells.extend(position.last_stone);
    }
    cells
}

#[test]
fn every_level_takes_a_win_and_blocks_a_loss() {
    for level in Level::all() {
        for seed in 0..5 {
            let mut engine = engine(level, seed);
            let mut answer = |moves| engine.choose(&Position::after("4", moves), &patient());
            assert_eq!(answer("a1 d1 a2 d2 a3 d3"), Move::parse("a4"), "{level:?}");
            assert_eq!(answer("a1 d1 a2 d2 a3"), Move::parse("a4"), "{level:?}");
        }
    }
}

#[test]
fn every_level_plays_legally_on_any_shape_with_no_time_at_all() {
    let stop = StopFlag::default();
    stop.raise();
    for level in Level::all() {
        let mut engine = engine(level, 1);
        for (size, moves) in [
            ("1", ""),
            ("1x64", "a5"),
            ("64x1", ""),
            ("2", "a1"),
            ("9x13", "c3"),
            ("11", ""),
            ("40", "c3 d4"),
        ] {
            let mut position = Position::after(size, moves).with_swap_rule(true);
            let played = engine.choose(&position, &Limit::new(None, stop.clone())).unwrap();
            assert!(played.cell().is_some() || (played.is_swap() && position.may_swap()));
            position.play(played).unwrap();
        }
        assert_eq!(engine.choose(&Position::after("1", "a1"), &patient()), None);
    }
}

#[test]
fn games_vary_and_a_seed_replays_them() {
    for level in (1..=7).map(level) {
        let game = |engine: &mut Engine| game_against_first_free_cell(engine, "7");
        assert_eq!(game(&mut engine(level, 3)), game(&mut engine(level, 3)), "{level:?}");
        let mut one_engine = engine(level, 3);
        let games: HashSet<_> = (0..8).map(|_| game(&mut one_engine)).collect();
        assert_eq!(games.len(), 8, "{level:?}");
    }
}

/// Red's first move after a game that began with a1 and had `moves` red moves in all.
fn detour_after(moves: usize, values: [f32; 3], verdict: Option<Verdict>) -> Option<Cell> {
    let (board, a1) = (Position::after("5", "").board, Cell::new(0, 0));
    let candidates = [0, 1, 2].map(|n| {
        let (cell, visits, value) = (Cell::new(n, 0), 30 - 10 * n as u32, values[n]);
        let verdict = verdict.filter(|_| n == 0);
        Candidate { cell, prior: 0.3, visits, value, utility: value, verdict }
    });
    let mut variety = Variety::default();
    variety.note(&board, Color::Red, a1, &candidates);
    for row in 1..moves {
        variety.note(&board.with(a1, Color::Red), Color::Red, Cell::new(0, row), &[]);
    }
    variety.start_game();
    variety.detour(&board, Color::Red, a1, &candidates)
}

#[test]
fn a_game_is_left_only_by_a_move_about_as_good() {
    assert_eq!(detour_after(5, [0.5, 0.45, 0.45], None), Some(Cell::new(1, 0)));
    assert_eq!(detour_after(5, [0.5, 0.1, 0.45], None), Some(Cell::new(2, 0)));
    assert_eq!(detour_after(5, [0.5, 0.1, 0.1], None), None);
    assert_eq!(detour_after(5, [1.0, 0.99, 0.99], Some(Verdict::Win(9))), None);
}

#[test]
fn a_level_that_only_glances_leaves_a_game_at_a_cost_of_a_tenth_at_most() {
    let network = Network::frozen().unwrap();
    let (mut detours, mut refusals) = (0, 0);
    for (seed, moves) in (0..).zip(["a2", "c3", "d4 c3", "b6 d4", "d4 c6 d5", "a4 d3 c3 d2"]) {
        let Position { board, to_move: mover, .. } = Position::after("7", moves);
        let mut searcher = Searcher::new(&network, 1, seed);
        let mut evaluator = Evaluator::new(network.clone());
        let mut values = |cell| {
            let after = board.with(cell, mover);
            [false, true].map(|turned| -evaluator.evaluate(&after, !mover, turned).value)
        };
        for cell in board.empty_cells() {
            let mut variety = Variety::default();
            searcher.start_afresh(seed);
            let candidates = variety.survey(&board, mover, cell, &mut searcher, &Limit::default());
            // The later moves make the game long enough to have ended.
            (0..7).for_each(|n| {
                variety.note(&board, mover, cell, if n == 0 { &candidates } else { &[] })
            });
            variety.start_game();
            let Some(other) = variety.detour(&board, mover, cell, &candidates) else {
                refusals += 1;
                continue;
            };
            let ([a, b], [c, d]) = (values(cell), values(other));
            assert!(c.max(d) >= a.min(b) - 0.1, "{other} for {cell} after {moves}");
            detours += 1;
        }
    }
    assert!(detours > 100 && refusals > 0, "{detours} {refusals}");
}

#[test]
fn on_a_clock_level_8_spends_its_effort_where_the_choice_is_hard() {
    let visits_for = |size, moves| {
        let (network, mut rng) = (Network::frozen().unwrap(), StdRng::seed_from_u64(1));
        let mut player = LevelPlayer::new(Level::STRONGEST, &network, 1, Tuning::FROZEN, &mut rng);
        let limit = Limit::default().at_most_visits(1200).usually(1.0 / 3.0);
        player.choose(&Position::after(size, moves), &limit, &mut rng).unwrap();
        player.searcher.visits()
    };
    let open_board = visits_for("13", "a13 d10");
    let broken_bridge = visits_for("11", "a3 f6 g4 d7 e7");
    let forced_block = visits_for("4", "a1 d1 a2 d2 a3");
    assert!(open_board > 400 && broken_bridge < 400, "{open_board} {broken_bridge}");
    assert!(forced_block < 10, "{forced_block}");
}

#[test]
fn taking_back_the_first_moves_uses_none_up() {
    assert_eq!(detour_after(2, [0.5, 0.45, 0.45], None), None);
}

#[test]
fn every_level_swaps_the_centre_and_leaves_the_acute_corner() {
    for level in Level::all() {
        for side in [3, 5, 7, 11, 13, 15, 20] {
            let swaps = |cell: Cell| {
                let position =
                    Position::after(&side.to_string(), &cell.to_string()).with_swap_rule(true);
                engine(level, 1).choose(&position, &Limit::default().at_most_visits(1))
                    == Some(Move::SwapPieces)
            };
            assert!(
                swaps(Cell::new(side / 2, side / 2)) && !swaps(Cell::new(0, 0)),
                "{level:?} on {side}"
            );
        }
    }
}

#[test]
fn with_the_swap_rule_the_first_stone_is_neither_central_nor_hopeless() {
    for seed in 0..5 {
        let position = Position::after("11", "").with_swap_rule(true);
        let cell = engine(level(5), seed).choose(&position, &patient()).unwrap().cell().unwrap();
        assert!(cell.distance(Cell::new(5, 5)) >= 3 && cell != Cell::new(0, 0), "{cell}");
    }
}

#[test]
fn a_chain_of_bridges_is_finished_without_a_wasted_move() {
    for (size, moves, bridges) in
        [("7", "d4 a1 e2 g7 c6 g6", 4), ("9", "g2 a1 f4 a2 e6 i8 d8 i9", 5)]
    {
        for level in (5..=8).map(level) {
            let (mut position, mut engine) = (Position::after(size, moves), engine(level, 1));
            for _ in 0..bridges {
                position.to_move = Color::Red;
                position.play(engine.choose(&position, &patient()).unwrap()).unwrap();
            }
            assert_eq!(position.winner(), Some(Color::Red), "{level:?} {:?}", position.board);
        }
    }
}

#[test]
fn levels_4_and_5_finish_by_any_safe_move_and_the_stronger_ones_by_the_best() {
    let board = Position::after("7", "d4 a1 e2 g7 c6 g6").board;
    let mut searcher = Searcher::new(&Network::frozen().unwrap(), 1, 0);
    let different_moves = [4, 5, 6, 7, 8].map(|number| {
        let manner = Profile::of(level(number)).finishing.unwrap();
        let moves = (0..30).map(|seed| {
            let (limit, mut rng) = (Limit::default(), StdRng::seed_from_u64(seed));
            searcher.start_afresh(0);
            finishing::direct_move(&board, Color::Red, &mut searcher, manner, &limit, &mut rng)
                .unwrap()
        });
        moves.collect::<HashSet<_>>().len()
    });
    assert_eq!(different_moves, [4, 4, 1, 1, 1]);
}

#[test]
fn finishing_does_not_come_before_saving_a_bridge() {
    // Blue's walls leave no way round the bridge from d4 to c6.
    let position = Position::after("7", "d4 a5 e2 b5 c6 e5 a1 f5 a2 g5 g7 c5");
    for level in (5..=8).map(level) {
        assert_eq!(engine(level, 1).choose(&position, &patient()), Move::parse("d5"), "{level:?}");
    }
}

#[test]
fn a_hopeless_game_gets_one_of_the_most_stubborn_moves() {
    let mut evaluator = Evaluator::new(Network::frozen().unwrap());
    for (size, moves) in [("9x13", "d8 b11 i10 h3"), ("11", "a1 f6 k11 c8 a2 i4")] {
        let position = Position::after(size, moves);
        let mut blues_value = |cell| {
            let after = position.board.with(cell, Color::Red);
            [false, true].map(|turned| evaluator.evaluate(&after, Color::Blue, turned).value)
        };
        let mut cells: Vec<(Cell, f32)> = position
            .board
            .empty_cells()
            .map(|cell| (cell, blues_value(cell).iter().sum()))
            .collect();
        cells.sort_by(|a, b| a.1.total_cmp(&b.1));
        for level in (5..=8).map(level) {
            let played = engine(level, 1).choose(&position, &patient());
            let rank = cells.iter().position(|&(cell, _)| Some(Move::Place(cell)) == played);
            assert!(rank.unwrap() < cells.len() / 5, "{level:?} on {size}: {played:?}, {rank:?}");
        }
    }
}

#[test]
fn direct_cells_are_those_that_leave_fewer_stones_to_place() {
    let (mut rng, mut features) = (StdRng::seed_from_u64(6), Features::default());
    for _ in 0..100 {
        let size = Size::new(rng.random_range(1..8), rng.random_range(1..8)).unwrap();
        let stones = size
            .cells()
            .filter_map(|cell| Color::BOTH.get(rng.random_range(0..5)).map(|&color| (cell, color)));
        let board = Board::with_stones(size, stones);
        if board.winner().is_some() {
            continue;
        }
        for mover in Color::BOTH {
            let mut needed = |board: &Board| {
                features.read(board, View { board_size: size, mover, turned: false });
                features.stones_needed()[0]
            };
            let (before, direct) = (needed(&board), finishing::direct_cells(&board, mover));
            for cell in board.empty_cells() {
                let is_direct = needed(&board.with(cell, mover)) < before;
                assert_eq!(finishing::is_among(&direct, cell), is_direct, "{cell} on {board:?}");
            }
        }
    }
}

#[test]
fn a_proven_win_is_kept_against_any_defence() {
    for seed in 0..3 {
        let mut position = Position::after("6", "c4");
        let mut defender =
            Engine::new(Mode::Heuristic, EngineOptions { threads: None, seed: Some(seed) });
        let (mut winner, mut solver) = (engine(Level::STRONGEST, seed), Solver::default());
        while position.winner().is_none() {
            let engine = if position.to_move == Color::Red { &mut winner } else { &mut defender };
            position.play(engine.choose(&position, &patient()).unwrap()).unwrap();
            let proof = solver.solve(&position.board, position.to_move, &Limit::default());
            assert_eq!(proof.unwrap().winner, Color::Red, "{:?}", position.board);
        }
    }
}

#[test]
fn the_favourite_is_the_move_that_is_most_surely_good() {
    let choose = |moves: [(u32, f32); 2]| {
        let candidates = [0, 1].map(|n| {
            let (cell, (visits, value)) = (Cell::new(n, 0), moves[n]);
            Candidate { cell, prior: 0.5, visits, value, utility: value, verdict: None }
        });
        favourite(&candidates).unwrap().cell.column()
    };
    assert_eq!(choose([(100, 0.0), (80, 0.2)]), 1);
    assert_eq!(choose([(100, 0.0), (2, 0.2)]), 0);
    assert_eq!(choose([(1, -0.8), (0, 0.5)]), 0);
}
