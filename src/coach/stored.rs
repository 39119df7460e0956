//! Judgements as a game's nodes keep them, and which of them still hold.

use serde::{Deserialize, Serialize};

use super::turns::Turn;
use super::{Exemption, Judgement, SwapRule, Verdict};
use crate::game::{Color, Move};
use crate::record::Game;

/// Version 2 differs only in lacking `in_theory`, `praise` and most reasons.
const VERSION: u32 = 3;
/// This version names no rule, judges handicaps as moves, and makes no allowance for the engine's
/// uncertainty.
const FIRST_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored<J> {
    version: u32,
    #[serde(flatten)]
    judgement: J,
}

impl Judgement {
    /// The text that a game's node keeps. [`Report::of`](super::Report::of) reads it back.
    pub fn encode(&self) -> String {
        let stored = Stored { version: VERSION, judgement: self };
        serde_json::to_string(&stored).expect("a judgement is plain data")
    }
}

/// `None` for text of an unknown version, or that makes no sense.
fn decode(text: &str) -> Option<Stored<Judgement>> {
    let stored: Stored<Judgement> = serde_json::from_str(text).ok()?;
    let shares = [stored.judgement.red.estimate, stored.judgement.lost];
    let is_sound = shares.iter().all(|share| (0.0..=1.0).contains(share));
    (is_sound && (FIRST_VERSION..=VERSION).contains(&stored.version)).then_some(stored)
}

/// Each turn's judgement, unless it has none that holds in this line and under the game's rule.
pub(super) fn judgements(game: &Game, turns: &[Turn]) -> Vec<Option<Judgement>> {
    let stored = |turn: &Turn| decode(game.node(turn.node).review()?);
    let first_version_rule = turns.first().and_then(|turn| assumed_rule(turn, &stored(turn)?));
    let holding = |turn| {
        let Stored { version, mut judgement } = stored(turn)?;
        if version == FIRST_VERSION {
            judgement = migrated(judgement, turn, game, first_version_rule)?;
        }
        match turn.exemption {
            _ if judgement.swap_rule.is_some_and(|rule| Some(rule) != turn.swap_rule) => None,
            Some(_) => Some(Judgement::without_verdict(judgement.red)),
            // The move may have been exempt in the line that was reviewed.
            None => judgement.best.is_some().then_some(judgement),
        }
    };
    let mut judgements: Vec<_> = turns.iter().map(holding).collect();
    for (index, pair) in turns.windows(2).enumerate() {
        if let [Some(previous), Some(judgement), ..] = &mut judgements[index..]
            && is_lost_already(previous, &pair[0], &pair[1])
        {
            excuse(judgement, pair[1].mover);
        }
    }
    judgements
}

/// Whether `turn` is an ordinary move by a side that the judgement before it has proven to lose.
fn is_lost_already(previous: &Judgement, earlier: &Turn, turn: &Turn) -> bool {
    let is_ordinary = turn.exemption.or(earlier.exemption).is_none() && !turn.played.is_swap();
    is_ordinary
        && earlier.leads_to(turn)
        && previous.red.seen_by(turn.mover, Color::Red).proven == Some(false)
}

/// A review runs backwards, so it may judge a move before it proves that every move there loses.
fn excuse(judgement: &mut Judgement, mover: Color) {
    judgement.red.proven = Some(mover != Color::Red);
    judgement.lost = 0.0;
    match &mut judgement.in_theory {
        Some(in_theory) => *in_theory = Verdict::Good,
        None => {
            (judgement.verdict, judgement.reason) = (judgement.verdict.min(Verdict::Good), None)
        }
    }
}

/// The first version does not store the swap rule, so it is inferred from the first move: only
/// without a swap can the best first stone offer more than an even chance.
fn assumed_rule(first: &Turn, stored: &Stored<Judgement>) -> Option<SwapRule> {
    let Stored { version, judgement } = stored;
    let offered = judgement.red.seen_by(first.mover, Color::Red).value() + judgement.lost;
    // The two stored figures are rounded.
    let rule = if offered > 0.502 { SwapRule::NotHeld } else { SwapRule::Held };
    (*version == FIRST_VERSION).then_some(rule)
}

/// Converts a judgement of the first version, keeping only what the current rules would also say.
fn migrated(
    mut judgement: Judgement,
    turn: &Turn,
    game: &Game,
    assumed: Option<SwapRule>,
) -> Option<Judgement> {
    if turn.exemption == Some(Exemption::Handicap) {
        return None;
    }
    let is_first_stone = turn.swap_rule.is_some() && game.position(turn.node).turns == 1;
    if is_first_stone && !game.size().is_square() && judgement.verdict > Verdict::Good {
        // On a rectangle no first stone changes the winner.
        return None;
    }
    let is_about_swap = turn.played.is_swap() || judgement.best.is_some_and(Move::is_swap);
    let scale = if is_about_swap { Verdict::of_loss_by_swap } else { Verdict::of_loss };
    judgement.verdict = judgement.verdict.min(scale(judgement.lost, turn.uncertainty));
    judgement.reason.take_if(|_| judgement.verdict <= Verdict::Good);
    judgement.swap_rule = match (turn.swap_rule, assumed) {
        (None, _) => None,
        // A swap is judged alike under any rule.
        _ if turn.played.is_swap() => None,
        // A stone that is right without the swap is right where the rule is not stated.
        (Some(SwapRule::Unstated), Some(SwapRule::NotHeld))
            if judgement.verdict <= Verdict::Good && judgement.preference().is_none() =>
        {
            Some(SwapRule::Unstated)
        }
        (Some(_), assumed) => Some(assumed?),
    };
    Some(judgement)
}
