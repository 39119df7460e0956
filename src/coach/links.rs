//! Which stones are safely joined, and by what.

use serde::{Deserialize, Serialize};

use crate::engine::Limit;
use crate::engine::solver::{self, Connection, Group};
use crate::game::{Board, Cell, Color};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum End {
    Stone(Cell),
    /// The owner's top or left edge.
    FirstEdge,
    SecondEdge,
}

impl End {
    pub(crate) const EDGES: [End; 2] = [End::FirstEdge, End::SecondEdge];

    pub fn stone(self) -> Option<Cell> {
        match self {
            End::Stone(cell) => Some(cell),
            End::FirstEdge | End::SecondEdge => None,
        }
    }

    /// Whether a stone of `color` on `cell` would touch this end.
    pub(super) fn touches(self, cell: Cell, board: &Board, color: Color) -> bool {
        match self {
            End::Stone(stone) => stone.distance(cell) == 1,
            End::FirstEdge => board.size().touches_edges(cell, color)[0],
            End::SecondEdge => board.size().touches_edges(cell, color)[1],
        }
    }
}

/// A connection that the opponent cannot cut, as long as each intrusion is answered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    pub ends: [End; 2],
    /// The empty cells that it needs.
    pub carrier: Vec<Cell>,
}

/// One side's connections.
#[derive(Clone, Debug)]
pub struct Links {
    pub color: Color,
    /// The smallest links that join what can be joined. Within one connected component, no two
    /// share a cell.
    pub links: Vec<Link>,
    groups: Vec<Group>,
    /// For each group, its connected component: groups that links join have the same number. The
    /// first two groups are the edges.
    components: Vec<usize>,
    /// Every connection that was found, whether or not it is among `links`, the smallest first.
    connections: Vec<Connection>,
}

impl Links {
    /// Connections whose carriers have at most `widest` cells. The game must not be over.
    pub fn find(board: &Board, color: Color, widest: usize, limit: &Limit) -> Links {
        let (groups, mut connections) = solver::connections(board, color, widest, limit);
        connections.retain(|connection| connection.carrier.len() <= widest);
        connections.sort_by_key(|connection| connection.carrier.len());
        Links::choose(board, color, (groups, connections))
    }

    fn choose(
        board: &Board,
        color: Color,
        (groups, connections): (Vec<Group>, Vec<Connection>),
    ) -> Links {
        let mut components: Vec<usize> = (0..groups.len()).collect();
        let mut taken: Vec<&Connection> = Vec::new();
        for connection in &connections {
            let [one, other] = connection.ends.map(|end| components[end]);
            let clashes = |known: &&Connection| {
                [one, other].contains(&components[known.ends[0]])
                    && known.carrier.iter().any(|cell| connection.carrier.contains(cell))
            };
            if one != other && !taken.iter().any(clashes) {
                components
                    .iter_mut()
                    .filter(|component| **component == other)
                    .for_each(|component| *component = one);
                taken.push(connection);
            }
        }
        let links = taken.iter().map(|taken| link(board, color, &groups, taken)).collect();
        Links { color, links, groups, components, connections }
    }

    /// The bridges alone, which are quick to find. `None` once the game is over.
    pub fn bridges(board: &Board, color: Color) -> Option<Links> {
        board.winner().is_none().then(|| Links::choose(board, color, solver::bridges(board, color)))
    }

    /// Whether nothing but bridges is left between the edges of `color`.
    pub fn are_bridges_enough(board: &Board, color: Color) -> bool {
        Links::bridges(board, color)
            .map_or(board.winner() == Some(color), |links| links.is_complete())
    }

    pub fn is_complete(&self) -> bool {
        self.components[0] == self.components[1]
    }

    /// The stones that are joined to an edge, by links or directly.
    pub fn anchored_stones(&self) -> impl Iterator<Item = Cell> {
        let groups = self.groups.iter().zip(&self.components);
        groups
            .filter(|(_, component)| self.components[..2].contains(component))
            .flat_map(|(group, _)| group.stones.clone())
    }

    /// Whether a stone touches an edge through its group, or has a connection to it.
    pub(crate) fn reaches(&self, stone: Cell, edge: usize) -> bool {
        self.joins([End::Stone(stone), End::EDGES[edge]])
    }

    /// Whether two ends are in one group, or joined by links or by a connection of their own.
    pub fn joins(&self, ends: [End; 2]) -> bool {
        let group = |end| match end {
            End::Stone(stone) => self.group_of(stone),
            End::FirstEdge => Some(0),
            End::SecondEdge => Some(1),
        };
        let [Some(one), Some(other)] = ends.map(group) else { return false };
        self.components[one] == self.components[other]
            || self.connections.iter().any(|it| it.ends == [one, other] || it.ends == [other, one])
    }

    /// The smallest connection from a stone's group to an edge.
    pub(super) fn link_to_edge(&self, stone: Cell, edge: usize) -> Option<Link> {
        let group = self.group_of(stone)?;
        let joins =
            |found: &&Connection| found.ends == [edge, group] || found.ends == [group, edge];
        let carrier = self.connections.iter().find(joins)?.carrier.clone();
        Some(Link { ends: [End::Stone(stone), End::EDGES[edge]], carrier })
    }

    fn group_of(&self, stone: Cell) -> Option<usize> {
        self.groups.iter().position(|group| group.stones.contains(&stone))
    }
}

/// A connection joins whole groups, but a link is drawn between two points. Each end is the stone
/// or edge of its group that touches the most cells of the carrier.
fn link(board: &Board, color: Color, groups: &[Group], connection: &Connection) -> Link {
    let nearest = |group: usize| {
        let Group { edge, stones } = &groups[group];
        let parts = stones.iter().copied().map(End::Stone).chain(edge.map(|edge| End::EDGES[edge]));
        let contacts = |end: &End| {
            connection.carrier.iter().filter(|&&cell| end.touches(cell, board, color)).count()
        };
        parts.max_by_key(contacts).expect("a group has a stone or an edge")
    };
    let mut ends = connection.ends.map(nearest);
    ends.sort_by_key(|end| !matches!(end, End::Stone(_)));
    Link { ends, carrier: connection.carrier.clone() }
}

/// The bridges of `color` of which the opponent has taken one cell, each with the other cell as its
/// carrier.
pub(super) fn attacked_bridges(board: &Board, color: Color, last_cell: Cell) -> Vec<Link> {
    let size = board.size();
    let stones = size.neighbours(last_cell).filter(|&next| board.get(next) == Some(color));
    let edges = End::EDGES.into_iter().filter(|edge| edge.touches(last_cell, board, color));
    let around: Vec<End> = stones.map(End::Stone).chain(edges).collect();
    let intruders: Vec<Cell> =
        size.neighbours(last_cell).filter(|&next| board.get(next) == Some(!color)).collect();
    let pairs = (0..around.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
    pairs
        .map(|pair| pair.map(|index| around[index]))
        .filter(|&[one, other]| group_label(board, color, one) != group_label(board, color, other))
        .filter(|ends| {
            intruders.iter().any(|&cell| ends.iter().all(|end| end.touches(cell, board, color)))
        })
        .map(|ends| Link { ends, carrier: vec![last_cell] })
        .collect()
}

/// The id of the group of `color` that an end belongs to.
pub(super) fn group_label(board: &Board, color: Color, end: End) -> usize {
    let line = match end {
        End::Stone(cell) => return board.label_at(cell.column() + 1, cell.row() + 1),
        End::FirstEdge => 0,
        End::SecondEdge => board.size().crossing(color) + 1,
    };
    if color == Color::Red { board.label_at(1, line) } else { board.label_at(line, 1) }
}
