//! What each first move is worth, which decides both sides of the swap rule.

mod rating;
pub mod table;
#[cfg(test)]
mod tests;

use rand::Rng;
use rand::seq::IndexedRandom;

use self::rating::Rater;
use self::table::Table;
use super::Limit;
use crate::game::{Cell, Color, Move, Position, Size};

/// First moves whose chances are this close to the most even one's count as just as fair.
const FAIR_CHANCE_MARGIN: f32 = 0.04;
/// On a large board all chances lie near one half, so the margin is at most this part of their range.
const FAIR_SHARE_OF_RANGE: f32 = 0.1;
/// The same margin for proven moves, in the share of their neighbours that have the other result.
const FAIR_NEIGHBOUR_MARGIN: f32 = 0.35;

/// One first move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opening {
    pub cell: Cell,
    /// From 0 to 1: the chance that the stone's colour wins if the opponent does not swap.
    pub chance: f32,
    /// Whether the chance is exactly 0 or 1 by proof.
    pub is_proven: bool,
}

impl Opening {
    /// Rates one first move of `opener`. Only a square that is too large for the table is searched.
    pub fn of(size: Size, opener: Color, cell: Cell, limit: &Limit) -> Opening {
        let known = Opening::without_search(size, opener, cell);
        Rater::on_demand(size).map_or(known, |mut rater| rater.refine(known, opener, limit))
    }

    pub fn is_worth_swapping(self) -> bool {
        self.chance > 0.5
    }

    /// The opener's chance if the opponent swaps whenever that is right: at most one half.
    pub fn chance_with_swap(self) -> f32 {
        self.chance.min(1.0 - self.chance)
    }

    fn without_search(size: Size, opener: Color, cell: Cell) -> Opening {
        if !size.is_square() || size.area() == 1 {
            // The side with the shorter crossing wins by a pairing, even when it moves second.
            let wins = size.crossing(opener) <= size.crossing(!opener);
            return Opening { cell, chance: f32::from(wins), is_proven: true };
        }
        let as_red = if opener == Color::Red { cell } else { cell.transposed() };
        Opening { cell, ..Table::shipped().nearest(size, as_red) }
    }
}

/// Every first move on one board.
#[derive(Clone, Debug, PartialEq)]
pub struct Openings {
    size: Size,
    moves: Vec<Opening>,
}

impl Openings {
    /// Rates each move as [`Opening::of`] does. The limit's visits are for each move.
    pub fn of(size: Size, opener: Color, limit: &Limit) -> Openings {
        let mut openings = Openings::without_search(size, opener);
        if let Some(mut rater) = Rater::on_demand(size) {
            // A half turn of the board changes nothing, and it reverses the order of the cells.
            for index in 0..size.area().div_ceil(2) {
                let rated = rater.refine(openings.moves[index], opener, limit);
                openings.moves[index] = rated;
                openings.moves[size.area() - 1 - index].chance = rated.chance;
            }
        }
        openings
    }

    fn without_search(size: Size, opener: Color) -> Openings {
        let moves = size.cells().map(|cell| Opening::without_search(size, opener, cell));
        Openings { size, moves: moves.collect() }
    }

    /// One for each cell, row by row.
    pub fn all(&self) -> &[Opening] {
        &self.moves
    }

    /// The moves that leave the opponent the hardest choice, the most even first. There is at
    /// least one.
    pub fn fair(&self) -> Vec<Opening> {
        // No proven move is even. The hardest to judge lie among moves with the other result.
        let is_solved = self.moves.iter().all(|opening| opening.is_proven);
        let margin = if is_solved { FAIR_NEIGHBOUR_MARGIN } else { self.chance_margin() };
        let fairness = |opening: &Opening| {
            if is_solved { self.unlike_neighbours(opening) } else { opening.chance_with_swap() }
        };
        let mut fair = self.moves.clone();
        fair.sort_by(|a, b| fairness(b).total_cmp(&fairness(a)));
        let least = fairness(&fair[0]) - margin;
        fair.retain(|opening| fairness(opening) >= least);
        fair
    }

    fn chance_margin(&self) -> f32 {
        let chances = || self.moves.iter().map(|opening| opening.chance);
        let range = chances().fold(0.0, f32::max) - chances().fold(1.0, f32::min);
        FAIR_CHANCE_MARGIN.min(FAIR_SHARE_OF_RANGE * range)
    }

    /// The share of a move's neighbours that call for the other swap decision.
    fn unlike_neighbours(&self, opening: &Opening) -> f32 {
        let neighbours = || self.size.neighbours(opening.cell);
        let swaps = |cell| self.moves[self.size.index(cell)].is_worth_swapping();
        let unlike = neighbours().filter(|&cell| swaps(cell) != opening.is_worth_swapping());
        unlike.count() as f32 / neighbours().count().max(1) as f32
    }
}

/// The swap or the fair first stone that the swap rule calls for, if any. It takes no search.
pub(super) fn swap_rule_move(position: &Position, rng: &mut (impl Rng + ?Sized)) -> Option<Move> {
    let (size, mover) = (position.size(), position.to_move);
    // On a rectangle the shape decides the game, so no stone is fairer than another.
    if position.faces_swap() && size.is_square() {
        let fair = Openings::without_search(size, mover).fair();
        return fair.choose(rng).map(|opening| Move::Place(opening.cell));
    }
    let offered = position.last_stone.filter(|_| position.may_swap())?;
    Opening::without_search(size, !mover, offered).is_worth_swapping().then(|| Move::swap_for(size))
}
