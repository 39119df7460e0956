//! Distances from an edge, which carry news across the board further than convolutions do.

use std::array::from_fn;

use crate::engine::bits::Bits;
use crate::game::{MAX_SIDE, Size};

/// Further than any real distance, and still safe to double.
pub(super) const UNREACHED: u16 = u16::MAX / 2;

/// What a cell is to the side whose distances are measured.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Terrain {
    Wall,
    Empty,
    Stone,
}

/// The empty cells on the way from each of a side's edges to each cell, itself included. First along the
/// shortest path; then by the two-distance, which lets the opponent block the best way at each step.
pub(super) type Distances = [[Vec<u16>; 2]; 2];

/// The indices of the cells along the top, bottom, left or right edge.
pub(super) fn edge_cells(size: Size, edge: usize) -> impl Iterator<Item = usize> {
    let (columns, rows) = (size.columns(), size.rows());
    let (first, step, length) = match edge {
        0 => (0, 1, columns),
        1 => (columns * (rows - 1), 1, columns),
        2 => (0, columns, rows),
        _ => (columns - 1, columns, rows),
    };
    (0..length).map(move |n| first + n * step)
}

/// Measures boards of one size, with sets that are no wider than it needs.
pub(super) enum Surveyor {
    Small(Wave<2>),
    Medium(Wave<4>),
    Large(Wave<12>),
    Largest(Wave<{ MAX_SIDE * MAX_SIDE / 64 }>),
}

impl Surveyor {
    pub fn new(size: Size) -> Surveyor {
        match size.area().div_ceil(64) {
            ..=2 => Surveyor::Small(Wave::new(size)),
            3..=4 => Surveyor::Medium(Wave::new(size)),
            5..=12 => Surveyor::Large(Wave::new(size)),
            _ => Surveyor::Largest(Wave::new(size)),
        }
    }

    /// Side 0 joins top to bottom, and side 1 left to right.
    pub fn measure(&mut self, terrain: &[Terrain], side: usize, distances: &mut Distances) {
        match self {
            Surveyor::Small(wave) => wave.measure(terrain, side, distances),
            Surveyor::Medium(wave) => wave.measure(terrain, side, distances),
            Surveyor::Large(wave) => wave.measure(terrain, side, distances),
            Surveyor::Largest(wave) => wave.measure(terrain, side, distances),
        }
    }
}

/// A breadth-first wave that passes through stones at no cost.
pub(super) struct Wave<const W: usize> {
    edges: Vec<Bits<W>>,
    neighbours: Vec<Bits<W>>,
    /// For each empty cell: its neighbours, the groups among them, and those groups' neighbours.
    reach: Vec<Bits<W>>,
}

impl<const W: usize> Wave<W> {
    fn new(size: Size) -> Wave<W> {
        let around = |cell| size.neighbours(cell).map(|next| size.index(next)).collect();
        Wave {
            edges: (0..4).map(|edge| edge_cells(size, edge).collect()).collect(),
            neighbours: size.cells().map(around).collect(),
            reach: Vec::new(),
        }
    }

    fn measure(&mut self, terrain: &[Terrain], side: usize, distances: &mut Distances) {
        let [empty, stones] = [Terrain::Empty, Terrain::Stone]
            .map(|kind| Bits::matching(terrain, |&cell| cell == kind));
        let mut edges: [_; 2] = from_fn(|end| self.edges[2 * side + end]);
        self.reach.clone_from(&self.neighbours);
        let mut unseen = stones;
        while let Some(stone) = unseen.first() {
            let halo = self.group_and_neighbours(stone, stones);
            unseen -= halo;
            (halo & empty).into_iter().for_each(|cell| self.reach[cell] |= halo);
            for edge in edges.iter_mut().filter(|edge| edge.meets(halo & stones)) {
                *edge |= halo;
            }
        }
        for (end, edge) in edges.into_iter().enumerate() {
            self.spread::<false>(edge, empty, stones, &mut distances[0][end]);
            self.spread::<true>(edge, empty, stones, &mut distances[1][end]);
        }
    }

    fn group_and_neighbours(&self, stone: usize, stones: Bits<W>) -> Bits<W> {
        let (mut halo, mut done) = (Bits::only(stone), Bits::NONE);
        while let Some(stone) = ((halo & stones) - done).first() {
            (halo, done) = (halo | self.neighbours[stone], done.with(stone));
        }
        halo
    }

    /// A cell is reached by the edge, or by one reached cell, or with `NEEDS_TWO` by two of them.
    fn spread<const NEEDS_TWO: bool>(
        &self,
        edge: Bits<W>,
        empty: Bits<W>,
        stones: Bits<W>,
        distances: &mut Vec<u16>,
    ) {
        distances.clear();
        distances.resize(self.reach.len(), UNREACHED);
        let (mut once, mut twice, mut unreached) = (edge, edge, empty | stones);
        for distance in 0.. {
            let front = unreached & if NEEDS_TWO { twice } else { once };
            if front.is_empty() {
                break;
            }
            unreached -= front;
            (front & stones).into_iter().for_each(|cell| distances[cell] = distance);
            (front & empty).into_iter().for_each(|cell| {
                distances[cell] = distance + 1;
                twice |= once & self.reach[cell];
                once |= self.reach[cell];
            });
        }
    }
}
