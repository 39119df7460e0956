//! Finds puzzles in the network's careless games. The network rejects nearly all positions at a
//! glance, and the solver, which is dearer, sees only the rest. Its limits are in nodes, so the same
//! file and network always lead to the same puzzles.

use std::collections::HashSet;
use std::path::Path;

use hex_game::coach::Links;
use hex_game::engine::network::Evaluation;
use hex_game::game::{Board, Cell, Color, Size};
use hex_game::learn::puzzles::Puzzle;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::solution::Analyst;
use crate::{Outcome, files};

/// The number of puzzles wanted on each side of board.
const QUOTAS: [(usize, usize); 7] =
    [(5, 150), (6, 250), (7, 270), (8, 190), (9, 130), (10, 50), (11, 50)];
/// The most nodes for any one proof, which keeps the coach's rulings quick.
const MOST_NODES: u64 = 60;
const MOST_WINS: usize = 2;
const MOST_MOVES: usize = 7;
/// The search for a puzzle starts by asking that the network give the winning moves no more than
/// this at first sight. Such positions are rare, so it asks for less with each game.
const LEAST_OBVIOUS: f32 = 0.4;
/// The games after which any obviousness will do. The puzzles take these by turns, so that there
/// are easy ones and hard ones on every board.
const PATIENCE: [f32; 3] = [1.0, 60.0, 150.0];
/// Above one, the players choose unlikely moves more often, and so leave wins to be found.
const TEMPERATURE: f32 = 1.6;
/// The network's value from which on it takes a game for decided.
const CLEAR: f32 = 0.7;
const PLAUSIBLE_MOVES: usize = 8;

/// Adds ungraded puzzles until each board has its quota. The file is written after each.
pub fn top_up(data: &Path) -> Outcome {
    let path = data.join(files::PUZZLES);
    let mut puzzles: Vec<Puzzle> = files::read(&path)?;
    let mut known: HashSet<String> = puzzles.iter().map(Puzzle::id).collect();
    let mut analyst = Analyst::new(Some(MOST_NODES));
    loop {
        let wanted = QUOTAS.iter().filter_map(|&(side, quota)| {
            let count = puzzles.iter().filter(|puzzle| puzzle.side == side).count();
            (count < quota).then_some((count * 1000 / quota, side, count))
        });
        let Some((_, side, count)) = wanted.min() else { return Ok(()) };
        let mut rng = Xoshiro256PlusPlus::seed_from_u64((side << 32 | count) as u64);
        let mut most_obvious = LEAST_OBVIOUS;
        // Each game gives one puzzle at most, so that no two are a move apart.
        let puzzle = loop {
            most_obvious += (1.0 - LEAST_OBVIOUS) / PATIENCE[count % PATIENCE.len()];
            let game =
                play(Size::square(side).expect("the sides are legal"), &mut analyst, &mut rng);
            let puzzle = latest_puzzle(&game, most_obvious, &mut analyst);
            if let Some(puzzle) = puzzle.filter(|puzzle| known.insert(puzzle.id())) {
                break puzzle;
            }
        };
        puzzles.push(puzzle);
        files::write(&path, &puzzles)?;
    }
}

/// The positions of one game, the last first, each mirrored if need be so that Red is to move.
fn play(
    size: Size,
    analyst: &mut Analyst,
    rng: &mut Xoshiro256PlusPlus,
) -> Vec<(Board, Evaluation)> {
    let first = size.cells().choose(rng).expect("a board has cells");
    let (mut board, mut positions) = (Board::new(size).with(first, Color::Blue), Vec::new());
    while !Links::are_bridges_enough(&board, Color::Blue) {
        let evaluation = analyst.evaluator.evaluate(&board, Color::Red, false);
        let moves = favourites(&evaluation, PLAUSIBLE_MOVES);
        let weight = |(_, prior): &(Cell, f32)| prior.powf(1.0 / TEMPERATURE);
        let (cell, _) = *moves.choose_weighted(rng, weight).expect("the game is not over");
        let next = board.with(cell, Color::Red).mirrored();
        positions.push((std::mem::replace(&mut board, next), evaluation));
    }
    positions.reverse();
    positions
}

fn favourites(evaluation: &Evaluation, count: usize) -> Vec<(Cell, f32)> {
    let mut moves = evaluation.policy.clone();
    moves.sort_by(|a, b| b.1.total_cmp(&a.1));
    moves.truncate(count);
    moves
}

fn latest_puzzle(
    game: &[(Board, Evaluation)],
    most_obvious: f32,
    analyst: &mut Analyst,
) -> Option<Puzzle> {
    for (board, _) in game.iter().filter(|(board, evaluation)| may_be_sharp(board, evaluation)) {
        if blues_value(board, analyst) < CLEAR {
            continue;
        }
        let board = without_forcing_moves(board, analyst);
        let evaluation = analyst.evaluator.evaluate(&board, Color::Red, false);
        if !may_be_sharp(&board, &evaluation)
            || !has_few_wins(&board, &evaluation, most_obvious, analyst)
        {
            continue;
        }
        // Earlier positions are harder still, so the first that cannot be proven ends the search.
        if analyst.solve(&board, Color::Red)?.winner == Color::Red
            && let Some(puzzle) = proven(&board, analyst)
        {
            return Some(puzzle);
        }
    }
    None
}

fn may_be_sharp(board: &Board, evaluation: &Evaluation) -> bool {
    let (area, needed) = (board.size().area(), evaluation.stones_needed);
    // With fewer stones the proofs are too long, and with more the board is a clutter.
    (area / 7..=area / 2).contains(&board.stone_count())
        && !needed.0.contains(&1)
        && needed[Color::Red] <= MOST_MOVES + 1
        && evaluation.value > -0.5
}

/// The network's value for Blue, with Blue to move.
fn blues_value(board: &Board, analyst: &mut Analyst) -> f32 {
    analyst.evaluator.evaluate(board, Color::Blue, false).value
}

/// Stepping into a bridge that Blue has to save keeps any win, and so would count as a solution.
/// This plays each such move and its answer beforehand.
fn without_forcing_moves(board: &Board, analyst: &mut Analyst) -> Board {
    let mut board = board.clone();
    for link in Links::bridges(&board, Color::Blue).into_iter().flat_map(|found| found.links) {
        let pair = [link.carrier[0], link.carrier[1]];
        let forces = |&[intrusion, answer]: &[Cell; 2]| {
            board.is_free(intrusion)
                && board.is_free(answer)
                && blues_value(&board.with(intrusion, Color::Red), analyst) < 0.0
        };
        if let Some([intrusion, answer]) = [pair, [pair[1], pair[0]]].into_iter().find(forces) {
            board = board.with(intrusion, Color::Red).with(answer, Color::Blue);
        }
    }
    board
}

/// Whether the network believes that few moves win, and would not have guessed them.
fn has_few_wins(
    board: &Board,
    evaluation: &Evaluation,
    most_obvious: f32,
    analyst: &mut Analyst,
) -> bool {
    let (mut wins, mut obviousness, mut best) = (0, 0.0, 1.0f32);
    for (cell, prior) in favourites(evaluation, usize::MAX) {
        let value = blues_value(&board.with(cell, Color::Red), analyst);
        best = best.min(value);
        if value < 0.0 {
            (wins, obviousness) = (wins + 1, obviousness + prior);
        }
        if wins > MOST_WINS
            || obviousness > most_obvious
            || value < 0.0 && saves_a_bridge(board, cell)
        {
            return false;
        }
    }
    best < -CLEAR
}

/// The puzzle, if the solver agrees with the network about a position that Red wins.
fn proven(board: &Board, analyst: &mut Analyst) -> Option<Puzzle> {
    let wins = analyst.red_wins(board, MOST_WINS)?;
    if wins.iter().any(|&cell| saves_a_bridge(board, cell)) {
        return None;
    }
    let side = board.size().rows();
    // One move is too little for any board but the smallest.
    let line = analyst.line(board, &wins, MOST_MOVES).filter(|line| line.len() > 1 || side <= 5)?;
    let [red, blue] = Color::BOTH.map(|color| {
        board.stones().filter(|stone| stone.1 == color).map(|stone| stone.0).collect()
    });
    Some(Puzzle { rating: 0, themes: Vec::new(), side, red, blue, wins, line })
}

/// Whether the move is the reflex answer to a blue stone in a bridge, which is no puzzle.
fn saves_a_bridge(board: &Board, cell: Cell) -> bool {
    let around = board.owners_around(cell);
    let pattern = [Color::Red, Color::Blue, Color::Red].map(Some);
    (0..6).any(|start| (0..3).all(|step| around[(start + step) % 6] == pattern[step]))
}
