//! The mode or the HTP engine in the seat.

use std::time::Duration;

use hex_game::engine::{Engine, EngineOptions, Limit, Mode, StopFlag, time_for_move};
use hex_game::friend::{Role, SharedGame};
use hex_game::game::{Move, Size};
use hex_game::htp::{CommandLine, ExternalEngine, Fault};
use hex_game::record::TimeControl;
use hex_game::text::records::printable;
use hex_game::text::{fill, gettext, matches as words};

use crate::{Failure, weights};

/// For an engine's move, without clocks and without `--time`.
const USUAL_TIME: Duration = Duration::from_secs(1);

pub struct Player {
    kind: Kind,
    most_time: Option<Duration>,
}

enum Kind {
    Mode(Box<Engine>),
    Program(Box<ExternalEngine>),
}

impl Player {
    pub fn new(
        name: Option<&str>,
        most_time: Option<Duration>,
        seed: Option<u64>,
    ) -> Result<Player, Failure> {
        let kind = match name.map_or(Ok(Mode::STRONGEST), |name| name.parse().map_err(|_| name)) {
            Ok(mode) => {
                weights::check_shipped(mode)?;
                Kind::Mode(Box::new(Engine::new(mode, EngineOptions { threads: None, seed })))
            }
            Err(command) => Kind::Program(Box::new(start(command)?)),
        };
        Ok(Player { kind, most_time })
    }

    /// A program's command line may show private paths, so it goes by the name that it gives.
    pub fn name(&self) -> String {
        match &self.kind {
            Kind::Mode(engine) => engine.mode().to_string(),
            Kind::Program(engine) => engine.name().to_owned(),
        }
    }

    pub fn choose(&mut self, game: &SharedGame, role: Role) -> Result<Move, Failure> {
        let (position, stop) = (game.position(), StopFlag::default());
        let clock = game.time_left(role).zip(game.terms.clock.map(TimeControl::from));
        let share = clock.map(|(left, control)| time_for_move(&position, left, control.increment));
        let time = share.into_iter().chain(self.most_time).min();
        match &mut self.kind {
            Kind::Mode(engine) => {
                Ok(engine.choose(&position, &Limit::new(time, stop)).unwrap_or(Move::Resign))
            }
            Kind::Program(engine) => {
                let time = time.unwrap_or(USUAL_TIME);
                let played = engine
                    .await_ready(position.size(), &stop, |_| ())
                    .and_then(|()| engine.choose_within(&position, time, &stop, &stop));
                played.map_err(|fault| failure(engine.name(), &fault))
            }
        }
    }
}

fn start(command: &str) -> Result<ExternalEngine, Failure> {
    let line = CommandLine::parse(command).ok_or_else(|| {
        let message =
            gettext("“{name}” is not a command line: it is empty, or a quote is left open");
        Failure::new(fill(&message, &[("name", &printable(command))]))
    })?;
    let mut engine = ExternalEngine::start(&line, ExternalEngine::USUAL_TIMEOUT)
        .map_err(|error| Failure::new(words::start_error(&error)))?;
    let readiness = engine.await_ready(Size::default(), &StopFlag::default(), |_| ());
    readiness.map(|()| engine).map_err(|fault| failure(command, &fault))
}

fn failure(engine: &str, fault: &Fault) -> Failure {
    Failure::new(words::fault(&printable(engine), fault))
}
