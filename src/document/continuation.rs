//! Whether a pasted link carries a game on, as when two people send each other one after each move.

use super::{Control, Document, Purpose};
use crate::game::{Color, Move};
use crate::record::{Game, HandicapTurn, NodeId};

impl Document {
    /// The moves that `pasted` adds to this game. Any longer link is some other game that began alike.
    ///
    /// A friend elsewhere adds one move of their own, or none if one of the last links is pasted again. Between
    /// people here it may be two, for one who moved on a web site.
    pub fn continued_by(&self, pasted: &Game) -> Option<Vec<Move>> {
        let end = if self.purpose == Purpose::Play { self.live } else { self.game.end() };
        if !self.is_between_people()
            || self.game.outcome().is_some()
            || pasted.size() != self.game.size()
        {
            return None;
        }
        // Notes and variations would be lost, so a record that has any opens by itself.
        let has_notes = pasted
            .nodes()
            .any(|id| !pasted.node(id).comment().is_empty() || pasted.next_sibling(id).is_some());
        if has_notes {
            return None;
        }
        let (own, theirs) = (moves(&self.game, end)?, moves(pasted, pasted.end())?);
        if self.friend.is_some() && own.starts_with(&theirs) {
            return (!theirs.is_empty() && own.len() - theirs.len() <= 2).then(Vec::new);
        }
        let added = theirs.strip_prefix(&own[..])?;
        let is_continued = match (self.friend, added) {
            (None, _) => !own.is_empty() && (1..=2).contains(&added.len()),
            (Some(_), []) => false,
            (Some(_), &[(color, played), ref rest @ ..]) => {
                let is_friends = self.seat_at(end, color).control == Control::Friend;
                let is_on_turn = self.game.position(end).to_move == color || played == Move::Resign;
                let is_free_move = self.game.handicap_turn(end) == Some(HandicapTurn::Stone);
                // The pass after a free move is made by itself.
                let is_one_move = rest.is_empty() || is_free_move && rest == [(!color, Move::Pass)];
                return (is_friends && is_on_turn && is_one_move).then(|| vec![played]);
            }
        };
        is_continued.then(|| added.iter().map(|&(_, played)| played).collect())
    }

    /// A record counts only if it came from a link itself, and so has neither a file nor names.
    fn is_between_people(&self) -> bool {
        match self.purpose {
            Purpose::Play => !self.has_computer(),
            Purpose::Study => {
                self.file.is_none() && self.game.info.names.0.iter().all(String::is_empty)
            }
        }
    }
}

/// `None` for a line with a set-up.
fn moves(game: &Game, end: NodeId) -> Option<Vec<(Color, Move)>> {
    let nodes = || game.path(end).into_iter().map(|id| game.node(id));
    nodes()
        .all(|node| node.setup().is_empty())
        .then(|| nodes().filter_map(|node| node.played()).collect())
}
