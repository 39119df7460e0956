//! Dead, captured, reversible and dominated cells.
//!
//! There is no table of patterns. Everything follows from one fact: a cell whose neighbours are all
//! linked to each other lies on no shortest chain, so its colour cannot change the winner.

use super::Rules;
use super::graph::EDGES;
use super::state::State;
use crate::engine::bits::Bits;

/// Cells that one side may as well leave to its opponent.
#[derive(Clone, Copy, Default)]
pub(super) struct Useless<const W: usize> {
    /// Their colour does not matter, once the captured cells are the opponent's.
    pub dead: Bits<W>,
    /// Pairs in which the opponent's reply on one cell kills a stone on the other.
    pub captured: Bits<W>,
}

impl<const W: usize> Useless<W> {
    pub fn all(self) -> Bits<W> {
        self.dead | self.captured
    }
}

/// One side's links among the empty cells and its edges.
#[derive(Clone, Copy)]
pub(super) struct Paths<'a, const W: usize> {
    links: &'a [Bits<W>],
    empty: Bits<W>,
}

impl<'a, const W: usize> Paths<'a, W> {
    pub fn new(links: &'a [Bits<W>], empty: Bits<W>) -> Self {
        Paths { links, empty }
    }

    /// The same links, once the opponent has every cell outside `cells`.
    pub fn within(self, cells: Bits<W>) -> Self {
        Paths { empty: cells, ..self }
    }

    pub fn around(self, vertex: usize) -> Bits<W> {
        self.links[vertex] & self.empty.with(EDGES[0]).with(EDGES[1]).without(vertex)
    }

    pub fn is_dead(self, cell: usize) -> bool {
        self.is_clique(self.around(cell))
    }

    /// What is useless among `suspects`, and what becomes so in turn.
    pub fn useless(mut self, mut suspects: Bits<W>) -> Useless<W> {
        let mut useless = Useless::default();
        while let Some(cell) = (suspects & self.empty).first() {
            suspects -= Bits::only(cell);
            let Some(killers) = self.killers(cell) else {
                useless.dead |= Bits::only(cell);
                self.empty -= Bits::only(cell);
                suspects |= self.links[cell];
                continue;
            };
            let kills_back = |&other: &usize| self.is_clique(self.around(other).without(cell));
            if let Some(other) = killers.into_iter().find(kills_back) {
                let pair = Bits::only(cell).with(other);
                useless.captured |= pair;
                self.empty -= pair;
                suspects |= self.links[cell] | self.links[other];
            }
        }
        useless
    }

    /// What an opposing stone on `cell` makes useless.
    pub fn useless_after(self, cell: usize) -> Useless<W> {
        Paths { empty: self.empty.without(cell), ..self }.useless(self.links[cell])
    }

    /// The cells on which an opposing stone makes `cell` dead; `None` if it is dead already.
    fn killers(self, cell: usize) -> Option<Bits<W>> {
        let around = self.around(cell);
        let one = around.into_iter().find(|&one| !around.is_within(self.links[one]))?;
        let strangers = around - self.links[one];
        let mut killers = Bits::NONE;
        if self.is_clique(around.without(one)) {
            killers = Bits::only(one);
        }
        if strangers.has_at_most_one() && self.is_clique(around - strangers) {
            killers |= strangers;
        }
        Some(killers & self.empty)
    }

    fn is_clique(self, vertices: Bits<W>) -> bool {
        vertices.into_iter().all(|vertex| vertices.is_within(self.links[vertex]))
    }

    /// The neighbours of `cell` that are linked to all that it is linked to.
    fn substitutes(self, cell: usize) -> Bits<W> {
        let around = self.around(cell);
        around.into_iter().fold(around & self.empty, |common, next| common & self.links[next])
    }
}

/// The moves of a must-play region that are worth a search.
pub(super) struct Shortlist<const W: usize> {
    /// If any move wins, one of these does.
    pub moves: Bits<W>,
    /// The cells that the opponent needs in order to answer the moves left out.
    pub answers: Bits<W>,
}

impl<const W: usize> Shortlist<W> {
    /// Every move outside `must_play` must be known to lose.
    pub fn of(state: &State<W>, must_play: Bits<W>, rules: Rules) -> Shortlist<W> {
        let (own, opposing) = (state.paths(state.to_move), state.paths(!state.to_move));
        let mut list = Shortlist { moves: must_play, answers: Bits::NONE };
        let near = |paths: Paths<W>, cells: Bits<W>| {
            cells.into_iter().fold(Bits::NONE, |near, cell| near | paths.around(cell)) & state.empty
        };
        if rules.reversible_moves {
            for reply in near(own, must_play) {
                let useless = own.useless_after(reply);
                if useless.dead.meets(list.moves) {
                    list.moves -= useless.dead;
                    list.answers |= useless.captured.with(reply);
                }
            }
        }
        if rules.dominated_moves {
            // Only a move that is kept or refuted may stand in for another, so no cycle can form.
            let refuted = state.empty - must_play;
            for better in near(opposing, list.moves) {
                if (list.moves | refuted).contains(better) {
                    list.moves -= opposing.useless_after(better).all();
                }
            }
            for cell in list.moves {
                let substitutes = own.substitutes(cell) | opposing.substitutes(cell);
                if let Some(better) = (substitutes & (list.moves | refuted)).first() {
                    list.moves -= Bits::only(cell);
                    list.answers |= Bits::only(better);
                }
            }
        }
        list
    }
}
