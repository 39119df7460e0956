//! A board as one graph for each side, numbered so that stones take no room in a bitboard.
//!
//! Vertices 0 and 1 are the side's own edges. The empty cells follow, with the same numbers for both
//! sides, and then the side's groups that touch no edge.

use super::reach::component;
use crate::engine::bits::Bits;
use crate::game::{Board, Cell, Color, PerColor};

pub(super) const EDGES: [usize; 2] = [0, 1];
const FIRST_CELL: usize = EDGES.len();

/// A board's vertices, before a bitboard width is chosen.
pub(super) struct Numbering<'a> {
    board: &'a Board,
    cells: Vec<Cell>,
    /// The vertex of each cell or of its group, by the cell's index.
    vertex_at: Vec<usize>,
    counts: PerColor<usize>,
}

impl Numbering<'_> {
    /// The game on `board` must not be over.
    pub fn of(board: &Board) -> Numbering<'_> {
        let size = board.size();
        let cells: Vec<Cell> = board.empty_cells().collect();
        let mut vertex_at = vec![0; size.area()];
        for (number, &cell) in cells.iter().enumerate() {
            vertex_at[size.index(cell)] = FIRST_CELL + number;
        }
        let (last_column, last_row) = (size.columns() + 1, size.rows() + 1);
        let mut vertex_of_label = vec![None; (last_column + 1) * (last_row + 1)];
        for (i, j, edge) in [(1, 0, 0), (1, last_row, 1), (0, 1, 0), (last_column, 1, 1)] {
            vertex_of_label[board.label_at(i, j)] = Some(edge);
        }
        let mut counts = PerColor([FIRST_CELL + cells.len(); 2]);
        for (cell, color) in board.stones() {
            let label = board.label_at(cell.column() + 1, cell.row() + 1);
            vertex_at[size.index(cell)] = *vertex_of_label[label].get_or_insert_with(|| {
                counts[color] += 1;
                counts[color] - 1
            });
        }
        Numbering { board, cells, vertex_at, counts }
    }

    /// The vertex of an empty cell, or of a stone's group.
    pub fn vertex(&self, cell: Cell) -> usize {
        self.vertex_at[self.board.size().index(cell)]
    }

    pub fn vertex_count(&self) -> usize {
        self.counts[Color::Red].max(self.counts[Color::Blue])
    }
}

pub(super) struct Graph<const W: usize> {
    pub board: Board,
    cells: Vec<Cell>,
    /// The vertices that touch each vertex.
    pub touching: PerColor<Vec<Bits<W>>>,
    /// The vertices that are made of stones: edges and groups.
    pub solid: PerColor<Bits<W>>,
    pub empty: Bits<W>,
}

impl<const W: usize> Graph<W> {
    pub fn new(numbering: Numbering) -> Graph<W> {
        let Numbering { board, cells, vertex_at, counts } = numbering;
        let size = board.size();
        let touching = PerColor::from_fn(|color| {
            let mut touching = vec![Bits::NONE; counts[color]];
            for (vertex, &cell) in (FIRST_CELL..).zip(&cells) {
                let passable =
                    size.neighbours(cell).filter(|&next| board.get(next) != Some(!color));
                let edges = EDGES.into_iter().filter(|&edge| size.touches_edges(cell, color)[edge]);
                for other in passable.map(|next| vertex_at[size.index(next)]).chain(edges) {
                    touching[vertex] |= Bits::only(other);
                    touching[other] |= Bits::only(vertex);
                }
            }
            touching
        });
        let empty: Bits<W> = (FIRST_CELL..FIRST_CELL + cells.len()).collect();
        let solid = PerColor::from_fn(|color| (0..counts[color]).collect::<Bits<W>>() - empty);
        Graph { board: board.clone(), cells, touching, solid, empty }
    }

    pub fn cell(&self, vertex: usize) -> Cell {
        self.cells[vertex - FIRST_CELL]
    }

    pub fn cells(&self, vertices: Bits<W>) -> impl Iterator<Item = Cell> {
        vertices.into_iter().map(|vertex| self.cell(vertex))
    }

    /// The vertices that `color` reaches from one edge over its groups and the cells of `area`.
    pub fn reached(&self, color: Color, edge: usize, area: Bits<W>) -> Bits<W> {
        let passable = area | self.solid[color].without(EDGES[0]).without(EDGES[1]);
        component(&self.touching[color], passable, Bits::only(edge))
    }

    /// Whether the board looks the same when turned by half.
    pub fn is_symmetric(&self) -> bool {
        let size = self.board.size();
        size.cells().all(|cell| self.board.get(cell) == self.board.get(size.rotated(cell)))
    }

    /// Where cells land when a symmetric board is turned by half, which reverses their order.
    pub fn rotated(&self, cells: Bits<W>) -> Bits<W> {
        cells.into_iter().map(|vertex| 2 * FIRST_CELL + self.cells.len() - 1 - vertex).collect()
    }

    /// The board with more stones on it.
    pub fn board_with(&self, stones: PerColor<Bits<W>>) -> Board {
        let mut board = self.board.clone();
        for color in Color::BOTH {
            self.cells(stones[color]).for_each(|cell| board.place(cell, color));
        }
        board
    }
}
