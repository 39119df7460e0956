//! Playing moves, and the computer's turns.

use std::time::Duration;

use super::document::Origin;
use super::{Control, Controller, Effect, Pace, Request, Ticket};
use crate::game::{Cell, Color, Hex, Move};

/// A computer's turn in progress. Its move lands once it is both chosen and due.
pub(super) struct Turn {
    ticket: Ticket,
    player: Control,
    pub answer: Option<Move>,
    pub due: bool,
}

impl Controller {
    pub(super) fn click(&mut self, cell: Cell) {
        let color = self.position().to_move;
        if self.is_humans_turn() && self.hex.click(cell.column() + 1, cell.row() + 1) {
            self.resume_by_moving();
            self.record(color, Move::Place(cell));
        }
    }

    pub(super) fn swap(&mut self) {
        if self.can_swap() {
            self.resume_by_moving();
            self.play(self.position().to_move, Move::swap_for(self.position().size()));
        }
    }

    pub(super) fn resign(&mut self) {
        if let Some(color) = self.resigner() {
            self.play(color, Move::Resign);
        }
    }

    pub(super) fn play_or_pause(&mut self) {
        self.pace = if self.is_running() { Pace::Paused } else { Pace::Running };
        self.brush = None;
    }

    pub(super) fn move_now(&mut self) {
        if let Some(ticket) = self.turn.as_ref().map(|turn| turn.ticket) {
            self.effects.push(Effect::Hurry);
            self.pace_elapsed(ticket);
        }
    }

    pub(super) fn answer(&mut self, ticket: Ticket, answer: Move) {
        self.advance_turn(ticket, |turn| turn.answer = Some(answer));
    }

    pub(super) fn no_answer(&mut self, ticket: Ticket) {
        if self.turn.as_ref().is_some_and(|turn| turn.ticket == ticket) {
            self.pace = Pace::Failed;
        }
    }

    pub(super) fn pace_elapsed(&mut self, ticket: Ticket) {
        self.advance_turn(ticket, |turn| turn.due = true);
    }

    fn advance_turn(&mut self, ticket: Ticket, advance: impl FnOnce(&mut Turn)) {
        let Some(turn) = self.turn.as_mut().filter(|turn| turn.ticket == ticket) else { return };
        advance(turn);
        if let Turn { answer: Some(answer), due: true, player, .. } = *turn {
            self.sign_as(player);
            self.play(self.position().to_move, answer);
        }
    }

    /// Starts or stops the computer's turn, to fit the state that a command has left.
    pub(super) fn settle_turn(&mut self) {
        if !self.can_run() {
            self.pace = Pace::Paused;
        }
        let wanted = self.computer_to_move().filter(|_| self.is_live());
        if self.turn.as_ref().map(|turn| turn.player) == wanted {
            return;
        }
        self.stop_thinking();
        if let Some(player) = wanted {
            let ticket = self.issue_ticket();
            self.turn = Some(Turn { ticket, player, answer: None, due: false });
            let (position, time) = (self.position().clone(), self.time_for_move());
            self.effects.push(Effect::Think(Request { ticket, player, position, time }));
        }
    }

    /// Whether the game goes on by itself: computers move and clocks run.
    pub(super) fn is_live(&self) -> bool {
        self.is_running() && self.brush.is_none() && self.practice.is_none()
    }

    pub(super) fn stop_thinking(&mut self) {
        if self.turn.take().is_some() {
            self.effects.push(Effect::StopThinking);
        }
    }

    /// Keeps the computer from moving until it is asked to, by Play or by a human's move.
    pub(super) fn hold(&mut self) {
        if self.is_running() {
            self.pace = if self.has_human() { Pace::Held } else { Pace::Paused };
        }
    }

    pub(super) fn resume(&mut self) {
        if self.pace == Pace::Held {
            self.pace = Pace::Running;
        }
    }

    /// With clocks, a move also ends a pause: nobody moves for free.
    fn resume_by_moving(&mut self) {
        self.resume();
        if self.has_clocks() && self.pace == Pace::Paused {
            self.pace = Pace::Running;
        }
    }

    pub(super) fn play(&mut self, color: Color, played: Move) {
        let mut position = self.position().clone();
        if position.play_as(color, played).is_ok() {
            self.hex = Hex::from_position(position);
            self.record(color, played);
        } else {
            self.pace = Pace::Failed;
        }
    }

    /// Adds the move that `hex` has just accepted to the game.
    fn record(&mut self, color: Color, played: Move) {
        let (shown, taken_back) = (self.shown(), self.taken_back);
        let today = (self.document.origin != Origin::Opened).then(self.wording.today);
        let (seat, time_left) = (self.game().seat(shown, color), self.time_after(color, played));
        self.note_mover(color);
        let game = self.edit();
        let node = game.play_as(shown, color, played).expect("`hex` shows the same position");
        if let Some(time) = time_left {
            game.set_time_left(node, seat, time);
        }
        if taken_back {
            game.promote(node);
        }
        if let Some(today) = today.filter(|_| game.info.date.is_empty()) {
            game.info.date = today;
        }
        (self.document.shown, self.document.spent) = (node, (node, Duration::ZERO));
        self.stop_thinking();
        self.history.forget_future();
        if self.position().winner().is_some() {
            self.effects.push(Effect::Remember(self.document.game.clone()));
            self.rate();
        }
    }

    /// Puts the computer's name in the record, unless a person's stands there.
    fn sign_as(&mut self, player: Control) {
        let color = self.position().to_move;
        if self.document.origin != Origin::Opened && self.person_name(color).is_none() {
            let seat = self.game().seat(self.shown(), color);
            self.edit().info.names[seat] = (self.wording.name_of)(player);
        }
    }
}
