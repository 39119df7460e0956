//! Judges every move of a line, from the last to the first: what happened next is hindsight for the
//! move before. Each turn is one thread's job, and gets the same input whichever thread has it.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::appraisal::Appraisal;
use super::comparison::Step;
use super::judge::Judge;
use super::turns::{Turn, turns};
use super::{Effort, Exemption, Judgement};
use crate::engine::StopFlag;
use crate::engine::network::{Network, WeightsError};
use crate::game::Color;
use crate::record::{Game, NodeId};

/// Each thread has a search and a solver of its own, whose memory adds up.
const MOST_THREADS: usize = 4;

/// The review of the line through a node, under the rule that the game states.
#[derive(Clone, Copy)]
pub struct Review<'a> {
    game: &'a Game,
    node: NodeId,
    effort: Effort,
    threads: usize,
}

/// One turn to judge. Appraisals travel from each job to that of the turn before.
struct Job<'a> {
    turn: &'a Turn,
    /// `None` if the next turn is not played in the position after this one.
    from_next: Option<Receiver<Appraisal>>,
    to_previous: Sender<Appraisal>,
}

impl<'a> Review<'a> {
    pub fn new(game: &'a Game, node: NodeId, effort: Effort) -> Review<'a> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Review { game, node, effort, threads: cores.min(MOST_THREADS) }
    }

    /// The number of threads changes no verdict.
    pub fn with_threads(self, threads: usize) -> Review<'a> {
        Review { threads: threads.max(1), ..self }
    }

    /// Reports the judgement of each move, the last first, until `stop` is raised.
    pub fn run(
        self,
        stop: &StopFlag,
        mut report: impl FnMut(NodeId, Judgement),
    ) -> Result<(), WeightsError> {
        let network = Network::shipped()?;
        let turns = turns(self.game, self.node);
        let jobs = Mutex::new(jobs(&turns).into_iter().enumerate());
        let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = |results: Sender<(usize, (NodeId, Judgement))>| {
            let mut judge = Judge::new(&network, self.effort, stop);
            while !stop.is_raised()
                && let Some((place, job)) = next_job()
            {
                let _ = results.send((place, (job.turn.node, self.judge(job, &mut judge))));
            }
        };
        let (results, finished) = mpsc::channel();
        thread::scope(|scope| {
            for results in vec![results; self.threads] {
                scope.spawn(|| work(results));
            }
            let (mut waiting, mut reported) = (BTreeMap::new(), 0);
            for (place, judged) in finished {
                waiting.insert(place, judged);
                // A judgement that the flag has cut short must never get out.
                while !stop.is_raised()
                    && let Some((node, judgement)) = waiting.remove(&reported)
                {
                    report(node, judgement);
                    reported += 1;
                }
            }
        });
        Ok(())
    }

    fn judge(&self, job: Job, judge: &mut Judge) -> Judgement {
        let Job { turn, from_next, to_previous } = job;
        let position = turn.position_before(self.game);
        let before = turn.exemption.is_none().then(|| judge.appraise(&position));
        let after = from_next.and_then(|next| next.recv().ok()).unwrap_or_else(|| {
            let mut after = position.clone();
            after.play(turn.played).expect("every line of a game can be played");
            if turn.is_answered_by_a_pass(self.game) {
                after.to_move = !after.to_move;
            }
            judge.appraise_closely(&after)
        });
        let judgement = match &before {
            Some(before) => {
                let _ = to_previous.send(before.with_hindsight(turn.played, &after));
                let (played, swap_rule) = (turn.played, self.game.info.swap_rule);
                judge.judge(&Step { position: &position, before, played, after: &after, swap_rule })
            }
            None => {
                let red = after.chance.seen_by(Color::Red, after.mover);
                let _ = to_previous.send(after);
                Judgement::without_verdict(red)
            }
        };
        Judgement { swap_rule: turn.swap_rule, ..judgement }
    }
}

/// The last turn's job comes first, so a job only ever waits for one that is under way.
fn jobs(turns: &[Turn]) -> Vec<Job<'_>> {
    let mut next: Option<(&Turn, Receiver<Appraisal>)> = None;
    let job = |turn| {
        let (to_previous, receiver) = mpsc::channel();
        let later = next.replace((turn, receiver)).filter(|(next, _)| is_informed_by(turn, next));
        Job { turn, from_next: later.map(|(_, receiver)| receiver), to_previous }
    };
    turns.iter().rev().map(job).collect()
}

/// The moves of a handicap all show the chances as they stand once it has been given.
fn is_informed_by(turn: &Turn, next: &Turn) -> bool {
    match turn.exemption {
        Some(Exemption::Handicap) => !next.follows_setup,
        _ => turn.leads_to(next) && next.exemption.is_none(),
    }
}
