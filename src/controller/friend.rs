//! The game against a friend elsewhere.
//!
//! The friend's game has the last word. A click only asks it for a move, and the document then
//! follows whatever it reports, so the board never shows what the friend could not be given.

use std::sync::Arc;

use super::{Command, Controller, Effect, Finding, Ticket, Work};
use crate::document::{Document, Purpose};
use crate::friend::{
    Act, Connection, Order, Reference, SharedGame, Source, Standing, Stored, Trouble,
};
use crate::game::Move;
use crate::record::NodeId;

pub(super) struct Friendship {
    pub ticket: Ticket,
    reference: Reference,
    /// `None` until the game's file is read.
    news: Option<Result<Arc<Standing>, Trouble>>,
}

impl Controller {
    /// How the game on the board stands with its friend, also after its end.
    pub fn standing(&self) -> Option<&Arc<Standing>> {
        self.friendship.as_ref()?.news.as_ref()?.as_ref().ok()
    }

    /// Why an unfinished game cannot go on at all.
    pub fn friend_trouble(&self) -> Option<&Trouble> {
        let news = self.friendship.as_ref()?.news.as_ref()?;
        news.as_ref().err().filter(|_| self.is_with_friend())
    }

    /// Whether a game against a friend elsewhere is going on. At its end it becomes a record.
    pub fn is_with_friend(&self) -> bool {
        self.document.friend.is_some() && self.document.purpose == Purpose::Play
    }

    /// The coach is off in a friend's game, unless both have allowed it.
    pub fn may_consult(&self) -> bool {
        let is_agreed = |it: &Arc<Standing>| {
            it.ledger.game().allows_coach(it.ledger.role)
                && it.ledger.game().allows_coach(!it.ledger.role)
        };
        !self.is_with_friend() || self.standing().is_some_and(is_agreed)
    }

    pub(super) fn meet(&mut self, stored: Stored) {
        self.practise(None);
        self.replace(Document::with_friend(stored.reference(), stored.ledger()));
        self.start_friendship(stored.reference(), Source::New(Box::new(stored)));
        self.order(Order::Connect);
    }

    /// Returns whether the friend's game has used the command up.
    pub(super) fn apply_to_friend(&mut self, command: &Command) -> bool {
        let shared = self.standing().map(|standing| standing.ledger.game().clone());
        match (command, shared) {
            (Command::Rematch, Some(game)) if game.is_over() => {
                self.order(Order::Act(Act::Rematch))
            }
            _ if !self.is_with_friend() => return false,
            (Command::Undo, Some(game)) => self.order(Order::Act(game.take_back_request())),
            (Command::PlayOrPause, _) => self.order(Order::Connect),
            (Command::Resign, _) => self.order(Order::Act(Act::Resign)),
            (Command::Review(_), _) => return !self.may_consult(),
            (
                Command::Undo
                | Command::Redo
                | Command::Rematch
                | Command::SetControl(..)
                | Command::SetUp(Some(_))
                | Command::Promote
                | Command::Delete,
                _,
            ) => {}
            _ => return false,
        }
        true
    }

    /// Any order tries again to open a game that could not be.
    pub(super) fn order(&mut self, order: Order) {
        if let Some(Friendship { news: Some(Err(_)), reference, .. }) = self.friendship {
            self.start_friendship(reference, Source::Kept(reference));
        }
        self.effects.extend(self.friendship.as_ref().map(|it| Effect::Order(it.ticket, order)));
    }

    pub(super) fn offer_move(&mut self, played: Move) {
        let act = self.shared_game().map(|game| game.move_after(played, self.document.spent));
        act.into_iter().for_each(|act| self.order(Order::Act(act)));
        self.show(self.shown());
    }

    pub(super) fn is_own_turn_with_friend(&self) -> bool {
        self.standing().is_some_and(|it| it.ledger.game().mover() == Some(it.ledger.role))
    }

    pub(super) fn may_ask_take_back(&self) -> bool {
        self.standing().is_some_and(|it| it.ledger.game().may_ask_take_back(it.ledger.role))
    }

    /// Clocks run only while the two are connected, and not for a player who waits for an answer.
    pub(super) fn is_friend_present(&self) -> bool {
        let is_present = |it: &Arc<Standing>| {
            it.connection == Connection::Connected && it.ledger.game().mover().is_some()
        };
        self.standing().is_some_and(is_present)
    }

    pub(super) fn hear_friend(&mut self, finding: Finding) {
        let (Some(friendship), Finding::Friend(news)) = (&mut self.friendship, finding) else {
            return;
        };
        let before = friendship.news.replace(news.clone()).and_then(Result::ok);
        let Ok(standing) = news else { return };
        let (ledger, game) = (&standing.ledger, standing.ledger.game());
        if game.round == friendship.reference.round {
            // A move that crossed a resignation still belongs to the record.
            if !self.is_with_friend()
                && before.is_some_and(|it| it.ledger.game().turns() != game.turns())
            {
                self.follow_shared_game(game);
            }
        } else if before.is_some() {
            friendship.reference.round = game.round;
            let rematch = Document::with_friend(friendship.reference, ledger);
            self.replace(rematch);
        } else {
            // The two have gone on to a rematch, so this game is history.
            (self.document.friend, self.document.purpose) = (None, Purpose::Study);
            self.show(self.shown());
        }
    }

    /// Opens or closes the friend's game to fit the document, and brings the document up to it.
    pub(super) fn settle_friend(&mut self) {
        let wanted = self.document.friend;
        if self.friendship.as_ref().map(|friendship| friendship.reference) != wanted {
            self.end_friendship();
            wanted.into_iter().for_each(|it| self.start_friendship(it, Source::Kept(it)));
        }
        let Some(standing) = self.standing().filter(|_| self.is_with_friend()).cloned() else {
            return;
        };
        let (ledger, friend) = (&standing.ledger, !standing.ledger.role);
        self.document.seats[ledger.game().seat(friend)].name = ledger.name(friend).to_owned();
        self.follow_shared_game(ledger.game());
        if !self.may_consult() {
            self.stop_review();
        }
    }

    fn follow_shared_game(&mut self, shared: &SharedGame) {
        let (live, turns) = (self.document.live, shared.turns());
        let line =
            self.game().path(live).into_iter().filter_map(|id| self.game().node(id).played());
        let is_followed = line.eq(turns.iter().map(|(color, turn)| (*color, turn.played)));
        if !is_followed {
            let (today, shown) = (self.wording.today, self.shown());
            let game = self.edit();
            let end = shared.write_into(game);
            // Moves that were taken back would look like the rest of the game.
            let tail: Vec<NodeId> = game.ancestry(live).take_while(|&id| id != end).collect();
            let is_plain = |&id: &NodeId| {
                game.node(id).comment().is_empty()
                    && game.children(id).count() <= usize::from(id != live)
            };
            if let Some(&top) = tail
                .last()
                .filter(|&&top| game.parent(top) == Some(end) && tail.iter().all(is_plain))
            {
                game.delete(top);
            }
            let is_shown_kept = game.contains(shown);
            if game.info.date.is_empty() {
                game.info.date = today();
            }
            turns
                .iter()
                .for_each(|(_, turn)| self.document.seats[shared.seat(turn.role)].note_move());
            self.set_nodes(end, if shown != live && is_shown_kept { shown } else { end });
        }
        if shared.is_over() && (!is_followed || self.is_with_friend()) {
            self.settle_seats();
            self.document.purpose = Purpose::Study;
            self.show(self.document.live);
            self.effects.push(Effect::Remember(self.document.clone()));
        }
    }

    fn shared_game(&self) -> Option<&SharedGame> {
        self.standing().map(|standing| standing.ledger.game())
    }

    fn start_friendship(&mut self, reference: Reference, source: Source) {
        self.end_friendship();
        let ticket = self.start_work(Work::Friend(source));
        self.friendship = Some(Friendship { ticket, reference, news: None });
    }

    fn end_friendship(&mut self) {
        self.effects.extend(self.friendship.take().map(|it| Effect::Cancel(it.ticket)));
    }

    /// Plays the moves that an ordinary link adds to the game.
    pub(super) fn continue_game(&mut self, moves: Vec<Move>) {
        self.practise(None);
        for played in moves {
            if self.is_with_friend() {
                self.order(Order::TakeMove(played));
                continue;
            }
            let end = if self.document.purpose == Purpose::Play {
                self.document.live
            } else {
                self.game().end()
            };
            let position = self.game().position(end);
            if position.winner().is_none() && position.clone().play(played).is_ok() {
                self.show(end);
                self.add_move(end, position.to_move, played);
            }
        }
    }
}
