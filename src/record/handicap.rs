//! Handicaps on Demer's scale, as PlayHex plays them and as SGF's HA property holds them.

use std::fmt;

use super::{Game, NodeId};
use crate::game::Color;

/// The first player's advantage in half moves; the second player's if negative.
///
/// Playing without the swap rule is worth half a move. Each whole move is a pass by the other
/// player, so the players still take turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Handicap {
    pub half_moves: i8,
}

/// What the handicap demands of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandicapTurn {
    /// A stone, which the opponent may not answer yet or has not answered.
    Stone,
    Pass,
    SwapOrPass,
}

impl Handicap {
    pub const NONE: Handicap = Handicap { half_moves: 0 };

    /// The most that a new game offers.
    pub const MOST_FREE_MOVES: u8 = 9;

    /// Reads a number of moves, such as `1.5` or `-2`.
    pub fn parse(text: &str) -> Option<Handicap> {
        let halves = text.trim().parse::<f64>().ok()? * 2.0;
        let half_moves = halves as i8;
        (f64::from(half_moves) == halves).then_some(Handicap { half_moves })
    }

    /// Whether a game with this handicap has the swap rule.
    pub fn has_swap_rule(self) -> bool {
        self.half_moves % 2 == 0
    }

    /// The seat that gets the advantage.
    pub fn receiver(self) -> Color {
        if self.half_moves < 0 { Color::Blue } else { Color::Red }
    }

    pub fn free_moves(self) -> usize {
        usize::from(self.half_moves.unsigned_abs() / 2)
    }
}

/// The number of moves, such as `1.5`.
impl fmt::Display for Handicap {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        (f64::from(self.half_moves) / 2.0).fmt(out)
    }
}

impl Game {
    /// What the handicap demands of the move after `id`; `None` where play is ordinary.
    pub fn handicap_turn(&self, id: NodeId) -> Option<HandicapTurn> {
        let handicap = self.info.handicap;
        if handicap.free_moves() == 0 {
            return None;
        }
        let moves = || self.ancestry(id).filter_map(|id| self.node(id).played());
        let turns = moves().count();
        // A swap takes the first stone away, so the free moves start after the next one.
        let first_pass = match handicap.receiver() {
            Color::Red if moves().any(|(_, played)| played.is_swap()) => 3,
            Color::Red => 1,
            Color::Blue => 2,
        };
        if !(first_pass - 1..first_pass + 2 * handicap.free_moves()).contains(&turns) {
            return None;
        }
        match turns {
            1 if first_pass == 2 => None,
            1 if handicap.has_swap_rule() => Some(HandicapTurn::SwapOrPass),
            _ if turns % 2 == first_pass % 2 => Some(HandicapTurn::Pass),
            _ => Some(HandicapTurn::Stone),
        }
    }
}
