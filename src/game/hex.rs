use super::{Cell, Move, Player, Position, Size, SizeError};

/// A game of Hex.
///
/// Red starts and joins top to bottom; Blue joins left to right. A cell is `(i, j)`: column, then
/// row, both from 1. Around the cells lies a ring of borders: rows 0 and `rows + 1` are Red's,
/// columns 0 and `columns + 1` are Blue's, and its four corners are nobody's.
///
/// ```
/// use hex_game::{Hex, Player};
///
/// let mut hex = Hex::new(2)?;
/// assert!(hex.click(1, 1));
/// assert!(!hex.click(1, 1));
/// assert!(hex.click(2, 1));
/// assert!(hex.click(1, 2));
/// assert_eq!(hex.winner(), Player::Red);
/// assert_eq!(hex.current_player(), Player::NoOne);
/// # Ok::<(), hex_game::SizeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hex {
    position: Position,
}

impl Hex {
    /// An empty `n` by `n` board.
    ///
    /// # Errors
    /// If `n` is not from 1 to 64.
    pub fn new(n: usize) -> Result<Hex, SizeError> {
        Hex::with_size(n, n)
    }

    /// An empty board of any shape.
    ///
    /// # Errors
    /// If `columns` or `rows` is not from 1 to 64.
    pub fn with_size(columns: usize, rows: usize) -> Result<Hex, SizeError> {
        Ok(Hex::from_position(Position::new(Size::new(columns, rows)?)))
    }

    /// The owner of a cell or of a border cell; `NoOne` beyond the ring.
    pub fn get(&self, i: usize, j: usize) -> Player {
        self.position.board.owner_at(i, j).into()
    }

    /// Plays `(i, j)` for the player to move. Returns `false`, and changes nothing, if the cell is
    /// taken or not on the board, or if the game is over.
    pub fn click(&mut self, i: usize, j: usize) -> bool {
        let cell = self.position.size().cell(i.wrapping_sub(1), j.wrapping_sub(1));
        cell.is_some_and(|cell| self.claim(cell))
    }

    /// The player to move; `NoOne` once the game is won.
    pub fn current_player(&self) -> Player {
        self.position.winner().is_none().then_some(self.position.to_move).into()
    }

    /// The winner; `NoOne` until the game is won.
    pub fn winner(&self) -> Player {
        self.position.winner().into()
    }

    /// The id of the connected group that `(i, j)` belongs to, borders included. A lone or empty
    /// cell's is `i + (columns + 2) * j`, and a group has the id of one of its members.
    pub fn label(&self, i: usize, j: usize) -> usize {
        self.position.board.label_at(i, j)
    }

    pub(crate) fn from_position(position: Position) -> Hex {
        Hex { position }
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn claim(&mut self, cell: Cell) -> bool {
        self.position.winner().is_none() && self.position.play(Move::Place(cell)).is_ok()
    }
}
