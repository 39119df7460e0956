//! The coach's figures: `cargo bench --bench coach [speed|objections|verdicts|favourites|start] [FILE]`,
//! `-- losses [SEED]`, or `-- reasons FILE…` and `-- trust FILE…`, which check the mistakes that a
//! review finds in these records.
//!
//! `favourites` takes solved positions from FILE, with a size, moves and `red` or `blue` on each line,
//! apart by tabs. Without one it solves positions from games between the levels.

#[path = "../../tests/coach/claims.rs"]
mod claims;
mod teaching;
#[path = "../../tests/coach/truth.rs"]
pub mod truth;

use std::collections::HashMap;
use std::time::{Duration, Instant};
use std::{env, fs};

use hex_game::coach::{self, Effort, Judgement, Review};
use hex_game::engine::solver::Solver;
use hex_game::engine::{Limit, StopFlag};
use hex_game::game::{Color, Position};
use hex_game::record::{self, Game, NodeId};
use truth::{game_between, winner};

fn main() {
    let words: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    match words.first().map(String::as_str) {
        Some(part @ ("reasons" | "trust")) => {
            return teaching::records(&words[1..], part == "trust");
        }
        Some("losses") => {
            return teaching::losses(words.get(1).map_or(0, |it| it.parse().unwrap()));
        }
        _ => {}
    }
    let parts: [(&str, &dyn Fn()); 5] = [
        ("objections", &objections),
        ("speed", &speed),
        ("verdicts", &verdicts),
        ("favourites", &|| favourites(words.get(1))),
        ("start", &worth_of_starting),
    ];
    parts
        .iter()
        .filter(|(name, _)| words.first().is_none_or(|word| word == name))
        .for_each(|(_, measure)| measure());
}

/// In the order of the moves, each with the time at which it came.
fn review(game: &Game) -> Vec<(NodeId, Judgement, Duration)> {
    let (start, mut judged) = (Instant::now(), Vec::new());
    let keep = |node, judgement| judged.insert(0, (node, judgement, start.elapsed()));
    Review::new(game, NodeId::ROOT, Effort::NORMAL).run(&StopFlag::default(), keep).unwrap();
    judged
}

fn cut_to(mut game: Game, moves: usize) -> Option<Game> {
    let last = game.line_from(NodeId::ROOT).nth(moves)?;
    if let Some(next) = game.first_child(last) {
        game.delete(next);
    }
    Some(game)
}

fn speed() {
    let games: Vec<Game> =
        (0..).filter_map(|seed| cut_to(game_between([4, 4], 13, seed), 60)).take(2).collect();
    let times: Vec<_> =
        games.iter().map(review).map(|judged| (judged[59].2, judged[0].2)).collect();
    let (first, whole) =
        (times.iter().map(|time| time.0).max(), times.iter().map(|time| time.1).max());
    println!(
        "Review of 60 moves on 13x13, the slowest of 2: {:.1?}, first result {:.2?}",
        whole.unwrap(),
        first.unwrap()
    );

    let positions =
        games.iter().flat_map(|game| game.nodes().step_by(6).map(|node| game.position(node)));
    let large = [(19, 41), (19, 60), (64, 41), (64, 60)].map(|(side, moves)| {
        let game = cut_to(game_between([0, 0], side, 0), moves).unwrap();
        game.position(game.end())
    });
    let time = |position: Position| {
        let start = Instant::now();
        coach::hint(&position, &Limit::default());
        start.elapsed()
    };
    let times: Vec<Duration> = positions.chain(large).map(time).collect();
    println!("Hint, the slowest of {}: {:.0?}", times.len(), times.iter().max().unwrap());
}

/// The check of every move of a beginner's, as in a teaching game.
fn objections() {
    let (mut times, mut stopped) = (Vec::new(), 0);
    for game in (0..3).map(|seed| game_between([1, 3], 11, seed)) {
        let mut last_objection = None;
        for node in game.nodes() {
            let Some((Color::Red, played)) = game.node(node).played() else { continue };
            let (position, start) = (game.position(game.parent(node).unwrap()), processor_time());
            let objection = coach::check_move(&position, played, Some(false), &StopFlag::default());
            times.push(processor_time() - start);
            let since = last_objection.map(|turns| position.turns - turns);
            if objection.unwrap().is_some_and(|objection| objection.is_due(since)) {
                (last_objection, stopped) = (Some(position.turns), stopped + 1);
            }
        }
    }
    let (count, slowest) = (times.len(), times.iter().max().unwrap());
    let mean = times.iter().sum::<Duration>() / count as u32;
    println!(
        "Check of {count} moves on 11x11: {mean:.0?} on average, {slowest:.0?} at most; {stopped} stopped"
    );
}

/// Of this thread.
fn processor_time() -> Duration {
    let figures = fs::read_to_string("/proc/thread-self/schedstat").unwrap();
    Duration::from_nanos(figures.split(' ').next().unwrap().parse().unwrap())
}

fn verdicts() {
    let [mut thrown, mut caught, mut flagged, mut harmless] = [0; 4];
    let mut openings = HashMap::new();
    for seed in 0..24 {
        let mut game = game_between([1 + (seed % 3) as u8, 1 + (seed / 3 % 3) as u8], 7, seed);
        game.info.swap_rule = Some(false);
        let mut winner_at = |node| {
            let Position { board, to_move, .. } = game.position(node);
            *openings.entry(board.to_string()).or_insert_with(|| winner(&board, to_move))
        };
        for (node, judgement, _) in review(&game) {
            let parent = game.parent(node).unwrap();
            let to_move = game.position(parent).to_move;
            let keeps = winner_at(node) == to_move;
            let is_flagged = judgement.theoretical_verdict().is_mistake();
            let throws = !keeps && winner_at(parent) == to_move;
            thrown += usize::from(throws);
            caught += usize::from(throws && is_flagged);
            flagged += usize::from(is_flagged);
            harmless += usize::from(is_flagged && !throws);
        }
    }
    println!(
        "7x7, 24 games: {caught} of {thrown} moves that lose a win are judged mistakes or blunders"
    );
    println!("Of {flagged} so judged, {harmless} lost no win");
}

fn favourites(file: Option<&String>) {
    let from_line = |line: &str| {
        let [size, moves, winner, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            return None;
        };
        let game = record::read(moves.as_bytes(), Some(size.parse().ok()?)).ok()?.pop()?;
        Some((game, Color::BOTH.into_iter().find(|color| color.keyword() == winner)?))
    };
    let from_seed = |seed: u64| {
        let side = 7 + seed as usize % 5;
        let game = cut_to(game_between([4, 4], side, seed), side * side / 5)?;
        let Position { board, to_move, .. } = game.position(game.end());
        let proof =
            Solver::default().solve(&board, to_move, &Limit::after(Duration::from_secs(3)))?;
        Some((game, proof.winner))
    };
    let solved: Vec<(Game, Color)> = match file {
        Some(file) => fs::read_to_string(file).unwrap().lines().filter_map(from_line).collect(),
        None => (0..).filter_map(from_seed).take(40).collect(),
    };
    let is_right = |(game, winner): &&(Game, Color)| {
        let (stop, mut red) = (StopFlag::default(), 0.5);
        let last_only = |_, judgement: Judgement| {
            red = judgement.red.value();
            stop.raise();
        };
        let review = Review::new(game, NodeId::ROOT, Effort::NORMAL).with_threads(1);
        review.run(&stop, last_only).unwrap();
        (red > 0.5) == (*winner == Color::Red)
    };
    println!(
        "The review favours the winner in {} of {} solved positions",
        solved.iter().filter(is_right).count(),
        solved.len()
    );
}

/// What the rating allows for.
fn worth_of_starting() {
    const GAMES: u64 = 200;
    for (level, side) in [(1, 7), (3, 7), (5, 7), (1, 11), (3, 11), (5, 11)] {
        let red_wins = |&seed: &u64| {
            game_between([level; 2], side, seed).outcome().unwrap().winner == Color::Red
        };
        let wins = (0..GAMES).filter(red_wins).count() as f64;
        println!(
            "Level {level} on {side}x{side}: the starter wins {wins} of {GAMES}, {:.0} Elo",
            400.0 * (wins / (GAMES as f64 - wins)).log10()
        );
    }
}
