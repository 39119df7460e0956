//! The review that a game's nodes hold for one line, and what it says of the people and the result.

use super::turns::{color_after, turns};
use super::{Chance, Exemption, Judgement, Verdict, stored};
use crate::game::{Color, Move, PerColor};
use crate::record::{Ending, Game, NodeId, Outcome};

/// A side with a better chance than this is clearly ahead.
const CLEARLY_AHEAD: f32 = 0.75;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub node: NodeId,
    /// Counted from 1 along the line.
    pub number: usize,
    pub mover: Color,
    /// The person who moved, as the colour that they started with.
    pub seat: Color,
    pub played: Move,
    /// The judgement of an exempt move is always "good", and only its chance means anything.
    pub exemption: Option<Exemption>,
    pub judgement: Option<Judgement>,
}

impl Entry {
    /// The colour that a person holds after the move.
    fn color_of(&self, seat: Color) -> Color {
        let movers = color_after(self.mover, self.played);
        if seat == self.seat { movers } else { !movers }
    }

    /// A person's chance after the move.
    fn chance_of(&self, seat: Color) -> Option<Chance> {
        Some(self.judgement.as_ref()?.red.seen_by(self.color_of(seat), Color::Red))
    }
}

/// One person's part in the line.
#[derive(Clone, Debug, PartialEq)]
pub struct Person<'a> {
    /// The colour that they started with.
    pub seat: Color,
    /// The colour that they ended with.
    pub color: Color,
    /// Empty if the record has none.
    pub name: &'a str,
    /// Blunders included, and mistakes in a game that was lost in theory.
    pub mistakes: usize,
    /// Those among them that cost a real chance.
    pub theoretical_mistakes: usize,
}

/// How the game was lost.
#[derive(Clone, Debug, PartialEq)]
pub enum Conclusion<'a> {
    DecidedBy(&'a Entry),
    /// The loser, who held this colour and had this chance, lost other than by a chain.
    LostWhileAhead {
        color: Color,
        chance: Chance,
        ending: Ending,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub entries: Vec<Entry>,
    /// How the line ended. The record's result counts only for its main line.
    pub outcome: Option<Outcome>,
    /// Whether the first stone was judged without knowing if it could be swapped.
    pub(crate) lacks_swap_rule: bool,
    names: PerColor<String>,
    /// The number of entries before the last set-up, which did not lead to the final position.
    before_last_setup: usize,
}

impl Report {
    pub fn of(game: &Game, node: NodeId) -> Report {
        let turns = turns(game, node);
        let judged = turns.iter().zip(stored::judgements(game, &turns)).zip(1..);
        let entries = judged.map(|((turn, judgement), number)| Entry {
            node: turn.node,
            number,
            mover: turn.mover,
            seat: turn.seat,
            played: turn.played,
            exemption: turn.exemption,
            judgement,
        });
        let is_at_stake = turns.iter().any(|t| t.swap_rule.is_some() && t.exemption.is_none());
        Report {
            entries: entries.collect(),
            outcome: outcome_of_line(game, node),
            lacks_swap_rule: game.info.swap_rule.is_none() && is_at_stake,
            names: game.info.names.clone(),
            before_last_setup: turns.iter().rposition(|turn| turn.follows_setup).unwrap_or(0),
        }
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

    /// The two people, the one who started as Red first.
    pub fn people(&self) -> [Person<'_>; 2] {
        Color::BOTH.map(|seat| Person {
            seat,
            color: self.entries.last().map_or(seat, |last| last.color_of(seat)),
            name: self.names[seat].trim(),
            mistakes: self.mistakes().filter(|entry| entry.seat == seat).count(),
            theoretical_mistakes: (self.judged())
                .filter(|(entry, it)| entry.seat == seat && it.theoretical_verdict().is_mistake())
                .count(),
        })
    }

    /// `None` while the review is incomplete, if neither side is clearly ahead at the end, and if
    /// no slip of the loser's explains the loss. Without a result, whoever is behind is the loser.
    pub fn conclusion(&self) -> Option<Conclusion<'_>> {
        let last = self.entries.last().filter(|_| self.is_complete())?;
        let is_ahead =
            |&seat: &Color| last.chance_of(seat).is_some_and(|c| c.value() > CLEARLY_AHEAD);
        let leader = Color::BOTH.into_iter().find(is_ahead)?;
        match self.outcome {
            Some(Outcome { winner, ending }) if winner != leader => {
                let (color, chance) = (last.color_of(leader), last.chance_of(leader)?);
                Some(Conclusion::LostWhileAhead { color, chance, ending })
            }
            _ => self.losing_move(!leader).map(Conclusion::DecidedBy),
        }
    }

    pub fn deciding_move(&self) -> Option<&Entry> {
        match self.conclusion()? {
            Conclusion::DecidedBy(entry) => Some(entry),
            Conclusion::LostWhileAhead { .. } => None,
        }
    }

    /// Of the slips that the loser never recovered from: the last mistake, or else the costliest.
    fn losing_move(&self, loser: Color) -> Option<&Entry> {
        let is_behind = |entry: &&Entry| entry.chance_of(loser).is_some_and(|c| c.value() <= 0.5);
        let latest_first =
            self.entries[self.before_last_setup..].iter().rev().take_while(is_behind);
        let slips = latest_first
            .filter_map(|entry| Some((entry, entry.judgement.as_ref()?)))
            .filter(|(entry, judgement)| {
                entry.seat == loser && judgement.theoretical_verdict() > Verdict::Good
            });
        let last_mistake = slips.clone().find(|(_, it)| it.theoretical_verdict().is_mistake());
        let costliest = || slips.max_by(|a, b| a.1.lost.total_cmp(&b.1.lost));
        last_mistake.or_else(costliest).map(|(entry, _)| entry)
    }
}

fn outcome_of_line(game: &Game, node: NodeId) -> Option<Outcome> {
    let end = game.line_from(node).last()?;
    if end == game.end() {
        return game.outcome();
    }
    let position = game.position(end);
    let ending = match game.node(end).played() {
        Some((_, Move::Resign)) => Ending::Resignation,
        Some((_, Move::Forfeit)) => Ending::Forfeit,
        _ => Ending::Win,
    };
    Some(Outcome { winner: game.seat(end, position.winner()?), ending })
}
