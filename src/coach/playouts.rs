//! Games between two careless players: each empty cell falls to either side by the toss of a coin,
//! except that a step into a bridge is mostly answered. Unlike the network's value, the share of
//! these games that a side wins still moves when the game is decided in theory.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::game::{Board, Cell, Color, NEIGHBOUR_STEPS, Size};

/// A game costs in proportion to the board's area, so this is shared out by the area.
const GAMES_TIMES_AREA: usize = 160_000;
const LEAST_GAMES: usize = 900;
const MOST_GAMES: usize = 1500;
/// One step into a bridge in this many goes unanswered.
const OVERSIGHT: u32 = 8;

#[derive(Clone, Copy)]
struct Toss {
    place: u16,
    color: Color,
    is_answered: bool,
}

/// The same seeded games are played after every move, so that two moves differ by little noise.
pub(super) struct Playouts {
    size: Size,
    mover: Color,
    /// The board with its border ring, row by row.
    start: Vec<Option<Color>>,
    games: Vec<Vec<Toss>>,
}

impl Playouts {
    pub fn new(board: &Board, mover: Color) -> Playouts {
        let size = board.size();
        let places =
            (0..size.rows() + 2).flat_map(|j| (0..size.columns() + 2).map(move |i| (i, j)));
        let mut empty: Vec<u16> = board.empty_cells().map(|it| place(size, it) as u16).collect();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let game = |_| {
            empty.shuffle(&mut rng);
            let toss = |&place: &u16| {
                let bits: u32 = rng.random();
                let color = Color::BOTH[bits as usize & 1];
                Toss { place, color, is_answered: !(bits >> 1).is_multiple_of(OVERSIGHT) }
            };
            empty.iter().map(toss).collect()
        };
        let count = (GAMES_TIMES_AREA / size.area()).clamp(LEAST_GAMES, MOST_GAMES);
        let start = places.map(|(i, j)| board.owner_at(i, j)).collect();
        Playouts { size, mover, start, games: (0..count).map(game).collect() }
    }

    pub fn count(&self) -> usize {
        self.games.len()
    }

    /// The games that the mover wins after a stone on this cell.
    pub fn wins_after(&self, cell: Cell) -> usize {
        let mut wins = 0;
        self.play(Some(cell), |_| wins += 1);
        wins
    }

    /// The games that the mover wins without a move. With them, how often the mover held each cell
    /// in those games, by its index: the higher, the more the cell matters.
    pub fn wins_after_pass(&self) -> (usize, Vec<usize>) {
        let (mut wins, mut held) = (0, vec![0; self.size.area()]);
        self.play(None, |owners| {
            wins += 1;
            for (count, cell) in held.iter_mut().zip(self.size.cells()) {
                *count += usize::from(owners[place(self.size, cell)] == Some(self.mover));
            }
        });
        (wins, held)
    }

    /// Calls `won` with the full board of each game that the mover wins.
    fn play(&self, first: Option<Cell>, mut won: impl FnMut(&[Option<Color>])) {
        let stride = self.size.columns() as isize + 2;
        let steps = NEIGHBOUR_STEPS.map(|(across, down)| across + down * stride);
        let mut owners = self.start.clone();
        for game in &self.games {
            owners.copy_from_slice(&self.start);
            let first = first.zip(game.first()).map(|(cell, &toss)| Toss {
                place: place(self.size, cell) as u16,
                color: self.mover,
                ..toss
            });
            for &Toss { place, color, is_answered } in first.iter().chain(game) {
                let place = usize::from(place);
                if owners[place].is_none() {
                    owners[place] = Some(color);
                    let around = steps.map(|step| place.wrapping_add_signed(step));
                    if is_answered && let Some(other) = rest_of_bridge(&owners, around, !color) {
                        owners[other] = Some(!color);
                    }
                }
            }
            if self.winner(&owners, steps) == self.mover {
                won(&owners);
            }
        }
    }

    /// Walks along the boundary between the colours, from the top left corner of a full board until
    /// it meets the bottom edge or the right one.
    fn winner(&self, owners: &[Option<Color>], steps: [isize; 6]) -> Color {
        let stride = self.size.columns() + 2;
        // The red place has the blue one as its neighbour in this direction.
        let (mut red, mut direction) = (1usize, 2);
        loop {
            let ahead = red.wrapping_add_signed(steps[(direction + 5) % 6]);
            if ahead / stride > self.size.rows() {
                return Color::Red;
            } else if ahead % stride > self.size.columns() {
                return Color::Blue;
            } else if owners[ahead] == Some(Color::Red) {
                (red, direction) = (ahead, (direction + 1) % 6);
            } else {
                direction = (direction + 5) % 6;
            }
        }
    }
}

fn place(size: Size, cell: Cell) -> usize {
    cell.column() + 1 + (size.columns() + 2) * (cell.row() + 1)
}

/// The empty place among these six that lies between two of `owner`'s.
fn rest_of_bridge(owners: &[Option<Color>], around: [usize; 6], owner: Color) -> Option<usize> {
    let mask =
        |wanted| (0..6).fold(0u32, |mask, n| mask | u32::from(owners[around[n]] == wanted) << n);
    let own = mask(Some(owner));
    let gaps = mask(None) & (own << 1 | own >> 5) & (own >> 1 | own << 5);
    (gaps != 0).then(|| around[gaps.trailing_zeros() as usize])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_winner_of_a_full_board_is_that_of_the_rules() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..300 {
            let size = Size::new(rng.random_range(1..7), rng.random_range(1..7)).unwrap();
            let stones = size.cells().map(|cell| (cell, Color::BOTH[rng.random_range(0..2)]));
            let board = Board::with_stones(size, stones);
            let playouts = Playouts::new(&board, board.winner().unwrap());
            assert_eq!(playouts.wins_after_pass().0, playouts.count(), "{board:?}");
        }
    }

    #[test]
    fn the_centre_of_an_empty_board_wins_more_games_than_a_sharp_corner() {
        let playouts = Playouts::new(&Board::new(Size::square(5).unwrap()), Color::Blue);
        let [centre, corner] = [2, 0].map(|line| playouts.wins_after(Cell::new(line, line)));
        let even = playouts.count() / 2;
        assert!(playouts.wins_after_pass().0.abs_diff(even) < even / 10);
        assert!(centre > corner + even / 4, "{centre}, {corner}");
    }
}
