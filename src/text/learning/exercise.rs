//! What the coach says during a lesson, a puzzle, a template's defence or a second try.

// The lessons' texts are extracted from their own file.
use gettextrs::gettext as look_up;

use super::names::{announcement, lesson_title, step_name, template_name, theme_name};
use super::standing::puzzle_rating_change;
use crate::learn::path::STEPS;
use crate::learn::{Exercise, Outcome, Progress, Series, Source, Stage, Task};
use crate::learn::{lessons, puzzles, rating, selection};
use crate::text::coach::Voice;
use crate::text::game::{color_name, move_name};
use crate::text::{fill, gettext, pgettext};

/// A title, and the place in its series. `mistake` is the place of a second try among all of them.
pub fn heading(task: &Task, mistake: Option<(usize, usize)>) -> [String; 2] {
    let placed = |message: String, place: Option<(usize, usize)>| {
        let (index, total) = place.unwrap_or_default();
        fill(&message, &[("number", &(index + 1)), ("total", &total)])
    };
    match task.source {
        Source::Lesson { lesson, step } => {
            let place = Some((step, lessons::all()[lesson].steps.len()));
            [lesson_title(lesson), placed(gettext("Step {number} of {total}"), place)]
        }
        Source::Puzzle { index, series } => {
            let rating = puzzles::all()[index].rating;
            let difficulty = fill(&gettext("Difficulty {rating}"), &[("rating", &rating)]);
            match series {
                Series::Path(step) => {
                    let [title, _] = step_name(STEPS[step]);
                    [title, placed(gettext("Puzzle {number} of {total}"), task.place)]
                }
                Series::Daily => [gettext("Puzzle of the Day"), difficulty],
                Series::Rated(Some(theme)) => [theme_name(theme), difficulty],
                Series::Rated(None) => [gettext("Puzzle"), difficulty],
            }
        }
        Source::Template(index) => {
            let [title, _] = template_name(index);
            [title, placed(gettext("Position {number} of {total}"), task.place)]
        }
        Source::PastMistake => {
            [gettext("Try Again"), placed(gettext("Position {number} of {total}"), task.place)]
        }
        Source::Mistake(_) => {
            [gettext("Try Again"), placed(gettext("Mistake {number} of {total}"), mistake)]
        }
        Source::Problem => [gettext("Problem"), String::new()],
    }
}

pub fn question(exercise: &Exercise) -> String {
    let task = &exercise.task;
    let message = match task.source {
        Source::Lesson { lesson, step } => return look_up(&lessons::all()[lesson].steps[step].ask),
        Source::Puzzle { .. } => {
            gettext("You are Red. Find a move that wins, and play on until Blue cannot stop you.")
        }
        Source::Template(_) => gettext(
            "You were sure to reach the bottom edge, and Blue has stepped in. Keep the connection.",
        ),
        Source::Problem => {
            gettext("{player} moves and wins. Play on until only bridges are left to fill.")
        }
        Source::Mistake(_) | Source::PastMistake if task.is_lost => gettext(
            "{player} was far behind here, and played {move}. Find a move that makes the opponent work harder.",
        ),
        Source::Mistake(_) | Source::PastMistake => {
            gettext("Here {player} played {move}. Find a better move.")
        }
    };
    let played = task.mistake().map(move_name).unwrap_or_default();
    fill(&message, &[("player", &color_name(task.position.to_move)), ("move", &played)])
}

/// A word and a sentence or two about the last attempt, once there is one.
pub fn feedback(exercise: &Exercise, voice: Voice) -> Option<[String; 2]> {
    let task = &exercise.task;
    let step = match task.source {
        Source::Lesson { lesson, step } => Some(&lessons::all()[lesson].steps[step]),
        _ => None,
    };
    Some(match exercise.stage() {
        Stage::Checking(_) => return None,
        Stage::Asking if exercise.is_at_start() => return None,
        Stage::Asking => {
            let sentence = match task.learner.is_beginner() {
                true => fill(
                    &gettext("{opponent} has answered. Your move."),
                    &[("opponent", &color_name(!voice.mover))],
                ),
                false => reply(exercise)?,
            };
            [pgettext("the move is correct", "Right"), sentence]
        }
        Stage::Refuted(played, refutation) => {
            [gettext("Not Quite"), voice.correction(*played, refutation, &task.learner)]
        }
        Stage::Unasked(_) => {
            let own =
                step.and_then(|step| step.instead.as_ref()).filter(|_| exercise.is_at_start());
            let usual =
                || gettext("You could still win from there, but try what this lesson asks for.");
            [gettext("Not What Was Asked"), own.map_or_else(usual, look_up)]
        }
        Stage::Solved => {
            let moral = match task.source {
                Source::Puzzle { .. } => gettext("Blue can no longer stop you."),
                Source::Template(_) => gettext("You have reached the edge safely."),
                Source::Mistake(_) | Source::PastMistake => gettext("That is a good move."),
                _ => step.map_or_else(|| gettext("The win is safe."), |step| look_up(&step.done)),
            };
            [gettext("Well Done"), moral]
        }
    })
}

/// The same for a screen reader, which cannot show the cells that a beginner's feedback points at.
pub fn spoken_feedback(exercise: &Exercise, voice: Voice) -> Option<String> {
    let [word, sentence] = feedback(exercise, voice)?;
    let sentence = match exercise.stage() {
        Stage::Asking => reply(exercise)?,
        Stage::Refuted(played, refutation) => voice.refutation(*played, refutation),
        _ => sentence,
    };
    Some(format!("{word}. {sentence}"))
}

fn reply(exercise: &Exercise) -> Option<String> {
    let (cell, opponent) = (exercise.position().last_stone?, !exercise.task.position.to_move);
    let message = gettext("{opponent} answers {cell}. Your move.");
    Some(fill(&message, &[("opponent", &color_name(opponent)), ("cell", &cell)]))
}

/// The lines under the praise for a solved exercise. `is_last` says that its series ends with it.
pub fn details(exercise: &Exercise, is_last: bool, progress: &Progress) -> String {
    let mut lines = Vec::new();
    match exercise.task.source {
        Source::Puzzle { index, series } => {
            lines.push(match exercise.outcome() {
                Some(Outcome::Clean) => gettext("Solved with no hint and no wrong try."),
                _ => gettext("After a hint or a wrong try, this is not a clean solve."),
            });
            let themes: Vec<String> =
                puzzles::all()[index].themes.iter().copied().map(theme_name).collect();
            if !themes.is_empty() && !matches!(series, Series::Path(_)) {
                lines.push(fill(&gettext("Themes: {themes}"), &[("themes", &themes.join(", "))]));
            }
            if progress.tries.last().is_some_and(|tried| tried.id == puzzles::id(index)) {
                lines.extend(puzzle_rating_change(&rating::puzzle_history(&progress.tries)));
            }
        }
        Source::Template(_) | Source::PastMistake if exercise.outcome() != Some(Outcome::Clean) => {
            lines.push(gettext("This one comes back tomorrow."));
        }
        _ => {}
    }
    let next = selection::step_after(&exercise.task, progress).filter(|_| is_last);
    lines.extend(next.map(|step| announcement(step, progress)));
    lines.join("\n")
}
