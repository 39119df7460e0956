//! Wording for lessons, puzzles, second tries and the rating.

// The lessons' texts are extracted from their own file.
use gettextrs::gettext as look_up;

use super::coach::{Voice, sentences};
use super::game::{color_name, move_name};
use super::{fill, gettext, ngettext, pgettext, records};
use crate::learn::{Exercise, Source, Stage, lessons, puzzles};
use crate::store::StoreError;

pub fn lesson_title(lesson: usize) -> String {
    look_up(&lessons::all()[lesson].title)
}

pub fn set_name(set: usize) -> String {
    match set {
        0 => pgettext("puzzles", "First Steps"),
        1 => pgettext("puzzles", "Easy"),
        2 => pgettext("puzzles", "Medium"),
        3 => pgettext("puzzles", "Hard"),
        _ => pgettext("puzzles", "Expert"),
    }
}

pub fn solved(count: usize, total: usize) -> String {
    fill(&gettext("{count} of {total}"), &[("count", &count), ("total", &total)])
}

/// A title, and the place in its series. `mistake` is the place of a second try among all of them.
pub fn heading(source: Source, mistake: (usize, usize)) -> [String; 2] {
    let (title, message, (index, total)) = match source {
        Source::Lesson { lesson, step } => (
            lesson_title(lesson),
            gettext("Step {number} of {total}"),
            (step, lessons::all()[lesson].steps.len()),
        ),
        Source::Puzzle(index) => {
            let set = puzzles::all()[index].set;
            let range = puzzles::in_set(set);
            (
                set_name(set),
                gettext("Puzzle {number} of {total}"),
                (index - range.start, range.len()),
            )
        }
        Source::Mistake(_) => {
            (gettext("Try Again"), gettext("Mistake {number} of {total}"), mistake)
        }
        Source::Drill { index, total } => {
            (gettext("Try Again"), gettext("Mistake {number} of {total}"), (index, total))
        }
        Source::Problem => return [gettext("Problem"), String::new()],
    };
    [title, fill(&message, &[("number", &(index + 1)), ("total", &total)])]
}

pub fn question(exercise: &Exercise) -> String {
    let task = &exercise.task;
    match task.source {
        Source::Lesson { lesson, step } => look_up(&lessons::all()[lesson].steps[step].ask),
        Source::Puzzle(_) => {
            gettext("Red moves and wins. Play on until only bridges are left to fill.")
        }
        Source::Problem => {
            let message =
                gettext("{player} moves and wins. Play on until only bridges are left to fill.");
            fill(&message, &[("player", &color_name(task.position.to_move))])
        }
        Source::Mistake(_) | Source::Drill { .. } => {
            let message = gettext("Here {player} played {move}. Find a better move.");
            let played = task.mistake().map(move_name).unwrap_or_default();
            fill(&message, &[("player", &color_name(task.position.to_move)), ("move", &played)])
        }
    }
}

/// A word and a sentence or two about the last attempt, once there is one.
pub fn feedback(exercise: &Exercise, voice: Voice) -> Option<[String; 2]> {
    match exercise.stage() {
        Stage::Checking(_) => None,
        Stage::Asking if exercise.is_at_start() => None,
        Stage::Asking => {
            let reply = exercise.position().last_stone?;
            let message = gettext("{opponent} answers {cell}. Your move.");
            Some([
                pgettext("the move is correct", "Right"),
                fill(&message, &[("opponent", &color_name(!voice.mover)), ("cell", &reply)]),
            ])
        }
        Stage::Refuted(played, refutation) => {
            let advice = gettext("Try another move.");
            Some([
                gettext("Not Quite"),
                sentences([Some(voice.refutation(*played, refutation)), Some(advice)]),
            ])
        }
        Stage::Solved => {
            let moral = match exercise.task.source {
                Source::Lesson { lesson, step } => {
                    look_up(&lessons::all()[lesson].steps[step].done)
                }
                Source::Puzzle(_) => gettext("Blue can no longer stop you."),
                Source::Problem => gettext("The win is safe."),
                Source::Mistake(_) | Source::Drill { .. } => gettext("That is a good move."),
            };
            Some([gettext("Well Done"), moral])
        }
    }
}

pub fn rated_games(count: usize) -> String {
    match count {
        0 => gettext("Finish a game against a level, without help or undo, to get a rating."),
        _ => fill(
            &ngettext("From {count} game", "From {count} games", count as u32),
            &[("count", &count)],
        ),
    }
}

pub fn progress_error(error: &StoreError) -> String {
    let (message, path, cause) = match error {
        StoreError::Library(_) => return records::store_error(error),
        StoreError::Read { path, error } | StoreError::Write { path, error } => (
            gettext("Your progress cannot be kept in {path}: {cause}."),
            path,
            records::io_error(error),
        ),
        StoreError::Damaged { kept_at } => (
            gettext("Your progress is damaged. It was set aside as {path}."),
            kept_at,
            String::new(),
        ),
        StoreError::NewerVersion { path } => (
            gettext("Your progress needs a newer version of Hex. It stays in {path}."),
            path,
            String::new(),
        ),
    };
    fill(&message, &[("path", &path.display()), ("cause", &cause)])
}
