//! Judges every move of a line, from the last to the first: what happened next is hindsight for the
//! move before.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use super::appraisal::{Appraisal, Appraiser};
use super::judgement::Step;
use super::report::judged_nodes;
use super::{Chance, Choice, Judgement};
use crate::engine::network::{Evaluator, Network, WeightsError};
use crate::engine::{Limit, StopFlag, fair_stone};
use crate::game::{Move, Position};
use crate::record::{Game, NodeId};

/// The positions share this time, each within the bounds below.
const TIME: Duration = Duration::from_millis(5500);
const LEAST_SHARE: Duration = Duration::from_millis(100);
const MOST_SHARE: Duration = Duration::from_millis(1500);
const VISITS: u32 = 600;
const TIME_FOR_A_REASON: Duration = Duration::from_secs(1);
const MOST_THREADS: usize = 4;

/// A move with the places of its two positions in the list of all.
struct Turn {
    node: NodeId,
    played: Move,
    before: usize,
    after: usize,
}

/// Reports the judgement of each move of the line through `node`, until `stop` is raised.
pub fn review(
    game: &Game,
    node: NodeId,
    stop: &StopFlag,
    mut report: impl FnMut(NodeId, Judgement),
) -> Result<(), WeightsError> {
    let network = Network::shipped()?;
    let (positions, mut turns) = replay(game, node);
    let limit = Limit::new(None, stop.clone());
    let mut appraisals: Vec<Option<Appraisal>> = vec![None; positions.len()];
    appraise_all(&network, &positions, &limit, |index, appraisal| {
        appraisals[index] = Some(appraisal);
        while let Some(&Turn { node, played, before, after }) = turns.last()
            && let Ok([Some(earlier), Some(later)]) = appraisals.get_disjoint_mut([before, after])
            && !stop.is_raised()
        {
            let step = Step {
                before: (&positions[before], earlier),
                played,
                after: (&positions[after], later),
            };
            report(node, Judgement::of(&step, &limit.at_most(TIME_FOR_A_REASON)));
            let kept = step.kept();
            add_hindsight(earlier, played, kept);
            turns.pop();
        }
    });
    Ok(())
}

fn replay(game: &Game, node: NodeId) -> (Vec<Position>, Vec<Turn>) {
    let (mut positions, mut turns) = (Vec::<Position>::new(), Vec::<Turn>::new());
    for node in judged_nodes(game, node) {
        let (Some((mover, played)), Some(parent)) = (game.node(node).played(), game.parent(node))
        else {
            continue;
        };
        let follows = turns
            .last()
            .is_some_and(|last| last.node == parent && positions[last.after].to_move == mover);
        if !follows {
            positions.push(Position { to_move: mover, ..game.position(parent) });
        }
        let before = positions.len() - 1;
        let mut next = positions[before].clone();
        next.play(played).expect("every line of a game can be played");
        positions.push(next);
        turns.push(Turn { node, played, before, after: before + 1 });
    }
    (positions, turns)
}

/// Calls `done` on this thread for each position, roughly from the last to the first.
fn appraise_all(
    network: &Arc<Network>,
    positions: &[Position],
    limit: &Limit,
    mut done: impl FnMut(usize, Appraisal),
) {
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    let (budget, left) = (Limit::after(TIME), AtomicUsize::new(positions.len()));
    let work = |results: mpsc::Sender<(usize, Appraisal)>| {
        let mut appraiser = Appraiser::new(network, 1);
        while let Ok(count) =
            left.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |n| n.checked_sub(1))
            && !limit.is_reached()
        {
            let share = budget.remaining().unwrap_or_default() * threads as u32 / count as u32;
            // The last position has no hindsight to lean on.
            let weight = if count == positions.len() { 3 } else { 1 };
            let time = weight * share.clamp(LEAST_SHARE, MOST_SHARE);
            let position = &positions[count - 1];
            let appraisal = fair_opening(network, &mut appraiser, position, &limit.at_most(time))
                .unwrap_or_else(|| appraiser.appraise(position, weight * VISITS, time, limit));
            let _ = results.send((count - 1, appraisal));
        }
    };
    let (results, finished) = mpsc::channel();
    thread::scope(|scope| {
        for results in vec![results; threads] {
            scope.spawn(|| work(results));
        }
        finished.into_iter().for_each(|(index, appraisal)| done(index, appraisal));
    });
}

/// Where the first stone can be swapped, the move to compare with is a fair one.
fn fair_opening(
    network: &Arc<Network>,
    appraiser: &mut Appraiser,
    position: &Position,
    limit: &Limit,
) -> Option<Appraisal> {
    if !position.faces_swap() {
        return None;
    }
    let mut evaluator = Evaluator::new(network.clone());
    let cell = fair_stone(position, &mut evaluator, limit, &mut rand::rng())?;
    let mut after = position.clone();
    after.play(Move::Place(cell)).ok()?;
    let answer = appraiser.search(&after, VISITS, limit).chance;
    let chance = Chance::estimated(answer.with_swap().opposite().estimate);
    let choices = vec![Choice { line: vec![cell], chance, visits: VISITS }];
    Some(Appraisal { mover: position.to_move, chance, choices })
}

/// A position is at least as good as the stone that was played in it.
fn add_hindsight(appraisal: &mut Appraisal, played: Move, kept: Chance) {
    let Move::Place(cell) = played else { return };
    let was_first_choice = appraisal.choices.first().is_some_and(|best| best.cell() == cell);
    let estimate = &mut appraisal.chance.estimate;
    *estimate = if was_first_choice {
        (*estimate + kept.estimate) / 2.0
    } else {
        estimate.max(kept.estimate)
    };
    if kept.proven == Some(true) && appraisal.chance.proven.is_none() {
        appraisal.choices.retain(|choice| choice.cell() != cell);
        appraisal.choices.insert(0, Choice { line: vec![cell], chance: kept, visits: 0 });
        appraisal.chance.proven = Some(true);
    }
}
