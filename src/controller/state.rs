//! What widgets read about the game and whose turn it is.

use std::sync::Arc;

use super::{Brush, Controller};
use crate::document::{Control, Direction, Document, Purpose};
use crate::game::{Color, Hex, Position};
use crate::learn::Exercise;
use crate::record::{Game, HandicapTurn, NodeId};

/// What the window is doing about the position that it shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Activity {
    HumansTurn,
    /// A friend elsewhere is to move, or to answer.
    FriendsTurn,
    /// A computer is to move once Play is pressed.
    Waiting(Control),
    Thinking(Control),
    /// The coach of a teaching game has stopped the last move.
    Objecting,
    Won(Color),
    /// The game goes on at another node than the one on the screen.
    LookingBack,
    SettingUp(Brush),
    /// An exercise is on the board, and the game waits.
    Practising,
}

impl Controller {
    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.document.game
    }

    pub fn shown(&self) -> NodeId {
        self.document.shown
    }

    /// Changes whenever the game does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Changes when another game comes on the board.
    pub fn game_number(&self) -> u64 {
        self.game_number
    }

    pub fn hex(&self) -> &Hex {
        &self.hex
    }

    /// After the node that is shown.
    pub fn position(&self) -> &Position {
        self.hex.position()
    }

    /// The exercise's position if there is one, and else the game's as it is shown.
    pub fn on_board(&self) -> &Position {
        self.exercise().map_or(self.position(), Exercise::position)
    }

    /// The exercise's position if there is one, and else the one where the game goes on.
    pub fn in_play(&self) -> &Position {
        self.exercise().map_or(&self.live_position, Exercise::position)
    }

    pub fn programs(&self) -> &[Arc<str>] {
        &self.programs
    }

    pub fn activity(&self) -> Activity {
        match (self.brush, self.position().winner(), self.computer_to_move()) {
            _ if self.practice.is_some() => Activity::Practising,
            (Some(brush), _, _) => Activity::SettingUp(brush),
            _ if self.shown() != self.document.live => Activity::LookingBack,
            _ if self.objection().is_some() => Activity::Objecting,
            (None, Some(winner), _) => Activity::Won(winner),
            (None, None, Some(player)) if self.is_running() => Activity::Thinking(player.clone()),
            (None, None, Some(player)) => Activity::Waiting(player.clone()),
            (None, None, None) if self.is_with_friend() && !self.is_own_turn_with_friend() => {
                Activity::FriendsTurn
            }
            (None, None, None) => Activity::HumansTurn,
        }
    }

    /// Who is set to play `color` where the game goes on.
    pub fn control(&self, color: Color) -> &Control {
        &self.document.seat_at(self.document.live, color).control
    }

    /// The colour of the stone that a click would place.
    pub fn stone_in_hand(&self) -> Option<Color> {
        match (self.exercise(), self.brush) {
            (Some(exercise), _) => exercise.takes_moves().then(|| exercise.position().to_move),
            (None, Some(Brush::Stone(color))) => Some(color),
            (None, Some(Brush::Eraser)) => None,
            (None, None) if self.tool().is_some() => None,
            (None, None) => self.is_humans_turn().then(|| self.position().to_move),
        }
    }

    pub fn can_swap(&self) -> bool {
        self.brush.is_none() && self.stone_in_hand().is_some() && self.on_board().may_swap()
    }

    pub fn can_pass(&self) -> bool {
        self.is_humans_turn()
            && self.game().handicap_turn(self.shown()) != Some(HandicapTurn::Stone)
    }

    /// Whether a game in play has been left for a variation, where no clock runs and no result counts.
    pub fn is_in_variation(&self) -> bool {
        self.document.purpose == Purpose::Play && !self.document.is_on_main_line(self.document.live)
    }

    pub fn can_promote(&self) -> bool {
        !self.document.is_on_main_line(self.shown()) && !self.is_with_friend()
    }

    pub fn can_go(&self, direction: Direction) -> bool {
        let is_backwards = matches!(direction, Direction::Start | Direction::Back);
        self.document.neighbour(direction).is_some() && (is_backwards || !self.hides_solution())
    }

    /// A problem's moves are its solution, and stay out of sight until they are asked for.
    pub fn hides_solution(&self) -> bool {
        self.document.purpose == Purpose::Study
            && !self.is_solution_shown
            && self.game().problem_start().is_some()
            && !self.document.was_played_here()
    }

    /// Whether a person may move in the position that is shown.
    pub(super) fn is_humans_turn(&self) -> bool {
        self.brush.is_none()
            && self.practice.is_none()
            && self.position().winner().is_none()
            && self.is_moved_by_hand(self.shown(), self.position().to_move)
            && !self.is_handicap_pass_due(self.shown())
    }

    pub(super) fn is_moved_by_hand(&self, node: NodeId, color: Color) -> bool {
        if self.is_with_friend() {
            return node == self.document.live && self.is_own_turn_with_friend();
        }
        let is_studied = self.document.purpose == Purpose::Study && !self.is_running();
        is_studied || !self.document.seat_at(node, color).control.is_computer()
    }
}
