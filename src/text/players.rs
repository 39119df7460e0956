//! The window's wording about the two players, and about the end of their game.

use super::game::{by_color, color_name};
use super::window::{control_name, shortened};
use super::{fill, gettext};
use crate::controller::{Controller, Finish, Unrated};
use crate::document::{Control, Purpose};
use crate::engine::{Level, Mode};
use crate::game::Color;

const LONGEST_NAME: usize = 40;

/// The title of a player's card, and the line under it.
pub fn card(controller: &Controller, color: Color, is_colored: bool) -> [String; 2] {
    let side = match is_colored {
        true => color_name(color),
        // All texts say Red and Blue, so the card shows which stones those are.
        false => by_color(color, gettext("Red (black stones)"), gettext("Blue (white stones)")),
    };
    let (game, position) = (controller.game(), controller.in_play());
    let rating = game.info.ratings[game.seat(controller.document().live, color)].trim();
    let has_rating = !rating.is_empty() && controller.exercise().is_none();
    let side = if has_rating { format!("{side} · {}", shortened(rating, 12)) } else { side };
    let is_to_move = position.to_move == color && position.winner().is_none();
    let turn = is_to_move.then(|| gettext("On move"));
    match name(controller, color) {
        Some(name) => [
            name,
            // Beside a clock there is no room for both, and the card's frame shows the turn too.
            turn.filter(|_| is_colored && controller.time_left(color).is_none())
                .map_or(side.clone(), |turn| format!("{side} · {turn}")),
        ],
        None => [side, turn.unwrap_or_else(|| goal(color))],
    }
}

fn goal(color: Color) -> String {
    by_color(color, gettext("Top to bottom"), gettext("Left to right"))
}

/// Who holds a colour where the game goes on, if there is more to say than the colour.
fn name(controller: &Controller, color: Color) -> Option<String> {
    if let Some(exercise) = controller.exercise() {
        let is_learner = exercise.task.position.to_move == color;
        return Some(if is_learner { gettext("You") } else { gettext("Coach") });
    }
    let document = controller.document();
    let is_playing = document.purpose == Purpose::Play || controller.is_running();
    let recorded = controller.game().name(document.live, color);
    let is_only_person_here = *controller.control(!color) != Control::Human;
    match controller.control(color) {
        computer if is_playing && computer.is_computer() => Some(control_name(computer)),
        _ if document.purpose == Purpose::Study && !recorded.is_empty() => {
            Some(recorded.to_owned())
        }
        _ => match document.seat_at(document.live, color).name.as_str() {
            "" if *controller.control(color) == Control::Friend => {
                Some(control_name(&Control::Friend))
            }
            "" => {
                let is_own = is_playing || document.was_played_here();
                (is_own && is_only_person_here).then(|| gettext("You"))
            }
            name => Some(name.to_owned()),
        },
    }
    .map(|name| shortened(&name, LONGEST_NAME))
}

pub fn verdict(controller: &Controller, finish: Finish) -> String {
    match name(controller, finish.winner) {
        _ if finish.has_person_won => gettext("You won"),
        // Translators: {player} is a person's name, or a computer's such as “Level 3”.
        Some(name) => fill(&gettext("{player} won"), &[("player", &name)]),
        None => by_color(finish.winner, gettext("Red won"), gettext("Blue won")),
    }
}

pub fn level_name(level: Level) -> String {
    control_name(&Control::Computer(Mode::Level(level)))
}

pub fn play_next(level: Level) -> String {
    fill(&gettext("Play Level {number} Next"), &[("number", &level.number())])
}

pub fn unrated(reason: Unrated) -> String {
    match reason {
        Unrated::Board => gettext("Not rated on this board"),
        Unrated::Handicap => gettext("Not rated with a handicap"),
        Unrated::Help => gettext("Not rated after help, an undo or a hurried computer"),
    }
}
