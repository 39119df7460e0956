//! Judges one move by comparing it with the best other. The result depends only on the positions
//! and the effort.

use std::sync::Arc;

use super::appraisal::{Appraisal, Appraiser, is_worth_proving};
use super::comparison::{Comparison, Rival, Step};
use super::judgement::{NEGLIGIBLE_LOSS, chance_lost, rounded, uncertainty};
use super::opening::{first_stones, second_players_chance};
use super::{Chance, Choice, Effort, Judgement, Verdict};
use crate::engine::network::{Evaluator, Network};
use crate::engine::{Limit, StopFlag};
use crate::game::{Cell, Move, Position};

/// A move that seems bad, and the better one, are each searched with this many times the effort.
const SECOND_LOOK: u32 = 3;

pub(super) struct Judge {
    network: Arc<Network>,
    appraiser: Appraiser,
    evaluator: Evaluator,
    effort: Effort,
    limit: Limit,
}

impl Judge {
    pub fn new(network: &Arc<Network>, effort: Effort, stop: &StopFlag) -> Judge {
        let (appraiser, limit) = (Appraiser::new(network, 1), Limit::new(None, stop.clone()));
        let evaluator = Evaluator::new(network.clone());
        Judge { network: network.clone(), appraiser, evaluator, effort, limit }
    }

    pub fn appraise(&mut self, position: &Position) -> Appraisal {
        self.appraise_with(position, self.effort, None)
    }

    /// Spends more effort, for a position that has no appraisal of a later one to correct it.
    pub fn appraise_closely(&mut self, position: &Position) -> Appraisal {
        self.appraise_with(position, self.effort.times(SECOND_LOOK), None)
    }

    /// `known` tells whether the side to move is already proven to win, which spares the solver.
    fn appraise_with(
        &mut self,
        position: &Position,
        effort: Effort,
        known: Option<bool>,
    ) -> Appraisal {
        let (board, appraiser) = (&position.board, &mut self.appraiser);
        appraiser.start_afresh();
        appraiser.solver.options.max_nodes = Some(effort.solver_nodes(board));
        let mut appraisal = appraiser.search(position, effort.visits(board), &self.limit);
        if known.is_none() && is_worth_proving(board, appraisal.chance) {
            appraiser.prove(position, &mut appraisal, &self.limit);
        }
        let tabled = second_players_chance(position);
        appraisal.adopt(tabled.unwrap_or(Chance { proven: known, ..appraisal.chance }));
        appraisal
    }

    /// The game must not be over.
    pub fn judge(&mut self, step: &Step) -> Judgement {
        match step.played {
            Move::Place(cell) if step.position.board.stone_count() == 0 => {
                self.judge_first_stone(step, cell)
            }
            Move::SwapPieces | Move::SwapSides => self.conclude(step, compare_swap(step)),
            _ => {
                let comparison = self.compare_with_stones(step);
                self.conclude(step, with_swap_declined(step, comparison))
            }
        }
    }

    /// Where the record leaves the rule open, the stone gets the kinder of its two verdicts.
    fn judge_first_stone(&mut self, step: &Step, cell: Cell) -> Judgement {
        let mut under = |swap_rule| {
            let position = &step.position.clone().with_swap_rule(swap_rule);
            let step = Step { position, ..*step };
            let comparison = self.compare_first_stone(&step, cell);
            self.conclude(&step, comparison)
        };
        let plain = match step.swap_rule {
            Some(swap_rule) => return under(swap_rule),
            None => under(false),
        };
        let swappable = under(true);
        match (swappable.verdict, swappable.lost) < (plain.verdict, plain.lost) {
            true => Judgement { red: plain.red, ..swappable },
            false => plain,
        }
    }

    fn compare_first_stone(&self, step: &Step, cell: Cell) -> Comparison {
        let mut stones = first_stones(&self.network, step.position);
        let played = stones.iter().find(|stone| stone.cell() == cell);
        let mut kept = played.expect("the board was empty").chance;
        let best = stones.swap_remove(0);
        let is_first_choice = best.cell() == cell;
        let lost = if step.position.faces_swap() {
            // Every stone that can be swapped loses in theory, so only its fairness counts. Where
            // even the fairest is proven to lose, the loss is capped, so that the review prefers
            // that stone without calling another a mistake.
            kept.proven = kept.proven.or(step.after.chance.proven.and(Some(false)));
            let most = if best.chance.proven == Some(false) { NEGLIGIBLE_LOSS } else { 1.0 };
            rounded(best.chance.estimate - kept.estimate).min(most)
        } else {
            kept.proven = kept.proven.or(step.after.chance.opposite().proven);
            if is_first_choice { 0.0 } else { chance_lost(best.chance, kept) }
        };
        let (rival, punishment) = (Some(Rival::Stone(best)), step.after.best_cell());
        Comparison { kept, lost, rival, is_first_choice, punishment }
    }

    fn compare_with_stones(&mut self, step: &Step) -> Comparison {
        let mut kept = step.after.chance.opposite();
        if step.before.chance.proven == Some(false) {
            kept.proven = Some(false);
        }
        let mut punishment = step.after.best_cell();
        let mut rival = step.before.best_other_than(step.played).cloned();
        let loss = |rival: &Choice, kept| chance_lost(rival.chance, kept);
        let seems_bad = |rival: &Choice, kept| {
            Verdict::of_loss(loss(rival, kept), uncertainty(&step.position.board)) > Verdict::Good
        };
        if let Some(rival) = &mut rival
            && seems_bad(rival, kept)
            && (rival.chance.proven.is_none() || kept.proven.is_none())
        {
            let played = self.second_look(step.position, step.played, kept);
            (kept, punishment) = (played.chance.opposite(), played.best_cell());
            if seems_bad(rival, kept) {
                let better = Move::Place(rival.cell());
                rival.chance =
                    self.second_look(step.position, better, rival.chance).chance.opposite();
            }
        }
        Comparison {
            kept,
            lost: rival.as_ref().map_or(0.0, |rival| loss(rival, kept)),
            rival: rival.map(Rival::Stone),
            is_first_choice: step.played.cell().is_some_and(|c| Some(c) == step.before.best_cell()),
            punishment,
        }
    }

    /// Appraises the position after a move, whose mover's chance was `first_look`.
    fn second_look(&mut self, position: &Position, played: Move, first_look: Chance) -> Appraisal {
        let mut after = position.clone();
        after.play(played).expect("the move was played or suggested here");
        self.appraise_with(&after, self.effort.times(SECOND_LOOK), first_look.opposite().proven)
    }

    fn conclude(&mut self, step: &Step, comparison: Comparison) -> Judgement {
        let judgement = comparison.judgement(step);
        let judgement = comparison.with_resistance(judgement, step, &mut self.evaluator);
        comparison.explained(judgement, step, &self.limit)
    }
}

/// A swap hands the position as it stands to the other person.
fn compare_swap(step: &Step) -> Comparison {
    let proven = step.before.chance.proven.or(step.after.chance.proven);
    let playing_on = Chance { proven, ..step.before.chance };
    Comparison {
        kept: playing_on.opposite(),
        lost: chance_lost(playing_on, playing_on.opposite()),
        rival: step.before.choices.first().cloned().map(Rival::Stone),
        is_first_choice: false,
        punishment: None,
    }
}

/// Adds what was lost by not swapping, if a swap was allowed and better than every stone.
fn with_swap_declined(step: &Step, comparison: Comparison) -> Comparison {
    let playing_on = step.before.chance;
    if !step.position.may_swap() || playing_on.value() >= 0.5 {
        return comparison;
    }
    let lost = chance_lost(playing_on.opposite(), playing_on) + comparison.lost;
    Comparison {
        lost: rounded(lost),
        rival: Some(Rival::Swap),
        is_first_choice: false,
        ..comparison
    }
}
