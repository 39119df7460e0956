use std::path::PathBuf;
use std::time::Duration;
use std::{io, process, thread};

use hex_game::engine::{Engine, EngineOptions, Mode};
use hex_game::htp::{ServerOptions, serve};
use hex_game::text::gettext;
use rustix::event::{PollFd, PollFlags, poll};

use crate::{Failure, options, weights};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, value_name = "MODE", value_parser = options::mode)]
    #[arg(help = gettext("Who plays: random, heuristic, or level-1 to level-8 (the default)"))]
    player: Option<Mode>,
    #[arg(long, value_name = "SECONDS", value_parser = options::time)]
    #[arg(help = gettext("The most that a move or a proof may take"))]
    time: Option<Duration>,
    #[arg(long, value_name = "N", value_parser = options::threads)]
    #[arg(help = gettext("Threads to search with"))]
    threads: Option<usize>,
    #[arg(long, value_name = "N", value_parser = options::seed)]
    #[arg(help = gettext("Repeat the same random choices"))]
    seed: Option<u64>,
    // For training, which compares networks in matches.
    #[arg(long, value_name = "FILE", hide = true)]
    weights: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let Arguments { player, time, threads, seed, weights } = arguments;
    let mode = player.unwrap_or(Mode::STRONGEST);
    let mut engine = Engine::new(mode, EngineOptions { threads, seed });
    match weights {
        Some(path) => engine = engine.with_network(weights::read(&path)?.into()),
        None => weights::check_shipped(mode)?,
    }
    thread::Builder::new().spawn(exit_when_unheard)?;
    Ok(serve(io::stdin(), io::stdout(), engine, ServerOptions { time, threads })?)
}

/// A proof can take for ever, and must not outlive the controller that asked for it.
fn exit_when_unheard() {
    let output = io::stdout();
    let mut watched = [PollFd::new(&output, PollFlags::empty())];
    if rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok() {
        process::exit(0);
    }
}
