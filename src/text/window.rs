//! The window's wording about players, moves and the state of play.

use std::ffi::OsStr;
use std::time::SystemTime;

use super::engine::weights_error;
use super::{fill, gettext, pgettext, records};
use crate::controller::{Activity, Control, Controller};
use crate::engine::Mode;
use crate::engine::network::Network;
use crate::game::{Cell, Color, Move, Position, Size};
use crate::record::{Node, NodeId};

fn by_color(color: Color, red: String, blue: String) -> String {
    match color {
        Color::Red => red,
        Color::Blue => blue,
    }
}

pub fn color_name(color: Color) -> String {
    by_color(color, gettext("Red"), gettext("Blue"))
}

pub fn control_name(control: Control) -> String {
    match control {
        Control::Human => gettext("Human"),
        Control::Computer(Mode::Random) => gettext("Random"),
        Control::Computer(Mode::Heuristic) => gettext("Heuristic"),
        Control::Computer(Mode::Level(level)) => {
            fill(&gettext("Level {number}"), &[("number", &level.number())])
        }
    }
}

/// Whom an opponent suits.
pub fn control_audience(control: Control) -> String {
    match control {
        Control::Human => gettext("You or a friend"),
        Control::Computer(Mode::Random) => gettext("Learning the rules"),
        Control::Computer(Mode::Heuristic) => gettext("A quick game"),
        Control::Computer(Mode::Level(level)) => match level.number() {
            1 => gettext("First games"),
            2 => gettext("Beginners"),
            3 => gettext("Casual players"),
            4 => gettext("Regular players"),
            5 => gettext("Club players"),
            6 => gettext("Strong players"),
            7 => gettext("Experts"),
            _ => gettext("Full strength"),
        },
    }
}

pub fn size_name(size: Size) -> String {
    format!("{} × {}", size.columns(), size.rows())
}

pub fn swap_rule_explained() -> String {
    gettext("The second player may take the first stone as their own, so it pays to open fairly.")
}

/// A node's short name in the tree of moves.
pub fn node_name(id: NodeId, node: &Node) -> String {
    match node.played() {
        Some((_, Move::Place(cell))) => cell.to_string(),
        Some((_, Move::SwapPieces | Move::SwapSides)) => pgettext("move", "swap"),
        Some((_, Move::Pass)) => pgettext("move", "pass"),
        Some((_, Move::Resign)) => pgettext("move", "resign"),
        Some((_, Move::Forfeit)) => pgettext("move", "forfeit"),
        None if id == NodeId::ROOT => pgettext("move", "Start"),
        None if node.setup().is_empty() => pgettext("move", "note"),
        None => pgettext("move", "set-up"),
    }
}

/// The status line.
pub struct Status {
    /// The side that the headline is about.
    pub color: Color,
    pub headline: String,
    pub detail: Option<String>,
}

pub fn status(controller: &Controller) -> Status {
    let (activity, position) = (controller.activity(), controller.position());
    if let Activity::Won(color) = activity {
        let headline = by_color(color, gettext("Red wins"), gettext("Blue wins"));
        let detail = (position.board.winner().is_none())
            .then(|| how_the_loser_gave_up(controller, !color))
            .or_else(|| short_name(controller, color));
        return Status { color, headline, detail };
    }
    let color = position.to_move;
    let about = |message: String, mode| {
        Some(fill(&message, &[("player", &control_name(Control::Computer(mode)))]))
    };
    let doing = match activity {
        Activity::SettingUp(_) => Some(gettext("Click to place or erase stones")),
        Activity::Waiting(_) if controller.has_computer_failed() => Some(computer_failure()),
        Activity::Waiting(mode) => about(gettext("{player} is waiting: press Play"), mode),
        Activity::Thinking(mode) => about(gettext("{player} is thinking"), mode),
        _ if position.may_swap() => Some(gettext("Place a stone, or swap to take the first one")),
        _ => short_name(controller, color),
    };
    let details: Vec<String> = doing.into_iter().chain(news(controller)).collect();
    let headline = by_color(color, gettext("Red to play"), gettext("Blue to play"));
    Status { color, headline, detail: (!details.is_empty()).then(|| details.join(" · ")) }
}

/// One short line from a record, which may hold any text at any length.
pub fn shortened(text: &str, most_letters: usize) -> String {
    match text.char_indices().nth(most_letters) {
        Some((end, _)) => records::printable(&text[..end]) + "…",
        None => records::printable(text),
    }
}

fn short_name(controller: &Controller, color: Color) -> Option<String> {
    controller.person_name(color).map(|name| shortened(name, 24))
}

fn computer_failure() -> String {
    Network::shipped().map_or_else(weights_error, |_| gettext("The computer found no move"))
}

fn last_move(controller: &Controller) -> Option<(Color, Move)> {
    controller.game().node(controller.shown()).played()
}

fn how_the_loser_gave_up(controller: &Controller, loser: Color) -> String {
    match last_move(controller) {
        Some((_, Move::Forfeit)) => {
            by_color(loser, gettext("Red forfeited"), gettext("Blue forfeited"))
        }
        _ => by_color(loser, gettext("Red resigned"), gettext("Blue resigned")),
    }
}

/// What the board itself does not show.
fn news(controller: &Controller) -> Option<String> {
    let (game, position) = (controller.game(), controller.position());
    let name = |color| match (short_name(controller, color), controller.control(color)) {
        (Some(name), Control::Human) => name,
        (_, control) => control_name(control),
    };
    match last_move(controller) {
        Some((color, Move::SwapPieces)) => Some(by_color(
            color,
            gettext("Red swapped: the stone is now Red’s"),
            gettext("Blue swapped: the stone is now Blue’s"),
        )),
        Some((_, Move::SwapSides)) => Some(match Color::BOTH.map(name) {
            [red, blue] if red == blue => gettext("Swapped: the players have traded colors"),
            [red, blue] => {
                let message = gettext("Swapped: {red} is now Red, {blue} is Blue");
                fill(&message, &[("red", &red), ("blue", &blue)])
            }
        }),
        Some((color, Move::Pass)) => {
            Some(by_color(color, gettext("Red passed"), gettext("Blue passed")))
        }
        _ if game.is_blank() && controller.activity() == Activity::HumansTurn => {
            Some(if position.faces_swap() {
                gettext("Blue may swap this stone")
            } else {
                gettext("Join the top edge to the bottom edge")
            })
        }
        _ if controller.shown() == game.end() && !game.info.result.is_empty() => {
            game.outcome().map(|_| records::result(game))
        }
        _ => None,
    }
}

/// What a screen reader says about the board and the cell under its cursor.
pub fn board_description(position: &Position, cursor: Cell) -> String {
    let describe = |cell: Cell| {
        let owner = position.board.get(cell).map_or_else(|| gettext("empty"), color_name);
        format!("{cell}, {owner}")
    };
    let message = match position.last_stone {
        // Translators: the board's accessible name. No other control's may start with the same word.
        Some(_) => gettext("Board, {columns} by {rows}. Cursor: {cursor}. Last move: {last}."),
        None => gettext("Board, {columns} by {rows}. Cursor: {cursor}."),
    };
    let size = position.size();
    fill(
        &message,
        &[
            ("columns", &size.columns()),
            ("rows", &size.rows()),
            ("cursor", &describe(cursor)),
            ("last", &position.last_stone.map(describe).unwrap_or_default()),
        ],
    )
}

pub fn about_file(name: &OsStr, problem: &str) -> String {
    fill(&gettext("{source}: {problem}"), &[("source", &name.display()), ("problem", &problem)])
}

/// A day as SGF writes it.
pub fn date(time: SystemTime) -> String {
    let seconds = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs();
    let day = gtk::glib::DateTime::from_unix_local(seconds as i64).and_then(|day| day.format("%F"));
    day.map(String::from).unwrap_or_default()
}
