//! A game with its variations.

use std::iter::successors;

use super::replay::Replay;
use super::tree::Tree;
use super::{Ending, Handicap, Node, NodeId, Outcome, TimeControl};
use crate::game::{Cell, Color, Move, PerColor, Position, Size};

/// What a record says about the game as a whole. Empty text means unknown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    /// The players' names by seat, which is the colour that each started with.
    pub names: PerColor<String>,
    /// By seat, as text: `1512`, `3 dan`.
    pub ratings: PerColor<String>,
    pub title: String,
    pub event: String,
    /// About the game as a whole. It alone may have several lines.
    pub comment: String,
    /// SGF's RU, where it says more than the swap rule.
    pub rules: String,
    /// What the site that it was played on calls this game.
    pub site_id: String,
    /// As SGF has it: usually `2024-03-31`, but a file may hold any text.
    pub date: String,
    /// A result that the moves do not tell, as SGF has it: `B+Time`, `Void`. To learn who won,
    /// ask [`Game::outcome`].
    pub result: String,
    /// Whether the second player could swap, or `None` if the record does not say.
    pub swap_rule: Option<bool>,
    pub handicap: Handicap,
    /// SGF's TM and OT, which [`Info::time_control`] reads.
    pub(super) time: String,
    pub(super) overtime: String,
}

/// A tree of moves and set-ups in which every line can be played.
///
/// The game has no current node: callers keep a [`NodeId`]. A node's first child continues its
/// line, and the others start variations. Nothing recurses, so any depth is safe. Methods that
/// replay a line take time in proportion to its length.
///
/// ```
/// use hex_game::game::{Color, Move, Size};
/// use hex_game::record::{Game, NodeId};
///
/// let mut game = Game::new(Size::default());
/// game.info.names[Color::Red] = "Ann".into();
/// let opening = game.play(NodeId::ROOT, Move::parse("f6").unwrap())?;
/// let swap = game.play(opening, Move::SwapSides)?;
/// assert_eq!(game.name(swap, Color::Blue), "Ann");
///
/// let reply = game.play(opening, Move::parse("c3").unwrap())?;
/// assert_eq!(game.end(), swap);
/// game.promote(reply);
/// assert_eq!(game.position(game.end()).board.stone_count(), 2);
/// # Ok::<(), hex_game::game::IllegalMove>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    pub info: Info,
    pub(super) size: Size,
    pub(super) tree: Tree,
    /// The node at which a link, or SGF's IP, asks to be shown.
    pub(super) bookmark: Option<NodeId>,
}

/// Games are equal when they would be saved alike, whatever their node ids.
impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        (&self.info, self.size) == (&other.info, other.size) && self.tree == other.tree
    }
}

impl Eq for Game {}

impl Game {
    pub fn new(size: Size) -> Game {
        Game { info: Info::default(), size, tree: Tree::new(), bookmark: None }
    }

    /// The size at the start. Swapping the pieces transposes a rectangle, so draw a position at
    /// its own size.
    /// A game to be played here. `free_moves` are Red's, and rule out the swap.
    pub fn with_rules(
        size: Size,
        swap_rule: bool,
        free_moves: u8,
        clocks: Option<TimeControl>,
    ) -> Game {
        let mut game = Game::new(size);
        game.info.swap_rule = Some(swap_rule && free_moves == 0);
        if free_moves > 0 {
            // Doing without the swap rule counts as half a move.
            let half_moves = 2 * free_moves.min(Handicap::MOST_FREE_MOVES) as i8 + 1;
            game.info.handicap = Handicap { half_moves };
        }
        game.info.set_time_control(clocks);
        game
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether nothing was played, set up or commented.
    pub fn is_blank(&self) -> bool {
        let Info { title, event, comment, .. } = &self.info;
        self.node_count() == 1
            && self.node(NodeId::ROOT).is_bare()
            && [title, event, comment].iter().all(|text| text.is_empty())
    }

    /// The number of nodes, the root included.
    pub fn node_count(&self) -> usize {
        self.tree.node_count()
    }

    /// The length of a table that [`NodeId::index`] can index.
    pub fn id_limit(&self) -> usize {
        self.tree.id_limit()
    }

    /// Whether `id` is a node of this game that was not deleted. Other methods expect one that is.
    pub fn contains(&self, id: NodeId) -> bool {
        self.tree.contains(id)
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.tree[id]
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.tree.parent(id)
    }

    pub fn first_child(&self, id: NodeId) -> Option<NodeId> {
        self.tree.first_child(id)
    }

    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.tree.next_sibling(id)
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.tree.children(id)
    }

    /// Every node, in the order of an SGF file: a line to its end, then its variations, latest
    /// first. Parents come before their children.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.tree.descent(NodeId::ROOT)
    }

    /// `id`, its parent, and so on up to the root.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.tree.ancestry(id)
    }

    /// The nodes from the root to `id`, both included.
    pub fn path(&self, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = self.ancestry(id).collect();
        path.reverse();
        path
    }

    /// `id`, its first child, and so on. From the root this is the main line.
    pub fn line_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&id| self.first_child(id))
    }

    /// The last node of the main line.
    pub fn end(&self) -> NodeId {
        self.line_from(NodeId::ROOT).last().unwrap_or(NodeId::ROOT)
    }

    /// The node to show on opening: the one that a link or SGF's IP marks, or else the end.
    pub fn opening_node(&self) -> NodeId {
        self.bookmark.filter(|&id| self.contains(id)).unwrap_or_else(|| self.end())
    }

    /// Where to start solving, if the game is a problem: stones are set up, moves follow them, and
    /// it names no players.
    pub fn problem_start(&self) -> Option<NodeId> {
        let is_nobody = |name: &String| {
            ["", "black", "white", "red", "blue"].contains(&name.trim().to_lowercase().as_str())
        };
        let opening =
            || self.line_from(NodeId::ROOT).take_while(|&id| self.node(id).played().is_none());
        let start = opening().last()?;
        let is_stone =
            |id| self.node(id).played().is_some_and(|(_, played)| played.cell().is_some());
        let is_problem = self.info.names.0.iter().all(is_nobody)
            && opening().any(|id| !self.node(id).setup().stones.is_empty())
            && self.tree.descent(start).any(is_stone);
        is_problem.then(|| self.bookmark.filter(|&id| self.contains(id)).unwrap_or(start))
    }

    /// The raw value of a property of the root that this program only keeps, such as `RO`.
    pub(crate) fn other_property(&self, name: &str) -> Option<&str> {
        let mut properties = self.node(NodeId::ROOT).details().unknown.split(']');
        properties.find_map(|property| property.strip_prefix(name)?.strip_prefix('['))
    }

    /// The position after the node. Its `turns` is the node's move number.
    pub fn position(&self, id: NodeId) -> Position {
        self.replay(id).position(self.info.swap_rule == Some(true))
    }

    /// The number of the move that placed each stone of the position; set-up stones have none.
    pub fn move_numbers(&self, id: NodeId) -> Vec<(Cell, usize)> {
        self.replay(id).move_numbers()
    }

    /// The seat of the person who holds `color` after the node: `color` itself, unless the
    /// sides were swapped. The same call turns a seat into the colour that it holds.
    pub fn seat(&self, id: NodeId, color: Color) -> Color {
        let swaps = |&id: &NodeId| matches!(self.node(id).played(), Some((_, Move::SwapSides)));
        self.ancestry(id).filter(swaps).fold(color, |color, _| !color)
    }

    /// The name of the person who holds `color` after the node.
    pub fn name(&self, id: NodeId, color: Color) -> &str {
        &self.info.names[self.seat(id, color)]
    }

    /// Who won the main line: as its moves tell, or else as the record says.
    pub fn outcome(&self) -> Option<Outcome> {
        let recorded = Outcome::parse(&self.info.result);
        match self.outcome_of_moves() {
            Some(played) if played.ending == Ending::Win => {
                recorded.filter(|recorded| recorded.winner == played.winner).or(Some(played))
            }
            played => played.or(recorded),
        }
    }

    pub(super) fn outcome_of_moves(&self) -> Option<Outcome> {
        let end = self.end();
        let position = self.position(end);
        let winner = position.winner()?;
        let last = self.ancestry(end).find(|&id| self.node(id).played().is_some()).unwrap_or(end);
        let ending = match self.node(last).played() {
            Some((loser, _)) if loser != winner && self.is_loss_on_time(last) => Ending::Time,
            Some((loser, Move::Resign)) if loser != winner => Ending::Resignation,
            Some((loser, Move::Forfeit)) if loser != winner => Ending::Forfeit,
            _ => Ending::Win,
        };
        Some(Outcome { winner: self.seat(end, winner), ending })
    }

    pub(crate) fn has_swap(&self) -> bool {
        self.nodes().any(|id| self.node(id).played().is_some_and(|(_, played)| played.is_swap()))
    }

    fn replay(&self, id: NodeId) -> Replay {
        let mut replay = Replay::new(self.size);
        for id in self.path(id) {
            replay.advance(self.node(id), self.first_child(id).map(|next| self.node(next)));
        }
        replay
    }
}
