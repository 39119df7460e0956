//! Undo and redo.
//!
//! Each step reverts only its own change, in the game as it is now. So nothing that was added
//! since is lost, and a move that is taken back stays in the tree.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Controller;
use crate::document::Document;
use crate::record::{Game, NodeId};

/// Steps other than moves keep a copy of the game, so only this many of them are kept.
const MOST_EDITS: usize = 100;

/// A record may give one side any number of turns in a row, and each step replays the line.
const MOST_MOVES_AT_ONCE: usize = 8;

#[derive(Default)]
pub(super) struct History {
    past: VecDeque<Step>,
    future: Vec<Step>,
}

/// Reverting a step gives the step that does it again.
struct Step {
    change: Change,
    /// The nodes to return to.
    live: NodeId,
    shown: NodeId,
}

/// `other` is what there was on the far side of the step.
pub(super) enum Change {
    Move,
    /// A branch was deleted or added.
    Branch {
        top: NodeId,
        other: Arc<Game>,
    },
    SetUp {
        node: NodeId,
        other: Arc<Game>,
    },
    Drawing {
        node: NodeId,
        other: Arc<Game>,
    },
    MainLine {
        end: NodeId,
    },
    /// Undo returns to the other game from the node that this one was opened at, and from its
    /// start. Elsewhere it steps back.
    Game {
        other: Box<Document>,
        arrival: NodeId,
    },
}

impl Step {
    fn to(node: NodeId) -> Step {
        Step { change: Change::Move, live: node, shown: node }
    }

    fn is_move(&self) -> bool {
        matches!(self.change, Change::Move)
    }
}

impl History {
    pub fn keep(&mut self, change: Change, live: NodeId, shown: NodeId) {
        self.forget_future();
        self.past.push_back(Step { change, live, shown });
        while self.past.iter().filter(|step| !step.is_move()).count() > MOST_EDITS {
            self.past.pop_front();
        }
    }

    pub fn forget_future(&mut self) {
        self.future.clear();
    }

    pub fn forget_edits_of_this_game(&mut self) {
        let arrival = self.past.iter().rposition(|step| matches!(step.change, Change::Game { .. }));
        self.past.truncate(arrival.map_or(0, |index| index + 1));
    }

    pub fn forget_undone_moves(&mut self) {
        while self.future.pop_if(|step| step.is_move()).is_some() {}
    }
}

impl Controller {
    pub fn can_undo(&self) -> bool {
        match self.exercise() {
            Some(exercise) => !exercise.is_at_start(),
            None if self.is_with_friend() => self.may_ask_take_back(),
            None => self.document.live != NodeId::ROOT || !self.history.past.is_empty(),
        }
    }

    pub fn can_redo(&self) -> bool {
        let has_next_move =
            self.game().first_child(self.document.live).is_some() && !self.hides_solution();
        (has_next_move || !self.history.future.is_empty())
            && self.exercise().is_none()
            && !self.is_with_friend()
    }

    /// Against a computer, it takes moves back until the person is to move.
    pub(super) fn undo(&mut self) {
        for count in 0..MOST_MOVES_AT_ONCE {
            let Some(step) = self.take_past_step(count > 0) else { break };
            let (is_move, undone) = (step.is_move(), self.revert(step));
            self.history.future.push(undone);
            if !is_move || self.is_resting_place() {
                break;
            }
        }
        self.hold_unless_human_moves();
    }

    pub(super) fn redo(&mut self) {
        for count in 0..MOST_MOVES_AT_ONCE {
            let Some(step) = self.take_future_step(count > 0) else { break };
            let (is_move, redone) = (step.is_move(), self.revert(step));
            self.history.past.push_back(redone);
            if !is_move || self.is_resting_place() {
                break;
            }
        }
        // At the end of a line, the computer takes up the thought that Undo cancelled.
        let is_at_end = self.game().first_child(self.document.live).is_none();
        if !is_at_end || !self.document.has_human() {
            self.hold_unless_human_moves();
        }
    }

    fn is_resting_place(&self) -> bool {
        let waits_for_computer = self.computer_to_move().is_some() && self.document.has_human();
        !waits_for_computer && !self.is_handicap_pass_due(self.document.live)
    }

    /// Moves from before this run are not in the history, and are taken back along the line.
    fn take_past_step(&mut self, only_a_move: bool) -> Option<Step> {
        let live = self.document.live;
        let along_line = self.game().parent(live).map(Step::to);
        // A set-up that moves or a comment have been built on stays. So do the edits before it,
        // which might bring back moves that are illegal on it.
        if let Some(Step { change: Change::SetUp { node, other }, .. }) = self.history.past.back()
            && !has_only_set_up_changed(&self.document.game, other, *node)
        {
            self.history.forget_edits_of_this_game();
        }
        match self.history.past.back().map(|step| &step.change) {
            None => along_line,
            Some(&Change::Game { arrival, .. }) if live != arrival && along_line.is_some() => {
                along_line
            }
            Some(Change::Move) => self.history.past.pop_back(),
            Some(_) if only_a_move => None,
            Some(_) => self.history.past.pop_back(),
        }
    }

    fn take_future_step(&mut self, only_a_move: bool) -> Option<Step> {
        match self.history.future.last() {
            None if self.hides_solution() => None,
            None => self.game().first_child(self.document.live).map(Step::to),
            Some(step) if only_a_move && !step.is_move() => None,
            Some(_) => self.history.future.pop(),
        }
    }

    fn revert(&mut self, Step { change, live, shown }: Step) -> Step {
        let (now, live_now, shown_now) = (self.game().clone(), self.document.live, self.shown());
        let change = match change {
            Change::Game { other, .. } => {
                let arrival = other.live;
                let other = Box::new(self.switch_to(*other));
                let change = Change::Game { other, arrival };
                return Step { change, live: live_now, shown: shown_now };
            }
            // Play stays where it is, and the game can still be rated.
            Change::Drawing { node, other } => {
                if now.contains(node) && other.contains(node) {
                    self.edit().copy_drawings(&other, node);
                    self.show(node);
                }
                return Step { change: Change::Drawing { node, other: now }, live, shown };
            }
            Change::Move => Change::Move,
            Change::Branch { top, other } => {
                self.edit().copy_branch(&other, top);
                Change::Branch { top, other: now }
            }
            Change::SetUp { node, other } => {
                self.edit().copy_branch(&other, node);
                Change::SetUp { node, other: now }
            }
            Change::MainLine { end } => {
                if self.game().contains(end) {
                    self.edit().promote(end);
                }
                Change::MainLine { end: now.end() }
            }
        };
        self.document.is_fair = false;
        let present = |node| if self.game().contains(node) { node } else { self.game().end() };
        let (live, shown) = (present(live), present(shown));
        self.set_nodes(live, shown);
        match change {
            Change::Move => Step::to(live_now),
            change => Step { change, live: live_now, shown: shown_now },
        }
    }
}

/// Whether putting `node` back as it is in `other` would lose no move, comment or drawing.
fn has_only_set_up_changed(game: &Game, other: &Game, node: NodeId) -> bool {
    let notes = |game: &Game| {
        let comment = game.node(node).comment().to_owned();
        (comment, game.node(node).marks().to_vec(), game.arrows(node))
    };
    let other_notes = if other.contains(node) { notes(other) } else { Default::default() };
    game.contains(node) && game.first_child(node).is_none() && notes(game) == other_notes
}
