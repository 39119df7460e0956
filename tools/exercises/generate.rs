//! Finds puzzles in games between the levels. The solver's limits are in nodes, so a seed and a
//! network always give the same ones.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use hex_game::coach::{Links, winning_moves};
use hex_game::engine::network::{Evaluator, Network};
use hex_game::engine::solver::{Solver, SolverOptions};
use hex_game::engine::{Engine, EngineOptions, Level, Limit, Mode};
use hex_game::game::{Board, Color, Move, Position, Size};
use hex_game::learn::puzzles::{Puzzle, SETS};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

const PUZZLES_PER_SET: usize = 48;

struct Grade {
    sides: RangeInclusive<usize>,
    most_wins: usize,
    /// The most positions that the proof of any one move may take.
    most_nodes: u64,
    /// The fewest that the proof of the whole puzzle may take.
    least_nodes: u64,
    /// The most that the network may expect the winning moves, together, at first sight.
    most_obvious: f32,
}

const GRADES: [Grade; SETS] = [
    Grade { sides: 4..=5, most_wins: 2, most_nodes: 6, least_nodes: 0, most_obvious: 1.0 },
    Grade { sides: 5..=6, most_wins: 2, most_nodes: 20, least_nodes: 1, most_obvious: 0.85 },
    Grade { sides: 6..=7, most_wins: 2, most_nodes: 60, least_nodes: 2, most_obvious: 0.7 },
    Grade { sides: 7..=8, most_wins: 1, most_nodes: 100, least_nodes: 3, most_obvious: 0.6 },
    Grade { sides: 8..=9, most_wins: 1, most_nodes: 150, least_nodes: 5, most_obvious: 0.5 },
];

pub fn all_sets(seed: u64) -> Vec<Puzzle> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut evaluator = Evaluator::new(Network::shipped().expect("the shipped network is sound"));
    let (mut puzzles, mut known) = (Vec::new(), HashSet::new());
    for (set, grade) in GRADES.iter().enumerate() {
        let mut found = Vec::new();
        while found.len() < PUZZLES_PER_SET {
            let sides = grade.sides.clone().count();
            let side = grade.sides.start() + found.len() * sides / PUZZLES_PER_SET;
            // One puzzle from a game, so that no two are a move apart.
            let boards = positions_of_a_game(side, &mut rng);
            let puzzle = search_backwards(&boards, set, &mut evaluator);
            found.extend(puzzle.filter(|(puzzle, _)| known.insert(puzzle.id())));
        }
        found.sort_by_key(|(puzzle, nodes)| (puzzle.side, *nodes));
        puzzles.extend(found.into_iter().map(|(puzzle, _)| puzzle));
        eprintln!("Set {} of {SETS} is complete", set + 1);
    }
    puzzles
}

/// The boards of one game, each mirrored if need be so that Red is to move.
fn positions_of_a_game(side: usize, rng: &mut Xoshiro256PlusPlus) -> Vec<Board> {
    let level = Level::new(rng.random_range(3..=5)).expect("these levels exist");
    let mut engine = Engine::new(
        Mode::Level(level),
        EngineOptions { seed: Some(rng.random()), threads: Some(1) },
    );
    let mut position = Position::new(Size::square(side).expect("the grades' sides are legal"));
    let mut next = position.size().cells().choose(rng).map(Move::Place);
    let mut boards = Vec::new();
    while let Some(played) = next {
        let Position { board, to_move, .. } = &position;
        boards.push(if *to_move == Color::Red { board.clone() } else { board.mirrored() });
        position.play(played).expect("engines play legal moves");
        next = engine.choose(&position, &Limit::default());
    }
    boards
}

/// The latest position that makes a puzzle, with the size of its proof.
fn search_backwards(
    boards: &[Board],
    set: usize,
    evaluator: &mut Evaluator,
) -> Option<(Puzzle, u64)> {
    let (grade, limit) = (&GRADES[set], Limit::default());
    let mut solver = Solver::new(SolverOptions {
        max_nodes: Some(grade.most_nodes),
        ..SolverOptions::default()
    });
    for board in boards.iter().rev().take_while(|board| board.stone_count() >= 3) {
        if Color::BOTH.iter().any(|&color| board.winning_cell(color).is_some()) {
            continue;
        }
        // Earlier positions are harder still, so the first that cannot be proven ends the search.
        let proof = solver.solve(board, Color::Red, &limit)?;
        let (nodes, Some(winning)) = (solver.nodes(), proof.winning_move) else { continue };
        let policy = evaluator.evaluate(board, Color::Red, false).policy;
        let obviousness = |wins: &[_]| -> f32 {
            policy.iter().filter(|(cell, _)| wins.contains(cell)).map(|(_, prior)| prior).sum()
        };
        let is_plain =
            set > 0 && Links::are_bridges_enough(&board.with(winning, Color::Red), Color::Red);
        if nodes < grade.least_nodes || is_plain || obviousness(&[winning]) > grade.most_obvious {
            continue;
        }
        let threat = solver.solve(board, Color::Blue, &limit);
        if threat.is_none_or(|threat| threat.winner == Color::Red) {
            continue;
        }
        let wins = winning_moves(&mut solver, board, Color::Red, &limit)?;
        if wins.len() <= grade.most_wins && obviousness(&wins) <= grade.most_obvious {
            let [red, blue] = Color::BOTH.map(|color| {
                board.stones().filter(|stone| stone.1 == color).map(|stone| stone.0).collect()
            });
            return Some((Puzzle { set, side: board.size().rows(), red, blue, wins }, nodes));
        }
    }
    None
}
