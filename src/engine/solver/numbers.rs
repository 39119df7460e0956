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
const ODDS_POWER: f32 = 0.4;
/// What a move outside the focus adds to the work of refuting all, relative to one inside.
const UNFOCUSED_WORK: f32 = 0.2;
/// A move's number grows with the inverse of its chance to this power.
const POLICY_POWER: f32 = 0.45;
/// The search stays with a move until it looks this much harder than the next (the 1+ε trick).
const PATIENCE: f32 = 1.25;
/// Keeps sums finite.
const MAX_NUMBER: f32 = 1e30;

/// The most promising of a node's moves, best first. Others follow as these are refuted.
pub(super) fn focus<const W: usize>(node: &Node<W>) -> Vec<usize> {
    let mut cells: Vec<usize> = node.moves.into_iter().collect();
    cells.sort_by(|&one, &other| node.surprise(one).total_cmp(&node.surprise(other)));
    cells.truncate((1 + (cells.len() as f32 * FOCUS_SHARE).ceil() as usize).min(MAX_FOCUS));
    cells
}

/// Updates a node's numbers from the children in its focus, each a cell and its node if expanded.
/// Returns the place of the child to search next, and the bounds to search it to.
pub(super) fn choose<'a, const W: usize>(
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
