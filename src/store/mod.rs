//! The autosave, the way to the library, and the learner's progress.
//!
//! Every call does blocking I/O, so the window makes them on a worker thread. Files are replaced
//! atomically, and one that cannot be understood is never overwritten or deleted.

mod format;
mod migration;
mod progress;
mod slot;

use std::fs::{self, DirBuilder};
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use self::slot::Slot;
use crate::document::{Document, stored};
use crate::library::{Library, LibraryError};
use crate::record;

/// `hex-game` in the user's XDG data folder.
pub fn default_folder() -> PathBuf {
    dirs::data_dir().unwrap_or_default().join("hex-game")
}

#[derive(Debug, Default)]
pub struct Restored {
    pub document: Option<Document>,
    /// What the user should be told, even if a game came back.
    pub problems: Vec<StoreError>,
}

#[derive(Debug)]
pub enum StoreError {
    Read { path: PathBuf, error: io::Error },
    Write { path: PathBuf, error: io::Error },
    Damaged { kept_at: PathBuf },
    NewerVersion { path: PathBuf },
    Library(LibraryError),
}

impl From<LibraryError> for StoreError {
    fn from(error: LibraryError) -> StoreError {
        StoreError::Library(error)
    }
}

impl StoreError {
    fn reading(path: &Path) -> impl FnOnce(io::Error) -> StoreError {
        move |error| StoreError::Read { path: path.to_owned(), error }
    }

    fn writing(path: &Path) -> impl FnOnce(io::Error) -> StoreError {
        move |error| StoreError::Write { path: path.to_owned(), error }
    }
}

/// One running copy's access to the stored games.
#[derive(Debug)]
pub struct Store {
    folder: PathBuf,
    slot: Option<Slot>,
}

impl Store {
    pub fn new(folder: PathBuf) -> Store {
        Store { folder, slot: None }
    }

    /// Takes over the newest autosave that no running copy is using. Others that were left
    /// behind go to the library.
    pub fn restore(&mut self) -> Restored {
        self.slot = None;
        let mut problems = Vec::new();
        let slots = Slot::abandoned(&self.autosaves()).unwrap_or_else(|problem| {
            problems.push(problem);
            Vec::new()
        });
        let mut found = Vec::new();
        for slot in slots {
            match format::load(&slot.file()) {
                Ok(saved) => found.push((slot, saved)),
                Err(StoreError::Damaged { kept_at }) => problems.push(self.set_aside(kept_at)),
                Err(problem) => problems.push(problem),
            }
        }
        found.sort_by_cached_key(|(slot, saved)| (!saved.is_blank(), slot.saved_at()));
        let (slot, document) = found.pop().unzip();
        self.slot = slot;
        for (slot, older) in found {
            problems.extend(self.remember(&older).and_then(|()| slot.clear()).err());
        }
        Restored { document, problems }
    }

    /// Replaces this copy's autosave. After an error the previous one is intact.
    pub fn save(&mut self, document: &Document) -> Result<(), StoreError> {
        let slot = match self.slot.take().filter(Slot::still_exists) {
            Some(slot) => slot,
            None => Slot::claim_empty(&self.autosaves())?,
        };
        let path = self.slot.insert(slot).file();
        record::save(&path, stored::encode(document).as_bytes()).map_err(StoreError::writing(&path))
    }

    /// Opens the library, after moving in any games that are still files in `recent`.
    pub fn library(&self) -> Result<Library, LibraryError> {
        let mut library = Library::open(&self.folder)?;
        migration::move_in(&self.folder, &mut library)?;
        Ok(library)
    }

    /// Puts a game at the top of the library, unless it is blank. See [`Library::remember`].
    pub fn remember(&self, document: &Document) -> Result<(), StoreError> {
        if document.is_blank() {
            return Ok(());
        }
        match self.library().and_then(|mut library| library.remember(document)) {
            Err(LibraryError::NewerVersion { .. }) => {
                migration::leave_for_later(&self.folder, document)
            }
            result => Ok(result.map(drop)?),
        }
    }

    fn autosaves(&self) -> PathBuf {
        self.folder.join("autosave")
    }

    /// A file that cannot be moved stays, and keeps its slot from being used.
    fn set_aside(&self, damaged: PathBuf) -> StoreError {
        let folder = self.folder.join("damaged");
        let extension = damaged.extension().unwrap_or_default().display().to_string();
        let mut names =
            (nanoseconds_now()..).map(|time| folder.join(format!("{time}.{extension}")));
        let moved = names
            .find(|name| !name.exists())
            .filter(|name| create_folder(&folder).is_ok() && fs::rename(&damaged, name).is_ok());
        StoreError::Damaged { kept_at: moved.unwrap_or(damaged) }
    }
}

/// Private to the user, as the XDG specification asks.
fn create_folder(folder: &Path) -> Result<(), StoreError> {
    DirBuilder::new()
        .recursive(true)
        .mode(0o700)
        .create(folder)
        .map_err(StoreError::writing(folder))
}

/// The names in a folder, of which a missing folder has none.
fn names_in(folder: &Path) -> Result<Vec<String>, StoreError> {
    match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        entries => {
            let entries = entries.map_err(StoreError::reading(folder))?;
            Ok(entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect())
        }
    }
}

fn nanoseconds_now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_nanos() as u64)
}
