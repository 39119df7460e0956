//! How a game ended, and which games are rated: a person against one level, with no help.

use super::{Controller, Effect};
use crate::document::{Control, Rules, Seat};
use crate::engine::{Level, Mode};
use crate::game::{Color, PerColor};
use crate::learn::{Achievement, Challenge, RatedGame, rating};
use crate::record::Ending;

/// The end of a game that was played here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    /// The colour that the winner held at the end.
    pub winner: Color,
    pub ending: Ending,
    /// The seat of the one person at the board, in a game against a computer.
    pub person: Option<Color>,
    pub has_person_won: bool,
    /// `Some` if a person's game against a level has just ended.
    pub rated: Option<Result<(), Unrated>>,
}

/// Why a game against a level does not count for the rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unrated {
    Board,
    Handicap,
    Help,
}

impl Controller {
    /// `Some` while the last position of such a game is on the board.
    pub fn finish(&self) -> Option<Finish> {
        let winner = self.position().winner().filter(|_| self.document.was_played_here())?;
        let is_at_end = self.shown() == self.game().end();
        let is_shown = is_at_end && self.practice.is_none() && self.brush.is_none();
        let outcome = self.game().outcome().filter(|_| is_shown)?;
        let is_human = |seat| self.document.seats[seat].control == Control::Human;
        let person = Color::BOTH.into_iter().find(|&seat| is_human(seat) && !is_human(!seat));
        Some(Finish {
            winner,
            ending: outcome.ending,
            person,
            has_person_won: person == Some(outcome.winner),
            rated: self.rated,
        })
    }

    /// The level above the one that the person has just beaten.
    pub fn next_level(&self) -> Option<Level> {
        let person = self.finish().filter(|finish| finish.has_person_won)?.person?;
        match self.document.seats[!person].control {
            Control::Computer(Mode::Level(level)) => Level::new(level.number() + 1),
            _ => None,
        }
    }

    pub(super) fn play_next_level(&mut self) {
        let person = self.finish().and_then(|finish| finish.person);
        if let Some((person, level)) = person.zip(self.next_level()) {
            let mut seats = self.document.seats.clone();
            seats[!person] = Control::Computer(Mode::Level(level)).into();
            self.rematch(seats);
        }
    }

    /// Starts a game against a level that can be rated, with the person in the other seat than before.
    pub(super) fn challenge(&mut self, Challenge { level, size, is_taught }: Challenge) {
        let seats = &self.document.seats;
        let person = Color::BOTH.into_iter().find(|&seat| seats[seat].control == Control::Human);
        let name = person.map(|seat| seats[seat].name.clone()).unwrap_or_default();
        let mut seats = PerColor([
            Seat::new(Control::Human, name),
            Control::Computer(Mode::Level(level)).into(),
        ]);
        if person == Some(Color::Red) && self.document.was_played_here() {
            seats.exchange();
        }
        let rules = self.next_rules();
        let kept = Some(rules.size).filter(|&size| rating::is_rated(size));
        let size = size.or(kept).unwrap_or_default();
        self.new_game(Rules { size, handicap: 0, is_taught, ..rules }, seats);
    }

    /// Call it when the game has just ended.
    pub(super) fn rate(&mut self) {
        let rules = self.document.rules();
        let rated = match std::mem::take(&mut self.document.is_fair) {
            _ if !rating::is_rated(rules.size) => Err(Unrated::Board),
            _ if rules.handicap > 0 => Err(Unrated::Handicap),
            false => Err(Unrated::Help),
            true => Ok(()),
        };
        let outcome = self.game().outcome();
        let seats = &self.document.seats;
        let game = Color::BOTH.into_iter().find_map(|seat| {
            let (Control::Human, Control::Computer(Mode::Level(level))) =
                (seats[seat].only_mover()?, seats[!seat].only_mover()?)
            else {
                return None;
            };
            Some(RatedGame {
                won: outcome?.winner == seat,
                date: (self.wording.today)(),
                level: level.number(),
                side: rules.size.rows(),
                started: seat == Color::Red,
                swap_rule: rules.swap_rule,
            })
        });
        // The end of a variation is not the game's.
        if !self.is_in_variation() {
            self.rated = game.is_some().then_some(rated);
        }
        let game = game.filter(|_| rated.is_ok());
        self.effects.extend(game.map(|game| Effect::Achieve(Achievement::Game(game))));
    }
}
