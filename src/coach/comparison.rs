//! A move beside the best other one, and the verdict and the reason that follow.

use super::appraisal::Appraisal;
use super::explain::{BadMove, merit, plain_merit};
use super::judgement::{
    CLEAR_MARGIN, NEGLIGIBLE_LOSS, UNCERTAINTY_OF_FAIRNESS, chance_lost, uncertainty,
};
use super::resistance::{AS_GOOD_AS_LOST, Resistance};
use super::turns::color_after;
use super::{Chance, Choice, Judgement, Praise, Reason, Verdict};
use crate::engine::Limit;
use crate::engine::network::Evaluator;
use crate::game::{Cell, Color, Move, Position};

/// A good move that loses less than this may be praised for its merit.
const SLIGHT_LOSS: f32 = 0.03;

/// A move between two appraised positions.
pub(super) struct Step<'a> {
    pub position: &'a Position,
    pub before: &'a Appraisal,
    pub played: Move,
    pub after: &'a Appraisal,
    /// The swap rule as the record states it, or `None` if it is silent.
    pub swap_rule: Option<bool>,
}

pub(super) struct Comparison {
    /// The chance of the person who moved, after the move.
    pub kept: Chance,
    pub lost: f32,
    /// `None` if there was no other move.
    pub rival: Option<Rival>,
    /// Whether the engine would have played the move itself.
    pub is_first_choice: bool,
    /// The opponent's best answer.
    pub punishment: Option<Cell>,
}

pub(super) enum Rival {
    Stone(Choice),
    Swap,
}

impl Comparison {
    /// The judgement by the chance that was lost, without a reason.
    pub fn judgement(&self, step: &Step) -> Judgement {
        let Comparison { kept, lost, .. } = *self;
        let (board, mover) = (&step.position.board, step.position.to_move);
        let wins_at_once = step.played.cell().is_some_and(|cell| board.would_win(cell, mover));
        let is_about_swap = step.played.is_swap() || matches!(self.rival, Some(Rival::Swap));
        let scale = if is_about_swap { Verdict::of_loss_by_swap } else { Verdict::of_loss };
        let share = if step.position.faces_swap() { UNCERTAINTY_OF_FAIRNESS } else { 1.0 };
        let is_as_good = lost == 0.0 && kept.proven.is_none() && !self.is_lost(step);
        let verdict = match scale(lost, share * uncertainty(board)) {
            Verdict::Good if self.is_first_choice || wins_at_once => Verdict::Best,
            Verdict::Good if is_as_good && step.played != Move::Pass => Verdict::Best,
            Verdict::Good if step.played.is_swap() && lost < NEGLIGIBLE_LOSS => Verdict::Best,
            verdict => verdict,
        };
        let (best, line) = match self.rival.as_ref().filter(|_| verdict != Verdict::Best) {
            None => (step.played, Vec::new()),
            Some(Rival::Stone(choice)) => (Move::Place(choice.cell()), choice.line.clone()),
            Some(Rival::Swap) => (Move::swap_for(board.size()), Vec::new()),
        };
        let red = kept.seen_by(Color::Red, color_after(mover, step.played));
        Judgement { verdict, lost, best: Some(best), line, ..Judgement::without_verdict(red) }
    }

    /// In a game that is as good as lost, a stone is also judged by the work that it makes.
    pub fn with_resistance(
        &self,
        judgement: Judgement,
        step: &Step,
        evaluator: &mut Evaluator,
    ) -> Judgement {
        let (board, mover) = (&step.position.board, step.position.to_move);
        let played = step.played.cell().filter(|&cell| !board.would_win(cell, mover));
        let played = played.filter(|_| self.is_lost(step) && !judgement.verdict.is_mistake());
        let Some(played) = played else { return judgement };
        let favourite = step.before.best_cell();
        let Some(resistance) = Resistance::against(played, board, mover, favourite, evaluator)
        else {
            return judgement;
        };
        // The search has no purpose in a lost game, so its lines and its first choice mean little.
        let best = resistance.best;
        match resistance.verdict(played, evaluator) {
            Some(verdict) if verdict > judgement.verdict.max(Verdict::Good) => {
                let in_theory = Some(judgement.verdict.max(Verdict::Good));
                let (best, line) = (Some(Move::Place(best)), vec![best]);
                Judgement { verdict, in_theory, best, line, ..judgement }
            }
            Some(Verdict::Best) if judgement.lost == 0.0 => {
                let (best, line) = (Some(step.played), Vec::new());
                Judgement { verdict: Verdict::Best, best, line, ..judgement }
            }
            _ => judgement,
        }
    }

    pub fn explained(&self, judgement: Judgement, step: &Step, limit: &Limit) -> Judgement {
        match judgement.verdict {
            Verdict::Best => Judgement { praise: self.praise(step, limit), ..judgement },
            Verdict::Good if judgement.lost < SLIGHT_LOSS => {
                let praise = self.praise(step, limit).filter(|praise| praise.merit.is_some());
                Judgement { praise, ..judgement }
            }
            Verdict::Good => judgement,
            _ => Judgement { reason: self.fault(&judgement, step, limit), ..judgement },
        }
    }

    fn fault(&self, judgement: &Judgement, step: &Step, limit: &Limit) -> Option<Reason> {
        let position = step.position;
        match step.played {
            Move::SwapPieces => Some(Reason::NotWorthSwapping(position.last_stone?.transposed())),
            Move::SwapSides => position.last_stone.map(Reason::NotWorthSwapping),
            _ if judgement.best?.is_swap() => position.last_stone.map(Reason::WorthSwapping),
            Move::Place(cell) if position.board.stone_count() == 0 => {
                match step.after.chance.value() < 0.5 {
                    true => position.faces_swap().then_some(Reason::StrongOpening(cell)),
                    false => Some(Reason::WeakOpening(cell)),
                }
            }
            Move::Place(played) => {
                let better_wins =
                    self.rival_stone().is_some_and(|it| it.chance.proven == Some(true));
                let (better, answer) = (&judgement.line[..], self.punishment);
                BadMove { position, played, better, better_wins, answer }.faults(limit).next()
            }
            Move::Pass | Move::Resign | Move::Forfeit => None,
        }
    }

    fn praise(&self, step: &Step, limit: &Limit) -> Option<Box<Praise>> {
        let (board, mover) = (&step.position.board, step.position.to_move);
        let cell = step.played.cell()?;
        let margin = self.rival_stone().map_or(0.0, |rival| chance_lost(self.kept, rival.chance));
        let merit = match margin {
            _ if board.stone_count() == 0 => None,
            CLEAR_MARGIN.. => merit(board, mover, cell, self.kept.proven == Some(true), limit),
            _ => plain_merit(board, mover, cell),
        };
        Some(Box::new(Praise { margin, merit }))
    }

    /// Whether no stone leaves much of a chance. The first stone is left to the table of openings.
    fn is_lost(&self, step: &Step) -> bool {
        let is_poor = |chance: Chance| chance.value() < AS_GOOD_AS_LOST;
        step.position.board.stone_count() > 0
            && is_poor(self.kept)
            && !matches!(self.rival, Some(Rival::Swap))
            && self.rival_stone().is_none_or(|rival| is_poor(rival.chance))
    }

    fn rival_stone(&self) -> Option<&Choice> {
        match &self.rival {
            Some(Rival::Stone(choice)) => Some(choice),
            _ => None,
        }
    }
}
