//! Undo and redo.
//!
//! Moves stay in the tree, so undoing one only steps back. Every other change keeps the document
//! that it replaced.

use std::collections::VecDeque;
use std::mem;

use super::document::{Document, Origin};
use super::{Control, Controller, Effect, Pace};
use crate::record::NodeId;

const MOST_VERSIONS: usize = 100;

#[derive(Default)]
pub(super) struct History {
    past: VecDeque<Version>,
    future: Vec<Undone>,
}

struct Version {
    document: Document,
    change: Change,
}

/// How two neighbouring versions differ.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    Edit,
    OtherGame,
}

enum Undone {
    MovesUpTo(NodeId),
    Version(Version),
}

impl History {
    pub fn keep(&mut self, document: Document, change: Change) {
        self.forget_future();
        if self.past.len() == MOST_VERSIONS {
            self.past.pop_front();
        }
        self.past.push_back(Version { document, change });
    }

    pub fn forget_future(&mut self) {
        self.future.clear();
    }

    pub fn forget_undone_moves(&mut self) {
        while self.future.pop_if(|undone| matches!(undone, Undone::MovesUpTo(_))).is_some() {}
    }
}

impl Controller {
    pub fn can_undo(&self) -> bool {
        match self.exercise() {
            Some(exercise) => !exercise.is_at_start(),
            None => self.shown() != NodeId::ROOT || !self.history.past.is_empty(),
        }
    }

    pub fn can_redo(&self) -> bool {
        let has_future =
            !self.history.future.is_empty() || self.game().first_child(self.shown()).is_some();
        has_future && self.exercise().is_none()
    }

    pub(super) fn undo(&mut self) {
        let shown = self.shown();
        let at_arrival = shown == self.document.arrival || shown == NodeId::ROOT;
        if at_arrival && let Some(version) = self.history.past.pop_back() {
            let undone = self.exchange(version);
            self.history.future.push(Undone::Version(undone));
        } else if let Some(node) = self.first_stop(self.game().ancestry(shown).skip(1)) {
            self.taken_back =
                self.document.origin != Origin::Opened && self.document.is_on_main_line();
            self.history.future.push(Undone::MovesUpTo(shown));
            self.document.fairness = None;
            self.show(node);
        } else {
            return;
        }
        self.hold_unless_human_moves();
    }

    pub(super) fn redo(&mut self) {
        match self.history.future.pop() {
            Some(Undone::Version(version)) => {
                let replaced = self.exchange(version);
                self.history.past.push_back(replaced);
            }
            Some(Undone::MovesUpTo(node)) => self.show(node),
            None => match self.first_stop(self.game().line_from(self.shown()).skip(1)) {
                Some(node) => self.show(node),
                None => return,
            },
        }
        // At the end of a line, the computer takes up the thought that Undo cancelled.
        if self.game().first_child(self.shown()).is_some() || !self.has_human() {
            self.hold_unless_human_moves();
        }
    }

    /// The first of these nodes at which a human decides, or else the last one.
    fn first_stop(&self, nodes: impl Iterator<Item = NodeId>) -> Option<NodeId> {
        let mut last = None;
        // Each look replays the line, and a record may give one side any number of turns in a row.
        for node in nodes.take(8) {
            last = Some(node);
            let position = self.game().position(node);
            let control = self.controls[self.document.person(node, position.to_move)];
            let at_arrival = node == self.document.arrival && !self.history.past.is_empty();
            if control == Control::Human || !self.has_human() || at_arrival {
                break;
            }
        }
        last
    }

    fn exchange(&mut self, Version { document, change }: Version) -> Version {
        let document = self.switch_to(document, change);
        Version { document, change }
    }

    /// Returns the document that was open.
    pub(super) fn switch_to(&mut self, document: Document, change: Change) -> Document {
        let replaced = mem::replace(&mut self.document, document);
        if change == Change::OtherGame && !replaced.game.is_blank() {
            self.effects.push(Effect::Remember(replaced.game.clone()));
        }
        self.stop_review();
        self.taken_back = false;
        self.revision += 1;
        self.show(self.shown());
        replaced
    }

    fn hold_unless_human_moves(&mut self) {
        if self.computer_to_move().is_some() {
            self.hold();
        } else if self.pace == Pace::Held {
            self.pace = Pace::Running;
        }
    }
}
