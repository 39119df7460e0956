//! `hex-engine show`: the end of each game's main line.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};

use hex_game::game::{Board, Color, Size};
use hex_game::record::Game;
use hex_game::text::records::{players, printable, result};
use hex_game::text::{fill, gettext, ngettext};

use crate::source::read_games;
use crate::{Failure, options};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "FILE", help = gettext("A record, a HexWorld or trmph link, or - for standard input"))]
    source: OsString,
    #[arg(long, value_name = "N", value_parser = options::size)]
    #[arg(help = gettext("The board size for a record that has none, such as 11 or 9x13"))]
    size: Option<Size>,
    #[arg(long, help = gettext("Print one line of JSON for each game"))]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let games = read_games(&arguments.source, arguments.size)?;
    let mut out = BufWriter::new(io::stdout().lock());
    for (index, game) in games.iter().enumerate() {
        if arguments.json {
            write_json(&mut out, &game.position(game.end()).board)?;
            continue;
        }
        if index > 0 {
            writeln!(out)?;
        }
        if games.len() > 1 {
            writeln!(out, "{}", fill(&gettext("Game {number}"), &[("number", &(index + 1))]))?;
        }
        write_text(&mut out, game)?;
    }
    Ok(out.flush()?)
}

#[derive(serde::Serialize)]
struct Json {
    columns: usize,
    rows: usize,
    red: Vec<String>,
    blue: Vec<String>,
    winner: Option<&'static str>,
}

fn write_json(out: &mut impl Write, board: &Board) -> io::Result<()> {
    let [red, blue] = Color::BOTH.map(|color| {
        board.stones().filter(|stone| stone.1 == color).map(|stone| stone.0.to_string()).collect()
    });
    let (size, winner) = (board.size(), board.winner().map(Color::keyword));
    let json = Json { columns: size.columns(), rows: size.rows(), red, blue, winner };
    writeln!(out, "{}", serde_json::to_string(&json)?)
}

fn write_text(out: &mut impl Write, game: &Game) -> io::Result<()> {
    let position = game.position(game.end());
    let moves = ngettext("{count} move", "{count} moves", position.turns as u32);
    let mut facts = vec![
        format!("{}×{}", position.size().columns(), position.size().rows()),
        fill(&moves, &[("count", &position.turns)]),
        printable(&game.info.date),
        result(game),
    ];
    facts.retain(|fact| !fact.is_empty());
    writeln!(out, "{}\n{}\n{}", players(game), facts.join(" · "), position.board)
}
