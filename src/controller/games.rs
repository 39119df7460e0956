//! Starting and opening games, their rules, and who sits where.

use std::mem;

use super::computer::Pace;
use super::history::Change;
use super::{Controller, Effect};
use crate::document::{Control, Document, Purpose, Rules, Seat};
use crate::game::{Color, PerColor};

impl Controller {
    /// The rules by which Reset would start.
    pub fn next_rules(&self) -> Rules {
        let (current, usual) = (self.document.rules(), self.usual_rules);
        let is_own = self.document.purpose == Purpose::Play || self.document.was_played_here();
        let handicap = if is_own && !usual.swap_rule { current.handicap } else { 0 };
        Rules { size: current.size, handicap, ..usual }
    }

    /// What the menu's check shows: the rule of the next game, or the one agreed with a friend.
    pub fn has_swap_rule(&self) -> bool {
        if self.is_with_friend() { self.document.rules() } else { self.next_rules() }.swap_rule
    }

    /// Whether the user may say which rule held: the game is a record, and nobody swapped in it.
    pub fn can_state_swap_rule(&self) -> bool {
        self.document.purpose == Purpose::Study
            && !self.document.was_played_here()
            && !self.game().has_swap()
    }

    pub(super) fn reset(&mut self) {
        self.replace(Document::started(self.next_rules(), self.document.seats.clone()));
        match self.document.has_human() {
            true => self.resume(),
            false => self.pace = Pace::Paused,
        }
    }

    /// A handicap belongs to the weaker player, who therefore stays Red.
    pub(super) fn rematch(&mut self, mut seats: PerColor<Seat>) {
        let mut rules = self.next_rules();
        rules.swap_rule = self.game().info.swap_rule.unwrap_or(rules.swap_rule);
        if rules.handicap == 0 {
            seats.exchange();
        }
        self.new_game(rules, seats);
    }

    pub(super) fn new_game(&mut self, rules: Rules, seats: PerColor<Seat>) {
        let document = Document::started(rules, seats);
        self.usual_rules = document.rules();
        self.replace(document);
        self.pace = Pace::Running;
        // Left on from the last game's study, they would give this one away at once.
        (self.advice.is_analysing, self.advice.shows_connections) = (false, false);
        self.study.shows_map = false;
    }

    /// A record has no players of its own here, so the dropdowns stay as they are.
    pub(super) fn open(&mut self, mut document: Document) {
        if !document.was_played_here() && document.friend.is_none() {
            document.seats =
                PerColor::from_fn(|seat| self.document.seats[seat].control.clone().into());
        }
        // The same game could otherwise be rated once for each time that it is opened.
        document.is_fair = false;
        self.replace(document);
        self.pace = Pace::Paused;
    }

    pub(super) fn replace(&mut self, document: Document) {
        let arrival = document.live;
        let replaced = Box::new(self.switch_to(document));
        let changes_nothing = replaced.is_blank()
            && (&replaced.game, &replaced.seats) == (&self.document.game, &self.document.seats);
        if !changes_nothing {
            let (live, shown) = (replaced.live, replaced.shown);
            self.history.keep(Change::Game { other: replaced, arrival }, live, shown);
        }
    }

    /// Puts another game on the board, and returns the one that was there.
    pub(super) fn switch_to(&mut self, document: Document) -> Document {
        let is_unanswered =
            self.game().is_blank() && self.standing().is_some_and(|it| !it.is_under_way());
        let mut replaced = mem::replace(&mut self.document, document);
        // Its position can be studied while it is off the board.
        replaced.is_fair &= replaced.game.is_blank();
        if !replaced.is_blank() && !is_unanswered {
            self.effects.push(Effect::Remember(replaced.clone()));
        }
        self.stop_review();
        self.stop_thinking();
        self.set_tool(None);
        (self.brush, self.rated, self.is_solution_shown) = (None, None, false);
        self.revision += 1;
        self.game_number += 1;
        self.live_position = self.game().position(self.document.live);
        self.set_nodes(self.document.live, self.shown());
        self.settle_seats();
        replaced
    }

    pub(super) fn set_control(&mut self, color: Color, control: Control) {
        let seat = self.game().seat(self.document.live, color);
        self.document.seats[seat].control = control;
        if self.pace == Pace::Failed {
            self.pace = Pace::Paused;
        }
    }

    /// Hands the side of a removed engine, or of the friend from another game, to a person here, and keeps the record's names in step.
    pub(super) fn settle_seats(&mut self) {
        for color in Color::BOTH {
            let seat = &mut self.document.seats[color];
            if seat.control == Control::Friend && self.document.friend.is_none() {
                *seat = Seat::default();
            }
            if matches!(&seat.control, Control::Program(name) if !self.programs.contains(name)) {
                seat.control = Control::Human;
            }
            let name = seat.recorded_name(self.wording.name_of);
            if self.document.purpose == Purpose::Play && self.game().info.names[color] != name {
                self.edit().info.names[color] = name;
            }
        }
    }

    pub(super) fn set_swap_rule(&mut self, swap_rule: bool) {
        self.usual_rules.swap_rule = swap_rule;
        let game = self.game();
        let has_second_move = game.nodes().any(|node| game.ancestry(node).nth(2).is_some());
        let is_open = self.document.purpose == Purpose::Play && self.document.rules().handicap == 0;
        if is_open && !has_second_move && !self.is_with_friend() {
            // Whoever opened did so under the other rule.
            self.document.is_fair &= game.is_blank() || game.info.swap_rule == Some(swap_rule);
            self.change_swap_rule(Some(swap_rule));
        }
    }

    pub(super) fn state_swap_rule(&mut self, swap_rule: Option<bool>) {
        if self.can_state_swap_rule() {
            self.change_swap_rule(swap_rule);
        }
    }

    fn change_swap_rule(&mut self, swap_rule: Option<bool>) {
        if self.game().info.swap_rule != swap_rule {
            self.stop_review();
            self.edit().info.swap_rule = swap_rule;
            self.show(self.shown());
        }
    }
}
