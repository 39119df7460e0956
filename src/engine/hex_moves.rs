//! The computer's moves on the public model, kept here so that the rules need no engine.

use rand::Rng;

use super::{Limit, heuristic, random};
use crate::game::{Hex, Move, Position};

impl Hex {
    /// Plays an empty cell, each equally likely. Returns `false` once the game is over.
    pub fn random_move(&mut self) -> bool {
        self.random_move_with(&mut rand::rng())
    }

    /// [`Hex::random_move`] with the caller's generator, so that a seed replays a game.
    pub fn random_move_with(&mut self, rng: &mut (impl Rng + ?Sized)) -> bool {
        self.play_choice(|position| random::choose(position, rng))
    }

    /// Plays the move of a quick classical opponent. Returns `false` once the game is over.
    pub fn heuristic_move(&mut self) -> bool {
        self.heuristic_move_with(&mut rand::rng())
    }

    /// [`Hex::heuristic_move`] with the caller's generator, so that a seed replays a game.
    pub fn heuristic_move_with(&mut self, rng: &mut (impl Rng + ?Sized)) -> bool {
        self.play_choice(|position| heuristic::choose(position, &Limit::default(), rng))
    }

    fn play_choice(&mut self, choose: impl FnOnce(&Position) -> Option<Move>) -> bool {
        self.position().winner().is_none()
            && choose(self.position()).and_then(Move::cell).is_some_and(|cell| self.claim(cell))
    }
}
