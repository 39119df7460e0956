//! The computer's turns: a search on a worker thread, and a timeout that paces it.

use std::cell::Cell;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use gtk::glib;

use super::driver::in_background;
use super::programs::Berth;
use super::timer::Timer;
use crate::controller::{Command, Control, Request};
use crate::engine::{Engine, EngineOptions, Limit, Mode, StopFlag};
use crate::game::{Color, PerColor};

pub struct Thinker {
    /// The least time between two moves.
    pub pace: Cell<Duration>,
    /// Made on first use and kept between moves, because an engine reuses its search.
    engines: Arc<Mutex<PerColor<Option<Engine>>>>,
    programs: Arc<PerColor<Berth>>,
    seed: Option<u64>,
    /// From `--time`: bounds every mode.
    most_time: Cell<Option<Duration>>,
    /// The preference, for the strongest level and the user's engines.
    thinking_time: Cell<Duration>,
}

/// A turn in progress. Dropping it stops the search and the timeout.
pub struct Thought {
    hurry: StopFlag,
    stop: StopFlag,
    _pace: Timer,
}

impl Thinker {
    pub fn new(
        seed: Option<u64>,
        most_time: Option<Duration>,
        thinking_time: Duration,
        pace: Duration,
    ) -> Thinker {
        let (most_time, thinking_time, pace) =
            (most_time.into(), thinking_time.into(), pace.into());
        Thinker {
            pace,
            engines: Arc::default(),
            programs: Arc::default(),
            seed,
            most_time,
            thinking_time,
        }
    }

    pub fn thinking_time(&self) -> Duration {
        self.most_time.get().unwrap_or(self.thinking_time.get())
    }

    /// Also ends the effect of `--time`.
    pub fn set_thinking_time(&self, time: Duration) {
        self.most_time.set(None);
        self.thinking_time.set(time);
    }

    /// `complain` gets the message of an engine that fails.
    pub fn think(
        &self,
        request: Request,
        send: impl Fn(Command) + Clone + 'static,
        complain: impl FnOnce(String) + 'static,
    ) -> Thought {
        let Request { ticket, player, position, time } = request;
        let takes_its_time =
            matches!(player, Control::Computer(Mode::STRONGEST) | Control::Program(_));
        let usual = takes_its_time.then(|| self.thinking_time());
        let time = time.or(usual).into_iter().chain(self.most_time.get()).min();
        let (pace, send_pace) =
            (self.pace.get().min(self.most_time.get().unwrap_or(Duration::MAX)), send.clone());
        let thought = Thought {
            hurry: StopFlag::default(),
            stop: StopFlag::default(),
            _pace: Timer::after(pace, move || send_pace(Command::PaceElapsed(ticket))),
        };

        let (engines, programs, color) =
            (self.engines.clone(), self.programs.clone(), position.to_move);
        let (hurry, stop, is_stale) =
            (thought.hurry.clone(), thought.stop.clone(), thought.stop.clone());
        let limit = Limit::new(time, hurry.clone());
        let seed = self.seed.map(|seed| seed.wrapping_add(color as u64));
        let search = in_background(move || match player {
            Control::Human => Ok(None),
            Control::Computer(mode) => {
                let engine = &mut engines.lock().unwrap_or_else(PoisonError::into_inner)[color];
                engine.take_if(|engine| engine.mode() != mode);
                let options = EngineOptions { seed, ..EngineOptions::default() };
                Ok(engine
                    .get_or_insert_with(|| Engine::new(mode, options))
                    .choose(&position, &limit))
            }
            Control::Program(program) => programs[color]
                .choose(program, &position, time.unwrap_or_default(), [&hurry, &stop])
                .map(Some),
        });
        glib::spawn_future_local(async move {
            match search.await {
                _ if is_stale.is_raised() => {}
                Ok(Some(answer)) => send(Command::Answer(ticket, answer)),
                failure => {
                    send(Command::NoAnswer(ticket));
                    if let Err(message) = failure {
                        complain(message);
                    }
                }
            }
        });
        thought
    }

    /// Ends the program that played a colour, without waiting for it.
    pub fn dismiss(&self, color: Color) {
        let programs = self.programs.clone();
        glib::spawn_future_local(in_background(move || programs[color].clear()));
    }

    /// Ends all programs. No thought may be alive.
    pub fn close(&self) {
        self.programs.0.iter().for_each(Berth::clear);
    }
}

impl Thought {
    pub fn hurry(&self) {
        self.hurry.raise();
    }
}

impl Drop for Thought {
    fn drop(&mut self) {
        self.hurry.raise();
        self.stop.raise();
    }
}
