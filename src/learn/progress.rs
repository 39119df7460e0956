//! What the learner has achieved. It only ever takes in one achievement at a time, so that several
//! running copies can add to the same file.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Day;

/// The days until a card is due, by the number of times in a row that it was solved cleanly.
const INTERVALS: [i32; 7] = [1, 2, 5, 12, 30, 75, 180];

/// A game against a level, played to its end. It is either rated or taught.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayedGame {
    pub date: String,
    pub level: u8,
    /// The length of a side of the board, which is square.
    pub side: usize,
    /// Whether the learner had the first move.
    pub started: bool,
    pub swap_rule: bool,
    pub won: bool,
    /// A taught game counts for the path, and not for the rating.
    #[serde(default)]
    pub taught: bool,
}

/// How an exercise has gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// There was a hint or a wrong try, and it is not solved yet.
    Slipped,
    /// Solved after a slip.
    Solved,
    Clean,
}

/// The first try at a puzzle, which is the one that counts for the puzzle rating.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleTry {
    pub id: String,
    /// The puzzle's rating at the time.
    pub rating: u16,
    pub day: Day,
    pub clean: bool,
}

/// A position under spaced repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub first: Day,
    pub last: Day,
    /// The clean solves since the last slip, each at a time when the card was due.
    pub streak: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Achievement {
    Lesson(String),
    Puzzle { id: String, rating: u16, day: Day, outcome: Outcome, is_daily: bool },
    Card { id: String, day: Day, outcome: Outcome },
    Game(PlayedGame),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub lessons: BTreeSet<String>,
    /// Those that were solved, cleanly or not.
    pub puzzles: BTreeSet<String>,
    /// The oldest first, as are the tries.
    pub games: Vec<PlayedGame>,
    #[serde(default)]
    pub tries: Vec<PuzzleTry>,
    /// The days whose puzzle was solved.
    #[serde(default)]
    pub daily: BTreeSet<Day>,
    #[serde(default)]
    pub cards: BTreeMap<String, Card>,
}

impl Progress {
    pub fn add(&mut self, achievement: Achievement) {
        match achievement {
            Achievement::Lesson(id) => _ = self.lessons.insert(id),
            Achievement::Puzzle { id, rating, day, outcome, is_daily } => {
                if !self.puzzles.contains(&id) && self.tries.iter().all(|tried| tried.id != id) {
                    let clean = outcome == Outcome::Clean;
                    self.tries.push(PuzzleTry { id: id.clone(), rating, day, clean });
                }
                if outcome != Outcome::Slipped {
                    self.puzzles.insert(id);
                    self.daily.extend(is_daily.then_some(day));
                }
            }
            Achievement::Card { id, day, outcome } => {
                let known = self.cards.get(&id).copied();
                let streak = match known {
                    _ if outcome != Outcome::Clean => 0,
                    None => 1,
                    Some(card) if card.is_due(day) => card.streak.saturating_add(1),
                    // An early repetition shows nothing about what lasts.
                    Some(_) => return,
                };
                let first = known.map_or(day, |card| card.first);
                self.cards.insert(id, Card { first, last: day, streak });
            }
            Achievement::Game(game) => self.games.push(game),
        }
    }

    /// The days in a row whose puzzle was solved. Today's may still be open.
    pub fn daily_streak(&self, today: Day) -> usize {
        let last = if self.daily.contains(&today) { today.0 } else { today.0 - 1 };
        (0..).take_while(|back| self.daily.contains(&Day(last - back))).count()
    }
}

impl Card {
    /// A card from the future, as after a wrong clock was set right, is due too.
    pub fn is_due(&self, today: Day) -> bool {
        let interval = INTERVALS[self.streak.min(INTERVALS.len() - 1)];
        !(0..interval).contains(&today.days_since(self.last))
    }
}
