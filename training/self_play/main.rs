//! The Rust half of training, which `train.py` starts: it plays games, and turns them into batches.

mod batches;
mod game;
mod game_log;
mod halving;
mod ladders;
mod openings;
mod play;
mod tray;
mod window;

use std::error::Error;
use std::io::Write;
use std::path::PathBuf;

use clap::Parser;
use hex_game::engine::network::{Features, View};
use hex_game::game::{Move, Position, Size};

use crate::tray::Tray;
use crate::window::Window;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

#[derive(Parser)]
enum Command {
    /// Appends games to a log for ever, always with the newest weights
    Play { weights: PathBuf, games: PathBuf },
    /// The same, with the evaluations left to whoever takes the tray
    PlayOnTray { games: PathBuf, tray: PathBuf, cells: usize },
    /// Writes batches from the newest games of a log to standard output for ever
    Batches { games: PathBuf, batch_size: usize, least_window: usize },
    /// The same, onto a tray
    BatchesOnTray { games: PathBuf, least_window: usize, tray: PathBuf, cells: usize },
    /// Writes the input planes of one position to standard output
    Planes { size: Size, moves: Vec<String> },
}

fn main() -> Outcome {
    match Command::parse() {
        Command::Play { weights, games } => play::one_by_one(&weights, &games),
        Command::PlayOnTray { games, tray, cells } => {
            play::together(Tray::open(&tray, cells)?, &games)
        }
        Command::Batches { games, batch_size, least_window } => {
            batches::write_by_shape(Window::open(&games, least_window)?, batch_size)
        }
        Command::BatchesOnTray { games, least_window, tray, cells } => {
            batches::fill_trays(Window::open(&games, least_window)?, Tray::open(&tray, cells)?)
        }
        Command::Planes { size, moves } => write_planes(size, &moves),
    }
}

fn write_planes(size: Size, moves: &[String]) -> Outcome {
    let mut position = Position::new(size);
    for word in moves {
        position.play(Move::parse(word).ok_or_else(|| format!("{word} is no move"))?)?;
    }
    let mut features = Features::default();
    features
        .read(&position.board, View { board_size: size, mover: position.to_move, turned: false });
    let planes: Vec<i16> = features.cells().flatten().collect();
    Ok(std::io::stdout().write_all(bytemuck::cast_slice(&planes))?)
}
