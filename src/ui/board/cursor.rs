//! The keyboard's cell, and what a screen reader hears about it.

use crate::game::{Cell, Position, Size};
use crate::text::speech;

#[derive(Default)]
pub(super) struct Cursor {
    /// The middle one until it is moved.
    cell: Option<Cell>,
    /// It is drawn only for those who use the keyboard.
    pub is_shown: bool,
    /// The start of a cell's name.
    typed: String,
    /// The last move and the result.
    news: String,
    is_news_fresh: bool,
    /// Said once, before all else.
    aside: String,
}

impl Cursor {
    pub fn cell(&self, size: Size) -> Cell {
        let middle = Cell::new(size.columns() / 2, size.rows() / 2);
        self.cell.filter(|&cell| size.contains(cell)).unwrap_or(middle)
    }

    pub fn move_to(&mut self, cell: Cell, is_shown: bool) {
        (self.cell, self.is_shown, self.is_news_fresh) = (Some(cell), is_shown, false);
        self.typed.clear();
        self.aside.clear();
    }

    /// Follows a name as it is typed. Returns `false` for one that the board does not have.
    pub fn type_letter(&mut self, letter: char, size: Size) -> bool {
        let named = |name: &str| {
            let cell = Cell::parse(name).or_else(|| {
                Cell::parse(&format!("{name}{}", self.cell(size).row() + 1))
                    .filter(|_| name.chars().all(char::is_alphabetic))
            });
            cell.filter(|&cell| size.contains(cell))
        };
        let (longer, fresh) = (format!("{}{letter}", self.typed), letter.to_string());
        let found =
            [longer.clone(), fresh].into_iter().find_map(|name| Some((named(&name)?, name)));
        match found {
            Some((cell, name)) => {
                self.move_to(cell, true);
                self.typed = name;
                true
            }
            None => {
                self.typed = if letter.is_alphabetic() { letter.to_string() } else { longer };
                false
            }
        }
    }

    /// Whether Return may play: not after a name that the board lacks. Ends the typing.
    pub fn confirm(&mut self, size: Size) -> bool {
        let typed = std::mem::take(&mut self.typed);
        typed.is_empty() || Cell::parse(&typed) == Some(self.cell(size))
    }

    pub fn tell(&mut self, news: String) {
        if news != self.news {
            (self.news, self.is_news_fresh) = (news, true);
            self.aside.clear();
        }
    }

    pub fn say(&mut self, aside: String) {
        // Only a change is spoken, so the same words asked for again must differ.
        self.aside = if aside == self.aside { aside + " " } else { aside };
    }

    /// The board's accessible name, with the latest first: speech stops at the next key.
    pub fn description(&self, position: &Position) -> String {
        let cursor = speech::cursor(&position.board, self.cell(position.size()));
        let mut parts = [&self.aside, &cursor, &self.news];
        if self.is_news_fresh {
            parts.swap(1, 2);
        }
        let parts: Vec<&str> =
            parts.into_iter().map(String::as_str).filter(|part| !part.is_empty()).collect();
        speech::board(&parts.join(" "), position.size())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cell that Return plays after these keys.
    fn played(size: &str, keys: &str) -> Option<String> {
        let (mut cursor, size) = (Cursor::default(), size.parse().unwrap());
        keys.chars().for_each(|letter| _ = cursor.type_letter(letter, size));
        cursor.confirm(size).then(|| cursor.cell(size).to_string())
    }

    #[test]
    fn a_typed_name_is_played_only_if_the_board_has_it() {
        for (size, keys, cell) in [
            ("11", "c3", "c3"),
            ("11", "K10", "k10"),
            ("11", "c3d11", "d11"),
            ("64", "ab12", "ab12"),
            ("11", "xc4", "c4"),
            ("11", "", "f6"),
        ] {
            assert_eq!(played(size, keys).as_deref(), Some(cell), "{keys}");
        }
        for keys in ["c12", "z1", "c", "7", "c0", "c3z"] {
            assert_eq!(played("11", keys), None, "{keys}");
        }
    }
}
