//! Not playing a game twice. Chance alone fails where the network is sure of its moves, so each
//! game leaves behind one early move that is not to be played in that position again.

use std::collections::VecDeque;

use crate::engine::search::{Candidate, Verdict};
use crate::game::{Board, Cell, Color};

/// A game is left within this many of the level's own moves; any later, it would feel the same.
const EARLY_MOVES: usize = 6;
const REMEMBERED_GAMES: usize = 32;
/// The most value that another move may give up.
const TOLERANCE: f32 = 0.1;

#[derive(Clone, PartialEq)]
struct Played {
    board: Board,
    mover: Color,
    cell: Cell,
}

/// An early move that need not have been played.
struct Fork {
    played: Played,
    /// The next best move's share of the search.
    appeal: f32,
}

#[derive(Default)]
pub(super) struct Variety {
    /// The number of stones that each own move of this game found on the board.
    moves: Vec<usize>,
    forks: Vec<Fork>,
    used_up: VecDeque<Played>,
}

impl Variety {
    /// The board has gone back to `stones` stones, for a new game or by an undo.
    pub fn go_back(&mut self, stones: usize) {
        if let Some(fork) = self.forks.iter().max_by(|a, b| a.appeal.total_cmp(&b.appeal))
            && self.may_have_ended(&fork.played.board)
            && !self.used_up.contains(&fork.played)
        {
            self.used_up.push_front(fork.played.clone());
            self.used_up.truncate(REMEMBERED_GAMES);
        }
        self.moves.retain(|&found| found < stones);
        self.forks.retain(|fork| fork.played.board.stone_count() < stones);
    }

    /// A level is not told when it loses, but no game ends before a chain could span the board.
    fn may_have_ended(&self, board: &Board) -> bool {
        self.moves.len() + 1 >= board.size().columns().min(board.size().rows())
    }

    pub fn is_early(&self) -> bool {
        self.moves.len() < EARLY_MOVES
    }

    /// The move to play in place of `cell`, if that would follow an earlier game.
    pub fn detour(
        &self,
        board: &Board,
        mover: Color,
        cell: Cell,
        candidates: &[Candidate],
    ) -> Option<Cell> {
        self.is_used_up(board, mover, cell)
            .then(|| self.next_best(board, mover, cell, candidates))?
            .map(|other| other.cell)
    }

    /// `candidates` matter only while the game [is early](Self::is_early).
    pub fn note(&mut self, board: &Board, mover: Color, cell: Cell, candidates: &[Candidate]) {
        if self.is_early()
            && !self.is_used_up(board, mover, cell)
            && let Some(other) = self.next_best(board, mover, cell, candidates)
        {
            let appeal = attention(other) / candidates.iter().map(attention).sum::<f32>();
            self.forks.push(Fork { played: Played { board: board.clone(), mover, cell }, appeal });
        }
        self.moves.push(board.stone_count());
    }

    fn is_used_up(&self, board: &Board, mover: Color, cell: Cell) -> bool {
        self.used_up.iter().any(|old| (old.cell, old.mover, &old.board) == (cell, mover, board))
    }

    fn next_best<'a>(
        &self,
        board: &Board,
        mover: Color,
        cell: Cell,
        candidates: &'a [Candidate],
    ) -> Option<&'a Candidate> {
        if Color::BOTH.into_iter().any(|color| board.winning_cell(color).is_some()) {
            return None;
        }
        let chosen = candidates.iter().find(|candidate| candidate.cell == cell)?;
        let rank = |candidate: &Candidate| candidate.verdict.map_or(0, Verdict::rank);
        let others = candidates
            .iter()
            .filter(|other| other.cell != cell && !self.is_used_up(board, mover, other.cell));
        // A move without visits has no value of its own, so it is a last resort.
        let any_is_judged = others.clone().any(|other| other.visits > 0);
        others
            .filter(|other| other.visits > 0 || !any_is_judged)
            .filter(|other| rank(other) >= rank(chosen) && other.value >= chosen.value - TOLERANCE)
            .max_by(|a, b| attention(a).total_cmp(&attention(b)))
    }
}

/// The prior orders the moves that have no visits.
fn attention(candidate: &Candidate) -> f32 {
    candidate.visits as f32 + candidate.prior
}
