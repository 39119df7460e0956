//! Level 8's search when it is far behind, as at the start of a handicap game.
//!
//! The ordinary search expects the best replies, so to it every move loses alike. This one expects
//! the replies that look natural, each about as often as the policy says. It so finds the moves
//! after which a natural reply is wrong.

use rand::{Rng, RngExt};

use super::resisting;
use crate::engine::Limit;
use crate::engine::network::{Evaluation, Evaluator};
use crate::game::{Board, Cell, Color};

/// More playouts gain little, and these take under 10 MB.
const MOST_PLAYOUTS: u32 = 20_000;
/// Below this value even a careless opponent is sure to win.
const BEYOND_HOPE: f32 = -0.9999;
const OWN_MOVES: usize = 40;
const STUBBORN_MOVES: usize = 10;
const REPLIES: usize = 12;
/// The powers to which the priors of own moves are raised: a trap is seldom the likeliest move.
const ROOT_FLATTENING: f32 = 0.5;
const FLATTENING: f32 = 0.8;

// These four are in units of `Node::spread`.
const EXPLORATION: f32 = 0.6;
const UNTRIED_PENALTY: f32 = 0.1;
/// How far the chance after a move with one visit may be too high.
const DOUBT: f32 = 0.25;
/// How much the opponent prefers a reply for really being better, in log odds.
const ALERTNESS: f32 = 2.0;

/// The move with the best chance against a fallible opponent. `None` if there is no hope even
/// then, or no time for a look.
pub(super) fn trickiest_move(
    board: &Board,
    mover: Color,
    evaluator: &mut Evaluator,
    limit: &Limit,
    rng: &mut impl Rng,
) -> Option<Cell> {
    let mut first = (!limit.is_reached()).then(|| evaluator.evaluate(board, mover, false))?;
    if first.value < BEYOND_HOPE {
        return None;
    }
    if resisting::is_at_a_loss(&first) {
        // A flat policy would suggest idle moves as readily as any.
        let cells = resisting::by_stubbornness(board, mover, evaluator, limit, rng)?;
        first.policy = cells.into_iter().take(STUBBORN_MOVES).map(|cell| (cell, 1.0)).collect();
    }
    let mut look = |board: &Board, to_move: Color| {
        evaluator.evaluate_unless(board, to_move, rng.random(), || limit.is_stopped())
    };
    let node = |board: &Board, to_move: Color, is_root: bool, look: Evaluation| {
        let value = look.value.midpoint(look.careless_value);
        Node::new(board, to_move, to_move == mover, is_root, value, look.policy)
    };
    let mut tree = Tree { nodes: vec![node(board, mover, true, first)] };
    let playouts = limit.visits().map_or(MOST_PLAYOUTS, |visits| visits.min(MOST_PLAYOUTS));
    for _ in (1..playouts).take_while(|_| !limit.is_reached()) {
        tree.play_out(board, mover, |board, to_move| {
            Some(node(board, to_move, false, look(board, to_move)?))
        });
    }
    tree.best_move().or(tree.nodes[0].moves.first().map(|&(cell, _)| cell))
}

/// Chances are those of the side that sets the traps, whoever is to move.
struct Node {
    is_own_turn: bool,
    first_look: f32,
    chance: f32,
    visits: f32,
    /// With their priors, the likeliest first. Empty if the side to move wins at once.
    moves: Vec<(Cell, f32)>,
    /// The nodes after the first few of `moves`.
    children: Vec<usize>,
}

impl Node {
    /// `value` and `policy` are the network's, for the side to move.
    fn new(
        board: &Board,
        to_move: Color,
        is_own_turn: bool,
        is_root: bool,
        value: f32,
        mut policy: Vec<(Cell, f32)>,
    ) -> Node {
        let (count, power) = match (is_own_turn, is_root) {
            (true, true) => (OWN_MOVES, ROOT_FLATTENING),
            (true, false) => (OWN_MOVES, FLATTENING),
            (false, _) => (REPLIES, 1.0),
        };
        let (value, mut moves) = if board.winning_cell(to_move).is_some() {
            (1.0, Vec::new())
        } else if let Some(block) = board.winning_cell(!to_move) {
            (value, vec![(block, 1.0)])
        } else {
            policy.sort_by(|a, b| b.1.total_cmp(&a.1));
            let likeliest = policy.iter().take(count);
            (value, likeliest.map(|&(cell, prior)| (cell, prior.powf(power))).collect())
        };
        let total: f32 = moves.iter().map(|(_, prior)| prior).sum();
        moves.iter_mut().for_each(|(_, prior)| *prior /= total);
        let chance = 0.5 + 0.5 * if is_own_turn { value } else { -value };
        Node { is_own_turn, first_look: chance, chance, visits: 1.0, moves, children: Vec::new() }
    }

    /// The scale on which this position's moves differ. It is 1 in an even game and shrinks with
    /// the chance, or else the priors alone would steer the search of a lopsided one.
    fn spread(&self) -> f32 {
        2.0 * (self.chance * (1.0 - self.chance)).max(1e-6).sqrt()
    }

    /// How often the opponent plays a reply with this prior, which leaves this chance.
    fn likelihood(&self, prior: f32, chance: f32) -> f32 {
        prior * (ALERTNESS * (self.chance - chance) / self.spread()).clamp(-20.0, 20.0).exp()
    }

    fn tried_prior(&self) -> f32 {
        self.moves[..self.children.len()].iter().map(|(_, prior)| prior).sum()
    }
}

/// The root comes first.
struct Tree {
    nodes: Vec<Node>,
}

impl Tree {
    /// Walks down to a new position or a finished game, and carries the news back up.
    fn play_out(
        &mut self,
        board: &Board,
        mut mover: Color,
        look: impl FnOnce(&Board, Color) -> Option<Node>,
    ) {
        let (mut board, mut path, mut id) = (board.clone(), vec![0], 0);
        while let Some(place) = self.next_to_try(&self.nodes[id]) {
            board.place(self.nodes[id].moves[place].0, mover);
            mover = !mover;
            let Some(&child) = self.nodes[id].children.get(place) else {
                let Some(leaf) = look(&board, mover) else { return };
                let leaf_id = self.nodes.len();
                self.nodes[id].children.push(leaf_id);
                self.nodes.push(leaf);
                break;
            };
            id = child;
            path.push(id);
        }
        for &id in path.iter().rev() {
            self.nodes[id].chance = self.mean_chance(&self.nodes[id]);
            self.nodes[id].visits += 1.0;
        }
    }

    /// Each tried move of a node, with its prior and the node after it.
    fn tried<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = (Cell, f32, &'a Node)> {
        let pairs = node.moves.iter().zip(&node.children);
        pairs.map(|(&(cell, prior), &child)| (cell, prior, &self.nodes[child]))
    }

    /// A place in `node.moves`: by the PUCT rule on the own turn, and else in step with the
    /// replies' likelihoods.
    fn next_to_try(&self, node: &Node) -> Option<usize> {
        let urge = EXPLORATION * node.spread() * node.visits.sqrt();
        let guess = node.chance - UNTRIED_PENALTY * node.spread() * node.tried_prior().sqrt();
        let untried = node.moves.get(node.children.len()).map(|&(_, prior)| (prior, guess, 0.0));
        let tried = self.tried(node).map(|(_, prior, child)| (prior, child.chance, child.visits));
        let scores = tried.chain(untried).map(|(prior, chance, visits)| {
            if node.is_own_turn {
                chance + urge * prior / (1.0 + visits)
            } else {
                node.likelihood(prior, chance) / (1.0 + visits)
            }
        });
        scores.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
    }

    /// Own moves count by their visits, and replies by their likelihoods. The first look stands in
    /// for what is untried.
    fn mean_chance(&self, node: &Node) -> f32 {
        let mut weight =
            if node.is_own_turn { 1.0 } else { 0.5 * (1.0 - node.tried_prior()).max(0.0) };
        let mut sum = weight * node.first_look;
        for (_, prior, child) in self.tried(node) {
            let share =
                if node.is_own_turn { child.visits } else { node.likelihood(prior, child.chance) };
            sum += share * child.chance;
            weight += share;
        }
        sum / weight
    }

    fn best_move(&self) -> Option<Cell> {
        let root = &self.nodes[0];
        let at_worst = |child: &Node| child.chance - DOUBT * root.spread() / child.visits.sqrt();
        let best = self.tried(root).max_by(|a, b| at_worst(a.2).total_cmp(&at_worst(b.2)));
        best.map(|(cell, ..)| cell)
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;
    use crate::engine::network::Network;
    use crate::game::Position;

    /// Red's choice in a made-up game. After a1 nothing happens. After b1 Blue's reply c3 is worse
    /// for Red than that, and d3, which has the prior `slip`, hands Red the game.
    fn choice_where_the_slip_has(slip: f32) -> Option<Cell> {
        let [quiet, trap, right, wrong] =
            [(0, 0), (1, 0), (2, 2), (3, 2)].map(|(x, y)| Cell::new(x, y));
        let look = |board: &Board, to_move: Color| {
            let has = |cell| !board.is_free(cell);
            let reds_value = match (has(trap), has(right), has(wrong)) {
                (true, true, _) => -0.9,
                (true, _, true) => 0.8,
                _ => -0.8,
            };
            let policy = match board.stone_count() {
                0 => vec![(quiet, 0.9), (trap, 0.1)],
                1 => vec![(right, 1.0 - slip), (wrong, slip)],
                _ => Vec::new(),
            };
            let is_red = to_move == Color::Red;
            let value = if is_red { reds_value } else { -reds_value };
            Node::new(board, to_move, is_red, board.stone_count() == 0, value, policy)
        };
        let board = Position::after("5", "").board;
        let mut tree = Tree { nodes: vec![look(&board, Color::Red)] };
        for _ in 0..200 {
            tree.play_out(&board, Color::Red, |board, to_move| Some(look(board, to_move)));
        }
        tree.best_move()
    }

    #[test]
    fn a_trap_is_set_only_if_the_wrong_reply_looks_natural() {
        assert_eq!(choice_where_the_slip_has(0.9), Some(Cell::new(1, 0)));
        assert_eq!(choice_where_the_slip_has(0.02), Some(Cell::new(0, 0)));
    }

    #[test]
    fn a_game_without_any_hope_is_left_to_the_other_stages() {
        let mut evaluator = Evaluator::new(Network::frozen().unwrap());
        let mut finds_a_move = |moves, visits| {
            let Position { board, to_move, .. } = Position::after("7", moves);
            let (limit, mut rng) =
                (Limit::default().at_most_visits(visits), StdRng::seed_from_u64(1));
            let cell = trickiest_move(&board, to_move, &mut evaluator, &limit, &mut rng);
            cell.is_some_and(|cell| board.is_free(cell))
        };
        assert!(finds_a_move("d4 d3 c3", 50));
        assert!(finds_a_move("d4 d3 c3", 1));
        assert!(finds_a_move("d4", 50));
        assert!(!finds_a_move("d4 a1 e2 g7 c6 g6 e1 a2 e3 a3 c5", 50));
    }
}
