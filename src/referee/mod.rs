//! Matches between engines, described for users in `docs/matches.md`.

mod game;
mod journal;
mod orphans;
mod plan;
mod player;
mod records;
mod result;
mod score;
mod statistics;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use self::journal::Journal;
use self::player::Player;
use self::records::Records;
use crate::engine::StopFlag;
use crate::htp::{Fault, StartError};

pub use orphans::OrphanGuard;
pub use plan::{Contestant, Entrant, Plan, Side};
pub use result::{Ending, GameResult, Thinking};
pub use score::{Score, Tally};
pub use statistics::{Elo, Sprt, Verdict};

/// What keeps a match from starting or going on. An engine's fault only ends a game.
#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error("side {0} refused {command}", command = .1.command)]
    SetUpRefused(Side, Fault),
    #[error("{0}: {1}")]
    File(PathBuf, io::Error),
    #[error("{0} exists already")]
    WouldOverwrite(PathBuf),
    #[error("{0} is in use by another match")]
    JournalInUse(PathBuf),
    #[error("line {1} of {0} is not part of a match")]
    JournalDamaged(PathBuf, usize),
    #[error("{0} was written by a newer version")]
    JournalTooNew(PathBuf),
    #[error("{0} holds a match with another {1}")]
    OtherMatch(PathBuf, String),
}

impl MatchError {
    fn in_file(path: &Path) -> impl Fn(io::Error) -> MatchError {
        move |error| MatchError::File(path.into(), error)
    }
}

/// A match and its score so far.
///
/// Games count in the order of their numbers, however many are played at once. So a seed gives one
/// result, and a match that stops early is not biased towards short games.
pub struct Match {
    plan: Plan,
    seed: u64,
    score: Score,
    journal: Option<Journal>,
    records: Option<Records>,
}

type Finished = Result<GameResult, MatchError>;

impl Match {
    /// Takes up the games in `journal`, if there are any. `folder` gets an SGF file for each game.
    pub fn open(
        plan: Plan,
        journal: Option<&Path>,
        folder: Option<&Path>,
    ) -> Result<Match, MatchError> {
        let (mut journal, earlier) =
            journal.map(|path| Journal::open(path, &plan)).transpose()?.unzip();
        let earlier = earlier.unwrap_or_default();
        let recorded_seed = journal.as_ref().and_then(Journal::seed);
        // Small enough to retype, and to survive as a number in JSON.
        let seed = plan.seed.or(recorded_seed).unwrap_or_else(|| rand::random::<u32>().into());
        let records = folder.map(|folder| Records::open(folder, &plan, &earlier)).transpose()?;
        if let Some(journal) = &mut journal {
            journal.begin(&plan, seed)?;
        }
        let mut score = Score::default();
        earlier.iter().for_each(|game| score.add(game));
        Ok(Match { plan, seed, score, journal, records })
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn score(&self) -> &Score {
        &self.score
    }

    /// The sequential test's decision. It is taken only after both games of an opening.
    pub fn verdict(&self) -> Option<Verdict> {
        let sprt = self.plan.sprt.filter(|_| self.score.games.is_multiple_of(2))?;
        sprt.verdict(self.score.wins())
    }

    pub fn is_over(&self) -> bool {
        self.score.games >= self.plan.games || self.verdict().is_some()
    }

    /// Plays until the match is over or `stop` is raised, and calls `report` after each game. When
    /// this returns, `stop` is raised and every engine has ended.
    pub fn play(
        &mut self,
        stop: &StopFlag,
        report: impl FnMut(&Match, &GameResult),
    ) -> Result<(), MatchError> {
        let (plan, seed) = (self.plan.clone(), self.seed);
        let next_game = AtomicUsize::new(self.score.games);
        let workers = if self.is_over() { 0 } else { plan.parallel };
        thread::scope(|scope| {
            let (sender, finished) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, workers) {
                scope.spawn(|| work(&plan, seed, &next_game, stop, sender));
            }
            let outcome = self.collect(finished, report);
            stop.raise();
            outcome
        })
    }

    fn collect(
        &mut self,
        finished: Receiver<Finished>,
        mut report: impl FnMut(&Match, &GameResult),
    ) -> Result<(), MatchError> {
        let mut waiting = BTreeMap::new();
        while !self.is_over() {
            if let Some(game) = waiting.remove(&self.score.games) {
                self.count(&game)?;
                report(self, &game);
            } else {
                let Ok(game) = finished.recv() else { break };
                let game = game?;
                waiting.insert(game.index, game);
            }
        }
        Ok(())
    }

    fn count(&mut self, game: &GameResult) -> Result<(), MatchError> {
        self.score.add(game);
        if let Some(journal) = &mut self.journal {
            journal.append(game)?;
        }
        self.records.as_ref().map_or(Ok(()), |records| records.save(&self.plan, game))
    }
}

/// Plays one game after another with a pair of engines of its own.
fn work(plan: &Plan, seed: u64, next_game: &AtomicUsize, stop: &StopFlag, out: Sender<Finished>) {
    let _guard = StopOnPanic(stop);
    let mut players = Side::BOTH.map(|side| Player::new(plan, side));
    loop {
        let index = next_game.fetch_add(1, Ordering::Relaxed);
        if index >= plan.games {
            return;
        }
        let finished = game::play(plan, plan.draw(seed, index), &mut players, stop);
        let has_failed = finished.is_err();
        // A game that was stopped part-way is nobody's loss.
        if stop.is_raised() || out.send(finished).is_err() || has_failed {
            return;
        }
    }
}

/// Without it the other workers would play on, while the count waits for a game that never comes.
struct StopOnPanic<'a>(&'a StopFlag);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.raise();
        }
    }
}
