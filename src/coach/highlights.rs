//! What a review leads with: the moments that matter most, and one thing done well.

use super::{Entry, Judgement, MistakeKind, Reason, Report, Verdict};
use crate::game::Color;

const MOST_MOMENTS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Highlights<'a> {
    /// Moves that were marked down, in the order of play.
    pub moments: Vec<&'a Entry>,
    pub done_well: Option<&'a Entry>,
}

impl Report {
    /// Among the moves of the people who started with these colours.
    pub fn highlights(&self, seats: &[Color]) -> Highlights<'_> {
        let own = || self.judged().filter(|(entry, _)| seats.contains(&entry.seat));
        let deciding = self.deciding_move().map(|entry| entry.node);
        let mut faults: Vec<(&Entry, f32)> = own()
            .filter(|(_, judgement)| judgement.verdict > Verdict::Good)
            .map(|(entry, judgement)| match Some(entry.node) == deciding {
                true => (entry, f32::INFINITY),
                false => (entry, importance(judgement)),
            })
            .collect();
        let mut moments = Vec::new();
        while moments.len() < MOST_MOMENTS && !faults.is_empty() {
            faults.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.number.cmp(&b.0.number)));
            let (moment, _) = faults.remove(0);
            // A second example of one fault teaches less than the first of another.
            let repeats =
                faults.iter_mut().filter(|it| MistakeKind::of(it.0) == MistakeKind::of(moment));
            repeats.for_each(|(_, importance)| *importance /= 2.0);
            moments.push(moment);
        }
        moments.sort_by_key(|entry| entry.number);

        // Where both people are addressed, the loser has more need of praise.
        let is_loser = |entry: &Entry| self.outcome.is_some_and(|it| it.winner != entry.seat);
        let praised = own().filter_map(|(entry, it)| Some((entry, is_loser(entry), credit(it)?)));
        let best = praised.max_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2)));
        Highlights { moments, done_well: best.map(|(entry, ..)| entry) }
    }
}

/// A fault in a lost game matters less than any that cost a real chance.
fn importance(judgement: &Judgement) -> f32 {
    let cost = match judgement.verdict {
        _ if judgement.theoretical_verdict() > Verdict::Good => judgement.lost,
        Verdict::Inaccuracy => 0.04,
        _ => 0.1,
    };
    if judgement.reason.is_some() { cost } else { 0.6 * cost }
}

fn credit(judgement: &Judgement) -> Option<f32> {
    let praise = judgement.praise.as_ref()?;
    let credit = match praise.merit {
        // Anybody sees these.
        Some(Reason::WinAtOnce(_) | Reason::LossAtOnce(_)) => 0.0,
        Some(Reason::AttackedBridge(_)) => 0.1 + praise.margin / 4.0,
        Some(_) => 0.1 + praise.margin,
        None => 0.01 + praise.margin / 2.0,
    };
    Some(if judgement.verdict == Verdict::Best { credit } else { credit / 2.0 })
}
