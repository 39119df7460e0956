//! The coach's answer to a move in an exercise.

use std::time::Duration;

use super::appraisal::{Appraisal, Appraiser};
use super::comparison::Step;
use super::judge::Judge;
use super::turns::color_after;
use super::{BadMove, Effort, Links, Reason, Verdict};
use crate::engine::network::{Evaluator, Network, WeightsError};
use crate::engine::solver::Solver;
use crate::engine::{Limit, StopFlag};
use crate::game::{Board, Cell, Color, Move, Position};

const VISITS: u32 = 300;
/// Lessons and puzzles are proven far sooner. Past this, the search's estimate decides.
const TIME_FOR_A_PROOF: Duration = Duration::from_secs(20);
const TIME_FOR_AN_ESTIMATE: Duration = Duration::from_millis(500);
const TIME_FOR_A_REASON: Duration = Duration::from_secs(2);
/// A defence is chosen among this many, and the solver spends at most so many nodes on each.
const MOST_DEFENCES: usize = 12;
const NODES_FOR_A_DEFENCE: u64 = 40;
const LONGEST_REFUTATION: usize = 5;

/// How far the learner has to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    OneMove,
    /// Until only bridges are left to fill.
    Bridges,
    Chain,
}

/// What makes a move right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Standard {
    Winning,
    /// A move that a review would call good. The review has judged `best` and `mistake` already,
    /// so those two are not judged again.
    Good {
        best: Move,
        mistake: Move,
        /// The swap rule as the game's record states it.
        swap_rule: Option<bool>,
    },
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub(crate) position: Position,
    pub(crate) played: Move,
    pub(crate) goal: Goal,
    pub(crate) standard: Standard,
    pub(crate) scripted_reply: Option<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ruling {
    /// With no reply, the exercise is solved.
    Right {
        reply: Option<Cell>,
    },
    Wrong(Refutation),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Refutation {
    /// The opponent's answer and what follows. Empty if the answer is to swap, or follows one.
    pub line: Vec<Cell>,
    pub is_proven: bool,
    /// Left out where it would narrow the solution down to one or two cells.
    pub reason: Option<Reason>,
}

impl Attempt {
    pub fn rule(&self, stop: &StopFlag) -> Result<Ruling, WeightsError> {
        let network = Network::shipped()?;
        let (mut appraiser, limit) = (Appraiser::new(&network, 1), Limit::new(None, stop.clone()));
        let mut after = self.position.clone();
        after.play(self.played).expect("an attempt is legal");
        let (is_right, appraisal) = match self.standard {
            Standard::Winning => self.wins(&after, &mut appraiser, &limit),
            Standard::Good { best, mistake, swap_rule } => {
                let mut judge = Judge::new(&network, Effort::NORMAL, stop);
                let (is_good, appraisal) = self.is_good(&after, swap_rule, &mut judge);
                (self.played == best || is_good && self.played != mistake, appraisal)
            }
        };
        if !is_right {
            return Ok(Ruling::Wrong(self.refutation(&after, &appraisal, &mut appraiser, &limit)));
        }
        let learner = self.position.to_move;
        let is_done = match self.goal {
            _ if after.winner().is_some() => true,
            _ if self.scripted_reply.is_some() => false,
            Goal::OneMove => true,
            Goal::Bridges => Links::are_bridges_enough(&after.board, learner),
            Goal::Chain => false,
        };
        let defend = || {
            let (mut evaluator, limit) = (Evaluator::new(network), limit.at_most(TIME_FOR_A_PROOF));
            most_stubborn(&mut appraiser.solver, &mut evaluator, &after.board, !learner, &limit)
        };
        Ok(Ruling::Right {
            reply: if is_done { None } else { self.scripted_reply.or_else(defend) },
        })
    }

    /// Whether the move wins, and how things stand after it.
    fn wins(
        &self,
        after: &Position,
        appraiser: &mut Appraiser,
        limit: &Limit,
    ) -> (bool, Appraisal) {
        let mut appraisal = appraiser.search(after, VISITS, &limit.at_most(TIME_FOR_AN_ESTIMATE));
        appraiser.prove(after, &mut appraisal, &limit.at_most(TIME_FOR_A_PROOF));
        let learner = color_after(self.position.to_move, self.played);
        (appraisal.chance.seen_by(learner, appraisal.mover).value() > 0.5, appraisal)
    }

    /// Whether a review would let the move pass, and how things stand after it.
    fn is_good(
        &self,
        after: &Position,
        swap_rule: Option<bool>,
        judge: &mut Judge,
    ) -> (bool, Appraisal) {
        let (position, played) = (&self.position, self.played);
        let (before, after) = (&judge.appraise(position), judge.appraise(after));
        let step = Step { position, before, played, after: &after, swap_rule };
        (judge.judge(&step).verdict <= Verdict::Good, after)
    }

    fn refutation(
        &self,
        after: &Position,
        appraisal: &Appraisal,
        appraiser: &mut Appraiser,
        limit: &Limit,
    ) -> Refutation {
        let is_proven = appraisal.chance.proven == Some(true) && self.standard == Standard::Winning;
        let is_swapped = after.may_swap() && appraisal.chance.value() < 0.5;
        let Some(played) = self.played.cell().filter(|_| !is_swapped) else {
            return Refutation { is_proven, ..Refutation::default() };
        };
        let (position, answer) = (&self.position, appraisal.best_cell());
        let better = &self.solution(appraiser, limit);
        let tells_all = |reason: &Reason| match reason {
            Reason::MustPlay(region) => region.len() <= 2,
            Reason::OffRoute(_) => true,
            _ => reason.names_better_move(),
        };
        let bad_move = BadMove { position, played, better, better_wins: false, answer };
        let reason = bad_move.faults(&limit.at_most(TIME_FOR_A_REASON)).find(|it| !tells_all(it));
        let line = appraisal.choices.iter().take(1).flat_map(|answer| &answer.line);
        Refutation { line: line.copied().take(LONGEST_REFUTATION).collect(), is_proven, reason }
    }

    /// A right stone with its line, which a wrong one is compared with. Empty if none is known.
    fn solution(&self, appraiser: &mut Appraiser, limit: &Limit) -> Vec<Cell> {
        if let Standard::Good { best, .. } = self.standard {
            // The move comes from a stored review, which may be damaged.
            return Vec::from_iter(best.cell().filter(|&cell| self.position.board.is_free(cell)));
        }
        let limit = limit.at_most(TIME_FOR_A_REASON);
        let mut appraisal = appraiser.search(&self.position, VISITS, &limit);
        appraiser.prove(&self.position, &mut appraisal, &limit);
        let best = appraisal.choices.into_iter().next().filter(|it| it.chance.value() > 0.5);
        best.map(|best| best.line).unwrap_or_default()
    }
}

/// The defence of a lost position that takes the solver longest to refute. Among equals it is the one
/// that leaves the winner the most stones to place, and then the one that the network likes best.
fn most_stubborn(
    solver: &mut Solver,
    evaluator: &mut Evaluator,
    board: &Board,
    defender: Color,
    limit: &Limit,
) -> Option<Cell> {
    // A move outside the winner's carrier is refuted by the same proof.
    let carrier = solver.solve(board, defender, limit).map(|proof| proof.carrier);
    let mut moves = evaluator.evaluate(board, defender, false).policy;
    if let Some(carrier) = carrier.filter(|carrier| !carrier.is_empty()) {
        moves.retain(|(cell, _)| carrier.contains(cell));
    }
    moves.sort_by(|a, b| b.1.total_cmp(&a.1));
    moves.truncate(MOST_DEFENCES);
    solver.options.max_nodes = Some(NODES_FOR_A_DEFENCE);
    let resistance = |&(cell, prior): &(Cell, f32)| {
        let after = board.with(cell, defender);
        if after.winner().is_some() {
            return (u64::MAX, 0, 0);
        }
        solver.solve(&after, !defender, limit);
        let needed = evaluator.evaluate(&after, !defender, false).stones_needed[!defender];
        // Priors are positive, so their bits sort as they do.
        (solver.nodes(), needed, prior.to_bits())
    };
    let scored: Vec<_> = moves.iter().map(resistance).zip(&moves).collect();
    scored.into_iter().max_by_key(|(resistance, _)| *resistance).map(|(_, &(cell, _))| cell)
}
