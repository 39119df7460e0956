//! Checks what the coach says, by the solver and by trying every move. The benchmark shares it.

use std::collections::HashMap;

use hex_game::coach::{End, Link};
use hex_game::engine::solver::Solver;
use hex_game::engine::{Engine, EngineOptions, Level, Limit, Mode};
use hex_game::game::{Board, Cell, Color, Size};
use hex_game::record::{Game, NodeId};

/// Level 0 stands for Random.
pub fn game_between(levels: [u8; 2], side: usize, seed: u64) -> Game {
    let mut engines = [0, 1].map(|index| {
        let options = EngineOptions { seed: Some(2 * seed + index as u64), threads: Some(1) };
        Engine::new(Level::new(levels[index]).map_or(Mode::Random, Mode::Level), options)
    });
    let (mut game, mut node) = (Game::new(Size::square(side).unwrap()), NodeId::ROOT);
    loop {
        let position = game.position(node);
        match engines[position.to_move as usize].choose(&position, &Limit::default()) {
            Some(played) => node = game.play(node, played).unwrap(),
            None => return game,
        }
    }
}

pub fn winner(board: &Board, to_move: Color) -> Color {
    Solver::default().solve(board, to_move, &Limit::default()).unwrap().winner
}

pub fn are_joined(board: &Board, owner: Color, ends: [End; 2]) -> bool {
    let last = board.size().crossing(owner) + 1;
    let label = |end| match (end, owner) {
        (End::Stone(cell), _) => board.label_at(cell.column() + 1, cell.row() + 1),
        (End::FirstEdge, Color::Red) => board.label_at(1, 0),
        (End::SecondEdge, Color::Red) => board.label_at(1, last),
        (End::FirstEdge, Color::Blue) => board.label_at(0, 1),
        (End::SecondEdge, Color::Blue) => board.label_at(last, 1),
    };
    label(ends[0]) == label(ends[1])
}

/// Whether the owner joins the ends inside the carrier, moving second.
pub fn holds(board: &Board, owner: Color, link: &Link) -> bool {
    struct Fight<'a> {
        owner: Color,
        link: &'a Link,
        known: HashMap<[u32; 2], bool>,
    }

    impl Fight<'_> {
        /// `taken` has a bit for each carrier cell, the owner's first. Only the owner's are on `board`.
        fn is_safe(&mut self, board: &Board, taken: [u32; 2]) -> bool {
            if let Some(&known) = self.known.get(&taken) {
                return known;
            }
            let free: Vec<usize> = (0..self.link.carrier.len())
                .filter(|bit| (taken[0] | taken[1]) >> bit & 1 == 0)
                .collect();
            let is_safe = are_joined(board, self.owner, self.link.ends)
                || !free.is_empty()
                    && free.iter().all(|&attack| {
                        free.iter().filter(|&&answer| answer != attack).any(|&answer| {
                            let after = board.with(self.link.carrier[answer], self.owner);
                            self.is_safe(&after, [taken[0] | 1 << answer, taken[1] | 1 << attack])
                        })
                    });
            self.known.insert(taken, is_safe);
            is_safe
        }
    }
    let is_own = |end: &End| !matches!(*end, End::Stone(cell) if board.get(cell) != Some(owner));
    link.ends.iter().all(is_own)
        && link.carrier.iter().all(|&cell| board.is_free(cell))
        && Fight { owner, link, known: HashMap::new() }.is_safe(board, [0, 0])
}

pub fn all_lose_outside(region: &[Cell], board: &Board, mover: Color) -> bool {
    let mut others = board.empty_cells().filter(|cell| !region.contains(cell));
    others.all(|cell| winner(&board.with(cell, mover), !mover) != mover)
}
