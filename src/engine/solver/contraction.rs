//! Taking a side's virtual connections for granted.
//!
//! Every intrusion into a connection has an answer, but a search would prove the rest of the board
//! again after each one. So it tries a simpler position first, in which a chain of stones stands
//! for the connection and the opponent has the rest of its carrier. A win there is a real win, as
//! long as the chain touches nothing that the connection's ends do not. A loss there means nothing.

use super::graph::Graph;
use super::reach::{around, component};
use super::state::State;
use crate::engine::bits::Bits;
use crate::game::{Color, PerColor};

/// Stones for both sides that replace connections of the side that is not to move.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Contraction<const W: usize> {
    chains: Bits<W>,
    /// The mover's share.
    conceded: Bits<W>,
}

impl<const W: usize> Contraction<W> {
    pub fn cells(self) -> Bits<W> {
        self.chains | self.conceded
    }

    pub fn stones(self, mover: Color) -> PerColor<Bits<W>> {
        PerColor::from_fn(|color| if color == mover { self.conceded } else { self.chains })
    }

    /// Adds the full connection between two groups. `None` if they are joined already, if its
    /// carrier is taken, or if every chain through it would touch a third group.
    pub fn with(
        self,
        graph: &Graph<W>,
        state: &State<W>,
        ends: [usize; 2],
        carrier: Bits<W>,
    ) -> Option<Contraction<W>> {
        if carrier.meets(self.cells()) {
            return None;
        }
        let color = !state.to_move;
        let touching = graph.touching[color].as_slice();
        let solid = graph.solid[color] | state.owned[color] | self.chains;
        let [first, second] = ends.map(|end| component(touching, solid, Bits::only(end)));
        if first == second {
            return None;
        }
        let usable = carrier - around(touching, solid - first - second);
        let outside = state.empty - self.cells() - carrier - around(touching, first | second);
        // A chain that stays clear of the cells outside costs its owner none of them.
        let chain = [usable - around(touching, outside), usable]
            .into_iter()
            .find_map(|cells| shortest_chain(touching, first, second, cells))?;
        let conceded = (carrier - chain) | (around(touching, chain) & outside);
        Some(Contraction { chains: self.chains | chain, conceded: self.conceded | conceded })
    }
}

/// The fewest of `cells` that join two groups.
fn shortest_chain<const W: usize>(
    touching: &[Bits<W>],
    from: Bits<W>,
    to: Bits<W>,
    mut cells: Bits<W>,
) -> Option<Bits<W>> {
    let (mut layers, mut layer) = (Vec::new(), from);
    while !around(touching, layer).meets(to) {
        layer = Some(around(touching, layer) & cells).filter(|next| !next.is_empty())?;
        cells -= layer;
        layers.push(layer);
    }
    let (mut chain, mut last) = (Bits::NONE, to);
    for layer in layers.into_iter().rev() {
        last = Bits::only((around(touching, last) & layer).first()?);
        chain |= last;
    }
    Some(chain)
}
