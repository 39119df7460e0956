//! The names of lessons, themes, templates and the steps of the path.

// The lessons' texts are extracted from their own file.
use gettextrs::gettext as look_up;

use crate::learn::path::{self, Match, Step};
use crate::learn::{Progress, Theme, lessons, templates};
use crate::text::{fill, gettext, ngettext, pgettext};

pub fn lesson_title(lesson: usize) -> String {
    look_up(&lessons::all()[lesson].title)
}

pub fn theme_name(theme: Theme) -> String {
    match theme {
        Theme::Bridge => pgettext("theme of a puzzle", "Bridges"),
        Theme::SecondRow => pgettext("theme of a puzzle", "Second Row"),
        Theme::Block => pgettext("theme of a puzzle", "Close Blocks"),
        Theme::DistantBlock => pgettext("theme of a puzzle", "Distant Blocks"),
        Theme::ThirdRow => pgettext("theme of a puzzle", "Third Row"),
        Theme::Ladder => pgettext("theme of a puzzle", "Ladders"),
        Theme::LadderEscape => pgettext("theme of a puzzle", "Ladder Escapes"),
        Theme::DoubleThreat => pgettext("theme of a puzzle", "Double Threats"),
        Theme::FourthRow => pgettext("theme of a puzzle", "Fourth Row"),
        Theme::Corner => pgettext("theme of a puzzle", "Corners"),
        Theme::Intrusion => pgettext("theme of a puzzle", "Into a Bridge"),
        Theme::QuietMove => pgettext("theme of a puzzle", "Quiet Moves"),
        Theme::SolidMove => pgettext("theme of a puzzle", "Solid Moves"),
        Theme::LongLine => pgettext("theme of a puzzle", "Long Lines"),
    }
}

/// A title, and what sets the template apart from others of its row.
pub fn template_name(index: usize) -> [String; 2] {
    let template = &templates::all()[index];
    let shape = ngettext(
        "{count} stone, {width} cells wide",
        "{count} stones, {width} cells wide",
        template.stones as u32,
    );
    let width = template.width();
    [
        fill(&gettext("Template on Row {row}"), &[("row", &template.row)]),
        fill(&shape, &[("count", &template.stones), ("width", &width)]),
    ]
}

pub fn count_of(count: usize, total: usize) -> String {
    fill(&gettext("{count} of {total}"), &[("count", &count), ("total", &total)])
}

/// A title, and the kind of step.
pub fn step_name(step: Step) -> [String; 2] {
    match step {
        Step::Lesson(id) => {
            [lessons::index_of(id).map(lesson_title).unwrap_or_default(), gettext("Lesson")]
        }
        Step::Puzzles(theme, _) => [theme_name(theme), gettext("Puzzles")],
        Step::Game(Match { level, side, is_taught }) => [
            fill(
                &gettext("Beat Level {level} on {side}×{side}"),
                &[("level", &level), ("side", &side)],
            ),
            if is_taught {
                gettext("Game with the coach’s help")
            } else {
                gettext("Game on your own")
            },
        ],
    }
}

pub fn place_on_path(step: usize) -> String {
    let message = match step <= path::GOAL {
        true => gettext("Step {number} of {total} to beating Level 3"),
        false => gettext("Step {number} of {total} to club level"),
    };
    let stage = path::stage_of(step);
    fill(&message, &[("number", &(step - stage.start + 1)), ("total", &stage.len())])
}

/// Where the path leads after a game that was played for the step `finished`.
pub fn outlook(finished: usize, next: usize, progress: &Progress) -> String {
    match finished == path::GOAL && next != finished {
        true => gettext("You have reached the goal. The path now leads on to club level."),
        false => announcement(next, progress),
    }
}

pub(super) fn announcement(step: usize, progress: &Progress) -> String {
    let step = path::as_proposed(step, progress);
    let message = match step {
        Step::Lesson(_) => gettext("Next lesson: {title}"),
        Step::Puzzles(..) => gettext("Next puzzles: {title}"),
        Step::Game(Match { is_taught: true, .. }) => {
            gettext("Next, with the coach’s help: {title}")
        }
        Step::Game(_) => gettext("Next, on your own: {title}"),
    };
    fill(&message, &[("title", &step_name(step)[0])])
}
