//! The computer's turns: a search on a worker thread, and a timeout that paces it.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use gtk::glib;

use super::driver::in_background;
use crate::controller::{Command, Request};
use crate::engine::{Engine, EngineOptions, Limit, Mode, StopFlag};
use crate::game::PerColor;

/// The least time between two moves.
const PACE: Duration = Duration::from_millis(400);

pub struct Thinker {
    /// Made on first use and kept between moves, because an engine reuses its search.
    engines: Arc<Mutex<PerColor<Option<Engine>>>>,
    seed: Option<u64>,
    /// From `--time`: bounds every mode.
    most_time: Cell<Option<Duration>>,
    /// The preference, for the strongest level.
    thinking_time: Cell<Duration>,
}

/// A turn in progress. Dropping it stops the search and the timeout.
pub struct Thought {
    stop: StopFlag,
    pace: Rc<Cell<Option<glib::SourceId>>>,
}

impl Thinker {
    pub fn new(seed: Option<u64>, most_time: Option<Duration>, thinking_time: Duration) -> Thinker {
        let (most_time, thinking_time) = (Cell::new(most_time), Cell::new(thinking_time));
        Thinker { engines: Arc::default(), seed, most_time, thinking_time }
    }

    pub fn thinking_time(&self) -> Duration {
        self.most_time.get().unwrap_or(self.thinking_time.get())
    }

    /// Also ends the effect of `--time`.
    pub fn set_thinking_time(&self, time: Duration) {
        self.most_time.set(None);
        self.thinking_time.set(time);
    }

    pub fn think(&self, request: Request, send: impl Fn(Command) + Clone + 'static) -> Thought {
        let Request { ticket, mode, position } = request;
        let time =
            if mode == Mode::STRONGEST { Some(self.thinking_time()) } else { self.most_time.get() };
        let thought = Thought { stop: StopFlag::default(), pace: Rc::default() };

        let (pace, send_pace) = (thought.pace.clone(), send.clone());
        let elapsed = move || {
            // A source that has fired must not be removed again.
            pace.take();
            send_pace(Command::PaceElapsed(ticket));
        };
        thought
            .pace
            .set(Some(glib::timeout_add_local_once(PACE.min(time.unwrap_or(PACE)), elapsed)));

        let (engines, limit) = (self.engines.clone(), Limit::new(time, thought.stop.clone()));
        let seed = self.seed.map(|seed| seed.wrapping_add(position.to_move as u64));
        let search = in_background(move || {
            let mut engines = engines.lock().unwrap_or_else(PoisonError::into_inner);
            let engine = &mut engines[position.to_move];
            engine.take_if(|engine| engine.mode() != mode);
            let options = EngineOptions { seed, ..EngineOptions::default() };
            engine.get_or_insert_with(|| Engine::new(mode, options)).choose(&position, &limit)
        });
        glib::spawn_future_local(async move {
            let answer = search.await;
            send(
                answer.map_or(Command::NoAnswer(ticket), |answer| Command::Answer(ticket, answer)),
            );
        });
        thought
    }
}

impl Thought {
    pub fn hurry(&self) {
        self.stop.raise();
    }
}

impl Drop for Thought {
    fn drop(&mut self) {
        self.stop.raise();
        if let Some(timeout) = self.pace.take() {
            timeout.remove();
        }
    }
}
