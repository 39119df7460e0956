//! Walks over one side's graph. `touching` holds the neighbours of each vertex.

use crate::engine::bits::Bits;

pub(super) fn around<const W: usize>(touching: &[Bits<W>], vertices: Bits<W>) -> Bits<W> {
    vertices.into_iter().fold(Bits::NONE, |around, vertex| around | touching[vertex])
}

/// `start` and all that it reaches over the `passable` vertices.
pub(super) fn component<const W: usize>(
    touching: &[Bits<W>],
    passable: Bits<W>,
    start: Bits<W>,
) -> Bits<W> {
    let (mut reached, mut frontier) = (Bits::NONE, start);
    while !frontier.is_empty() {
        reached |= frontier;
        frontier = (around(touching, frontier) & passable) - reached;
    }
    reached
}

/// The connected parts of `vertices`.
pub(super) fn components<const W: usize>(
    touching: &[Bits<W>],
    mut vertices: Bits<W>,
) -> impl Iterator<Item = Bits<W>> {
    std::iter::from_fn(move || {
        let part = component(touching, vertices, Bits::only(vertices.first()?));
        vertices -= part;
        Some(part)
    })
}
