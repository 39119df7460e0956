//! Changing a game.

use super::node::Details;
use super::{Game, Node, NodeId, Outcome, Setup};
use crate::game::{Cell, Color, IllegalMove, Move};

impl Game {
    /// Plays after `parent` for the side to move. See [`Game::play_as`].
    pub fn play(&mut self, parent: NodeId, played: Move) -> Result<NodeId, IllegalMove> {
        self.play_as(parent, self.position(parent).to_move, played)
    }

    /// Returns the child of `parent` with this move, which is added last if it is new.
    ///
    /// Like a record, this allows any order of colours, a swap at any time and moves after a win.
    /// A swap turns the swap rule on.
    pub fn play_as(
        &mut self,
        parent: NodeId,
        color: Color,
        played: Move,
    ) -> Result<NodeId, IllegalMove> {
        self.position(parent).play_as(color, played)?;
        Ok(self.add_move(parent, color, played))
    }

    /// [`Game::play_as`] for a move that the rules have already accepted.
    pub(crate) fn add_move(&mut self, parent: NodeId, color: Color, played: Move) -> NodeId {
        if played.is_swap() {
            self.info.swap_rule = Some(true);
        }
        let played = Some((color, played));
        let known = self.children(parent).find(|&child| self.node(child).played() == played);
        known.unwrap_or_else(|| self.tree.append(parent, Node::new(played, Details::default())))
    }

    /// Like [`Game::add_move`], but it never changes a recorded result: past the end of such a
    /// game an empty node closes the main line, so that the move starts a variation.
    pub(crate) fn add_variation(&mut self, parent: NodeId, color: Color, played: Move) -> NodeId {
        if Outcome::parse(&self.info.result).is_some() && parent == self.end() {
            self.close_main_line();
        }
        self.add_move(parent, color, played)
    }

    /// Ends the main line with an empty node, so that a move after its last one starts a variation.
    pub(crate) fn close_main_line(&mut self) {
        self.tree.append(self.end(), Node::default());
    }

    /// Places, replaces or (with `None`) erases a stone in the position after `id`.
    ///
    /// Returns the node that has the new position: `id` itself if it has no move and no children
    /// or if nothing changes, or else a new last child. So edits in a row share one node, and
    /// existing lines stay legal.
    pub fn set_stone(
        &mut self,
        id: NodeId,
        cell: Cell,
        owner: Option<Color>,
    ) -> Result<NodeId, IllegalMove> {
        let board = self.position(id).board;
        if !board.size().contains(cell) {
            return Err(IllegalMove::OffBoard(cell, board.size()));
        }
        if board.get(cell) == owner {
            return Ok(id);
        }
        let id = self.node_for_setup(id);
        let inherited = self.parent(id).and_then(|parent| self.position(parent).board.get(cell));
        self.edit_setup(id, |setup| {
            setup.stones.retain(|&(other, _)| other != cell);
            if owner != inherited {
                let place = setup.stones.partition_point(|&(other, _)| other < cell);
                setup.stones.insert(place, (cell, owner));
            }
        });
        Ok(id)
    }

    /// Chooses who moves after `id`. Returns a node as [`Game::set_stone`] does.
    pub fn set_to_move(&mut self, id: NodeId, color: Color) -> NodeId {
        if self.position(id).to_move == color {
            return id;
        }
        let id = self.node_for_setup(id);
        self.edit_setup(id, |setup| setup.to_move = Some(color));
        id
    }

    pub fn set_comment(&mut self, id: NodeId, comment: &str) {
        self.tree[id].edit(|details| comment.clone_into(&mut details.comment));
    }

    pub fn set_review(&mut self, id: NodeId, review: Option<&str>) {
        self.tree[id].edit(|details| details.review = review.map(Box::from));
    }

    pub fn without_reviews(&self) -> Game {
        let mut game = self.clone();
        self.nodes().for_each(|id| game.set_review(id, None));
        game
    }

    /// Makes the line through `id` the main line.
    pub fn promote(&mut self, id: NodeId) {
        for id in self.path(id) {
            self.tree.make_first_child(id);
        }
    }

    /// Deletes a node with all that follows it, and returns its parent. The root stays.
    pub fn delete(&mut self, id: NodeId) -> NodeId {
        let parent = self.parent(id).unwrap_or(NodeId::ROOT);
        self.tree.delete(id);
        parent
    }

    /// Makes the branch at `top` what it is in `other`, a clone from another time: with the same
    /// ids and the same place among its siblings, or gone if `other` lacks it. The rest of the
    /// tree stays. Of the root, only its own content is copied.
    ///
    /// The parent of `top` must be in both games, and this game must have given out all its ids.
    pub fn copy_branch(&mut self, other: &Game, top: NodeId) {
        self.tree.copy_branch(&other.tree, top);
        if self.has_swap() {
            self.info.swap_rule = Some(true);
        }
    }

    fn node_for_setup(&mut self, id: NodeId) -> NodeId {
        if self.node(id).played().is_none() && self.first_child(id).is_none() {
            id
        } else {
            self.tree.append(id, Node::default())
        }
    }

    fn edit_setup(&mut self, id: NodeId, change: impl FnOnce(&mut Setup)) {
        self.tree[id].edit(|details| change(&mut details.setup));
    }
}
