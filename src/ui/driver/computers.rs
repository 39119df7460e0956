//! The computer players: the built-in engines and the user's programs, kept from move to move.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::Message;
use super::programs::ProgramSlot;
use crate::coach::Analysis;
use crate::controller::{Allowance, Controller, Finding, Request};
use crate::document::Control;
use crate::engine::{Engine, EngineOptions, Limit, Mode};
use crate::game::{PerColor, Position};
use crate::text::engine::weights_error;
use crate::text::gettext;
use crate::ui::job::Worker;
use crate::ui::settings::Settings;

/// The time for a move at which Level 8's rating was measured.
const RATED_TIME: Duration = Duration::from_secs(1);

/// What the command line says about the computer.
#[derive(Clone, Copy, Default)]
pub struct Flags {
    pub seed: Option<u64>,
    /// Bounds every mode, in place of the Thinking Time.
    pub most_time: Option<Duration>,
}

/// Work for a job.
type Search = Box<dyn FnOnce(&Worker<Message>) + Send>;

/// With the number of the game that it last played in.
type KeptEngine = Mutex<Option<(Engine, u64)>>;

pub struct Computers {
    settings: Settings,
    flags: Flags,
    /// `--time` holds until the user changes this preference.
    first_thinking_time: f64,
    /// By seat.
    engines: Arc<PerColor<KeptEngine>>,
    /// By name, so that a program runs on when the players change places.
    players: RefCell<HashMap<Arc<str>, ProgramSlot>>,
    analyst: ProgramSlot,
    was_starting: Cell<bool>,
}

impl Computers {
    pub(super) fn new(settings: &Settings, flags: Flags) -> Computers {
        Computers {
            settings: settings.clone(),
            flags,
            first_thinking_time: settings.thinking_time(),
            engines: Arc::default(),
            players: RefCell::default(),
            analyst: ProgramSlot::default(),
            was_starting: Cell::new(false),
        }
    }

    /// The least time between two moves.
    pub(super) fn pace(&self) -> Duration {
        Duration::from_secs_f64(self.settings.pace()).min(self.most_time().unwrap_or(Duration::MAX))
    }

    pub(super) fn choose(&self, request: Request) -> Search {
        match &request.player {
            &Control::Computer(mode) => self.search(mode, request),
            Control::Program(name) => {
                let mut players = self.players.borrow_mut();
                let program =
                    players.entry(name.clone()).or_default().assign(self.settings.program(name));
                let time = self.time_for(request.clock);
                Box::new(move |worker| program.choose(&request.position, time, worker))
            }
            Control::Human | Control::Friend => {
                Box::new(|worker| worker.send(Message::Found(Finding::Failed)))
            }
        }
    }

    pub(super) fn analyse(&self, position: Position, name: &str) -> Search {
        let program = self.analyst.assign(self.settings.program(name));
        Box::new(move |worker| {
            program.work(&position, worker, |engine| {
                Analysis::run_with_engine(engine, &position, &worker.stop, |found| {
                    worker.send(Message::Found(Finding::Analysis(found)));
                })
            });
        })
    }

    /// Ends the programs that no longer play or analyse, and one whose start was cancelled.
    pub(super) fn end_idle_programs(&self, controller: &Controller) {
        let is_starting = controller.engine_starting().is_some();
        let is_cancelled = self.was_starting.replace(is_starting) && !controller.is_running();
        for (name, slot) in self.players.borrow().iter() {
            let (seats, program) = (&controller.document().seats.0, Control::Program(name.clone()));
            if is_cancelled || seats.iter().all(|seat| seat.control != program) {
                slot.end();
            }
        }
        if !controller.is_analysing() || controller.analyst().is_none() {
            self.analyst.end();
        }
    }

    fn most_time(&self) -> Option<Duration> {
        self.flags.most_time.filter(|_| self.settings.thinking_time() == self.first_thinking_time)
    }

    /// The usual time for a move of Level 8's or of a program's.
    fn time_for(&self, clock: Option<Allowance>) -> Duration {
        let preferred = Duration::from_secs_f64(self.settings.thinking_time());
        let time = clock.map_or(self.most_time().unwrap_or(preferred), |clock| clock.share);
        time.min(self.most_time().unwrap_or(Duration::MAX))
    }

    fn search(&self, mode: Mode, request: Request) -> Search {
        let Request { seat, game_number, position, clock, .. } = request;
        let (engines, time, most_time) =
            (self.engines.clone(), self.time_for(clock), self.most_time());
        let seed = self.flags.seed.map(|seed| seed.wrapping_add(seat as u64));
        Box::new(move |worker| {
            let hurry = worker.hurry.clone();
            let limit = match clock {
                Some(Allowance { share, left }) => Limit::on_clock(share, left, hurry),
                None => Limit::new((mode == Mode::STRONGEST).then_some(time), hurry),
            };
            let limit = most_time.map_or(limit.clone(), |most| limit.at_most(most));
            let mut kept = engines[seat].lock().unwrap_or_else(PoisonError::into_inner);
            kept.take_if(|(engine, _)| engine.mode() != mode);
            let (engine, last_game) = kept.get_or_insert_with(|| {
                (Engine::new(mode, EngineOptions { seed, ..EngineOptions::default() }), game_number)
            });
            if std::mem::replace(last_game, game_number) != game_number {
                engine.start_game();
            }
            let Some(played) = engine.choose(&position, &limit) else {
                let damage =
                    if let Mode::Level(level) = mode { level.network().err() } else { None };
                let reason =
                    damage.map_or_else(|| gettext("The computer found no move"), weights_error);
                return worker.send(Message::Failure(gettext("The Engine Failed"), reason));
            };
            // Level 8 is as strong as its time, and the others as their effort, if they can finish it.
            let at_full_strength = match mode {
                Mode::STRONGEST => time >= RATED_TIME,
                _ => !limit.is_reached(),
            };
            worker.send(Message::Found(Finding::Move { played, at_full_strength }));
        })
    }
}
