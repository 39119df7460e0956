//! Games on their way to the board and back.

use std::sync::Arc;
use std::time::SystemTime;

use rusqlite::{Connection, OptionalExtension, Params};

use super::database::{Sql, microseconds};
use super::entry::{Entry, Kept, checksum};
use super::{GameId, Library, LibraryError};
use crate::document::{Document, Origin};
use crate::game::{Color, Size};

impl Library {
    /// A game to put on the board. Remembering it later updates it in place.
    pub fn document(&mut self, id: GameId) -> Result<Option<Document>, LibraryError> {
        self.read(|connection| Ok(Kept::load(connection, id.0)?.map(|kept| kept.document)))
    }

    /// The games of one size that were left unfinished on the board, the latest first.
    pub fn unfinished(&mut self, size: Size) -> Result<Vec<Document>, LibraryError> {
        self.once_on_board(
            "winner IS NULL AND columns = ? AND rows = ?",
            [size.columns() as i64, size.rows() as i64],
        )
    }

    /// The games that may belong to the friend's game with this id, the latest first.
    pub fn with_friend(&mut self, id: u64) -> Result<Vec<Document>, LibraryError> {
        self.once_on_board("instr(state, ?)", [id.to_string()])
    }

    fn once_on_board(
        &mut self,
        condition: &str,
        values: impl Params + Clone,
    ) -> Result<Vec<Document>, LibraryError> {
        const MOST: usize = 200;
        let query = format!(
            "SELECT id FROM games JOIN records USING (id)
             WHERE deleted IS NULL AND was_on_board AND {condition} ORDER BY touched DESC LIMIT {MOST}"
        );
        self.read(|connection| {
            let mut query = connection.prepare(&query)?;
            let kept =
                query.query_map(values.clone(), |row| Kept::load(connection, row.get(0)?))?;
            kept.filter_map(Result::transpose).map(|kept| Ok(kept?.document)).collect()
        })
    }

    /// Keeps a document, at the top of the list. It replaces its own earlier state. If the game
    /// has been changed from elsewhere meanwhile, the notes of both are kept.
    pub fn remember(&mut self, document: &Document) -> Result<GameId, LibraryError> {
        let entry = Entry::of_document(document);
        self.write(|connection| {
            // The game goes to the top even if the clock was set back.
            let query = "SELECT coalesce(max(touched), 0) FROM games WHERE deleted IS NULL";
            let latest: i64 = connection.query_row(query, [], |row| row.get(0))?;
            keep(connection, document, &entry, microseconds(SystemTime::now()).max(latest + 1))
        })
    }

    /// Like [`Library::remember`], but the game keeps its place: for a review in the background.
    pub fn update(&mut self, document: &Document) -> Result<GameId, LibraryError> {
        let entry = Entry::of_document(document);
        self.write(|connection| keep(connection, document, &entry, 0))
    }

    /// Takes in a game that was stored as a file at that time.
    pub(crate) fn adopt(
        &mut self,
        document: &Document,
        time: SystemTime,
    ) -> Result<GameId, LibraryError> {
        let mut entry = Entry::of_document(document);
        // Release 0.1.0 stored no seats. In its own games it named the computer, and nobody else.
        let is_nameless = |seat: Color| document.game.info.names[seat].is_empty();
        let nameless =
            Color::BOTH.into_iter().find(|&seat| is_nameless(seat) && !is_nameless(!seat));
        entry.person = entry
            .person
            .or(nameless.filter(|_| !document.was_played_here() && document.file.is_none()));
        self.write(|connection| keep(connection, document, &entry, microseconds(time)))
    }
}

fn keep(connection: &Connection, document: &Document, entry: &Entry, touched: i64) -> Sql<GameId> {
    let (seen, current) = (last_seen(connection, document)?, checksum(&entry.sgf));
    let id = match seen {
        Some((id, _)) => Some(id),
        // Playing the same moves again is another game.
        None if document.was_played_here() || document.friend.is_some() => None,
        None => entry.facts.find(connection)?,
    };
    let base = seen.map(|(_, checksum)| checksum);
    let id = match id.map(|id| Kept::load(connection, id)).transpose()?.flatten() {
        // A game that was deleted while it was on the board comes back only if it was changed.
        Some(kept)
            if base == Some(current) && (kept.is_deleted || kept.origin.checksum != current) =>
        {
            kept.id
        }
        Some(kept) if base == Some(kept.origin.checksum) => {
            entry.replace(connection, &kept)?;
            kept.id
        }
        Some(kept) if kept.document.game.starts_like(&document.game) => {
            let mut merged = kept.document.clone();
            let game = Arc::make_mut(&mut merged.game);
            let differing = game.merge(&document.game);
            if base.is_some() {
                differing.iter().for_each(|text| game.info.add_comment(text));
            }
            merged.file = document.file.clone().or(merged.file);
            Entry::of_document(&merged).replace(connection, &kept)?;
            entry.facts.note(connection, kept.id)?;
            kept.id
        }
        _ => entry.insert(connection, touched)?,
    };
    connection.execute("UPDATE games SET touched = max(touched, ?) WHERE id = ?", [touched, id])?;
    connection.execute(
        "INSERT OR REPLACE INTO documents SELECT ?, uid, ? FROM records WHERE id = ?",
        (document.identity.id, current, id),
    )?;
    Ok(GameId(id))
}

/// The document's game, and the document's checksum when it was opened or last remembered.
fn last_seen(connection: &Connection, document: &Document) -> Sql<Option<(i64, u32)>> {
    let remembered = connection.query_row(
        "SELECT uid, checksum FROM documents WHERE id = ?",
        [document.identity.id],
        |row| Ok(Origin { uid: row.get(0)?, checksum: row.get(1)? }),
    );
    let Some(origin) = remembered.optional()?.or(document.identity.origin) else { return Ok(None) };
    let query = "SELECT id FROM records WHERE uid = ?";
    connection.query_row(query, [origin.uid], |row| Ok((row.get(0)?, origin.checksum))).optional()
}
