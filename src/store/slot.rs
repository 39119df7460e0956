//! Each running copy autosaves into a numbered folder of its own, and holds a lock on it.
//!
//! The kernel drops the lock however the program ends, so a lock is never stale. Locking the
//! folder itself works even where nothing can be written.

use std::fs::{self, File, TryLockError};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{StoreError, create_folder, names_in};
use crate::record::TEMPORARY_PREFIX;

#[derive(Debug)]
pub(super) struct Slot {
    folder: PathBuf,
    lock: File,
}

impl Slot {
    /// Locks every slot that has an autosave and no owner.
    pub fn abandoned(parent: &Path) -> Result<Vec<Slot>, StoreError> {
        let names = names_in(parent)?;
        let slots = names.iter().filter_map(|name| Slot::lock(parent.join(name)).ok().flatten());
        Ok(slots.filter(Slot::has_file).collect())
    }

    /// Locks the first slot that has neither an autosave nor an owner.
    pub fn claim_empty(parent: &Path) -> Result<Slot, StoreError> {
        let mut number = 0;
        loop {
            number += 1;
            let folder = parent.join(number.to_string());
            create_folder(&folder)?;
            let slot = Slot::lock(folder.clone()).map_err(StoreError::writing(&folder))?;
            if let Some(slot) = slot.filter(|slot| !slot.has_file()) {
                return Ok(slot);
            }
        }
    }

    pub fn file(&self) -> PathBuf {
        self.folder.join("game.sgf")
    }

    pub fn saved_at(&self) -> Option<SystemTime> {
        fs::metadata(self.file()).and_then(|file| file.modified()).ok()
    }

    pub fn clear(&self) -> Result<(), StoreError> {
        fs::remove_file(self.file()).map_err(StoreError::writing(&self.file()))
    }

    /// False once the folder was deleted, even if another copy has made one of the same name.
    pub fn still_exists(&self) -> bool {
        match (self.lock.metadata(), fs::metadata(&self.folder)) {
            (Ok(locked), Ok(named)) => (locked.dev(), locked.ino()) == (named.dev(), named.ino()),
            _ => false,
        }
    }

    /// `None` if a running copy has the slot.
    fn lock(folder: PathBuf) -> io::Result<Option<Slot>> {
        let lock = File::open(&folder)?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(error)) => return Err(error),
        }
        // A kill in the middle of a save leaves its temporary file behind.
        let names = names_in(&folder).unwrap_or_default();
        for name in names.iter().filter(|name| name.starts_with(TEMPORARY_PREFIX)) {
            let _ = fs::remove_file(folder.join(name));
        }
        Ok(Some(Slot { folder, lock }))
    }

    fn has_file(&self) -> bool {
        self.file().symlink_metadata().is_ok()
    }
}

impl Drop for Slot {
    /// Closing the file is not enough while a child process that is just starting shares it.
    fn drop(&mut self) {
        let _ = self.lock.unlock();
    }
}
