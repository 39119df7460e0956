//! The controller's side of the protocol: another program as a player.

mod analysis;
mod connection;
mod fault;
mod process;

use std::io;
use std::time::{Duration, Instant};

use self::connection::Connection;
use super::{color_name, parse_move};
use crate::engine::{Limit, StopFlag};
use crate::game::{Board, Move, Position, Size};

pub use analysis::MoveInfo;
pub use fault::{Fault, FaultKind};
pub use process::CommandLine;

#[derive(Debug, thiserror::Error)]
#[error("cannot start {program}: {source}")]
pub struct StartError {
    pub program: String,
    pub source: io::Error,
}

/// A running HTP engine. Dropping it ends the program and its process group.
///
/// After a [`Fault`] other than a refusal, drop it and start another. A raised stop flag ends
/// any wait at once, as a hang.
pub struct ExternalEngine {
    connection: Connection,
    timeout: Duration,
    /// The engine's board, unless it is in doubt.
    known_board: Option<Board>,
    known_swap_rule: Option<bool>,
}

impl ExternalEngine {
    /// Starts a program, which has `timeout` for each reply.
    pub fn start(line: &CommandLine, timeout: Duration) -> Result<ExternalEngine, StartError> {
        let connection = Connection::open(line)
            .map_err(|source| StartError { program: line.program().into(), source })?;
        Ok(ExternalEngine { connection, timeout, known_board: None, known_swap_rule: None })
    }

    /// Sends one line and returns the text of a successful reply.
    pub fn send(&mut self, command: &str, stop: &StopFlag) -> Result<String, Fault> {
        self.connection.exchange(command, &Limit::new(Some(self.timeout), stop.clone()))
    }

    pub fn set_timeout(&mut self, timeout: Duration) {
        self.timeout = timeout;
    }

    /// Asks for this much time a move. An engine without clocks keeps its own pace.
    pub fn suggest_time(&mut self, time: Duration, stop: &StopFlag) -> Result<(), Fault> {
        self.suggest(&format!("time_settings 0 {} 1", time.as_secs_f64()), stop)
    }

    pub fn new_game(&mut self, size: Size, stop: &StopFlag) -> Result<(), Fault> {
        self.known_board = None;
        self.send(&format!("boardsize {} {}", size.columns(), size.rows()), stop)?;
        self.send("clear_board", stop)?;
        self.known_board = Some(Board::new(size));
        Ok(())
    }

    /// A free cell, [`Move::swap_for`] the board where that is allowed, or a resignation; and the
    /// time that the engine thought.
    pub fn choose(
        &mut self,
        position: &Position,
        stop: &StopFlag,
    ) -> Result<(Move, Duration), Fault> {
        self.choose_until(position, &StopFlag::default(), stop)
    }

    /// Like [`ExternalEngine::choose`]. Raising `hurry` sends HexGui's interrupt, which an engine may ignore.
    pub fn choose_until(
        &mut self,
        position: &Position,
        hurry: &StopFlag,
        stop: &StopFlag,
    ) -> Result<(Move, Duration), Fault> {
        let mut board = self.set_up(position, stop)?;
        self.connection.hurry = Some(hurry.clone());
        let (command, start) =
            (format!("genmove {}", color_name(position.to_move)), Instant::now());
        let reply = self.send(&command, stop);
        self.connection.hurry = None;
        let reply = reply?;
        let time = start.elapsed();
        let chosen = match parse_move(&reply) {
            Some(Move::Place(cell)) if board.is_free(cell) => {
                board.place(cell, position.to_move);
                self.known_board = Some(board);
                Move::Place(cell)
            }
            // Engines disagree on what each name of the swap does, so their board stays in doubt
            // and is set up afresh. Both kinds lead to the same game.
            Some(swap) if swap.is_swap() && position.may_swap() => Move::swap_for(position.size()),
            Some(Move::Resign | Move::Forfeit) => Move::Resign,
            _ => return Err(Fault::new(FaultKind::IllegalMove, &command, &reply)),
        };
        Ok((chosen, time))
    }

    /// Brings the engine's board up to date with nothing but stones, which every engine takes.
    fn set_up(&mut self, position: &Position, stop: &StopFlag) -> Result<Board, Fault> {
        let target = &position.board;
        let leads_to_target = |known: &Board| {
            known.size() == target.size()
                && known.stones().all(|(cell, color)| target.get(cell) == Some(color))
        };
        if !self.known_board.as_ref().is_some_and(leads_to_target) {
            self.new_game(target.size(), stop)?;
        }
        let known = self.known_board.take().unwrap_or_else(|| Board::new(target.size()));

        let swap_rule = position.faces_swap() || position.may_swap();
        if self.known_swap_rule.replace(swap_rule) != Some(swap_rule) {
            self.suggest(&format!("param_game allow_swap {}", u8::from(swap_rule)), stop)?;
        }
        let mut missing: Vec<_> =
            target.stones().filter(|&(cell, _)| known.is_free(cell)).collect();
        missing.sort_by_key(|&(cell, _)| Some(cell) == position.last_stone);
        for (cell, color) in missing {
            self.send(&format!("play {} {cell}", color_name(color)), stop)?;
        }
        Ok(target.clone())
    }

    /// Sends a command that an engine need not know.
    fn suggest(&mut self, command: &str, stop: &StopFlag) -> Result<(), Fault> {
        match self.send(command, stop) {
            Err(fault) if fault.kind != FaultKind::Refusal => Err(fault),
            _ => Ok(()),
        }
    }
}
