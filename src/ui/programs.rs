//! The running processes of the user's own engines. Every call may block, so workers make them.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::controller::Program;
use crate::engine::StopFlag;
use crate::game::{Move, Position, Size};
use crate::htp::{CommandLine, ExternalEngine, Fault, FaultKind};
use crate::text::window::shortened;
use crate::text::{fill, gettext, matches};

/// An engine has hung once it is silent for this long, beyond three times what it was asked to take.
const PATIENCE: Duration = Duration::from_secs(30);

/// A place for one engine, which keeps it running from one use to the next.
#[derive(Default)]
pub struct Berth(Mutex<Option<(&'static Program, ExternalEngine)>>);

impl Berth {
    /// The error is a translated message. After one, the engine is started afresh.
    pub fn with<T>(
        &self,
        program: &'static Program,
        work: impl FnOnce(&mut ExternalEngine) -> Result<T, Fault>,
    ) -> Result<T, String> {
        let mut berth = self.lock();
        let mut engine = match berth.take().filter(|(running, _)| *running == program) {
            Some((_, engine)) => engine,
            None => start(program)?,
        };
        let outcome = work(&mut engine)
            .map_err(|fault| matches::fault(&shortened(&program.name, 40), &fault))?;
        *berth = Some((program, engine));
        Ok(outcome)
    }

    pub fn choose(
        &self,
        program: &'static Program,
        position: &Position,
        time: Duration,
        [hurry, stop]: [&StopFlag; 2],
    ) -> Result<Move, String> {
        self.with(program, |engine| {
            engine.set_timeout(PATIENCE + 3 * time);
            engine.suggest_time(time, stop)?;
            // MoHex knows only its own word for it.
            match engine.send(&format!("param_mohex max_time {}", time.as_secs_f64()), stop) {
                Err(fault) if fault.kind != FaultKind::Refusal => Err(fault),
                _ => Ok(engine.choose_until(position, hurry, stop)?.0),
            }
        })
    }

    /// Ends the engine, once whoever is using it has stopped.
    pub fn clear(&self) {
        self.lock().take();
    }

    fn lock(&self) -> MutexGuard<'_, Option<(&'static Program, ExternalEngine)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Has the engine play one move. Returns the name that it gives, and a sentence for the user.
pub fn try_out(program: &'static Program, stop: &StopFlag) -> Result<(String, String), String> {
    let berth = Berth::default();
    let (name, analyses) = berth
        .with(program, |engine| Ok((engine.send("name", stop)?, engine.can_analyse(stop)?)))?;
    let position = Position::new(Size::square(5).unwrap_or_default());
    berth.choose(program, &position, Duration::from_millis(200), [&StopFlag::default(), stop])?;
    let message = match analyses {
        true => gettext("{engine} works. It can play and analyze."),
        false => gettext("{engine} works. It can play, but not analyze."),
    };
    let name = shortened(&name, 24);
    let sentence = fill(&message, &[("engine", &name)]);
    Ok((name, sentence))
}

fn start(program: &Program) -> Result<ExternalEngine, String> {
    let line = CommandLine::parse(&program.command).ok_or_else(|| {
        gettext("The command is empty, or has a quotation mark that is not closed.")
    })?;
    ExternalEngine::start(&line, PATIENCE).map_err(|error| matches::start_error(&error))
}
