//! What the learner has achieved.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// A game against a level, played to its end without help or undo.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RatedGame {
    pub date: String,
    pub level: u8,
    /// The length of a side of the board, which is square.
    pub side: usize,
    /// Whether the learner had the first move.
    pub started: bool,
    pub swap_rule: bool,
    pub won: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Achievement {
    Lesson(String),
    Puzzle(String),
    Game(RatedGame),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub lessons: BTreeSet<String>,
    pub puzzles: BTreeSet<String>,
    /// The oldest first.
    pub games: Vec<RatedGame>,
}

impl Progress {
    pub fn add(&mut self, achievement: Achievement) {
        match achievement {
            Achievement::Lesson(id) => _ = self.lessons.insert(id),
            Achievement::Puzzle(id) => _ = self.puzzles.insert(id),
            Achievement::Game(game) => self.games.push(game),
        }
    }
}
