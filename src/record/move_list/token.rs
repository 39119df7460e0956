//! Splits one line of a move list into tokens.

use crate::game::{Cell, Color, Move, Size};
use crate::record::encoding::is_blank;
use crate::record::line::split_cell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Move(Move),
    Color(Color),
    /// `B`, which is Black beside `W` and Blue beside `R`.
    LetterB,
    LetterR,
    Number(usize),
    /// `None` if no board has that size.
    Size(Option<Size>),
    /// Anything else.
    Word,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// The rest of the line.
    pub rest: &'a str,
}

/// Words and their meaning; `None` for those without. Of two that start alike the longer is first.
const KEYWORDS: [(&str, Option<Kind>); 32] = [
    ("swap-pieces", Some(Kind::Move(Move::SwapPieces))),
    ("swap pieces", Some(Kind::Move(Move::SwapPieces))),
    ("swap_pieces", Some(Kind::Move(Move::SwapPieces))),
    ("swap-sides", Some(Kind::Move(Move::SwapSides))),
    ("swap sides", Some(Kind::Move(Move::SwapSides))),
    ("swap_sides", Some(Kind::Move(Move::SwapSides))),
    ("swaps", Some(Kind::Move(Move::SwapPieces))),
    ("swap", Some(Kind::Move(Move::SwapPieces))),
    ("passes", Some(Kind::Move(Move::Pass))),
    ("pass", Some(Kind::Move(Move::Pass))),
    ("resigned", Some(Kind::Move(Move::Resign))),
    ("resigns", Some(Kind::Move(Move::Resign))),
    ("resign", Some(Kind::Move(Move::Resign))),
    ("forfeits", Some(Kind::Move(Move::Forfeit))),
    ("forfeit", Some(Kind::Move(Move::Forfeit))),
    ("red", Some(Kind::Color(Color::Red))),
    ("black", Some(Kind::Color(Color::Red))),
    ("blue", Some(Kind::Color(Color::Blue))),
    ("white", Some(Kind::Color(Color::Blue))),
    ("b+resign", None),
    ("w+resign", None),
    ("b+", None),
    ("w+", None),
    ("w", Some(Kind::Color(Color::Blue))),
    ("b", Some(Kind::LetterB)),
    ("r", Some(Kind::LetterR)),
    ("1-0", None),
    ("0-1", None),
    ("moves", None),
    ("move", None),
    ("play", None),
    ("clear_board", None),
];

pub(super) fn tokens(line: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    let mut rest = line;
    std::iter::from_fn(move || {
        loop {
            let text = rest.trim_start_matches(is_separator);
            if text.is_empty() || is_comment(text) {
                return None;
            }
            let (kind, after) = next_token(text);
            rest = after;
            if let Some(kind) = kind {
                return Some(Token { kind, text: &text[..text.len() - rest.len()], rest });
            }
        }
    })
}

fn is_separator(character: char) -> bool {
    is_blank(character)
        || matches!(character, ',' | ';' | '.' | ':' | '|' | '-' | '=' | '*' | '_' | '!' | '?')
        || matches!(character, '[' | ']' | ')' | '>' | '"' | '\'' | '`')
        || matches!(character, '–' | '—' | '•' | '…' | '→' | '“' | '”' | '‘' | '’' | '，' | '、')
}

fn is_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}

/// Takes at least one character. The kind is `None` for text without meaning.
fn next_token(text: &str) -> (Option<Kind>, &str) {
    let (word, rest) = split_cell(text);
    if let Some(cell) = Cell::parse(word) {
        return (Some(Kind::Move(Move::Place(cell))), rest);
    }
    if let Some(found) = keyword(text).or_else(|| size(text)).or_else(|| remark(text)) {
        return found;
    }
    match word.parse() {
        Ok(number) => (Some(Kind::Number(number)), rest),
        Err(_) => (Some(Kind::Word), text.trim_start_matches(|c| !is_separator(c))),
    }
}

fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(word.len())?;
    head.eq_ignore_ascii_case(word).then_some(rest)
}

fn keyword(text: &str) -> Option<(Option<Kind>, &str)> {
    let initial = text.bytes().next()?.to_ascii_lowercase();
    KEYWORDS.iter().filter(|(word, _)| word.as_bytes()[0] == initial).find_map(|&(word, kind)| {
        let rest = strip_word(text, word)?;
        // In `b1swapc3`, a move runs into the next cell.
        let runs_on = matches!(kind, Some(Kind::Move(_))) && starts_with_column(rest);
        (runs_on || !rest.starts_with(char::is_alphanumeric)).then_some((kind, rest))
    })
}

fn starts_with_column(text: &str) -> bool {
    matches!(text.as_bytes(), [letter, digit, ..] if letter.is_ascii_alphabetic() && digit.is_ascii_digit())
}

/// Reads `9x13`, `9 × 13`, `size: 9` or `boardsize 9 13`.
fn size(text: &str) -> Option<(Option<Kind>, &str)> {
    let labels = ["size", "boardsize", "board size", "sz"];
    let label = labels.iter().find_map(|label| strip_word(text, label));
    let (columns, rest) = number(label.map_or(text, |rest| rest.trim_start_matches(is_separator)))?;
    let mut signs = ["x", "×", " x ", " × "].iter().chain(label.iter().flat_map(|_| &[":", " "]));
    let rows = signs.find_map(|sign| number(strip_word(rest, sign)?));
    // In `size 9 1. a1` the second number belongs to the move.
    let rows = rows.filter(|(rows, rest)| *rows != 1 || !rest.starts_with(['.', ')']));
    let (rows, rest) = rows.or(label.map(|_| (columns, rest)))?;
    Some((Some(Kind::Size(Size::new(columns, rows).ok())), rest))
}

fn number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

/// Skips an aside in round or curly brackets, unless it is the size.
fn remark(text: &str) -> Option<(Option<Kind>, &str)> {
    let inside = text.strip_prefix(['(', '{'])?;
    let end = inside.find(['(', '{', ')', '}'])?;
    let rest = inside[end..].strip_prefix([')', '}'])?;
    Some((size(&inside[..end]).and_then(|(kind, _)| kind), rest))
}
