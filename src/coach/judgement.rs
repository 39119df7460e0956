//! One move, judged by the chance that it gave away.

use serde::{Deserialize, Serialize};

use super::appraisal::Appraisal;
use super::reason::Lapse;
use super::{Chance, Choice, Reason};
use crate::engine::Limit;
use crate::game::{Cell, Color, Move, Position};

const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    pub fn is_mistake(self) -> bool {
        self >= Verdict::Mistake
    }

    fn of_loss(chance_lost: f32) -> Verdict {
        match chance_lost {
            ..0.08 => Verdict::Good,
            ..0.18 => Verdict::Inaccuracy,
            ..0.36 => Verdict::Mistake,
            _ => Verdict::Blunder,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub verdict: Verdict,
    /// Red's chance after the move.
    pub red: Chance,
    /// The share of the mover's chance that the move gave away.
    pub lost: f32,
    /// `None` if the game was over.
    pub best: Option<Move>,
    /// The better line, from `best` on, unless the move was the best.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub line: Vec<Cell>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
}

#[derive(Serialize, Deserialize)]
struct Stored<J> {
    version: u32,
    #[serde(flatten)]
    judgement: J,
}

/// A move between two appraised positions.
pub(super) struct Step<'a> {
    pub before: (&'a Position, &'a Appraisal),
    pub played: Move,
    pub after: (&'a Position, &'a Appraisal),
}

impl Judgement {
    /// The text that a game's node keeps.
    pub fn encode(&self) -> String {
        let stored = Stored { version: VERSION, judgement: self };
        serde_json::to_string(&stored).expect("a judgement is plain data")
    }

    /// `None` for text of another version, or that makes no sense.
    pub fn decode(text: &str) -> Option<Judgement> {
        let Stored::<Judgement> { version, judgement } = serde_json::from_str(text).ok()?;
        let is_sound = [judgement.red.estimate, judgement.lost]
            .iter()
            .all(|share| (0.0..=1.0).contains(share));
        (version == VERSION && is_sound).then_some(judgement)
    }

    /// `limit` is for finding the reason of a move that is not good.
    pub(super) fn of(step: &Step, limit: &Limit) -> Judgement {
        let (position, appraisal) = step.before;
        let rival = step.rival();
        let lost = rival.as_ref().map_or(0.0, |(_, chance, _)| chance_lost(*chance, step.kept()));
        let is_first_choice =
            appraisal.choices.first().is_some_and(|best| step.played == Move::Place(best.cell()));
        let verdict = match Verdict::of_loss(lost) {
            _ if position.board.winner().is_some() => Verdict::Good,
            Verdict::Good if is_first_choice && !position.may_swap() => Verdict::Best,
            Verdict::Good if lost == 0.0 && step.kept().proven.is_none() => Verdict::Best,
            Verdict::Good if step.played.is_swap() || step.after.0.board.winner().is_some() => {
                Verdict::Best
            }
            verdict => verdict,
        };
        let (best, better) = match rival {
            _ if verdict == Verdict::Best => (Some(step.played), None),
            Some((best, _, choice)) => (Some(best), choice),
            None => (None, None),
        };
        let explained = step.played.cell().filter(|_| verdict >= Verdict::Inaccuracy);
        let reason = explained
            .filter(|_| !position.faces_swap() && best.is_some_and(|best| !best.is_swap()))
            .and_then(|played| {
                let punishment = step.after.1.choices.first().map(Choice::cell);
                let lapse = Lapse {
                    board: &position.board,
                    mover: position.to_move,
                    played,
                    better,
                    punishment,
                };
                Reason::for_lapse(&lapse, limit)
            });
        let red = with_swap_rule(step.after).seen_by(Color::Red, step.after.1.mover);
        Judgement {
            verdict,
            red: Chance { estimate: rounded(red.estimate), ..red },
            lost: rounded(lost),
            best,
            line: better.map(|better| better.line.clone()).unwrap_or_default(),
            reason,
        }
    }
}

impl<'a> Step<'a> {
    /// The chance of the person who moved, after the move.
    pub fn kept(&self) -> Chance {
        let mover = self.before.0.to_move;
        let held = if self.played == Move::SwapSides { !mover } else { mover };
        let kept = with_swap_rule(self.after).seen_by(held, self.after.1.mover);
        // With the swap rule every first stone loses in theory, so only its fairness counts.
        if self.before.0.faces_swap() { Chance::estimated(kept.estimate) } else { kept }
    }

    /// The best move other than the one played, with the mover's chance after it.
    fn rival(&self) -> Option<(Move, Chance, Option<&'a Choice>)> {
        let (position, appraisal) = self.before;
        let most_visits = appraisal.choices.iter().map(|choice| choice.visits).max()?;
        let is_trusted = |choice: &&Choice| {
            choice.chance.proven == Some(true) || choice.visits >= most_visits / 8
        };
        let others =
            appraisal.choices.iter().filter(|choice| Move::Place(choice.cell()) != self.played);
        let stone = others
            .clone()
            .find(is_trusted)
            .map(|choice| (Move::Place(choice.cell()), choice.chance, Some(choice)));
        let swap = (position.may_swap() && !self.played.is_swap())
            .then(|| (Move::swap_for(position.size()), appraisal.chance.opposite(), None));
        stone.into_iter().chain(swap).max_by(|a, b| a.1.value().total_cmp(&b.1.value()))
    }
}

/// The chance of the side to move, who may be allowed to swap.
fn with_swap_rule((position, appraisal): (&Position, &Appraisal)) -> Chance {
    if position.may_swap() { appraisal.chance.with_swap() } else { appraisal.chance }
}

/// A proof counts against an estimate only where the two disagree about the winner. Otherwise every
/// move at the solver's horizon would seem to lose something.
fn chance_lost(offered: Chance, kept: Chance) -> f32 {
    let lost = match (offered.proven, kept.proven) {
        (Some(false), _) | (_, Some(true)) => 0.0,
        (Some(true), Some(false)) => 1.0,
        (Some(true), None) if kept.estimate < 0.5 => 1.0 - kept.estimate,
        (None, Some(false)) if offered.estimate > 0.5 => offered.estimate,
        _ => offered.estimate - kept.estimate,
    };
    lost.max(0.0)
}

fn rounded(share: f32) -> f32 {
    (share.clamp(0.0, 1.0) * 1000.0).round() / 1000.0
}
