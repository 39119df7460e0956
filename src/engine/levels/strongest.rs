//! Level 8's thinking: the search for as long as the choice is hard, helped by the solver.

use rand::Rng;

use super::budget::Budget;
use super::prover::Prover;
use super::{DECIDED, Thought, choice, finishing, traps};
use crate::engine::network::Evaluator;
use crate::engine::search::{Candidate, Searcher};
use crate::game::{Board, Color};

/// The parts of a usual move's effort for the search before the solver is asked, for the search
/// after it has found a win, and for each step between two looks at whether to stop.
const FIRST_SHARE: f32 = 0.25;
const SHARE_AFTER_PROOF: f32 = 0.15;
const STEP_SHARE: f32 = 0.08;
/// A decided game is searched for this part at most, which leaves time to finish or to resist.
const DECIDED_SHARE: f32 = 0.6;
/// Below this value, a chance of one in ten, the best hope is a slip of the opponent's.
const FAR_BEHIND: f32 = -0.8;

pub(super) fn think(
    board: &Board,
    mover: Color,
    searcher: &mut Searcher,
    prover: &mut Prover,
    evaluator: &mut Evaluator,
    budget: &mut Budget,
    rng: &mut impl Rng,
) -> Option<Thought> {
    searcher.look_at(board, mover);
    let is_forced = board.winning_cell(!mover).is_some();
    if !is_forced {
        budget.search(searcher, FIRST_SHARE * budget.usual());
    }
    if is_forced || searcher.verdict().is_some() {
        // The result is certain or the move is forced, so no proof could change it.
        prover.forget();
    } else if prover.proves_win(board, mover, searcher.value(), budget) {
        // A proof wins, but by any road; the search looks for a direct one.
        budget.search(searcher, SHARE_AFTER_PROOF * budget.usual());
        if searcher.verdict().is_none() {
            let leading = finishing::most_direct(searcher.candidates(), board, mover);
            return Some(Thought { cell: choice::pick(&leading, board, rng)?, value: Some(1.0) });
        }
        prover.forget();
    } else if is_far_behind(searcher)
        && let Some(cell) =
            traps::trickiest_move(board, mover, evaluator, &budget.rest_of_usual(), rng)
    {
        return Some(Thought { cell, value: None });
    } else {
        search_until_settled(searcher, budget);
    }
    Thought::after(searcher, board, rng)
}

fn is_far_behind(searcher: &Searcher) -> bool {
    let is_poor = |best: &Candidate| best.value < FAR_BEHIND;
    searcher.value() < FAR_BEHIND && choice::favourite(&searcher.candidates()).is_some_and(is_poor)
}

fn search_until_settled(searcher: &mut Searcher, budget: &mut Budget) {
    while budget.spent() < 1.0 && searcher.verdict().is_none() {
        let before = budget.spent();
        let added = budget.search(searcher, STEP_SHARE * budget.usual());
        let spent = budget.spent();
        let visits_left = added as f32 * (1.0 - spent) / (spent - before);

        let candidates = searcher.candidates();
        let Some(best) = choice::favourite(&candidates) else { return };
        let mut rivals =
            candidates.iter().filter(|rival| rival.cell != best.cell && rival.verdict.is_none());
        let is_out_of_reach = best.verdict.is_none()
            && rivals.all(|rival| rival.visits as f32 + visits_left < best.visits as f32);
        if is_out_of_reach || spent >= deserved_share(best, &candidates, budget) {
            return;
        }
    }
}

/// The part of the limit that the choice is worth.
fn deserved_share(best: &Candidate, candidates: &[Candidate], budget: &Budget) -> f32 {
    /// The multiples of the usual effort for a favourite with none of the visits, and with all.
    const HARDEST: f32 = 2.2;
    const EASIEST: f32 = 0.3;
    if best.value.abs() >= DECIDED {
        return DECIDED_SHARE * budget.usual();
    }
    // Without a clock, time that is saved on this move is of no use to a later one.
    let Some(usual) = budget.limit().usual_share() else { return 1.0 };
    if candidates.iter().any(|rival| rival.verdict.is_none() && rival.visits > best.visits) {
        // The search is changing its mind.
        return 1.0;
    }
    let visits: f32 = candidates.iter().map(|candidate| candidate.visits as f32).sum();
    usual * (HARDEST + (EASIEST - HARDEST) * best.visits as f32 / visits.max(1.0))
}
