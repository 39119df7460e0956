//! Moving through the tree and changing it.

use super::history::Change;
use super::{Brush, Controller};
use crate::document::Purpose;
use crate::game::{Cell, Color};
use crate::record::{Game, NodeId};

impl Controller {
    /// Looking back in a game that is going on stops nothing. A finished game becomes a record.
    pub(super) fn look_at(&mut self, node: NodeId) {
        if node == self.shown() || !self.game().contains(node) {
            return;
        }
        if !self.can_run() && self.game().outcome().is_some() {
            self.document.purpose = Purpose::Study;
        }
        if self.document.purpose == Purpose::Study {
            self.history.forget_undone_moves();
            self.hold();
        }
        self.show(node);
    }

    pub(super) fn return_to_game(&mut self) {
        if self.is_in_variation() {
            self.history.forget_undone_moves();
            self.set_nodes(self.game().end(), self.game().end());
        } else {
            self.look_at(self.document.live);
        }
    }

    /// Play goes on at the end of the new main line, unless it is on that line already.
    pub(super) fn promote(&mut self) {
        if !self.can_promote() {
            return;
        }
        let (live, shown) = (self.document.live, self.shown());
        self.history.keep(Change::MainLine { end: self.game().end() }, live, shown);
        self.edit().promote(shown);
        let stays = self.document.is_on_main_line(live);
        self.after_edit(if stays { live } else { self.game().end() }, shown);
    }

    pub(super) fn delete(&mut self) {
        let (live, top) = (self.document.live, self.shown());
        if top == NodeId::ROOT {
            return;
        }
        self.history.keep(Change::Branch { top, other: self.game().clone() }, live, top);
        let parent = self.edit().delete(top);
        self.after_edit(if self.game().contains(live) { live } else { parent }, parent);
    }

    pub(super) fn comment(&mut self, comment: &str) {
        let shown = self.shown();
        if self.game().node(shown).comment() != comment {
            self.edit().set_comment(shown, comment);
            // Redoing a deletion could take the new text with it.
            self.history.forget_future();
        }
    }

    pub(super) fn set_up(&mut self, brush: Option<Brush>) {
        self.brush = brush;
        if brush.is_some() {
            self.set_tool(None);
            self.hold();
        }
    }

    pub(super) fn paint(&mut self, cell: Cell, brush: Brush) {
        if !self.position().size().contains(cell) {
            return;
        }
        let present = self.position().board.get(cell);
        let owner = match brush {
            Brush::Stone(color) if present != Some(color) => Some(color),
            Brush::Stone(_) | Brush::Eraser => None,
        };
        if owner != present {
            self.change_set_up(|game, shown| game.set_stone(shown, cell, owner).unwrap_or(shown));
        }
    }

    pub(super) fn set_to_move(&mut self, color: Color) {
        if self.brush.is_some() && color != self.position().to_move {
            self.change_set_up(|game, shown| game.set_to_move(shown, color));
        }
    }

    /// `edit` returns the node that has the new position, from which play goes on.
    fn change_set_up(&mut self, edit: impl FnOnce(&mut Game, NodeId) -> NodeId) {
        let (other, live, shown) = (self.game().clone(), self.document.live, self.shown());
        let node = edit(self.edit(), shown);
        self.history.keep(Change::SetUp { node, other }, live, shown);
        self.after_edit(node, node);
    }

    fn after_edit(&mut self, live: NodeId, shown: NodeId) {
        self.document.is_fair = false;
        let live_before = self.document.live;
        self.set_nodes(live, shown);
        if self.document.live != live_before {
            self.hold_unless_human_moves();
        }
    }
}
