use rand::{Rng, RngExt};

use crate::game::{Move, Position};

/// Tosses a coin over a swap, and otherwise picks uniformly among the empty cells.
pub(super) fn choose(position: &Position, rng: &mut (impl Rng + ?Sized)) -> Option<Move> {
    if position.may_swap() && rng.random() {
        return Some(Move::swap_for(position.size()));
    }
    let empty = position.size().area() - position.board.stone_count();
    position.board.empty_cells().nth(rng.random_range(0..empty.max(1))).map(Move::Place)
}
