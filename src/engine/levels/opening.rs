//! Both sides of the swap rule.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::engine::network::Evaluator;
use crate::engine::{Limit, swap};
use crate::game::{Cell, Position, Size};

/// First moves whose values are this close to the most even one's count as just as fair.
const FAIR_ENOUGH: f32 = 0.08;

/// Whether self-play has seen enough first moves on this board for their values to be trusted.
fn knows_first_moves(size: Size) -> bool {
    size.is_square() && (5..=15).contains(&size.columns())
}

/// `value` is that of playing on without a swap.
pub(super) fn is_worth_swapping(position: &Position, value: f32) -> bool {
    if knows_first_moves(position.size()) {
        value < 0.0
    } else {
        swap::looks_worth_swapping(position)
    }
}

/// A first stone that is neither worth taking nor worth leaving. `None` on a rectangle, where the
/// shape decides the game whatever is played.
pub(crate) fn fair_stone(
    position: &Position,
    evaluator: &mut Evaluator,
    limit: &Limit,
    rng: &mut impl Rng,
) -> Option<Cell> {
    let (size, opener) = (position.size(), position.to_move);
    let mut imbalances = Vec::new();
    if knows_first_moves(size) {
        let mut cells: Vec<Cell> = size.cells().collect();
        cells.shuffle(rng);
        for cell in cells.into_iter().take_while(|_| !limit.is_reached()) {
            let board = position.board.with(cell, opener);
            imbalances.push((cell, evaluator.evaluate(&board, !opener, false).value.abs()));
        }
    }
    if imbalances.len() < size.area() / 2 + 1 {
        return swap::fair_openings(size, opener).choose(rng).copied();
    }
    let least = imbalances.iter().fold(f32::MAX, |least, (_, imbalance)| least.min(*imbalance));
    imbalances.retain(|(_, imbalance)| *imbalance <= least + FAIR_ENOUGH);
    imbalances.choose(rng).map(|(cell, _)| *cell)
}
