//! One side's copy of the game, and the numbering of both sides' acts.
//!
//! Each side numbers its acts from 0, and keeps each until the friend has acknowledged it. An act
//! that arrives twice is known by its number, so a connection or a link can safely repeat itself.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::terms::{LONGEST_NAME, PerRole, one_line};
use super::{Act, Fault, LONGEST_CHAT, Link, Role, SharedGame, Terms};
use crate::game::{Color, Move};
use crate::record::Game;

const CHAT_LINES_KEPT: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    pub from: Role,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger {
    pub role: Role,
    game: SharedGame,
    names: PerRole<String>,
    chat: VecDeque<ChatLine>,
    /// How many lines there have been, with those that are no longer kept.
    chat_count: u64,
    /// How many of our acts the friend is known to have.
    acknowledged: u64,
    /// Our acts from there on.
    outbox: VecDeque<Act>,
    /// How many of the friend's acts we have.
    received: u64,
}

impl Ledger {
    pub fn new(role: Role, name: &str, terms: Terms) -> Ledger {
        let mut ledger = Ledger {
            role,
            game: SharedGame::new(terms),
            names: PerRole::default(),
            chat: VecDeque::new(),
            chat_count: 0,
            acknowledged: 0,
            outbox: VecDeque::new(),
            received: 0,
        };
        ledger.set_name(role, name);
        ledger
    }

    pub fn game(&self) -> &SharedGame {
        &self.game
    }

    /// Empty if that person has given none.
    pub fn name(&self, role: Role) -> &str {
        &self.names[role]
    }

    /// The latest lines, the oldest first.
    pub fn chat(&self) -> &VecDeque<ChatLine> {
        &self.chat
    }

    pub fn chat_count(&self) -> u64 {
        self.chat_count
    }

    /// Whether the friend is known to have all that was done here.
    pub fn is_delivered(&self) -> bool {
        self.outbox.is_empty()
    }

    /// Whether a link of the friend's has no act that is new here.
    pub fn has_all_of(&self, link: &Link) -> bool {
        link.first.saturating_add(link.acts.len() as u64) <= self.received && link.door.is_none()
    }

    /// The game as a record, which holds no keys and no chat.
    pub fn record(&self) -> Game {
        let mut record = self.game.blank_record();
        self.game.write_into(&mut record);
        for role in Role::BOTH {
            let seat: Color = self.game.seat(role);
            record.info.names[seat] = self.names[role].clone();
        }
        record
    }

    pub(super) fn set_name(&mut self, role: Role, name: &str) {
        self.names[role] = one_line(name, LONGEST_NAME);
    }

    pub(super) fn received(&self) -> u64 {
        self.received
    }

    pub(super) fn acknowledged(&self) -> u64 {
        self.acknowledged
    }

    /// Our acts that the friend may lack, with their numbers.
    pub(super) fn outbox(&self) -> impl DoubleEndedIterator<Item = (u64, &Act)> {
        self.outbox.iter().enumerate().map(|(index, act)| (self.acknowledged + index as u64, act))
    }

    /// Does something on this side. Returns whether that was possible.
    pub(super) fn perform(&mut self, act: Act) -> bool {
        let act = match act {
            Act::Chat(text) => Act::Chat(one_line(&text, LONGEST_CHAT)),
            act => act,
        };
        let is_done = self.game.invites(self.role, &act) && self.apply(self.role, &act).is_ok();
        self.outbox.extend(is_done.then_some(act));
        is_done
    }

    /// Returns whether the act was new.
    pub(super) fn receive(&mut self, number: u64, act: &Act) -> Result<bool, Fault> {
        if number != self.received {
            return if number < self.received { Ok(false) } else { Err(Fault::OtherGame) };
        }
        self.apply(!self.role, act)?;
        self.received += 1;
        Ok(true)
    }

    /// Hears that the friend has so many of our acts. Returns whether that was news.
    pub(super) fn acknowledge(&mut self, count: u64) -> Result<bool, Fault> {
        let newly = count.saturating_sub(self.acknowledged);
        if newly > self.outbox.len() as u64 {
            return Err(Fault::OtherGame);
        }
        self.outbox.drain(..newly as usize);
        self.acknowledged += newly;
        Ok(newly > 0)
    }

    pub(super) fn take_from_record(&mut self, played: Move) -> Result<(), Fault> {
        self.game.take_from_record(!self.role, played)
    }

    fn apply(&mut self, role: Role, act: &Act) -> Result<(), Fault> {
        self.game.apply(role, act)?;
        if let Act::Chat(text) = act {
            self.chat.push_back(ChatLine { from: role, text: one_line(text, LONGEST_CHAT) });
            self.chat.drain(..self.chat.len().saturating_sub(CHAT_LINES_KEPT));
            self.chat_count += 1;
        }
        Ok(())
    }
}
