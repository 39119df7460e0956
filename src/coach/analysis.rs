//! The best moves of one position, looked at ever more deeply.

use std::collections::BTreeMap;
use std::time::Duration;

use super::appraisal::{Appraisal, Appraiser, is_worth_proving};
use super::{Chance, Choice};
use crate::engine::network::Network;
use crate::engine::{Limit, StopFlag, all_cores_but_one};
use crate::game::{Cell, Position};
use crate::htp::{ExternalEngine, Fault};

const FIRST_SLICE: Duration = Duration::from_millis(60);
const LONGEST_SEARCH_SLICE: Duration = Duration::from_millis(500);
/// The figures stand still while the solver runs, so it gets no longer than this at a time.
const LONGEST_PROOF_SLICE: Duration = Duration::from_secs(4);

/// Reports the choices, the best first, a few times a second. Ends when `stop` is raised or all of
/// them are proven.
pub fn analyse(position: &Position, stop: &StopFlag, mut report: impl FnMut(Vec<Choice>)) {
    let Ok(network) = Network::shipped() else { return };
    let mut appraiser = Appraiser::new(&network, all_cores_but_one());
    let limit = Limit::new(None, stop.clone());
    let mut proofs = BTreeMap::new();
    let (mut slice, mut searched) = (FIRST_SLICE, Duration::ZERO);
    let mut proof_slice = FIRST_SLICE;
    while !stop.is_raised() {
        let mut appraisal = appraiser.search(position, u32::MAX, &limit.at_most(slice));
        let is_settled_by_search = appraisal.chance.proven.is_some();
        for (&cell, &wins) in &proofs {
            if wins {
                appraiser.include(cell, &mut appraisal, &limit);
            }
            appraisal.note_proof(cell, wins);
        }
        report(appraisal.choices.clone());
        searched += slice;
        slice = (2 * slice).min(LONGEST_SEARCH_SLICE);
        if searched >= proof_slice && is_worth_proving(&position.board, appraisal.chance) {
            prove_more(&mut appraiser, position, &mut appraisal, &limit.at_most(proof_slice));
            let proven = |choice: &Choice| Some((choice.cell(), choice.chance.proven?));
            proofs.extend(appraisal.choices.iter().filter_map(proven));
            report(appraisal.choices.clone());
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

/// Like [`analyse`], by an engine that speaks `kata-analyze`. Its figures are never proofs.
pub fn analyse_with_engine(
    engine: &mut ExternalEngine,
    position: &Position,
    stop: &StopFlag,
    mut report: impl FnMut(Vec<Choice>),
) -> Result<(), Fault> {
    engine.analyse(position, stop, |moves| {
        let choices = moves.into_iter().take(6).map(|info| Choice {
            line: info.line,
            chance: Chance::estimated(info.win_rate),
            visits: info.visits,
        });
        report(choices.collect());
    })
}
