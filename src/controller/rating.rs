//! How a game ended, and which games are rated: a person against one level, with no help.

use super::computer::Pace;
use super::{Controller, Effect};
use crate::document::{Control, Purpose, Rules, Seat};
use crate::engine::{Level, Mode};
use crate::game::{Color, PerColor};
use crate::learn::{Achievement, Challenge, PlayedGame, Progress, path, rating};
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

    /// The level that the person has just finished a game against.
    fn opposing_level(&self) -> Option<Level> {
        match self.document.seats[!self.finish()?.person?].control {
            Control::Computer(Mode::Level(level)) => Some(level),
            _ => None,
        }
    }

    /// The level above the one that the person has just beaten.
    pub fn next_level(&self) -> Option<Level> {
        self.finish().filter(|finish| finish.has_person_won)?;
        Level::new(self.opposing_level()?.number() + 1)
    }

    /// The step of the path for which the game that has just ended was played, if there is one.
    pub fn finished_step(&self, progress: &Progress) -> Option<usize> {
        let is_recorded = match self.finish()?.rated? {
            Ok(()) => true,
            Err(Unrated::Help) => self.document.is_taught,
            Err(Unrated::Board | Unrated::Handicap) => return None,
        };
        let (level, side) = (self.opposing_level()?.number(), self.game().size().rows());
        path::step_of_game(level, side, is_recorded, progress)
    }

    pub(super) fn play_next_level(&mut self) {
        let person = self.finish().and_then(|finish| finish.person);
        if let Some((person, level)) = person.zip(self.next_level()) {
            let mut seats = self.document.seats.clone();
            seats[!person] = Control::Computer(Mode::Level(level)).into();
            self.rematch(seats);
        }
    }

    /// Starts a game against a level. Outside the path, the person takes the other seat than before.
    pub(super) fn challenge(&mut self, challenge: Challenge) {
        if self.is_being_played(challenge) {
            (self.brush, self.pace) = (None, Pace::Running);
            return self.return_to_game();
        }
        let Challenge { level, size, is_taught } = challenge;
        let seats = &self.document.seats;
        let person = Color::BOTH.into_iter().find(|&seat| seats[seat].control == Control::Human);
        let name = person.map(|seat| seats[seat].name.clone()).unwrap_or_default();
        let mut seats = PerColor([
            Seat::new(Control::Human, name),
            Control::Computer(Mode::Level(level)).into(),
        ]);
        if size.is_none() && person == Some(Color::Red) && self.document.was_played_here() {
            seats.exchange();
        }
        let usual = self.next_rules();
        let kept = Some(usual.size).filter(|&size| rating::is_rated(size)).unwrap_or_default();
        let rules = match size {
            Some(size) => Rules { size, is_taught, ..Rules::default() },
            None => Rules { size: kept, handicap: 0, is_taught, ..usual },
        };
        self.new_game(rules, seats);
        // The path's plain rules are not the user's choice, so they do not last.
        self.usual_rules.swap_rule = usual.swap_rule;
        self.usual_rules.time_control = usual.time_control;
    }

    /// Whether the game on the board is this game of the path, unfinished and still able to count.
    /// Continue must then not throw it away.
    fn is_being_played(&self, Challenge { level, size, is_taught }: Challenge) -> bool {
        let (document, game) = (&self.document, self.game());
        let controls = document.seats.0.each_ref().map(|seat| &seat.control);
        controls == [&Control::Human, &Control::Computer(Mode::Level(level))]
            && (Some(game.size()), document.is_taught) == (size, is_taught)
            && (is_taught || document.is_fair)
            && document.purpose == Purpose::Play
            && !game.is_blank()
            && game.outcome().is_none()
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
            Some(PlayedGame {
                won: outcome?.winner == seat,
                date: (self.wording.today)(),
                level: level.number(),
                side: rules.size.rows(),
                started: seat == Color::Red,
                swap_rule: rules.swap_rule,
                taught: rules.is_taught,
            })
        });
        // The end of a variation is not the game's.
        if !self.is_in_variation() {
            self.rated = game.is_some().then_some(rated);
        }
        let counts_for_path =
            rules.is_taught && rated == Err(Unrated::Help) && !self.is_in_variation();
        let game = game.filter(|_| rated.is_ok() || counts_for_path);
        self.effects.extend(game.map(|game| Effect::Achieve(Achievement::Game(game))));
    }
}
