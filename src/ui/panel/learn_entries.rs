//! What the Learn page's lists hold, and what each entry does.

use std::collections::HashSet;

use super::learn_list::{State, Wording};
use crate::controller::Command;
use crate::learn::path::{STEPS, Step};
use crate::learn::{Challenge, Day, Next, Progress, Rating, Task, Theme};
use crate::learn::{lessons, puzzles, rating, repetition, selection, templates};
use crate::text::learning::{self, count_of};
use crate::text::{gettext, players};

/// A full list, one click from the first view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Path,
    Lessons,
    Puzzles,
    Templates,
}

pub enum Action {
    Send(Box<Command>),
    Open(Section),
}

pub struct Entry {
    pub wording: Wording,
    pub action: Option<Action>,
}

impl Entry {
    fn new([title, subtitle]: [String; 2], state: State, command: Option<Command>) -> Entry {
        let action = command.map(Box::new).map(Action::Send);
        Entry { wording: Wording { title, subtitle, state }, action }
    }
}

/// `mistakes` are the learner's own, from reviewed games.
pub fn today(progress: &Progress, mistakes: &[Task], day: Day) -> Vec<Entry> {
    let due = repetition::due(progress, mistakes, day);
    let has_cards = !progress.cards.is_empty();
    vec![
        Entry::new(
            [gettext("Puzzle of the Day"), learning::daily_streak(progress.daily_streak(day))],
            done_if(progress.daily.contains(&day)),
            practise(selection::daily_puzzle(day, progress)),
        ),
        Entry::new(
            [gettext("Practice"), learning::practice_left(due.len(), has_cards)],
            done_if(due.is_empty() && has_cards),
            (!due.is_empty()).then_some(Command::Drill(due)),
        ),
    ]
}

pub fn ratings(progress: &Progress) -> Vec<Entry> {
    let entry = |title, history: Vec<Rating>, command| {
        let figure = history.last().copied().map(learning::rating);
        Entry::new(
            [title, learning::basis(&history)],
            figure.map_or(State::Open, State::Figure),
            command,
        )
    };
    let level = rating::suggested_level(&progress.games);
    let game = Command::Challenge(Challenge { level, size: None, is_taught: false });
    vec![
        entry(players::play_next(level), rating::history(&progress.games), Some(game)),
        entry(
            gettext("Solve Puzzles"),
            rating::puzzle_history(&progress.tries),
            practise(selection::suitable_puzzle(None, progress)),
        ),
    ]
}

impl Section {
    pub fn overview() -> Vec<Entry> {
        let entry = |section: Section| Entry {
            wording: Wording { title: section.title(), state: State::Folder, ..Wording::default() },
            action: Some(Action::Open(section)),
        };
        [Section::Path, Section::Lessons, Section::Puzzles, Section::Templates].map(entry).into()
    }

    pub fn title(self) -> String {
        match self {
            Section::Path => gettext("The Whole Path"),
            Section::Lessons => gettext("Lessons"),
            Section::Puzzles => gettext("Puzzles by Theme"),
            Section::Templates => gettext("Edge Templates"),
        }
    }

    pub fn entries(self, progress: &Progress) -> Vec<Entry> {
        let (count, entry): (usize, fn(usize, &Progress) -> Entry) = match self {
            Section::Path => (STEPS.len(), step),
            Section::Lessons => (lessons::all().len(), lesson),
            Section::Puzzles => (1 + Theme::ALL.len(), theme),
            Section::Templates => (templates::all().len(), template),
        };
        (0..count).map(|index| entry(index, progress)).collect()
    }
}

fn step(index: usize, progress: &Progress) -> Entry {
    // A game in the list is the step's own, whatever was lost before.
    let start = match STEPS[index] {
        Step::Game(game) => Some(Next::Game(game)),
        _ => selection::start_of(index, progress),
    };
    let state = done_if(STEPS[index].is_done(progress));
    Entry::new(learning::step_name(STEPS[index]), state, start.map(Command::from))
}

fn lesson(index: usize, progress: &Progress) -> Entry {
    let state = done_if(progress.lessons.contains(&lessons::all()[index].id));
    Entry::new(
        [learning::lesson_title(index), String::new()],
        state,
        practise(lessons::task(index, 0)),
    )
}

/// The first entry stands for all themes.
fn theme(index: usize, progress: &Progress) -> Entry {
    let theme = index.checked_sub(1).map(|index| Theme::ALL[index]);
    let ids: HashSet<&str> = puzzles::with_theme(theme).map(puzzles::id).collect();
    let solved = progress.puzzles.iter().filter(|id| ids.contains(id.as_str())).count();
    let clean = progress.tries.iter().filter(|it| it.clean && ids.contains(it.id.as_str())).count();
    let title = theme.map_or_else(|| gettext("All Puzzles"), learning::theme_name);
    Entry::new(
        [title, learning::clean_solves(clean)],
        State::Figure(count_of(solved, ids.len())),
        practise(selection::suitable_puzzle(theme, progress)),
    )
}

fn template(index: usize, progress: &Progress) -> Entry {
    let tasks = repetition::drill(index, progress);
    let state = State::Figure(count_of(repetition::mastered(index, progress), tasks.len()));
    Entry::new(learning::template_name(index), state, Some(Command::Drill(tasks)))
}

fn done_if(is_done: bool) -> State {
    if is_done { State::Done } else { State::Open }
}

fn practise(task: Option<Task>) -> Option<Command> {
    task.map(Next::from).map(Command::from)
}
