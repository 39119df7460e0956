//! The review that a game's nodes hold for one line.

use super::{Judgement, Verdict};
use crate::game::{Color, Move};
use crate::record::{Game, NodeId};

/// No game is longer; a contrived record may be.
const MOST_MOVES: usize = 5000;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub node: NodeId,
    /// Counted from 1 along the line.
    pub number: usize,
    pub mover: Color,
    pub played: Move,
    pub judgement: Option<Judgement>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub entries: Vec<Entry>,
}

/// The moves of the line through `node`. Giving up says nothing about the board, and is not judged.
pub(super) fn judged_nodes(game: &Game, node: NodeId) -> impl Iterator<Item = NodeId> {
    let is_judged = |&id: &NodeId| {
        game.node(id)
            .played()
            .is_some_and(|(_, played)| !matches!(played, Move::Resign | Move::Forfeit))
    };
    let line = game.path(node).into_iter().chain(game.line_from(node).skip(1));
    line.filter(is_judged).take(MOST_MOVES)
}

impl Report {
    pub fn of(game: &Game, node: NodeId) -> Report {
        let entry = |(node, number)| {
            let (mover, played) = game.node(node).played()?;
            let judgement = game.node(node).review().and_then(Judgement::decode);
            Some(Entry { node, number, mover, played, judgement })
        };
        Report { entries: judged_nodes(game, node).zip(1..).filter_map(entry).collect() }
    }

    pub fn judged(&self) -> impl DoubleEndedIterator<Item = (&Entry, &Judgement)> {
        self.entries.iter().filter_map(|entry| Some((entry, entry.judgement.as_ref()?)))
    }

    pub fn is_complete(&self) -> bool {
        self.entries.iter().all(|entry| entry.judgement.is_some())
    }

    pub fn mistakes(&self) -> impl Iterator<Item = &Entry> {
        self.judged()
            .filter(|(_, judgement)| judgement.verdict.is_mistake())
            .map(|(entry, _)| entry)
    }

    /// The loser's last mistake or, failing that, the costliest slip. `None` while the review is
    /// incomplete, and if neither side is clearly ahead at the end.
    pub fn deciding_move(&self) -> Option<&Entry> {
        let end = self.judged().next_back().filter(|_| self.is_complete())?.1.red;
        let loser = if end.value() > 0.5 { Color::Blue } else { Color::Red };
        let is_clear = end.with_swap().value() > 0.75;
        let slips = || {
            let is_slip = |judgement: &Judgement| judgement.verdict > Verdict::Good;
            self.judged().filter(move |(entry, judgement)| {
                is_clear && entry.mover == loser && is_slip(judgement)
            })
        };
        let last_mistake = slips().rfind(|(_, judgement)| judgement.verdict.is_mistake());
        let costliest = || slips().max_by(|a, b| a.1.lost.total_cmp(&b.1.lost));
        last_mistake.or_else(costliest).map(|(entry, _)| entry)
    }
}
