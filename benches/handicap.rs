//! Level 8 gives Level 5 the first move and two free ones on 11×11.
//!
//! `cargo bench --bench handicap -- [GAMES]`.

use std::error::Error;
use std::time::Duration;

use hex_game::engine::{Engine, EngineOptions, Level, Limit, Mode};
use hex_game::game::{Color, Move, PerColor, Position, Size};

type Fallible<T> = Result<T, Box<dyn Error>>;

const FREE_MOVES: usize = 2;
const TIME: Duration = Duration::from_millis(300);
const DEFAULT_GAMES: u64 = 30;

fn winner(seed: u64) -> Fallible<Color> {
    let modes = PerColor([Mode::Level(Level::new(5).ok_or("no such level")?), Mode::STRONGEST]);
    let options = EngineOptions { threads: Some(1), seed: Some(seed) };
    let mut engines = PerColor::from_fn(|color| Engine::new(modes[color], options));
    let mut position = Position::new(Size::square(11)?);
    loop {
        if let Some(winner) = position.winner() {
            return Ok(winner);
        }
        let mover = position.to_move;
        let next = if mover == Color::Blue && position.board.stone_count() <= FREE_MOVES {
            Move::Pass
        } else {
            engines[mover].choose(&position, &Limit::after(TIME)).ok_or("no move")?
        };
        position.play(next)?;
    }
}

fn main() -> Fallible<()> {
    let games = std::env::args().skip(1).find(|word| word != "--bench");
    let games = games.map_or(Ok(DEFAULT_GAMES), |games| games.parse())?;
    let mut wins = 0;
    for seed in 0..games {
        wins += u64::from(winner(seed)? == Color::Blue);
    }
    println!("Level 8 won {wins} of {games} games");
    Ok(())
}
