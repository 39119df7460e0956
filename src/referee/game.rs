//! One game, on the referee's own board.

use super::plan::Draw;
use super::player::Player;
use super::{Ending, GameResult, MatchError, Plan, Side, Thinking};
use crate::engine::StopFlag;
use crate::game::{Move, Position};

/// The result means nothing if `stop` was raised.
pub(super) fn play(
    plan: &Plan,
    draw: Draw,
    players: &mut [Player; 2],
    stop: &StopFlag,
) -> Result<GameResult, MatchError> {
    let mut game = GameResult {
        index: draw.index,
        moves: Vec::new(),
        winner: Side::A,
        ending: Ending::Chain,
        thinking: [Thinking::default(); 2],
    };
    let mut mover = Side::opener(draw.index);
    for side in [mover, !mover] {
        if let Some(fault) = players[side].start_game(draw.seeds[side], stop)? {
            return Ok(GameResult { winner: !side, ending: Ending::Fault(fault), ..game });
        }
    }

    let mut position = Position::new(plan.size).with_swap_rule(plan.swap_rule);
    let mut opening = draw.opening.map(Move::Place);
    while position.winner().is_none() && !stop.is_raised() {
        let played = match opening.take() {
            Some(drawn) => drawn,
            None => match players[mover].choose(&position, stop) {
                Ok((chosen, time)) => {
                    game.thinking[mover] += Thinking::of_move(time);
                    chosen
                }
                Err(fault) => {
                    return Ok(GameResult { winner: !mover, ending: Ending::Fault(fault), ..game });
                }
            },
        };
        if played == Move::Resign {
            return Ok(GameResult { winner: !mover, ending: Ending::Resignation, ..game });
        }
        position.play(played).expect("players give legal moves");
        game.moves.push(played);
        // The sides alternate through either kind of swap; only their colours may change.
        mover = !mover;
    }
    Ok(GameResult { winner: !mover, ..game })
}
