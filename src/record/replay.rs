//! Plays through a line in time proportional to its length.
//!
//! A `Board` rebuilds its groups whenever a stone is erased or the pieces are swapped, which a
//! record may do at each of a million nodes.

use super::Node;
use crate::game::{Board, Cell, Color, Move, Position, Size};

/// Stones without groups. Swapping the pieces only changes how they are looked at.
pub(super) struct Grid {
    size: Size,
    owners: Vec<Option<Color>>,
    mirrored: bool,
}

impl Grid {
    pub fn new(size: Size) -> Grid {
        Grid { size, owners: vec![None; size.area()], mirrored: false }
    }

    pub fn size(&self) -> Size {
        if self.mirrored { self.size.transposed() } else { self.size }
    }

    pub fn mirror(&mut self) {
        self.mirrored = !self.mirrored;
    }

    pub fn get(&self, cell: Cell) -> Option<Color> {
        self.seen(self.owners[self.index(cell)])
    }

    pub fn set(&mut self, cell: Cell, owner: Option<Color>) {
        let index = self.index(cell);
        self.owners[index] = self.seen(owner);
    }

    /// A number for `cell` that follows its stone through swaps.
    fn index(&self, cell: Cell) -> usize {
        self.size.index(if self.mirrored { cell.transposed() } else { cell })
    }

    fn seen(&self, owner: Option<Color>) -> Option<Color> {
        owner.map(|color| if self.mirrored { !color } else { color })
    }

    fn stones(&self) -> impl Iterator<Item = (Cell, Color)> {
        self.size().cells().filter_map(|cell| Some((cell, self.get(cell)?)))
    }
}

/// The state after some nodes of a line whose moves are known to be legal.
pub(super) struct Replay {
    grid: Grid,
    /// The turn that placed each stone; 0 for set-up.
    numbers: Vec<u32>,
    to_move: Color,
    last_stone: Option<Cell>,
    turns: u32,
    gave_up: Option<Color>,
}

impl Replay {
    pub fn new(size: Size) -> Replay {
        Replay {
            grid: Grid::new(size),
            numbers: vec![0; size.area()],
            to_move: Color::Red,
            last_stone: None,
            turns: 0,
            gave_up: None,
        }
    }

    /// Takes one step. `next` is the node's first child, whose colour tells who was to move
    /// after a set-up that does not say.
    pub fn advance(&mut self, node: &Node, next: Option<&Node>) {
        if let Some((color, played)) = node.played() {
            return self.play(color, played);
        }
        let setup = node.setup();
        for &(cell, owner) in &setup.stones {
            self.put(cell, owner, 0);
            self.last_stone = None;
        }
        if !setup.is_empty() {
            self.gave_up = None;
        }
        let mover = next.and_then(Node::played).filter(|(_, played)| !gives_up(*played));
        self.to_move = setup.to_move.or(mover.map(|(color, _)| color)).unwrap_or(self.to_move);
    }

    fn play(&mut self, color: Color, played: Move) {
        self.turns += 1;
        match played {
            Move::Place(cell) => {
                self.put(cell, Some(color), self.turns);
                self.last_stone = Some(cell);
            }
            Move::SwapPieces => {
                self.grid.mirror();
                self.last_stone = self.last_stone.map(Cell::transposed);
            }
            Move::Pass => self.last_stone = None,
            Move::SwapSides | Move::Resign | Move::Forfeit => {}
        }
        self.gave_up = gives_up(played).then_some(color);
        self.to_move = next_to_move(color, played);
    }

    fn put(&mut self, cell: Cell, owner: Option<Color>, number: u32) {
        self.grid.set(cell, owner);
        self.numbers[self.grid.index(cell)] = number;
    }

    pub fn position(&self, swap_rule: bool) -> Position {
        let mut position = Position::from_board(
            Board::with_stones(self.grid.size(), self.grid.stones()),
            self.to_move,
        );
        position.last_stone = self.last_stone;
        position.turns = self.turns as usize;
        position.gave_up = self.gave_up;
        position.with_swap_rule(swap_rule)
    }

    pub fn move_numbers(&self) -> Vec<(Cell, usize)> {
        let number = |cell| self.numbers[self.grid.index(cell)] as usize;
        self.grid.stones().map(|(cell, _)| (cell, number(cell))).filter(|&(_, n)| n > 0).collect()
    }
}

pub(super) fn gives_up(played: Move) -> bool {
    matches!(played, Move::Resign | Move::Forfeit)
}

/// Whose turn follows a move by `color`.
pub(super) fn next_to_move(color: Color, played: Move) -> Color {
    if played == Move::SwapSides { color } else { !color }
}
