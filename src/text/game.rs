//! The names of the players and of their moves.

use super::{gettext, pgettext};
use crate::game::{Color, Move};

pub fn by_color(color: Color, red: String, blue: String) -> String {
    match color {
        Color::Red => red,
        Color::Blue => blue,
    }
}

pub fn color_name(color: Color) -> String {
    by_color(color, gettext("Red"), gettext("Blue"))
}

pub fn move_name(played: Move) -> String {
    match played {
        Move::Place(cell) => cell.to_string(),
        Move::SwapPieces | Move::SwapSides => pgettext("move", "swap"),
        Move::Pass => pgettext("move", "pass"),
        Move::Resign => pgettext("move", "resign"),
        Move::Forfeit => pgettext("move", "forfeit"),
    }
}
