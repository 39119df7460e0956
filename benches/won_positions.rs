//! Level 8 plays out won positions, and the solver checks that each of its moves keeps the win.
//!
//! `cargo bench --bench won_positions -- TABLE`, with a table as in `solver.rs`. Boards above 7×7
//! are left out.

use std::error::Error;
use std::time::Duration;

use hex_game::engine::solver::Solver;
use hex_game::engine::{Engine, EngineOptions, Limit, Mode};
use hex_game::game::{Color, Move, Position, Size};

type Fallible<T> = Result<T, Box<dyn Error>>;

const LARGEST_AREA: usize = 49;
const WINNERS_TIME: Duration = Duration::from_secs(1);
const LOSERS_TIME: Duration = Duration::from_millis(100);

/// The winner's moves that kept the win, and whether all of them did.
fn play_out(mut position: Position, winner: Color) -> Fallible<(usize, bool)> {
    let options = EngineOptions { threads: Some(1), seed: Some(1) };
    let [mut attacker, mut defender] = [(); 2].map(|()| Engine::new(Mode::STRONGEST, options));
    let mut moves = 0;
    while position.winner().is_none() {
        let attacks = position.to_move == winner;
        let (engine, time) =
            if attacks { (&mut attacker, WINNERS_TIME) } else { (&mut defender, LOSERS_TIME) };
        position.play(engine.choose(&position, &Limit::after(time)).ok_or("no move")?)?;
        if attacks {
            let proof = Solver::default().solve(&position.board, !winner, &Limit::default());
            if proof.ok_or("no proof")?.winner != winner {
                return Ok((moves, false));
            }
            moves += 1;
        }
    }
    Ok((moves, true))
}

fn main() -> Fallible<()> {
    let Some(table) = std::env::args().skip(1).find(|word| word != "--bench") else {
        println!("skipped: this needs a table of solved positions");
        return Ok(());
    };
    let (mut positions, mut kept, mut checked) = (0, 0, 0);
    for line in std::fs::read_to_string(table)?.lines().skip(1) {
        let [size, moves, winner, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("too few fields: {line}").into());
        };
        let mut position = Position::new(size.parse::<Size>()?);
        if position.size().area() > LARGEST_AREA {
            continue;
        }
        for word in moves.split_whitespace() {
            position.play(Move::parse(word).ok_or_else(|| format!("{word} is no move"))?)?;
        }
        let winner = if winner == "red" { Color::Red } else { Color::Blue };
        let (good_moves, is_kept) = play_out(position, winner)?;
        if !is_kept {
            println!("{size} {moves}: the win was lost after {good_moves} good moves");
        }
        positions += 1;
        kept += usize::from(is_kept);
        checked += good_moves;
    }
    println!("the win was kept in {kept} of {positions} positions, over {checked} moves");
    Ok(())
}
