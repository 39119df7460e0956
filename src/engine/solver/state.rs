//! A position inside the search.

use super::Rules;
use super::contraction::Contraction;
use super::graph::{EDGES, Graph};
use super::inferior::Paths;
use crate::engine::bits::Bits;
use crate::game::{Color, PerColor};

/// What identifies a position among those of one [`Graph`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key<const W: usize>(PerColor<Bits<W>>, Color);

#[derive(Clone)]
pub(super) struct State<const W: usize> {
    pub to_move: Color,
    pub empty: Bits<W>,
    /// The cells that each side has played or been given since the root.
    pub owned: PerColor<Bits<W>>,
    pub played: PerColor<Bits<W>>,
    /// The cells given to a side because it can answer any move there. Its proofs rest on them.
    pub captured: PerColor<Bits<W>>,
    /// For each empty cell and edge: itself, and those that it touches or reaches over stones.
    links: PerColor<Vec<Bits<W>>>,
}

impl<const W: usize> State<W> {
    pub fn root(graph: &Graph<W>, to_move: Color, rules: Rules) -> State<W> {
        let links = PerColor::from_fn(|color| {
            let touching = &graph.touching[color];
            let mut links: Vec<_> = (0..).zip(touching).map(|(own, next)| next.with(own)).collect();
            for vertex in graph.solid[color] {
                link_all(&mut links, touching[vertex]);
            }
            links
        });
        let none = PerColor::default();
        let empty = graph.empty;
        let mut state = State { to_move, empty, owned: none, played: none, captured: none, links };
        state.fill_in(rules);
        state
    }

    pub fn after(&self, cell: usize, rules: Rules) -> State<W> {
        let mut next = self.clone();
        next.played[self.to_move] |= Bits::only(cell);
        next.give(Bits::only(cell), self.to_move);
        next.to_move = !self.to_move;
        next.fill_in(rules);
        next
    }

    /// The same side is still to move.
    pub fn contracted(&self, contraction: Contraction<W>, rules: Rules) -> State<W> {
        let (mut next, stones) = (self.clone(), contraction.stones(self.to_move));
        for color in Color::BOTH {
            next.played[color] |= stones[color];
            next.give(stones[color], color);
        }
        next.fill_in(rules);
        next
    }

    pub fn key(&self) -> Key<W> {
        Key(self.owned, self.to_move)
    }

    pub fn winner(&self) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.links[color][EDGES[0]].contains(EDGES[1]))
    }

    /// The ways that are left to `color`.
    pub fn paths(&self, color: Color) -> Paths<'_, W> {
        Paths::new(&self.links[color], self.empty)
    }

    pub fn give(&mut self, cells: Bits<W>, color: Color) {
        for cell in cells {
            self.empty -= Bits::only(cell);
            let around = self.paths(color).around(cell);
            link_all(&mut self.links[color], around);
        }
        self.owned[color] |= cells;
    }

    /// Gives each side the cells that are of no use to the other, which keeps the winner.
    fn fill_in(&mut self, rules: Rules) {
        let (mut taker, mut idle_turns) = (!self.to_move, 0);
        while rules.fill_in && idle_turns < 2 && self.winner().is_none() {
            let useless = self.paths(!taker).useless(self.empty);
            self.give(useless.all(), taker);
            self.captured[taker] |= useless.captured;
            idle_turns = if useless.all().is_empty() { idle_turns + 1 } else { 1 };
            taker = !taker;
        }
    }
}

fn link_all<const W: usize>(links: &mut [Bits<W>], vertices: Bits<W>) {
    for vertex in vertices {
        links[vertex] |= vertices;
    }
}
