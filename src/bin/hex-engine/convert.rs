//! `hex-engine convert`: a record in another format, or a picture of its end.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hex_game::game::Size;
use hex_game::record::{self, Export, Game, NodeId, WriteError};
use hex_game::text::records::{io_error, left_out, write_error};
use hex_game::text::{fill, gettext, ngettext};

use crate::source::read_games;
use crate::{Failure, options};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "IN", help = gettext("A record, a HexWorld or trmph link, or - for standard input"))]
    source: OsString,
    #[arg(value_name = "OUT", help = gettext("A file ending in .sgf, .svg, .png or .pdf, or - for standard output"))]
    target: PathBuf,
    #[arg(long, value_name = "FORMAT", value_parser = parse_format)]
    #[arg(help = gettext("Write sgf, hexworld (a link) or moves (a list), whatever OUT ends in"))]
    to: Option<Format>,
    #[arg(long, value_name = "N", value_parser = |text: &str| options::whole_number(text, 1..=u32::MAX))]
    #[arg(help = gettext("Convert only this game of a collection, counted from 1"))]
    game: Option<u32>,
    #[arg(long, value_name = "N", value_parser = options::size)]
    #[arg(help = gettext("The board size for a record that has none, such as 11 or 9x13"))]
    size: Option<Size>,
}

#[derive(Clone, Copy)]
enum Format {
    Sgf,
    HexWorld,
    Moves,
    Picture,
}

fn parse_format(text: &str) -> Result<Format, String> {
    match text {
        "sgf" => Ok(Format::Sgf),
        "hexworld" => Ok(Format::HexWorld),
        "moves" => Ok(Format::Moves),
        _ => Err(gettext("expected sgf, hexworld or moves")),
    }
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let target = &arguments.target;
    let format = arguments.to.map_or_else(|| format_of(target), Ok)?;
    let all = read_games(&arguments.source, arguments.size)?;
    let games = match arguments.game.map(|number| number as usize) {
        Some(number) => all.get(number - 1..number).ok_or_else(|| choose_a_game(&all))?,
        None => &all,
    };
    let text = match (format, games) {
        (Format::Sgf, _) => games.iter().map(record::to_sgf).collect(),
        (Format::HexWorld, _) => export(games, record::to_hexworld)?,
        (Format::Moves, [_]) => export(games, record::to_move_list)?,
        (Format::Picture, [game]) => return draw(game, target),
        (Format::Moves | Format::Picture, _) => return Err(choose_a_game(games)),
    };
    if target == "-" {
        return Ok(io::stdout().write_all(text.as_bytes())?);
    }
    record::save(target, text.as_bytes()).map_err(|error| {
        let message = gettext("{path} cannot be written: {cause}.");
        Failure::new(fill(&message, &[("path", &target.display()), ("cause", &io_error(&error))]))
    })
}

fn format_of(target: &Path) -> Result<Format, Failure> {
    match target.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        _ if target == "-" => Ok(Format::Sgf),
        Some("sgf") => Ok(Format::Sgf),
        Some("svg" | "png" | "pdf") => Ok(Format::Picture),
        _ => {
            let message = gettext(
                "The format of {path} is unknown. End its name in .sgf, .svg, .png or .pdf, or give --to.",
            );
            Err(Failure::new(fill(&message, &[("path", &target.display())])))
        }
    }
}

fn choose_a_game(games: &[Game]) -> Failure {
    let message = ngettext(
        "The record has only {count} game.",
        "The record has {count} games. Choose one with --game, from 1 to {count}.",
        games.len() as u32,
    );
    Failure::new(fill(&message, &[("count", &games.len())]))
}

/// One line for each game. What they lack goes to standard error.
fn export(
    games: &[Game],
    write: fn(&Game, NodeId) -> Result<Export, WriteError>,
) -> Result<String, Failure> {
    let mut text = String::new();
    for (index, game) in games.iter().enumerate() {
        let about_game = |remark: String| {
            let message = gettext("Game {number}: {remark}");
            let numbered = fill(&message, &[("number", &(index + 1)), ("remark", &remark)]);
            if games.len() > 1 { numbered } else { remark }
        };
        let export = write(game, game.opening_node())
            .map_err(|error| Failure::new(about_game(write_error(&error))))?;
        if let Some(remark) = left_out(export.left_out) {
            let _ = writeln!(io::stderr(), "{}", about_game(remark));
        }
        text = text + &export.text + "\n";
    }
    Ok(text)
}

#[cfg(feature = "gui")]
fn draw(game: &Game, target: &Path) -> Result<(), Failure> {
    hex_game::ui::export_picture(&game.position(game.end()), target).map_err(Failure::new)
}

#[cfg(not(feature = "gui"))]
fn draw(_game: &Game, _target: &Path) -> Result<(), Failure> {
    Err(Failure::new(gettext(
        "This hex-engine cannot draw pictures, because it was built without the gui feature.",
    )))
}
