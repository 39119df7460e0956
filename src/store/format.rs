//! A stored game: one line of JSON, then SGF. SGF readers skip the line, so the file opens anywhere.

use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde_json::json;

use super::{Saved, StoreError};
use crate::record::{Game, NodeId, read_own_sgf, to_sgf};

const VERSION: u64 = 1;

/// The part of the first line that every version keeps.
#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

#[derive(Deserialize)]
struct Header {
    /// The shown node's place among the nodes in the order of the file, from 0.
    shown: usize,
    /// Of everything after the first line.
    crc32: u32,
}

pub(super) fn encode(game: &Game, shown: NodeId) -> String {
    let sgf = to_sgf(game);
    let header = json!({
        "version": VERSION,
        "shown": game.nodes().position(|id| id == shown).unwrap_or(0),
        "crc32": crc32fast::hash(sgf.as_bytes()),
    });
    format!("{header}\n{sgf}")
}

pub(super) fn load(path: &Path) -> Result<Saved, StoreError> {
    let bytes = fs::read(path).map_err(StoreError::reading(path))?;
    let line_end = bytes.iter().position(|&byte| byte == b'\n').map_or(bytes.len(), |at| at + 1);
    let (header, body) = bytes.split_at(line_end);
    if is_newer(header, VERSION) {
        return Err(StoreError::NewerVersion { path: path.to_owned() });
    }
    decode(header, body).ok_or_else(|| StoreError::Damaged { kept_at: path.to_owned() })
}

pub(super) fn is_newer(json: &[u8], known: u64) -> bool {
    serde_json::from_slice(json).is_ok_and(|Versioned { version }| version > known)
}

fn decode(header: &[u8], body: &[u8]) -> Option<Saved> {
    let header: Header = serde_json::from_slice(header).ok()?;
    if crc32fast::hash(body) != header.crc32 {
        return None;
    }
    let game = read_own_sgf(str::from_utf8(body).ok()?)?;
    let shown = game.nodes().nth(header.shown).unwrap_or_else(|| game.end());
    Some(Saved { game, shown })
}
