//! Tells prose from moves, and both from moves with a typing error.

use super::token::{Kind, tokens};
use crate::game::Move;

/// What a line consists of.
#[derive(Default)]
pub(super) struct Census {
    cells: usize,
    /// Swaps, passes and resignations.
    other_moves: usize,
    numbers: usize,
    colors: usize,
    words: usize,
    /// Words too long to be a mistyped cell.
    long_words: usize,
    starts_with_number: bool,
    /// Whether a cell comes before any word.
    starts_with_cell: bool,
}

impl Census {
    pub fn of(line: &str) -> Census {
        let mut census = Census::default();
        for (index, token) in tokens(line).enumerate() {
            match token.kind {
                Kind::Move(Move::Place(_)) => {
                    census.cells += 1;
                    census.starts_with_cell |= census.words == 0;
                }
                Kind::Move(_) => census.other_moves += 1,
                Kind::Number(_) => {
                    census.numbers += 1;
                    census.starts_with_number |= index == 0;
                }
                Kind::Color(_) | Kind::LetterB | Kind::LetterR => census.colors += 1,
                Kind::Word => {
                    let letters = token.text.chars().filter(|c| c.is_alphabetic()).count();
                    census.words += 1;
                    census.long_words +=
                        usize::from(letters > 2 || letters > 0 && !token.text.is_ascii());
                }
                Kind::Size(_) => {}
            }
        }
        census
    }

    /// Whether the line is prose, given that no move came before it. A date, a table's header
    /// and a sentence that mentions a cell all are.
    pub fn is_title(&self) -> bool {
        if self.cells > 0 {
            self.long_words > self.cells && !self.starts_with_cell
        } else if self.words > 0 {
            self.long_words > 0 || self.words > 1
        } else {
            self.other_moves == 0 && (self.numbers > 1 || self.colors > 0)
        }
    }

    /// Whether the line is prose, given that it follows moves. One word alone may be a typing error.
    pub fn is_footer(&self) -> bool {
        self.cells == 0
            && self.long_words > 0
            && self.words + self.colors + self.numbers > 1
            && !self.starts_with_number
    }
}

/// Splits `Round 2: a1 b2` at its colon. The label is empty if the line has none.
pub(super) fn split_label(line: &str) -> (&str, &str) {
    // A colon after a comment sign is part of the comment.
    let colon = line.split_once(':').filter(|(label, _)| !label.contains(['#', '/']));
    let split = colon.filter(|&(label, moves)| {
        let (label, moves) = (Census::of(label), Census::of(moves));
        label.words > 0 && label.cells == 0 && moves.cells > 0 && moves.words == 0
    });
    split.unwrap_or(("", line))
}
