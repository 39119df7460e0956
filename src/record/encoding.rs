//! Turns bytes into text, whatever program saved them.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How much of a record is searched for a sign of its encoding.
const HEAD_BYTES: usize = 1024;

/// The text of a record, with `\n` for every kind of line ending.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = decode_characters(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

/// White space, and the invisible characters that editors and joined files leave behind.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0')
}

/// Where `needle` first occurs, in either case. It is ASCII and not empty.
pub(super) fn find_ignoring_case(text: impl AsRef<[u8]>, needle: &str) -> Option<usize> {
    text.as_ref()
        .windows(needle.len())
        .position(|part| part.eq_ignore_ascii_case(needle.as_bytes()))
}

fn decode_characters(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [0xff, 0xfe, 0, 0, rest @ ..] => return utf_32(rest, u32::from_le_bytes).into(),
        [0, 0, 0xfe, 0xff, rest @ ..] => return utf_32(rest, u32::from_be_bytes).into(),
        _ => {}
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let head = &bytes[..bytes.len().min(HEAD_BYTES)];
    if let Some(encoding) = Encoding::for_bom(head).map(|found| found.0).or(unmarked_utf_16(head)) {
        return encoding.decode_with_bom_removal(bytes).0;
    }
    // An editor that converts a file to UTF-8 leaves its CA property alone, so that comes second.
    match (str::from_utf8(bytes), declared_encoding(head)) {
        (Ok(text), _) => text.into(),
        (Err(_), Some(encoding)) => encoding.decode_without_bom_handling(bytes).0,
        (Err(_), None) => utf_8_or_latin_1(bytes).into(),
    }
}

fn utf_32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let character = |&bytes| char::from_u32(unit(bytes)).unwrap_or(char::REPLACEMENT_CHARACTER);
    bytes.as_chunks().0.iter().map(character).collect()
}

/// Records are mostly ASCII, which in UTF-16 makes every other byte zero.
fn unmarked_utf_16(head: &[u8]) -> Option<&'static Encoding> {
    let units = head.as_chunks::<2>().0;
    let mostly_ascii = |high: usize| {
        let ascii = units.iter().filter(|unit| unit[high] == 0 && unit[1 - high] != 0);
        2 * ascii.count() > units.len()
    };
    mostly_ascii(1).then_some(UTF_16LE).or(mostly_ascii(0).then_some(UTF_16BE))
}

/// What SGF's CA property names, unless the bytes have already disproved it.
fn declared_encoding(head: &[u8]) -> Option<&'static Encoding> {
    let value = &head[find_ignoring_case(head, "CA[")? + "CA[".len()..];
    let encoding = Encoding::for_label(value.split(|&byte| byte == b']').next()?)?;
    (encoding.output_encoding() != UTF_8).then_some(encoding)
}

/// Decides byte by byte, since a collection may join files in both.
fn utf_8_or_latin_1(bytes: &[u8]) -> String {
    let all_bytes: Vec<u8> = (0..=u8::MAX).collect();
    let latin_1: Vec<char> =
        WINDOWS_1252.decode_without_bom_handling(&all_bytes).0.chars().collect();
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| latin_1[usize::from(byte)]));
    }
    text
}
