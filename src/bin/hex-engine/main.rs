//! The headless program: an HTP engine, a referee, a solver and tools for game records.

mod bench;
mod convert;
mod friend;
mod htp;
mod library;
mod matches;
mod openings;
mod review;
mod rule;
mod show;
mod solve;
mod source;
mod weights;

use std::process::ExitCode;

use hex_game::text::command_line::{self, Failure, options};
use hex_game::text::{self, gettext};

// `tools/manual` makes the man pages and completions from this definition.
#[derive(clap::Parser)]
#[command(name = "hex-engine", version, args_conflicts_with_subcommands = true)]
#[command(about = gettext("Plays, solves and referees Hex. Without a command, it is an HTP engine."))]
pub struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    htp: htp::Arguments,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(about = gettext("Be an HTP engine on standard input and output"))]
    Htp(htp::Arguments),
    #[command(about = gettext("Play a match between two engines"))]
    Match(Box<matches::Arguments>),
    #[command(about = gettext("Invite a friend, play them and print the game"))]
    Host(friend::Hosting),
    #[command(about = gettext("Accept an invitation, play the host and print the game"))]
    Join(friend::Joining),
    #[command(about = gettext("Prove who wins a position"))]
    Solve(solve::Arguments),
    #[command(about = gettext("Show the end of each game in a record"))]
    Show(source::Listing),
    #[command(about = gettext("Judge each move of a game"))]
    Review(review::Arguments),
    #[command(about = gettext("Rate every first move"))]
    Openings(openings::Arguments),
    #[command(about = gettext("Convert a game record to another format"))]
    Convert(convert::Arguments),
    #[command(subcommand, about = gettext("Add games to your library, search it or export from it"))]
    Library(library::Command),
    #[command(about = gettext("Run a fixed workload and print its speed"))]
    Bench(bench::Arguments),
}

fn main() -> ExitCode {
    text::init();
    let outcome = command_line::parse().and_then(run);
    outcome.map_or_else(|failure| failure.report("hex-engine"), |()| ExitCode::SUCCESS)
}

fn run(line: CommandLine) -> Result<(), Failure> {
    match line.command.unwrap_or(Command::Htp(line.htp)) {
        Command::Htp(arguments) => htp::run(arguments),
        Command::Match(arguments) => matches::run(*arguments),
        Command::Host(arguments) => friend::host(arguments),
        Command::Join(arguments) => friend::join(arguments),
        Command::Solve(arguments) => solve::run(arguments),
        Command::Show(arguments) => show::run(arguments),
        Command::Review(arguments) => review::run(arguments),
        Command::Openings(arguments) => openings::run(arguments),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Library(command) => library::run(command),
        Command::Bench(arguments) => bench::run(arguments),
    }
}
