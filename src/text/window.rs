//! The window's wording about players, moves and the state of play.

use std::ffi::OsStr;
use std::time::{Duration, SystemTime};

use super::engine::weights_error;
use super::game::{by_color, move_name};
use super::{fill, gettext, pgettext, records};
use crate::controller::{Activity, Control, Controller};
use crate::engine::Mode;
use crate::engine::network::Network;
use crate::game::{Color, Move, Size};
use crate::record::{Node, NodeId};

pub fn control_name(control: Control) -> String {
    match control {
        Control::Human => gettext("Human"),
        Control::Computer(Mode::Random) => gettext("Random"),
        Control::Computer(Mode::Heuristic) => gettext("Heuristic"),
        Control::Computer(Mode::Level(level)) => {
            fill(&gettext("Level {number}"), &[("number", &level.number())])
        }
        Control::Program(program) => program.name.clone(),
    }
}

/// Whom an opponent suits.
pub fn control_audience(control: Control) -> String {
    match control {
        Control::Human => gettext("You or a friend"),
        Control::Program(_) => gettext("Your own engine"),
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
        Some((_, played)) => move_name(played),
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
    let (activity, position) = (controller.activity(), controller.on_board());
    if activity == Activity::Practising {
        let color = position.winner().unwrap_or(position.to_move);
        let headline = if position.winner().is_some() { wins(color) } else { to_play(color) };
        return Status { color, headline, detail: None };
    }
    if let Activity::Won(color) = activity {
        let headline = wins(color);
        let detail = (position.board.winner().is_none())
            .then(|| how_the_loser_gave_up(controller, !color))
            .or_else(|| short_name(controller, color));
        return Status { color, headline, detail };
    }
    let color = position.to_move;
    let about = |message: String, player| {
        Some(fill(&message, &[("player", &shortened(&control_name(player), 24))]))
    };
    let doing = match activity {
        Activity::SettingUp(_) => Some(gettext("Click to place or erase stones")),
        Activity::Waiting(_) if controller.has_computer_failed() => Some(computer_failure()),
        Activity::Waiting(player) => about(gettext("{player} is waiting: press Play"), player),
        Activity::Thinking(player) => about(gettext("{player} is thinking"), player),
        _ if position.may_swap() => Some(gettext("Place a stone, or swap to take the first one")),
        _ => short_name(controller, color),
    };
    let details: Vec<String> = doing.into_iter().chain(news(controller)).collect();
    Status {
        color,
        headline: to_play(color),
        detail: (!details.is_empty()).then(|| details.join(" · ")),
    }
}

fn to_play(color: Color) -> String {
    by_color(color, gettext("Red to play"), gettext("Blue to play"))
}

fn wins(color: Color) -> String {
    by_color(color, gettext("Red wins"), gettext("Blue wins"))
}

/// A clock's face. It shows zero only when the time is up.
pub fn clock(time: Duration) -> String {
    let seconds = time.as_millis().div_ceil(1000);
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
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
        _ if controller.game().is_loss_on_time(controller.shown()) => {
            by_color(loser, gettext("Red ran out of time"), gettext("Blue ran out of time"))
        }
        Some((_, Move::Forfeit)) => {
            by_color(loser, gettext("Red forfeited"), gettext("Blue forfeited"))
        }
        _ => by_color(loser, gettext("Red resigned"), gettext("Blue resigned")),
    }
}

/// What the board itself does not show.
pub(super) fn news(controller: &Controller) -> Option<String> {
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

pub fn about_file(name: &OsStr, problem: &str) -> String {
    fill(&gettext("{source}: {problem}"), &[("source", &name.display()), ("problem", &problem)])
}

/// A day as SGF writes it.
pub fn date(time: SystemTime) -> String {
    let seconds = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs();
    let day = gtk::glib::DateTime::from_unix_local(seconds as i64).and_then(|day| day.format("%F"));
    day.map(String::from).unwrap_or_default()
}
