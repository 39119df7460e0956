//! The best moves of one position, looked at ever more deeply.

mod map;
mod question;

use std::collections::BTreeMap;
use std::time::Duration;

pub use map::{Heat, HeatMap};
pub use question::ask_about;

use super::appraisal::{Appraisal, Appraiser, MOST_CHOICES, is_worth_proving};
use super::opening::{first_stones, second_players_chance};
use super::{Chance, Choice};
use crate::engine::network::Network;
use crate::engine::{Limit, StopFlag, all_cores_but_one};
use crate::game::{Cell, Position};
use crate::htp::{ExternalEngine, Fault};

const FIRST_SLICE: Duration = Duration::from_millis(60);
const LONGEST_SEARCH_SLICE: Duration = Duration::from_millis(500);
/// No new figures are reported while the solver runs, so it gets at most this long at a time.
const LONGEST_PROOF_SLICE: Duration = Duration::from_secs(4);

/// The mover's options, under the position's rule.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Analysis {
    /// Stones, the best first. Where the stone can be swapped, its chance allows for that.
    pub choices: Vec<Choice>,
    /// The mover's chance after swapping, if that is allowed.
    pub swap: Option<Chance>,
}

impl Analysis {
    /// Whether swapping is better than every stone.
    pub fn prefers_swap(&self) -> bool {
        self.swap.is_some_and(|swap| swap.value() > 0.5)
    }

    /// The mover's chance with the best option.
    pub fn chance(&self) -> Option<Chance> {
        self.swap.filter(|_| self.prefers_swap()).or(self.choices.first().map(|best| best.chance))
    }

    /// Reports a few times a second. Ends when `stop` is raised or nothing is left to learn.
    pub fn run(position: &Position, stop: &StopFlag, mut report: impl FnMut(Analysis)) {
        let Ok(network) = Network::shipped() else { return };
        let limit = Limit::new(None, stop.clone());
        if position.faces_swap() {
            let mut choices = first_stones(&network, position);
            choices.truncate(MOST_CHOICES);
            return report(Analysis { choices, swap: None });
        }
        let tabled = position.may_swap().then(|| second_players_chance(position)).flatten();
        deepen(&mut Appraiser::new(&network, all_cores_but_one()), position, &limit, |appraisal| {
            let mut appraisal = appraisal.clone();
            tabled.into_iter().for_each(|tabled| appraisal.adopt(tabled));
            let swap = position.may_swap().then_some(appraisal.chance.opposite());
            report(Analysis { choices: appraisal.choices, swap });
        });
    }

    /// Like [`Analysis::run`], by an engine that speaks `kata-analyze`. Its figures are never
    /// proofs. Engines look for strong stones and not for fair ones, so a first stone that can be
    /// swapped is left to [`Analysis::run`].
    pub fn run_with_engine(
        engine: &mut ExternalEngine,
        position: &Position,
        stop: &StopFlag,
        mut report: impl FnMut(Analysis),
    ) -> Result<(), Fault> {
        if position.faces_swap() {
            Analysis::run(position, stop, report);
            return Ok(());
        }
        engine.analyse(&position.clone().with_swap_rule(false), stop, |moves| {
            let choices = moves.into_iter().take(MOST_CHOICES).map(|info| Choice {
                line: info.line,
                chance: Chance::estimated(info.win_rate),
                visits: info.visits,
            });
            let choices: Vec<Choice> = choices.collect();
            let swap = choices.first().filter(|_| position.may_swap());
            report(Analysis { swap: swap.map(|best| best.chance.opposite()), choices });
        })
    }
}

/// Searches and proves by turns, until the limit is reached or every choice is proven.
fn deepen(
    appraiser: &mut Appraiser,
    position: &Position,
    limit: &Limit,
    mut report: impl FnMut(&Appraisal),
) {
    let mut proofs = BTreeMap::new();
    let (mut slice, mut searched) = (FIRST_SLICE, Duration::ZERO);
    let mut proof_slice = FIRST_SLICE;
    while !limit.is_reached() {
        let mut appraisal = appraiser.search(position, u32::MAX, &limit.at_most(slice));
        let is_settled_by_search = appraisal.chance.proven.is_some();
        for (&cell, &wins) in &proofs {
            if wins {
                appraiser.include(cell, &mut appraisal, limit);
            }
            appraisal.note_proof(cell, wins);
        }
        report(&appraisal);
        searched += slice;
        slice = (2 * slice).min(LONGEST_SEARCH_SLICE);
        if searched >= proof_slice && is_worth_proving(&position.board, appraisal.chance) {
            prove_more(appraiser, position, &mut appraisal, &limit.at_most(proof_slice));
            let proven = |choice: &Choice| Some((choice.cell(), choice.chance.proven?));
            proofs.extend(appraisal.choices.iter().filter_map(proven));
            report(&appraisal);
            (searched, proof_slice) = (Duration::ZERO, (2 * proof_slice).min(LONGEST_PROOF_SLICE));
        }
        if is_settled_by_search
            || appraisal.choices.iter().all(|choice| choice.chance.proven.is_some())
        {
            return;
        }
    }
}

/// Proves the position, and once it is won, the other moves.
fn prove_more(
    appraiser: &mut Appraiser,
    position: &Position,
    appraisal: &mut Appraisal,
    limit: &Limit,
) {
    appraiser.prove(position, appraisal, limit);
    let open = appraisal.choices.iter().filter(|choice| choice.chance.proven.is_none());
    for cell in open.map(Choice::cell).collect::<Vec<Cell>>() {
        match appraiser.wins_after(&position.board, position.to_move, cell, limit) {
            Some(wins) => appraisal.note_proof(cell, wins),
            None => return,
        }
    }
}
