use std::ops::{Index, IndexMut, Not};

/// A cell's owner, the player to move, or the winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Moves first, and joins top to bottom.
    Red,
    /// Joins left to right.
    Blue,
    /// An empty cell, nobody to move, or no winner yet.
    NoOne,
}

/// One of the two sides: a [`Player`] who is somebody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    Red,
    Blue,
}

impl Color {
    pub const BOTH: [Color; 2] = [Color::Red, Color::Blue];

    /// The untranslated name that JSON and settings use.
    pub fn keyword(self) -> &'static str {
        match self {
            Color::Red => "red",
            Color::Blue => "blue",
        }
    }
}

impl Not for Color {
    type Output = Color;

    fn not(self) -> Color {
        match self {
            Color::Red => Color::Blue,
            Color::Blue => Color::Red,
        }
    }
}

impl From<Option<Color>> for Player {
    fn from(color: Option<Color>) -> Player {
        match color {
            Some(Color::Red) => Player::Red,
            Some(Color::Blue) => Player::Blue,
            None => Player::NoOne,
        }
    }
}

/// A value for each side, Red's first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PerColor<T>(pub [T; 2]);

impl<T> PerColor<T> {
    pub fn from_fn(value_of: impl FnMut(Color) -> T) -> Self {
        PerColor(Color::BOTH.map(value_of))
    }

    pub fn exchange(&mut self) {
        self.0.reverse();
    }
}

impl<T> Index<Color> for PerColor<T> {
    type Output = T;

    fn index(&self, color: Color) -> &T {
        &self.0[color as usize]
    }
}

impl<T> IndexMut<Color> for PerColor<T> {
    fn index_mut(&mut self, color: Color) -> &mut T {
        &mut self.0[color as usize]
    }
}
