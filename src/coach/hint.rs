//! Hints: a good move and its reason, found in a short time.

use std::time::Duration;

use super::appraisal::Appraiser;
use super::explain::{merit, plain_merit};
use super::opening::{first_stones, second_players_chance};
use super::resistance::Resistance;
use super::{Chance, Reason};
use crate::engine::network::{Evaluator, Network};
use crate::engine::{Limit, all_cores_but_one, resisting};
use crate::game::{Move, Position};

const TIME_FOR_THE_MOVE: Duration = Duration::from_millis(170);
const TIME_FOR_THE_REASON: Duration = Duration::from_millis(60);
/// On a larger board the careless games take longer than a hint may.
const MOST_CELLS_FOR_PLAYOUTS: usize = 19 * 19;

#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub suggested: Move,
    pub reason: Option<Reason>,
    /// Whether the mover is proven to lose whatever is played.
    pub(crate) is_lost: bool,
}

/// Follows the position's swap rule. `None` once the game is over, and if the network is damaged.
pub fn hint(position: &Position, limit: &Limit) -> Option<Hint> {
    let network = Network::shipped().ok().filter(|_| position.winner().is_none())?;
    let bare = |suggested| Some(Hint { suggested, reason: None, is_lost: false });
    if position.board.stone_count() == 0 {
        return bare(Move::Place(first_stones(&network, position)[0].cell()));
    }
    if position.may_swap() && second_players_chance(position)?.value() < 0.5 {
        return bare(Move::swap_for(position.size()));
    }
    let mut evaluator = Evaluator::new(network.clone());
    let mut appraiser = Appraiser::new(&network, all_cores_but_one());
    let appraisal = appraiser.appraise(position, TIME_FOR_THE_MOVE, limit);
    let best = appraisal.choices.first()?;
    let (board, mover) = (&position.board, position.to_move);
    let limit = limit.at_most(TIME_FOR_THE_REASON);
    let is_lost = matches!(appraisal.chance, Chance { proven: Some(false), .. });
    if resisting::is_hopeless(2.0 * appraisal.chance.value() - 1.0) {
        // This is the move that a review would name, for as long as there is one.
        let favourite = best.cell();
        let stubborn = (board.size().area() <= MOST_CELLS_FOR_PLAYOUTS)
            .then(|| Resistance::against(favourite, board, mover, Some(favourite), &mut evaluator))
            .flatten()
            .filter(Resistance::matters)
            .map(|resistance| resistance.best);
        let last_resort =
            || resisting::stubborn_move(board, mover, &mut evaluator, &limit, &mut rand::rng());
        if let Some(cell) = stubborn.or_else(last_resort) {
            let reason = plain_merit(board, mover, cell);
            return Some(Hint { suggested: Move::Place(cell), reason, is_lost });
        }
    }
    let reason = merit(board, mover, best.cell(), best.chance.proven == Some(true), &limit);
    Some(Hint { suggested: Move::Place(best.cell()), reason, is_lost })
}
