//! The path from the first lesson to a win over Level 3 on 11×11, and on to the club lessons.
//!
//! Nothing about it is stored: where a learner stands follows from the lessons, puzzles and games.

use std::ops::Range;

use self::Step::{Game, Lesson, Puzzles};
use super::{Challenge, PlayedGame, Progress, Theme, lessons};
use crate::engine::Level;
use crate::game::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Lesson(&'static str),
    /// The puzzles are named by their ids, so that new ones do not reopen the step.
    Puzzles(Theme, [&'static str; 3]),
    /// A game to win.
    Game(Match),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    pub level: u8,
    pub side: usize,
    pub is_taught: bool,
}

const fn taught(level: u8, side: usize) -> Step {
    Game(Match { level, side, is_taught: true })
}

const fn rated(level: u8, side: usize) -> Step {
    Game(Match { level, side, is_taught: false })
}

pub const STEPS: [Step; 36] = [
    Lesson("goal"),
    Lesson("no-draws"),
    taught(1, 5),
    Lesson("bridges"),
    Lesson("row-two"),
    Puzzles(Theme::Bridge, ["0cada3f7", "933719b3", "93ae081f"]),
    Puzzles(Theme::SecondRow, ["03f131d7", "a6cbcd27", "26a5ef42"]),
    taught(1, 7),
    Lesson("blocking"),
    Puzzles(Theme::DistantBlock, ["bafe0f8b", "75f60f82", "22b7490f"]),
    rated(1, 7),
    Lesson("row-three"),
    Puzzles(Theme::ThirdRow, ["845940fa", "9e233ad2", "76e8c84d"]),
    taught(2, 7),
    Lesson("ladders"),
    Lesson("escapes"),
    Puzzles(Theme::Ladder, ["491b911e", "08fafcc7", "8c8f2912"]),
    rated(2, 9),
    Lesson("double-threats"),
    Puzzles(Theme::DoubleThreat, ["792606f0", "2d587664", "994720fb"]),
    taught(3, 9),
    Lesson("row-four"),
    Puzzles(Theme::FourthRow, ["b422cc0c", "d3c2c98c", "2e3ea352"]),
    rated(2, 11),
    Lesson("dead-cells"),
    Lesson("openings"),
    taught(3, 11),
    rated(3, 11),
    Lesson("swap"),
    Lesson("first-move"),
    Lesson("corners"),
    Puzzles(Theme::Corner, ["f7263b49", "799695fe", "e3793874"]),
    Lesson("ladder-forks"),
    Puzzles(Theme::LadderEscape, ["495d3628", "9a36396f", "9ed39de2"]),
    Lesson("foldbacks"),
    Lesson("row-five"),
];

/// The index of the win over Level 3 on 11×11. The steps after it lead on to club level.
pub const GOAL: usize = 27;

impl Step {
    /// A win also counts for the games against weaker levels and on smaller boards.
    pub fn is_done(&self, progress: &Progress) -> bool {
        match *self {
            Lesson(id) => progress.lessons.contains(id),
            Puzzles(_, ids) => ids.iter().all(|&id| progress.puzzles.contains(id)),
            Game(Match { level, side, is_taught }) => progress.games.iter().any(|game| {
                game.won && game.level >= level && game.side >= side && (is_taught || !game.taught)
            }),
        }
    }
}

impl Match {
    pub fn challenge(self) -> Challenge {
        let level = Level::new(self.level).expect("the path's levels exist");
        Challenge { level, size: Size::square(self.side).ok(), is_taught: self.is_taught }
    }

    fn is_lost_in(self, game: &PlayedGame) -> bool {
        !game.won && (game.level, game.side) == (self.level, self.side)
    }
}

/// The first step that is not done. Whoever has reached the goal is spared those before it.
pub fn next_step(progress: &Progress) -> Option<usize> {
    first_open(if STEPS[GOAL].is_done(progress) { GOAL } else { 0 }, progress)
}

/// The step to go on to from one that was just finished or skipped.
pub(super) fn step_after(step: usize, progress: &Progress) -> Option<usize> {
    first_open(step + 1, progress).or(next_step(progress).filter(|&open| open != step))
}

/// The same step until it is done, and then the one after it.
pub fn step_from(step: usize, progress: &Progress) -> Option<usize> {
    if STEPS[step].is_done(progress) { step_after(step, progress) } else { Some(step) }
}

pub(super) fn step_of_lesson(lesson: usize) -> Option<usize> {
    let id = &lessons::all().get(lesson)?.id;
    STEPS.iter().position(|step| matches!(step, Lesson(own) if own == id))
}

/// The game to play now for a step that is a game. After a loss the coach joins in, and after a
/// second loss in a row comes the path's previous, easier game. Then the step's own game is back.
pub fn game_for(step: usize, progress: &Progress) -> Option<Match> {
    let Game(own) = *STEPS.get(step)? else { return None };
    let losses = progress.games.iter().rev().take_while(|game| own.is_lost_in(game)).count();
    let easier = STEPS[..step].iter().rev().find_map(|earlier| match *earlier {
        Game(game) if (game.level, game.side) != (own.level, own.side) => Some(game),
        _ => None,
    });
    Some(match losses {
        0 => own,
        1 => Match { is_taught: true, ..own },
        _ => Match { is_taught: true, ..easier.unwrap_or(own) },
    })
}

/// A step as it is to be taken now, which for a game depends on the last results.
pub fn as_proposed(step: usize, progress: &Progress) -> Step {
    game_for(step, progress).map_or(STEPS[step], Game)
}

/// The steps up to the goal, or those after it, whichever `step` is among.
pub fn stage_of(step: usize) -> Range<usize> {
    if step <= GOAL { 0..GOAL + 1 } else { GOAL + 1..STEPS.len() }
}

/// The step for which the path has proposed a game against this level on this board, if it has.
/// `is_recorded` says that the game is already the last one of the progress.
pub fn step_of_game(level: u8, side: usize, is_recorded: bool, now: &Progress) -> Option<usize> {
    let has_begun = !now.lessons.is_empty() || now.games.iter().any(|game| game.taught);
    let mut before = now.clone();
    before.games.pop_if(|_| is_recorded);
    // Skipping a lesson or a puzzle leads to the first open game too.
    let is_open_game =
        |step: &usize| matches!(STEPS[*step], Game(_)) && !STEPS[*step].is_done(&before);
    let step = (0..STEPS.len()).find(is_open_game).filter(|_| has_begun)?;
    let fits = |game: Match| (game.level, game.side) == (level, side);
    let is_own = matches!(STEPS[step], Game(own) if fits(own));
    (is_own || game_for(step, &before).is_some_and(fits)).then_some(step)
}

fn first_open(from: usize, progress: &Progress) -> Option<usize> {
    (from..STEPS.len()).find(|&step| !STEPS[step].is_done(progress))
}
