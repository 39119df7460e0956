//! Places a game's nodes on a grid: a row for each depth, and a lane for each line of play.

use std::ops::Range;

use crate::record::{Game, NodeId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub row: u32,
    pub lane: u32,
    /// The number of moves up to the node.
    pub number: u32,
}

#[derive(Default)]
pub struct TreeLayout {
    spots: Vec<Spot>,
    /// Every node, by row and then by lane.
    sorted: Vec<NodeId>,
    pub rows: u32,
    pub lanes: u32,
}

impl TreeLayout {
    /// Each line takes the first lane that is right of all earlier lines, so no two cross.
    pub fn new(game: &Game) -> TreeLayout {
        let mut spots = vec![Spot::default(); game.id_limit()];
        let mut first_free: Vec<u32> = Vec::new();
        let mut sorted: Vec<NodeId> = game.nodes().collect();
        for &id in &sorted {
            let mut spot = Spot::default();
            if let Some(parent) = game.parent(id) {
                spot = spots[parent.index()];
                spot.row += 1;
                spot.number += u32::from(game.node(id).played().is_some());
                if game.first_child(parent) != Some(id) {
                    let along_line =
                        first_free.iter().skip(spot.row as usize).zip(game.line_from(id));
                    spot.lane = along_line.map(|(&lane, _)| lane).max().unwrap_or_default();
                }
            }
            first_free.resize(first_free.len().max(spot.row as usize + 1), 0);
            first_free[spot.row as usize] = spot.lane + 1;
            spots[id.index()] = spot;
        }
        // Within a row, nodes were placed from left to right.
        sorted.sort_by_key(|id| spots[id.index()].row);
        let (rows, lanes) = (first_free.len() as u32, first_free.into_iter().max().unwrap_or(1));
        TreeLayout { spots, sorted, rows, lanes }
    }

    pub fn spot(&self, id: NodeId) -> Spot {
        self.spots[id.index()]
    }

    /// The nodes of a row in these lanes, and the next to their right, whose edge may cross them.
    pub fn nodes_in(&self, row: u32, lanes: Range<u32>) -> &[NodeId] {
        let index_of = |row, lane| {
            self.sorted.partition_point(|&id| (self.spot(id).row, self.spot(id).lane) < (row, lane))
        };
        let end = (index_of(row, lanes.end) + 1).min(index_of(row + 1, 0));
        &self.sorted[index_of(row, lanes.start)..end]
    }

    pub fn node_at(&self, row: u32, lane: u32) -> Option<NodeId> {
        self.nodes_in(row, lane..lane).first().copied().filter(|&id| self.spot(id).lane == lane)
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IteratorRandom;

    use super::*;
    use crate::game::{Move, Size};

    fn random_tree(seed: u64) -> Game {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut game = Game::new(Size::default());
        for _ in 0..150 {
            let parent = game.nodes().choose(&mut rng).unwrap();
            let cell = game.position(parent).board.empty_cells().choose(&mut rng).unwrap();
            game.play(parent, Move::Place(cell)).unwrap();
        }
        game.promote(game.nodes().choose(&mut rng).unwrap());
        game.delete(game.nodes().last().unwrap());
        game
    }

    #[test]
    fn every_node_has_a_spot_of_its_own_and_no_edges_cross() {
        for game in (0..20).map(random_tree) {
            let layout = TreeLayout::new(&game);
            for id in game.nodes() {
                let Spot { row, lane, number } = layout.spot(id);
                assert_eq!(layout.node_at(row, lane), Some(id));
                assert_eq!(number as usize, game.position(id).turns);
            }
            assert!(game.line_from(NodeId::ROOT).all(|id| layout.spot(id).lane == 0));
            for row in 1..layout.rows {
                let nodes = layout.nodes_in(row, 0..layout.lanes);
                let parent_lane = |id| layout.spot(game.parent(id).unwrap()).lane;
                for pair in
                    nodes.windows(2).filter(|pair| game.parent(pair[0]) != game.parent(pair[1]))
                {
                    assert!(layout.spot(pair[0]).lane < parent_lane(pair[1]));
                }
            }
        }
    }
}
