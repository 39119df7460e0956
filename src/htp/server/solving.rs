//! The commands that prove who wins. They ignore the swap rule.

use super::arguments::Arguments;
use super::commands::spaced;
use super::{Refusal, Reply, Session};
use crate::engine::Limit;
use crate::engine::solver::Analysis;
use crate::game::{Board, Color};
use crate::htp::color_name;

impl Session {
    /// Succeeds even without a proof: after a failure HexGui would try another engine's command.
    pub(super) fn solve_state(&mut self, arguments: Arguments) -> Reply {
        let (color, limit) = self.problem(arguments)?;
        let proof = self.solver.solve(self.table.board(), color, &limit);
        Ok(proof.map_or("unknown", |proof| color_name(proof.winner)).into())
    }

    pub(super) fn carrier(&mut self, arguments: Arguments) -> Reply {
        let (color, limit) = self.problem(arguments)?;
        let proof = self.solver.solve(self.table.board(), color, &limit);
        Ok(spaced(proof.ok_or(Refusal::Unsolved)?.carrier))
    }

    pub(super) fn find_winning(&mut self, arguments: Arguments) -> Reply {
        let (color, limit) = self.problem(arguments)?;
        let board = self.table.board();
        let mut wins = |board: &Board, to_move| match self.solver.solve(board, to_move, &limit) {
            Some(proof) if !limit.is_reached() => Ok(proof.winner == color),
            _ => Err(Refusal::Unsolved),
        };
        if board.winner().is_some() || !wins(board, color)? {
            return Ok(String::new());
        }
        let mut winning = Vec::new();
        for cell in board.empty_cells() {
            let mut after = board.clone();
            after.place(cell, color);
            if wins(&after, !color)? {
                winning.push(cell);
            }
        }
        Ok(spaced(winning))
    }

    /// Marks with `x`, which HexGui greys out, each empty cell that need not be considered.
    pub(super) fn vc_build(&mut self, arguments: Arguments) -> Reply {
        let (color, limit) = self.problem(arguments)?;
        let board = self.table.board();
        let considered = match self.solver.analyse(board, color, &limit) {
            Analysis::Open(moves) => moves,
            Analysis::Proven(proof) => proof.winning_move.map_or(proof.carrier, |win| vec![win]),
        };
        let others = board.empty_cells().filter(|cell| !considered.contains(cell));
        Ok(spaced(others.map(|cell| format!("{cell} x"))))
    }

    pub(super) fn param_dfpn(&mut self, arguments: Arguments) -> Reply {
        match arguments.words.first() {
            None => {
                let seconds = self.proof_time.unwrap_or_default().as_secs_f64();
                return Ok(format!("\n[string] timelimit {seconds}"));
            }
            Some(&"timelimit") => {
                self.proof_time = Some(arguments.seconds(1)?).filter(|time| !time.is_zero());
            }
            // HexGui asks for live graphics before every proof; this engine sends only replies.
            Some(&"use_guifx") => _ = arguments.switch(1)?,
            Some(&name) => return Err(Refusal::UnknownParameter(name.into())),
        }
        Ok(String::new())
    }

    fn problem(&self, arguments: Arguments) -> Result<(Color, Limit), Refusal> {
        Ok((arguments.color(0)?, self.limit(self.proof_time, arguments.stop)))
    }
}
