//! Proof numbers: which moves to look at, and how long to stay with one.
//!
//! These constants were tuned on positions from the network's own games. They affect only speed.

use super::node::{Node, Numbers};

/// The share of a node's moves in its focus, beyond the first.
const FOCUS_SHARE: f32 = 0.2;
const MAX_FOCUS: usize = 12;
/// Shrinks the network's value, which keeps the odds finite.
const VALUE_TRUST: f32 = 0.98;
/// An unexpanded child's numbers are its parent's odds of winning to this power, and the inverse.
const ODDS_POWER: f32 = 0.5;
/// What a move outside the focus adds to the work of refuting all, relative to one inside.
const UNFOCUSED_WORK: f32 = 0.2;
/// A move's number grows with the inverse of its chance to this power.
const POLICY_POWER: f32 = 0.45;
/// The search stays with a move until it looks this much harder than the next (the 1+ε trick).
const PATIENCE: f32 = 1.25;
/// A contracted position is searched until its loss looks this much harder to prove than the real
/// one's, because a real proof grows with every intrusion and its number does not show that yet.
const CONTRACTION_PREFERENCE: f32 = 3.0;
/// The share of the real position's work that a contracted one is taken to need before a look at it.
const UNSEEN_CONTRACTION_WORK: f32 = 0.5;
/// Keeps sums finite.
const MAX_NUMBER: f32 = 1e30;

/// The most promising of a node's moves, best first. Others follow as these are refuted.
pub(super) fn focus<const W: usize>(node: &Node<W>) -> Vec<usize> {
    let mut cells: Vec<usize> = node.moves.into_iter().collect();
    cells.sort_by(|&one, &other| node.surprise(one).total_cmp(&node.surprise(other)));
    cells.truncate((1 + (cells.len() as f32 * FOCUS_SHARE).ceil() as usize).min(MAX_FOCUS));
    cells
}

/// What to search next below a node.
pub(super) enum Next {
    /// The child at this place in the focus.
    Move(usize),
    Contraction,
}

/// Updates a node's numbers from the children in its focus, each a cell and its node if expanded,
/// and from its `contracted` position's node. Returns what to search next, and the bounds for that.
pub(super) fn choose<'a, const W: usize>(
    node: &mut Node<W>,
    children: impl ExactSizeIterator<Item = (usize, Option<&'a Node<W>>)>,
    contracted: Option<&Node<W>>,
    bounds: Numbers,
) -> (Next, Numbers) {
    let crowded = |node: &Node<W>| node.numbers.loss * f32::from(1 + node.visitors);
    let contracted = contracted.map(crowded);
    // The moves take over once they look this easy to refute.
    let turning_point = match node.contraction {
        Some(_) => contracted.unwrap_or(0.0) / CONTRACTION_PREFERENCE,
        None => f32::INFINITY,
    };
    let move_bounds = Numbers { loss: bounds.loss.min(turning_point * PATIENCE), ..bounds };
    let (best, child_bounds) = choose_move(node, children, move_bounds);
    let direct = node.numbers.loss;
    if direct <= turning_point {
        return (Next::Move(best), child_bounds);
    }
    node.numbers.loss = contracted.unwrap_or(UNSEEN_CONTRACTION_WORK * direct).min(direct);
    let mut loss = direct * CONTRACTION_PREFERENCE * PATIENCE;
    if direct >= bounds.loss {
        loss = loss.min(bounds.loss);
    }
    // A win there proves nothing here, so no bound of this node's applies to it.
    (Next::Contraction, Numbers { win: f32::INFINITY, loss })
}

fn choose_move<'a, const W: usize>(
    node: &mut Node<W>,
    children: impl ExactSizeIterator<Item = (usize, Option<&'a Node<W>>)>,
    bounds: Numbers,
) -> (usize, Numbers) {
    let value = VALUE_TRUST * node.value;
    let odds = ((1.0 + value) / (1.0 - value)).powf(ODDS_POWER);
    let unfocused = node.moves.len() - children.len();
    let mut loss = UNFOCUSED_WORK * odds * unfocused as f32;
    let mut least_surprise = None;
    let (mut lowest, mut second) = (f32::INFINITY, f32::INFINITY);
    let (mut best, mut best_loss, mut best_weight) = (0, 0.0, 1.0);
    for (index, (cell, child)) in children.enumerate() {
        let gap = node.surprise(cell) - *least_surprise.get_or_insert(node.surprise(cell));
        // A child's win is its parent's loss.
        let (own_win, own_loss) =
            child.map_or((1.0 / odds, odds), |child| (child.numbers.loss, child.numbers.win));
        // Unlikely moves, and those that other threads are on, must look that much easier.
        let visitors = child.map_or(0, |child| child.visitors);
        let weight = f32::from(1 + visitors) * (POLICY_POWER * gap).exp();
        if own_win * weight < lowest {
            (second, lowest) = (lowest, own_win * weight);
            (best, best_loss, best_weight) = (index, own_loss, weight);
        } else {
            second = second.min(own_win * weight);
        }
        loss += own_loss;
    }
    node.numbers = Numbers { win: lowest.min(MAX_NUMBER), loss: loss.min(MAX_NUMBER) };
    let win = bounds.loss - (loss - best_loss);
    (best, Numbers { win, loss: bounds.win.min(second * PATIENCE) / best_weight })
}
