//! The window's wording about players, moves and the state of play.

use std::ffi::OsStr;
use std::time::{Duration, SystemTime};

use super::coach::{Voice, rule_of_advice, sentences};
use super::game::{by_color, move_name};
use super::{fill, gettext, matches, ngettext, pgettext, records, study};
use crate::controller::{Activity, Controller, Tool};
use crate::document::{Control, Purpose};
use crate::engine::Mode;
use crate::game::{Color, Move, Size};
use crate::record::{Ending, HandicapTurn, Node, NodeId, Shape};

pub fn control_name(control: &Control) -> String {
    match control {
        Control::Human => gettext("Human"),
        Control::Friend => gettext("Friend"),
        Control::Computer(Mode::Random) => gettext("Random"),
        Control::Computer(Mode::Heuristic) => gettext("Heuristic"),
        Control::Computer(Mode::Level(level)) => {
            fill(&gettext("Level {number}"), &[("number", &level.number())])
        }
        Control::Program(name) => name.to_string(),
    }
}

/// Whom an opponent suits.
pub fn control_audience(control: &Control) -> String {
    match control {
        Control::Human => gettext("You or a friend"),
        Control::Friend => gettext("At another computer"),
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

pub fn tool_name(tool: &Tool) -> String {
    match tool {
        Tool::Mark(Shape::Circle) => pgettext("drawing", "Circle"),
        Tool::Mark(Shape::Square) => pgettext("drawing", "Square"),
        Tool::Mark(Shape::Triangle) => pgettext("drawing", "Triangle"),
        Tool::Mark(Shape::Cross) => pgettext("drawing", "Cross"),
        Tool::Mark(Shape::Selected) => pgettext("drawing", "Hexagon"),
        Tool::Mark(Shape::Label(_)) => pgettext("drawing", "Label"),
        Tool::Arrow => pgettext("drawing", "Arrow"),
        Tool::Line => pgettext("drawing", "Line"),
        Tool::Eraser => pgettext("drawing", "Eraser"),
        Tool::Select => pgettext("drawing", "Region"),
    }
}

fn how_to_use(tool: &Tool, is_started: bool) -> String {
    match tool {
        Tool::Mark(_) => gettext("Click a cell to mark it"),
        Tool::Eraser => gettext("Click a drawing to erase it"),
        Tool::Select if is_started => gettext("Click the opposite corner"),
        Tool::Select => gettext("Click a corner of the region"),
        Tool::Arrow | Tool::Line if is_started => gettext("Click where it ends"),
        Tool::Arrow | Tool::Line => gettext("Click where it starts"),
    }
}

/// The name of the game's file, after a dot if the game has changed since it was saved there.
pub fn file_title(controller: &Controller) -> Option<String> {
    let file = controller.document().file.as_ref()?;
    let name = shortened(&file.path.file_name()?.to_string_lossy(), 60);
    Some(if file.is_modified { format!("• {name}") } else { name })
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
    let color = position.winner().unwrap_or(position.to_move);
    let headline = if position.winner().is_some() { wins(color) } else { to_play(color) };
    let about = |message: String, player: &Control| {
        Some(fill(&message, &[("player", &shortened(&control_name(player), 24))]))
    };
    let instruction = controller.tool().map(|tool| how_to_use(tool, controller.anchor().is_some()));
    let aside = (controller.is_in_variation() && activity != Activity::LookingBack)
        .then(|| gettext("In a variation"));
    let doing = match &activity {
        Activity::Practising => return Status { color, headline, detail: None },
        _ if instruction.is_some() => {
            return Status { color, headline, detail: instruction };
        }
        Activity::Won(_) => {
            let detail = aside.or_else(|| how_the_loser_gave_up(controller, color));
            let detail = detail.or_else(|| person_name(controller, color));
            return Status { color, headline, detail };
        }
        Activity::LookingBack if position.turns == 0 => Some(gettext("Looking back at the start")),
        Activity::LookingBack => {
            Some(fill(&gettext("Looking back at move {number}"), &[("number", &position.turns)]))
        }
        Activity::SettingUp(_) => Some(gettext("Click to place or erase stones")),
        Activity::Waiting(_) if controller.has_computer_failed() => {
            Some(gettext("The computer found no move"))
        }
        Activity::Waiting(player) => about(gettext("{player} is waiting: press Play"), player),
        Activity::Thinking(player) => match controller.engine_starting() {
            Some(words) => Some(matches::starting(&shortened(&control_name(player), 24), words)),
            None => about(gettext("{player} is thinking"), player),
        },
        Activity::HumansTurn if position.may_swap() => {
            Some(gettext("Place a stone, or swap to take the first one"))
        }
        Activity::Objecting => Some(gettext("The coach has stopped the game")),
        Activity::HumansTurn | Activity::FriendsTurn => person_name(controller, color),
    };
    let details: Vec<String> = aside.into_iter().chain(doing).chain(news(controller)).collect();
    Status { color, headline, detail: (!details.is_empty()).then(|| details.join(" · ")) }
}

/// How the coach speaks of a move by `mover` on the board as it is shown.
pub fn voice(controller: &Controller, mover: Color, upside_down: bool) -> Voice {
    Voice { mover, upside_down: upside_down && controller.exercise().is_none() }
}

/// The answer to the user's question about a move, or else the words of the hint.
pub fn advice(controller: &Controller, upside_down: bool) -> Option<String> {
    let answer = controller.answer().map(|it| study::answer(it, controller.on_board().to_move));
    answer.or_else(|| hint(controller, upside_down))
}

/// The words of the hint that is on the board.
pub fn hint(controller: &Controller, upside_down: bool) -> Option<String> {
    let words =
        voice(controller, controller.on_board().to_move, upside_down).hint(controller.hint()?);
    let is_unstated = controller.exercise().is_none() && controller.game().info.swap_rule.is_none();
    let assumption = rule_of_advice(controller.on_board(), None).filter(|_| is_unstated);
    Some(sentences([Some(words), assumption]))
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

/// The name of the person who holds `color` in the position that is shown.
fn person_name(controller: &Controller, color: Color) -> Option<String> {
    let (document, shown) = (controller.document(), controller.shown());
    let seat = document.seat_at(shown, color);
    let name = match document.purpose {
        Purpose::Study => document.game.name(shown, color),
        Purpose::Play if !seat.control.is_computer() => &seat.name,
        Purpose::Play => "",
    };
    (!name.is_empty()).then(|| shortened(name, 24))
}

fn last_move(controller: &Controller) -> Option<(Color, Move)> {
    controller.game().node(controller.shown()).played()
}

pub fn how_it_ended(winner: Color, ending: Ending) -> String {
    let (red_won, blue_won) = match ending {
        Ending::Win => (gettext("Red joined top to bottom"), gettext("Blue joined left to right")),
        Ending::Resignation => (gettext("Blue resigned"), gettext("Red resigned")),
        Ending::Forfeit => (gettext("Blue forfeited"), gettext("Red forfeited")),
        Ending::Time => (gettext("Blue ran out of time"), gettext("Red ran out of time")),
    };
    by_color(winner, red_won, blue_won)
}

fn how_the_loser_gave_up(controller: &Controller, winner: Color) -> Option<String> {
    let ending = match last_move(controller) {
        _ if controller.position().board.winner().is_some() => return None,
        _ if controller.game().is_loss_on_time(controller.shown()) => Ending::Time,
        Some((_, Move::Forfeit)) => Ending::Forfeit,
        _ => Ending::Resignation,
    };
    Some(how_it_ended(winner, ending))
}

/// What the board itself does not show.
pub(super) fn news(controller: &Controller) -> Option<String> {
    let (game, position) = (controller.game(), controller.position());
    let name = |color| {
        let seat = controller.document().seat_at(controller.shown(), color);
        person_name(controller, color).unwrap_or_else(|| control_name(&seat.control))
    };
    let (free_moves, parent) =
        (controller.free_moves_left() as u32, game.parent(controller.shown()));
    match last_move(controller) {
        _ if free_moves > 0 && controller.activity() != Activity::LookingBack => {
            let message =
                ngettext("Red has {count} free move", "Red has {count} free moves", free_moves);
            Some(fill(&message, &[("count", &free_moves)]))
        }
        Some((color, Move::SwapPieces)) => Some(by_color(
            color,
            gettext("Red swapped: the stone is now Red’s"),
            gettext("Blue swapped: the stone is now Blue’s"),
        )),
        Some((_, Move::SwapSides)) => Some(match Color::BOTH.map(name) {
            [red, blue]
                if red == blue || [&red, &blue].contains(&&control_name(&Control::Human)) =>
            {
                gettext("Swapped: the players have traded colors")
            }
            [red, blue] => {
                let message = gettext("Swapped: {red} is now Red, {blue} is Blue");
                fill(&message, &[("red", &red), ("blue", &blue)])
            }
        }),
        Some((_, Move::Pass))
            if parent.and_then(|it| game.handicap_turn(it)) == Some(HandicapTurn::Pass) =>
        {
            None
        }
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
