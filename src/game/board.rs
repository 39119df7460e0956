use std::collections::VecDeque;
use std::fmt;

use super::groups::Groups;
use super::{Cell, Color, NEIGHBOUR_STEPS, PerColor, Size, column_name};

/// Stones and their groups, with no notion of turns.
///
/// Methods that take `(i, j)` count from 1 and also answer for the border ring around the cells.
#[derive(Clone)]
pub struct Board {
    size: Size,
    owners: Vec<Option<Color>>,
    groups: Groups,
    /// The roots that each side's two borders started with.
    borders: PerColor<[usize; 2]>,
    stones: usize,
    winner: Option<Color>,
}

impl Board {
    pub fn new(size: Size) -> Board {
        let (columns, rows, stride) = (size.columns(), size.rows(), size.columns() + 2);
        let mut owners = vec![None; stride * (rows + 2)];
        let mut groups = Groups::new(owners.len());
        let mut border = |color, first: usize, step: usize, length: usize| {
            (0..length).map(|n| first + n * step).fold(first, |root, id| {
                owners[id] = Some(color);
                groups.join(groups.root(id), root)
            })
        };
        let borders = PerColor([
            [1, 1 + stride * (rows + 1)].map(|first| border(Color::Red, first, 1, columns)),
            [stride, 2 * stride - 1].map(|first| border(Color::Blue, first, stride, rows)),
        ]);
        Board { size, owners, groups, borders, stones: 0, winner: None }
    }

    /// A board with these stones, which must lie on different cells of it.
    pub fn with_stones(size: Size, stones: impl IntoIterator<Item = (Cell, Color)>) -> Board {
        let mut board = Board::new(size);
        for (cell, color) in stones {
            board.place(cell, color);
        }
        board
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn stone_count(&self) -> usize {
        self.stones
    }

    /// The owner of a chain that joins two opposite edges.
    pub fn winner(&self) -> Option<Color> {
        self.winner
    }

    /// The stone on a cell of this board.
    pub fn get(&self, cell: Cell) -> Option<Color> {
        self.owners[self.id(cell)]
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.get(cell).is_none()
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.size.cells().filter(|&cell| self.get(cell).is_none())
    }

    pub fn stones(&self) -> impl Iterator<Item = (Cell, Color)> + '_ {
        self.size.cells().filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    /// The owners of the six places around a cell, borders included, in the order of
    /// [`NEIGHBOUR_STEPS`].
    pub fn owners_around(&self, cell: Cell) -> [Option<Color>; 6] {
        self.ids_around(self.id(cell)).map(|id| self.owners[id])
    }

    /// Puts a stone on a free cell.
    pub fn place(&mut self, cell: Cell, color: Color) {
        debug_assert!(self.is_free(cell));
        let id = self.id(cell);
        self.owners[id] = Some(color);
        self.stones += 1;

        let around = self.ids_around(id);
        let friends = (0..6)
            .fold(0u32, |mask, n| mask | u32::from(self.owners[around[n]] == Some(color)) << n);
        // Consecutive friends touch each other, so the first of each run stands for it.
        let mut runs =
            if friends == 0b111111 { 1 } else { friends & !(friends << 1 | friends >> 5) };
        let bridges_groups = runs.count_ones() > 1;
        let mut root = id;
        while runs != 0 {
            root = self.groups.join(root, around[runs.trailing_zeros() as usize]);
            runs &= runs - 1;
        }
        if bridges_groups && self.borders[color].iter().all(|&edge| self.groups.root(edge) == root)
        {
            self.winner = Some(color);
        }
    }

    /// A copy with one more stone, on a free cell.
    pub fn with(&self, cell: Cell, color: Color) -> Board {
        let mut board = self.clone();
        board.place(cell, color);
        board
    }

    /// Whether a stone of `color` on this free cell would join its two edges.
    pub fn would_win(&self, cell: Cell, color: Color) -> bool {
        let around = self.ids_around(self.id(cell));
        self.borders[color].iter().all(|&edge| {
            let edge = self.groups.root(edge);
            around.iter().any(|&id| self.owners[id] == Some(color) && self.groups.root(id) == edge)
        })
    }

    /// The first free cell on which `color` wins at once.
    pub fn winning_cell(&self, color: Color) -> Option<Cell> {
        self.empty_cells().find(|&cell| self.would_win(cell, color))
    }

    /// A shortest chain between the winner's edges; empty while nobody has won.
    pub fn winning_chain(&self) -> Vec<Cell> {
        let Some(color) = self.winner else { return Vec::new() };
        let size = self.size;
        let owned = |cell: &Cell| self.get(*cell) == Some(color);
        let mut came_from = vec![None; size.area()];
        let mut queue: VecDeque<Cell> =
            size.cells().filter(owned).filter(|&cell| size.touches_edges(cell, color)[1]).collect();
        for &cell in &queue {
            came_from[size.index(cell)] = Some(cell);
        }
        while let Some(cell) = queue.pop_front() {
            if size.touches_edges(cell, color)[0] {
                let back = |cell: &Cell| came_from[size.index(*cell)].filter(|from| from != cell);
                return std::iter::successors(Some(cell), back).collect();
            }
            for next in size.neighbours(cell).filter(owned) {
                if came_from[size.index(next)].is_none() {
                    came_from[size.index(next)] = Some(cell);
                    queue.push_back(next);
                }
            }
        }
        Vec::new()
    }

    /// The same game from the other side: mirrored in the long diagonal, colours exchanged.
    pub fn mirrored(&self) -> Board {
        let stones = self.stones().map(|(cell, color)| (cell.transposed(), !color));
        Board::with_stones(self.size.transposed(), stones)
    }

    pub fn owner_at(&self, i: usize, j: usize) -> Option<Color> {
        self.ring_id(i, j).and_then(|id| self.owners[id])
    }

    /// The id of the group at `(i, j)`. Beyond the ring every place is alone.
    pub fn label_at(&self, i: usize, j: usize) -> usize {
        match self.ring_id(i, j) {
            Some(id) => self.groups.root(id),
            None => i.saturating_add(self.stride().saturating_mul(j)),
        }
    }

    fn stride(&self) -> usize {
        self.size.columns() + 2
    }

    fn id(&self, cell: Cell) -> usize {
        cell.column() + 1 + self.stride() * (cell.row() + 1)
    }

    fn ring_id(&self, i: usize, j: usize) -> Option<usize> {
        (i < self.stride() && j < self.size.rows() + 2).then(|| i + self.stride() * j)
    }

    fn ids_around(&self, id: usize) -> [usize; 6] {
        let stride = self.stride() as isize;
        NEIGHBOUR_STEPS.map(|(across, down)| id.wrapping_add_signed(across + down * stride))
    }
}

/// Boards are equal when their stones are, in whatever order those were placed.
impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        self.size == other.size && self.owners == other.owners
    }
}

impl Eq for Board {}

/// A text diagram, with `R` for Red and `B` for Blue.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_diagram(f, PerColor(['R', 'B']))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl Board {
    /// Writes a text diagram with the given letter for each side's stones.
    pub fn write_diagram(&self, out: &mut impl fmt::Write, letters: PerColor<char>) -> fmt::Result {
        let (pitch, slant) = if self.size.columns() > 26 { (4, 2) } else { (2, 1) };
        write!(out, "  ")?;
        for column in 0..self.size.columns() {
            write!(out, "{:>pitch$}", column_name(column))?;
        }
        for row in 0..self.size.rows() {
            write!(out, "\n{:>width$}", row + 1, width = 2 + row * slant)?;
            for column in 0..self.size.columns() {
                let letter = self.get(Cell::new(column, row)).map_or('.', |color| letters[color]);
                write!(out, "{letter:>pitch$}")?;
            }
        }
        Ok(())
    }
}
