//! Chooses what comes next: a step of the path, a puzzle that suits the learner, or the day's puzzle.

use std::collections::HashSet;

use super::path::{self, Match, STEPS, Step};
use super::{Day, Exercise, Progress, Rating, Series, Source, Task, Theme};
use super::{lessons, puzzles, rating};
use crate::coach::Learner;

/// The puzzle of the day comes from one of this many equal bands of difficulty.
const DAILY_BANDS: usize = 5;
/// A prime larger than any band, so that stepping by it visits each puzzle once before any repeats.
const DAILY_STRIDE: i64 = 7919;

#[derive(Clone, Debug, PartialEq)]
pub enum Next {
    Exercise(Box<Task>),
    Game(Match),
}

impl From<Task> for Next {
    fn from(task: Task) -> Next {
        Next::Exercise(Box::new(task))
    }
}

/// A beginner is somebody who has not learnt about ladders yet, and has no rating like Level 3's.
pub fn learner(progress: &Progress) -> Learner {
    let histories = [rating::history(&progress.games), rating::puzzle_history(&progress.tries)];
    let is_strong = |history: &Vec<Rating>| rating::latest(history) >= rating::of_level(3);
    match progress.lessons.contains("escapes") || histories.iter().any(is_strong) {
        true => Learner::Experienced,
        false => Learner::Beginner(progress.lessons.clone()),
    }
}

/// How a step of the path starts, or goes on.
pub fn start_of(step: usize, progress: &Progress) -> Option<Next> {
    match STEPS.get(step)? {
        Step::Lesson(id) => lessons::task(lessons::index_of(id)?, 0).map(Next::from),
        Step::Puzzles(_, ids) => {
            let open = ids.iter().position(|&id| !progress.puzzles.contains(id));
            path_puzzle(step, open.unwrap_or(0), learner(progress)).map(Next::from)
        }
        Step::Game(_) => path::game_for(step, progress).map(Next::Game),
    }
}

/// The task after or before one of the same lesson, or of the same step of the path.
pub fn beside(task: &Task, forward: bool) -> Option<Task> {
    let shifted = |index: usize| index.checked_add_signed(if forward { 1 } else { -1 });
    match task.source {
        Source::Lesson { lesson, step } => lessons::task(lesson, shifted(step)?),
        Source::Puzzle { series: Series::Path(step), .. } => {
            path_puzzle(step, shifted(task.place?.0)?, task.learner.clone())
        }
        _ => None,
    }
}

/// The step of the path that follows a lesson, or the puzzles of a step.
pub fn step_after(task: &Task, progress: &Progress) -> Option<usize> {
    match task.source {
        Source::Lesson { lesson, .. } => path::step_after(path::step_of_lesson(lesson)?, progress),
        Source::Puzzle { series: Series::Path(step), .. } => path::step_after(step, progress),
        _ => None,
    }
}

/// What follows an exercise that has nothing [`beside`] it.
pub fn after(exercise: &Exercise, progress: &Progress) -> Option<Next> {
    match exercise.task.source {
        Source::Puzzle { series: Series::Rated(theme), index } => {
            // A skip leaves the rating as it was, so the nearest puzzles would take turns for ever.
            let is_skipped = exercise.outcome().is_none();
            let harder = untried(theme, progress).find(|&other| is_skipped && other > index);
            let task = harder.and_then(|index| puzzle(index, Series::Rated(theme), progress));
            task.or_else(|| suitable_puzzle(theme, progress)).map(Next::from)
        }
        _ => start_of(step_after(&exercise.task, progress)?, progress),
    }
}

/// The untried puzzle that is nearest to the learner's rating, or else the nearest unsolved one.
pub fn suitable_puzzle(theme: Option<Theme>, progress: &Progress) -> Option<Task> {
    let own = rating::latest(&rating::puzzle_history(&progress.tries)) as u16;
    let gap = |&index: &usize| puzzles::all()[index].rating.abs_diff(own);
    let is_solved = |index: usize| progress.puzzles.contains(puzzles::id(index));
    let tried = || puzzles::with_theme(theme).min_by_key(|index| (is_solved(*index), gap(index)));
    puzzle(untried(theme, progress).min_by_key(gap).or_else(tried)?, Series::Rated(theme), progress)
}

/// It depends only on the date, and on the band of the learner's puzzle rating as the day began.
pub fn daily_puzzle(today: Day, progress: &Progress) -> Option<Task> {
    let earlier = progress.tries.iter().filter(|tried| tried.day < today);
    let own = rating::latest(&rating::puzzle_history(earlier));
    let width = puzzles::all().len() / DAILY_BANDS;
    let easier = puzzles::all().partition_point(|puzzle| f64::from(puzzle.rating) < own);
    let band = (easier / width).min(DAILY_BANDS - 1);
    let offset = (i64::from(today.0) * DAILY_STRIDE).rem_euclid(width as i64) as usize;
    puzzle(band * width + offset, Series::Daily, progress)
}

fn untried(theme: Option<Theme>, progress: &Progress) -> impl Iterator<Item = usize> {
    let tried = progress.tries.iter().map(|tried| &tried.id).chain(&progress.puzzles);
    let tried: HashSet<&str> = tried.map(String::as_str).collect();
    puzzles::with_theme(theme).filter(move |&index| !tried.contains(puzzles::id(index)))
}

fn puzzle(index: usize, series: Series, progress: &Progress) -> Option<Task> {
    Some(Task { learner: learner(progress), ..puzzles::task(index, series)? })
}

fn path_puzzle(step: usize, number: usize, learner: Learner) -> Option<Task> {
    let Step::Puzzles(_, ids) = STEPS.get(step)? else { return None };
    let task = puzzles::task(puzzles::index_of(ids.get(number)?)?, Series::Path(step))?;
    Some(Task { place: Some((number, ids.len())), learner, ..task })
}
