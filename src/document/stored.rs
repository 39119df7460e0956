//! A stored game: one line of JSON, then the game as SGF.
//!
//! SGF readers skip the first line, so a stored game also opens as an ordinary record.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Control, Document, Identity, Purpose, Seat, SourceFile};
use crate::friend::Reference;
use crate::game::PerColor;
use crate::record::{Game, NodeId, read_own_sgf, to_sgf};

pub const VERSION: u64 = 1;

/// A node is given by its place among the nodes in the order of the file, from 0.
#[derive(Serialize, Deserialize)]
struct Header {
    version: u64,
    shown: usize,
    /// Of everything after the first line.
    crc32: u32,
    /// Release 0.1.0 did not store this.
    document: Option<DocumentHeader>,
}

#[derive(Serialize, Deserialize)]
struct DocumentHeader {
    identity: Option<Identity>,
    purpose: Purpose,
    seats: [Seat; 2],
    live: usize,
    spent_milliseconds: u64,
    fair: bool,
    #[serde(default)]
    taught: bool,
    file: Option<SourceFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    friend: Option<Reference>,
}

pub fn encode(document: &Document) -> String {
    let sgf = to_sgf(&document.game);
    let place = |node| document.game.nodes().position(|id| id == node).unwrap_or(0);
    let header = Header {
        version: VERSION,
        shown: place(document.shown),
        crc32: crc32fast::hash(sgf.as_bytes()),
        document: Some(DocumentHeader {
            identity: Some(document.identity),
            purpose: document.purpose,
            seats: document.seats.0.clone(),
            live: place(document.live),
            spent_milliseconds: document.spent.as_millis() as u64,
            fair: document.is_fair,
            taught: document.is_taught,
            // JSON cannot hold other names. Saving to such a file then asks what to do with its games.
            file: document.file.clone().filter(|file| file.path.to_str().is_some()),
            friend: document.friend,
        }),
    };
    format!("{}\n{sgf}", serde_json::to_string(&header).expect("the header is plain data"))
}

pub fn decode(header: &[u8], body: &[u8]) -> Option<Document> {
    let derived = Identity::derived(header, body);
    let header: Header = serde_json::from_slice(header).ok()?;
    if crc32fast::hash(body) != header.crc32 {
        return None;
    }
    let game = read_own_sgf(str::from_utf8(body).ok()?)?;
    let node = |place| game.nodes().nth(place).unwrap_or_else(|| game.end());
    let shown = node(header.shown);
    let Some(stored) = header.document else {
        return Some(Document { identity: derived, ..infer_document(game, shown) });
    };
    Some(Document {
        identity: stored.identity.unwrap_or(derived),
        purpose: stored.purpose,
        seats: PerColor(stored.seats),
        live: node(stored.live),
        shown,
        spent: Duration::from_millis(stored.spent_milliseconds),
        is_fair: stored.fair,
        is_taught: stored.taught,
        file: stored.file,
        friend: stored.friend,
        game: game.into(),
    })
}

/// A game that does not say what it is counts as a record if it is finished or names both players,
/// since nothing in a record is overwritten. Any other is still being played.
fn infer_document(game: Game, shown: NodeId) -> Document {
    let (names, is_blank) = (game.info.names.clone(), game.is_blank());
    let has_both_names = !is_blank && names.0.iter().all(|name| !name.is_empty());
    let is_record = game.outcome().is_some() || has_both_names;
    let record = Document { live: shown, shown, ..Document::record(game, None) };
    if is_record {
        return record;
    }
    Document {
        purpose: Purpose::Play,
        seats: PerColor(names.0.map(|name| Seat::new(Control::Human, name))),
        live: record.game.line_from(shown).last().unwrap_or(shown),
        is_fair: is_blank,
        ..record
    }
}
