//! Play and Pause, and the computer's turns.

use std::sync::Arc;

use super::{Controller, Effect, Finding, Request, Ticket, Work};
use crate::document::{Control, Purpose};
use crate::friend::{Standing, Way};
use crate::game::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pace {
    Paused,
    Running,
    /// Paused by the controller, so that the computer does not answer an Undo or an edit. The
    /// next game, or a person's move in this one, ends the pause.
    Held,
    /// Paused because the computer gave no legal move, as it would again if simply asked again.
    Failed,
}

/// A computer's turn in progress. Its move lands once it is both chosen and due.
pub(super) struct Turn {
    pub ticket: Ticket,
    player: Control,
    pub answer: Option<Move>,
    is_due: bool,
    /// The last words of an engine that has not finished starting.
    pub starting: Option<String>,
}

impl Controller {
    /// Whether Play is on.
    pub fn is_running(&self) -> bool {
        self.pace == Pace::Running
    }

    /// Whether Play is on, and a computer or a clock is there to act on it.
    pub fn can_pause(&self) -> bool {
        self.is_running() && self.can_run() && self.needs_play() && !self.is_with_friend()
    }

    /// Whether Play makes any difference to these players.
    pub fn needs_play(&self) -> bool {
        self.document.has_computer() || self.has_clocks() || self.is_with_friend()
    }

    pub fn can_run(&self) -> bool {
        self.live_position.winner().is_none()
    }

    /// Whether Play or Pause would do anything. In a friend's game, Play connects.
    pub fn can_play(&self) -> bool {
        let may_connect = |it: &Arc<Standing>| it.connection.is_off() && it.way != Way::Links;
        self.can_run() && (!self.is_with_friend() || self.standing().is_none_or(may_connect))
    }

    pub fn has_computer_failed(&self) -> bool {
        self.pace == Pace::Failed
    }

    /// Whether a computer is thinking, whatever node is shown.
    pub fn is_thinking(&self) -> bool {
        self.turn.is_some()
    }

    /// Whether a search is still running when its move is due.
    pub fn is_thinking_long(&self) -> bool {
        self.turn.as_ref().is_some_and(|turn| turn.is_due && turn.starting.is_none())
    }

    /// What the engine that is to move last said, while it is still starting.
    pub fn engine_starting(&self) -> Option<&str> {
        self.turn.as_ref()?.starting.as_deref()
    }

    pub(super) fn play_or_pause(&mut self) {
        self.brush = None;
        if self.can_pause() {
            self.pace = Pace::Paused;
        } else {
            self.pace = Pace::Running;
            self.show(self.document.live);
        }
    }

    pub(super) fn move_now(&mut self) {
        let Some(turn) = &self.turn else { return };
        // Skipping the pause after a finished search takes nothing from the computer.
        self.document.is_fair &= turn.answer.is_some();
        self.effects.push(Effect::Hurry(turn.ticket));
        self.hear_computer(Finding::PaceElapsed);
    }

    pub(super) fn hear_computer(&mut self, finding: Finding) {
        let Some(turn) = &mut self.turn else { return };
        match finding {
            Finding::Starting(words) => turn.starting = Some(words),
            Finding::Started => turn.starting = None,
            Finding::Move { played, at_full_strength } => {
                turn.answer = Some(played);
                self.document.is_fair &= at_full_strength;
            }
            Finding::PaceElapsed => turn.is_due = true,
            _ => self.pace = Pace::Failed,
        }
        if let Turn { answer: Some(played), is_due: true, .. } = *turn {
            let position = &self.live_position;
            let is_legal = match played {
                Move::Place(cell) => position.size().contains(cell) && position.board.is_free(cell),
                _ => !played.is_swap() || position.may_swap(),
            };
            match is_legal {
                true => self.add_move(self.document.live, position.to_move, played),
                false => self.pace = Pace::Failed,
            }
        }
    }

    /// Starts or stops the computer's turn, to fit the state that a command has left.
    pub(super) fn settle_turn(&mut self) {
        // With a person at the board, Play stays on for the next game.
        if !self.can_run() && !self.document.has_human() {
            self.pace = Pace::Paused;
        }
        let wanted = self.computer_to_move().filter(|_| self.goes_on()).cloned();
        if self.turn.as_ref().map(|turn| &turn.player) == wanted.as_ref() {
            return;
        }
        self.stop_thinking();
        if let Some(player) = wanted {
            let ticket = self.start_work(Work::Move(Request {
                player: player.clone(),
                seat: self.game().seat(self.document.live, self.live_position.to_move),
                game_number: self.game_number,
                position: self.live_position.clone(),
                clock: self.allowance(),
            }));
            self.turn = Some(Turn { ticket, player, answer: None, is_due: false, starting: None });
        }
    }

    pub(super) fn computer_to_move(&self) -> Option<&Control> {
        let color = self.live_position.to_move;
        let is_computers = self.can_run() && !self.is_moved_by_hand(self.document.live, color);
        Some(self.control(color)).filter(|control| is_computers && control.is_computer())
    }

    /// Whether the game goes on by itself: computers move and clocks run.
    pub(super) fn goes_on(&self) -> bool {
        if self.is_with_friend() {
            return self.is_friend_present();
        }
        self.is_running()
            && self.brush.is_none()
            && self.practice.is_none()
            && self.teaching.check.is_none()
    }

    pub(super) fn stop_thinking(&mut self) {
        self.effects.extend(self.turn.take().map(|turn| Effect::Cancel(turn.ticket)));
    }

    pub(super) fn hold(&mut self) {
        if self.is_running() {
            self.pace = if self.document.has_human() { Pace::Held } else { Pace::Paused };
        }
    }

    pub(super) fn resume(&mut self) {
        if self.pace == Pace::Held {
            self.pace = Pace::Running;
        }
    }

    /// Call it when the live node has moved back, which must not make the computer play again.
    pub(super) fn hold_unless_human_moves(&mut self) {
        if self.computer_to_move().is_some() {
            self.hold();
        } else if self.document.purpose == Purpose::Play && self.brush.is_none() {
            self.resume();
        }
    }

    /// With clocks, a move also ends a pause: nobody moves for free.
    pub(super) fn resume_by_moving(&mut self) {
        if self.document.purpose == Purpose::Play {
            self.resume();
        }
        if self.has_clocks() && self.pace == Pace::Paused {
            self.pace = Pace::Running;
        }
    }
}
