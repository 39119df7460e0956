//! Adding moves to the game.

use super::history::Change;
use super::{Controller, Effect};
use crate::document::Purpose;
use crate::game::{Cell, Color, Move};
use crate::record::{HandicapTurn, NodeId};

impl Controller {
    pub fn can_resign(&self) -> bool {
        if self.is_with_friend() { self.standing().is_some() } else { self.resigner().is_some() }
    }

    /// How many free moves of a handicap Red still has where the game goes on.
    pub fn free_moves_left(&self) -> usize {
        let is_due = self.document.purpose == Purpose::Play
            && self.game().handicap_turn(self.document.live).is_some()
            && self.can_run();
        let granted = if is_due { self.game().info.handicap.free_moves() } else { 0 };
        granted.saturating_sub(self.live_position.turns / 2)
    }

    /// `Hex` alone decides whether the cell can be taken.
    pub(super) fn click(&mut self, cell: Cell) {
        let color = self.position().to_move;
        if self.is_humans_turn() && self.hex.click(cell.column() + 1, cell.row() + 1) {
            self.resume_by_moving();
            self.add_move(self.shown(), color, Move::Place(cell));
        }
    }

    /// Plays a move that places no stone, and so is always legal.
    pub(super) fn play_by_hand(&mut self, played: Move) {
        self.resume_by_moving();
        self.add_move(self.shown(), self.position().to_move, played);
    }

    pub(super) fn resign(&mut self) {
        if let Some(color) = self.resigner() {
            self.show(self.document.live);
            self.add_move(self.document.live, color, Move::Resign);
        }
    }

    /// The person who would resign: the one to move, or else the one who waits for a computer.
    fn resigner(&self) -> Option<Color> {
        let to_move = self.live_position.to_move;
        let is_open = self.brush.is_none()
            && self.practice.is_none()
            && self.live_position.winner().is_none();
        let mut colors = [to_move, !to_move].into_iter();
        colors.find(|&color| is_open && self.is_moved_by_hand(self.document.live, color))
    }

    /// Adds a legal move, after which play goes on. The screen follows if it showed `parent`.
    pub(super) fn add_move(&mut self, parent: NodeId, color: Color, played: Move) {
        if self.is_with_friend() {
            return self.offer_move(played);
        }
        self.history.keep(Change::Move, self.document.live, self.document.live);
        let mut node = match self.document.purpose {
            Purpose::Play => self.add_to_play(parent, color, played),
            Purpose::Study => self.edit().add_variation(parent, color, played),
        };
        let is_followed = self.shown() == parent;
        if self.is_handicap_pass_due(node) {
            let is_on_main_line = self.document.is_on_main_line(node);
            node = self.edit().add_move(node, Color::Blue, Move::Pass);
            if is_on_main_line {
                self.edit().promote(node);
            }
        }
        self.set_nodes(node, if is_followed { node } else { self.shown() });
        self.check_move(parent, color, played);
        if self.live_position.winner().is_some() {
            self.rate();
            self.settle_seats();
            self.effects.push(Effect::Remember(self.document.clone()));
        }
    }

    /// A move from the live node continues the main line, even where one was taken back. A move
    /// from an earlier position only starts a variation.
    fn add_to_play(&mut self, parent: NodeId, color: Color, played: Move) -> NodeId {
        let continues = parent == self.document.live && self.document.is_on_main_line(parent);
        let time_left = self.time_after(color, played).filter(|_| continues);
        let (seat, today) = (self.game().seat(parent, color), self.wording.today);
        self.document.seats[seat].note_move();
        self.document.is_fair &= self.game().first_child(parent).is_none();
        let game = self.edit();
        let node = game.add_move(parent, color, played);
        if continues {
            game.promote(node);
        }
        if let Some(time) = time_left {
            game.set_time_left(node, seat, time);
        }
        if game.info.date.is_empty() {
            game.info.date = today();
        }
        node
    }

    /// A handicap's free moves are recorded as passes of Blue's, which nobody has to make.
    pub(super) fn is_handicap_pass_due(&self, node: NodeId) -> bool {
        self.document.purpose == Purpose::Play
            && self.game().handicap_turn(node) == Some(HandicapTurn::Pass)
            && self.game().position(node).winner().is_none()
    }
}
