//! The heat map, a question about one move, and a line that is added to the game.

use std::sync::Arc;

use super::advice::Question;
use super::history::Change;
use super::{Controller, Finding, Ticket, Work};
use crate::coach::Choice;
use crate::coach::analysis::HeatMap;
use crate::document::Purpose;
use crate::game::{Cell, Move, Position};

#[derive(Default)]
pub(super) struct Study {
    pub shows_map: bool,
    map: Option<Question<Position, Option<Arc<HeatMap>>>>,
    asked: Option<Question<(Position, Cell), Option<Choice>>>,
}

impl Controller {
    pub fn shows_heat_map(&self) -> bool {
        self.study.shows_map
    }

    pub fn heat_map(&self) -> Option<&Arc<HeatMap>> {
        self.study.map.as_ref()?.answer.as_ref()
    }

    /// What the move that the user has asked about would lead to.
    pub fn answer(&self) -> Option<&Choice> {
        self.study.asked.as_ref()?.answer.as_ref()
    }

    /// Whether the position on the board has moves that the coach may talk about.
    pub fn can_study(&self) -> bool {
        self.may_consult() && self.practice.is_none() && self.position().board.winner().is_none()
    }

    /// Asking about a cell that is not free, or about the same one again, ends the question.
    pub(super) fn ask_about(&mut self, cell: Cell) {
        let (asked, position) = (self.study.asked.take(), self.position());
        let is_new = asked.as_ref().is_none_or(|asked| asked.about.1 != cell);
        let is_free = position.size().contains(cell) && position.board.is_free(cell);
        let wanted = (is_new && is_free && self.can_study()).then(|| (position.clone(), cell));
        self.study.asked =
            self.follow(asked, wanted, |(position, cell)| Work::Question(position, cell));
    }

    /// Other advice needs the board.
    pub(super) fn end_question(&mut self) {
        let asked = self.study.asked.take();
        self.study.asked =
            self.follow(asked, None, |(position, cell)| Work::Question(position, cell));
    }

    pub(super) fn settle_study(&mut self) {
        self.study.shows_map &= self.may_consult();
        let (map, asked) = (self.study.map.take(), self.study.asked.take());
        let is_needed = self.can_study() && (self.study.shows_map || asked.is_some());
        let position = is_needed.then(|| self.position().clone());
        let about = asked.as_ref().map(|asked| asked.about.clone());
        let wanted = about.filter(|(asked, _)| Some(asked) == position.as_ref());
        self.study.asked =
            self.follow(asked, wanted, |(position, cell)| Work::Question(position, cell));
        self.study.map = self.follow(map, position.filter(|_| self.study.shows_map), Work::HeatMap);
    }

    pub(super) fn hear_study(&mut self, ticket: Ticket, finding: Finding) {
        match (finding, &mut self.study.map, &mut self.study.asked) {
            (Finding::HeatMap(map), Some(it), _) if it.ticket == ticket => it.answer = Some(map),
            (Finding::Answer(choice), _, Some(it)) if it.ticket == ticket => {
                it.answer = Some(choice)
            }
            (finding, ..) => return self.hear_advice(ticket, finding),
        }
        self.note_advice();
    }

    /// The screen stays where it is. A stone that would win is left out, so that the line cannot
    /// give the game a result.
    pub(super) fn add_line(&mut self, line: &[Cell]) {
        if !self.can_study() {
            return;
        }
        let (other, mut position) = (self.game().clone(), self.position().clone());
        let (mut node, mut first_new) = (self.shown(), None);
        // At a record's end the line would pass for the rest of the game.
        if self.document.purpose == Purpose::Study && node == self.game().end() {
            self.edit().close_main_line();
        }
        for &cell in line {
            let color = position.to_move;
            if position.play(Move::Place(cell)).is_err() || position.board.winner().is_some() {
                break;
            }
            node = self.edit().add_variation(node, color, Move::Place(cell));
            first_new = first_new.or(Some(node).filter(|&node| !other.contains(node)));
        }
        if let Some(top) = first_new {
            self.history.keep(Change::Branch { top, other }, self.document.live, self.shown());
            self.document.is_fair = false;
        }
    }
}
