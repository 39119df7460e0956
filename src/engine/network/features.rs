//! The network's input planes. Changing any of them needs a new weights format version.

use std::array::from_fn;

use super::distance::{Terrain, UNREACHED, Wave};
use super::grid::{Grid, View};
use super::layers::{Group, LANES, ONE};
use crate::game::{Board, Size};

pub const PLANES: usize = 24;

const OWN_STONE: usize = 0;
const OPPOSING_STONE: usize = 1;
const EMPTY: usize = 2;
/// Four planes: top, bottom, left, right.
const ON_EDGE: usize = 3;
/// How much shorter the mover's crossing is than the opponent's.
const SHAPE: usize = 7;
/// For each side and each kind of distance, the four planes of [`Features::add_routes`].
const ROUTES: usize = 8;

/// A position as the network reads it. Reusing one avoids allocation.
pub struct Features {
    grid: Grid,
    planes: Vec<[Group; PLANES.div_ceil(LANES)]>,
    terrain: [Vec<Terrain>; 2],
    wave: Wave,
    distances: [Vec<u16>; 2],
    stones_needed: [usize; 2],
}

impl Default for Features {
    fn default() -> Features {
        Features {
            grid: Grid::new(Size::default()),
            planes: Vec::new(),
            terrain: Default::default(),
            wave: Wave::default(),
            distances: Default::default(),
            stones_needed: [0; 2],
        }
    }
}

impl Features {
    pub fn read(&mut self, board: &Board, view: View) {
        if self.grid.size() != view.size() {
            self.grid = Grid::new(view.size());
        }
        self.add_stones(board, view);
        for side in 0..2 {
            self.stones_needed[side] = self.add_routes(side, 1, ROUTES + 8 * side).into();
            self.add_routes(side, 2, ROUTES + 8 * side + 4);
        }
    }

    /// The planes of each cell of the view, row by row, with 512 standing for one.
    pub fn cells(&self) -> impl Iterator<Item = [i16; PLANES]> {
        let planes = |slot: usize| from_fn(|n| self.planes[slot][n / LANES].0[n % LANES]);
        self.grid.slots().iter().map(move |&slot| planes(slot))
    }

    /// The fewest stones with which the mover, then the opponent, could join their edges.
    pub(crate) fn stones_needed(&self) -> [usize; 2] {
        self.stones_needed
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(super) fn padded_planes(&self) -> &[Group] {
        self.planes.as_flattened()
    }

    fn add_stones(&mut self, board: &Board, view: View) {
        let (grid, size) = (&self.grid, view.size());
        self.planes.clear();
        self.planes.resize(grid.slot_count(), Default::default());
        for terrain in &mut self.terrain {
            terrain.clear();
            terrain.resize(grid.slot_count(), Terrain::Wall);
        }
        let shape = (size.columns() as i16 - size.rows() as i16).clamp(-2, 2) * ONE / 2;
        for cell in board.size().cells() {
            let slot = grid.slots()[view.index(cell)];
            let (plane, own, opposing) = match board.get(cell) {
                None => (EMPTY, Terrain::Empty, Terrain::Empty),
                Some(color) if color == view.mover => (OWN_STONE, Terrain::Stone, Terrain::Wall),
                Some(_) => (OPPOSING_STONE, Terrain::Wall, Terrain::Stone),
            };
            (self.planes[slot][0].0[plane], self.planes[slot][0].0[SHAPE]) = (ONE, shape);
            (self.terrain[0][slot], self.terrain[1][slot]) = (own, opposing);
        }
        for edge in 0..4 {
            grid.edge(edge).for_each(|slot| self.planes[slot][0].0[ON_EDGE + edge] = ONE);
        }
    }

    /// Fills four planes: nearness to each of a side's edges, how little a route through the cell
    /// loses against the best, and how short the best is. Returns that length.
    fn add_routes(&mut self, side: usize, witnesses: u16, first_plane: usize) -> u16 {
        let terrain = &self.terrain[side];
        for (edge, distances) in self.distances.iter_mut().enumerate() {
            self.wave.spread(&self.grid, terrain, 2 * side + edge, witnesses, distances);
        }
        let [first, second] = &self.distances;
        let through = |slot: usize| {
            (first[slot] + second[slot] - u16::from(terrain[slot] == Terrain::Empty)).min(UNREACHED)
        };
        let best = self.grid.slots().iter().map(|&slot| through(slot)).min().unwrap_or(UNREACHED);
        for &slot in self.grid.slots() {
            let slack =
                if through(slot) == UNREACHED { UNREACHED } else { 3 * (through(slot) - best) };
            self.planes[slot][first_plane / LANES].0[first_plane % LANES..][..4]
                .copy_from_slice(&[first[slot], second[slot], slack, best].map(nearness));
        }
        best
    }
}

/// One at distance zero, a half at three, and fading slowly enough to tell large boards apart.
fn nearness(distance: u16) -> i16 {
    const TABLE: [i16; 128] = {
        let mut table = [0; 128];
        let mut distance = 0;
        while distance < 127 {
            table[distance] = 3 * ONE / (3 + distance as i16);
            distance += 1;
        }
        table
    };
    TABLE[usize::from(distance).min(127)]
}
