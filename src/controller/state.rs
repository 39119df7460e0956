//! What widgets read from the controller.

use std::sync::Arc;

use super::{Brush, Control, Controller, Direction, Pace, Program};
use crate::coach::Exercise;
use crate::game::{Color, Hex, PerColor, Position};
use crate::record::{Game, NodeId};

/// What the window is doing about the position that it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    HumansTurn,
    /// A computer is to move once Play is pressed.
    Waiting(Control),
    Thinking(Control),
    Won(Color),
    SettingUp(Brush),
    /// An exercise is on the board, and the game waits.
    Practising,
}

impl Controller {
    pub fn hex(&self) -> &Hex {
        &self.hex
    }

    pub fn position(&self) -> &Position {
        self.hex.position()
    }

    /// The exercise's position if there is one, and else the game's.
    pub fn on_board(&self) -> &Position {
        self.exercise().map_or(self.position(), Exercise::position)
    }

    pub fn programs(&self) -> &[&'static Program] {
        &self.programs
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

    pub fn activity(&self) -> Activity {
        match (self.brush, self.position().winner(), self.computer_to_move()) {
            _ if self.practice.is_some() => Activity::Practising,
            (Some(brush), _, _) => Activity::SettingUp(brush),
            (None, Some(winner), _) => Activity::Won(winner),
            (None, None, Some(player)) if self.is_running() => Activity::Thinking(player),
            (None, None, Some(player)) => Activity::Waiting(player),
            (None, None, None) => Activity::HumansTurn,
        }
    }

    /// Who plays `color` in the position that is shown.
    pub fn control(&self, color: Color) -> Control {
        self.controls[self.document.person(self.shown(), color)]
    }

    /// Who played each colour at the start of this game.
    pub fn starting_controls(&self) -> PerColor<Control> {
        PerColor::from_fn(|seat| self.controls[self.document.person_at(seat)])
    }

    /// The name in the record of whoever holds `color`, unless it is a computer's or missing.
    pub fn person_name(&self, color: Color) -> Option<&str> {
        Some(self.game().name(self.shown(), color)).filter(|name| self.is_person_name(name))
    }

    /// Whether Play is on.
    pub fn is_running(&self) -> bool {
        self.pace == Pace::Running
    }

    pub fn has_computer_failed(&self) -> bool {
        self.pace == Pace::Failed
    }

    /// Whether Play can be on: two computers have nothing to do in a finished game.
    pub fn can_run(&self) -> bool {
        self.has_human() || self.position().winner().is_none()
    }

    /// Whether a search is still running when its move is due.
    pub fn is_thinking_long(&self) -> bool {
        self.turn.as_ref().is_some_and(|turn| turn.due)
    }

    pub fn can_swap(&self) -> bool {
        self.exercise().map_or(self.is_humans_turn(), Exercise::takes_moves)
            && self.on_board().may_swap()
    }

    pub fn can_resign(&self) -> bool {
        self.resigner().is_some()
    }

    pub fn can_promote(&self) -> bool {
        !self.document.is_on_main_line()
    }

    pub fn can_go(&self, direction: Direction) -> bool {
        self.document.neighbour(direction).is_some()
    }

    /// The human who would resign: the one to move, or else the one who waits for a computer.
    pub(super) fn resigner(&self) -> Option<Color> {
        let to_move = self.position().to_move;
        let is_open =
            self.brush.is_none() && self.practice.is_none() && self.position().winner().is_none();
        [to_move, !to_move]
            .into_iter()
            .find(|&color| is_open && self.control(color) == Control::Human)
    }

    pub(super) fn is_humans_turn(&self) -> bool {
        self.activity() == Activity::HumansTurn
    }

    pub(super) fn has_human(&self) -> bool {
        self.controls.0.contains(&Control::Human)
    }

    pub(super) fn computer_to_move(&self) -> Option<Control> {
        let control = self.control(self.position().to_move);
        (control != Control::Human && self.position().winner().is_none()).then_some(control)
    }

    /// By seat, with those of computers left empty.
    pub(super) fn person_names(&self) -> PerColor<String> {
        let names = self.game().info.names.0.clone();
        PerColor(names.map(|name| if self.is_person_name(&name) { name } else { String::new() }))
    }

    fn is_person_name(&self, name: &str) -> bool {
        !name.is_empty()
            && Control::all(&self.programs).all(|control| (self.wording.name_of)(control) != name)
    }
}
