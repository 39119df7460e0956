//! Distances from an edge, which carry news across the board further than convolutions do.

use super::grid::Grid;

/// Further than any real distance, and still safe to double.
pub(super) const UNREACHED: u16 = u16::MAX / 2;

/// What a slot is to the side whose distances are measured.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Terrain {
    Wall,
    Empty,
    Stone,
}

/// A breadth-first wave that passes through stones at no cost.
#[derive(Default)]
pub(super) struct Wave {
    /// For each slot, how many more sources it must hear from, and the last one that it heard.
    listeners: Vec<(u16, u16)>,
    /// Slots that still have to tell their neighbours of a source, at this distance and the next.
    now: Vec<(u16, u16)>,
    next: Vec<(u16, u16)>,
}

impl Wave {
    /// Counts the empty cells from `edge` to each slot, itself included. A slot is reached once
    /// `witnesses` different cells next to it or its group are: one gives the shortest path, and two
    /// give the two-distance, which lets the opponent block the best way at each step.
    pub fn spread(
        &mut self,
        grid: &Grid,
        terrain: &[Terrain],
        edge: usize,
        witnesses: u16,
        distances: &mut Vec<u16>,
    ) {
        distances.clear();
        distances.resize(terrain.len(), UNREACHED);
        self.listeners.clear();
        self.listeners.extend(
            terrain.iter().map(|&kind| (if kind == Terrain::Wall { 0 } else { witnesses }, 0)),
        );

        let mut distance = 0;
        let mut tell = |wave: &mut Wave, slot: usize, source: u16, distance: u16| {
            let (missing, last_heard) = &mut wave.listeners[slot];
            if *missing == 0 || *last_heard == source {
                return;
            }
            (*missing, *last_heard) = (*missing - 1, source);
            if terrain[slot] == Terrain::Stone {
                wave.now.push((slot as u16, source));
                if *missing == 0 {
                    distances[slot] = distance;
                }
            } else if *missing == 0 {
                wave.next.push((slot as u16, slot as u16));
                distances[slot] = distance + 1;
            }
        };
        for slot in grid.edge(edge).map(|cell| grid.slots()[cell]) {
            (0..witnesses).for_each(|n| tell(self, slot, u16::MAX - n, 0));
        }
        while !(self.now.is_empty() && self.next.is_empty()) {
            while let Some((slot, source)) = self.now.pop() {
                for neighbour in grid.around(slot.into()) {
                    tell(self, neighbour, source, distance);
                }
            }
            std::mem::swap(&mut self.now, &mut self.next);
            distance += 1;
        }
    }
}
