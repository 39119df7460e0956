//! HTP, the text protocol of Hex engines: [`serve`] answers it, and [`ExternalEngine`] plays
//! through another program that does. `docs/htp.md` describes the dialect.

mod client;
mod server;

pub use client::{CommandLine, ExternalEngine, Fault, FaultKind, MoveInfo, StartError};
pub use server::{MAX_LINE, ServerOptions, serve};

use crate::game::{Color, Move};

fn color_name(color: Color) -> &'static str {
    match color {
        Color::Red => "black",
        Color::Blue => "white",
    }
}

/// Reads a move as HexGui does, to which a bare `swap` trades sides.
fn parse_move(word: &str) -> Option<Move> {
    Move::parse(word).or_else(|| word.eq_ignore_ascii_case("swap").then_some(Move::SwapSides))
}

/// The start of the other side's text, short and harmless enough to quote on one line.
fn excerpt(text: &str, length: usize) -> String {
    let mut letters = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = letters.by_ref().take(length).collect();
    if letters.next().is_some() { start + "..." } else { start }
}
