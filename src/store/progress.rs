//! The learner's progress: one JSON file that all running copies add to.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::format::is_newer;
use super::{Store, StoreError, create_folder};
use crate::learn::{Achievement, Progress};
use crate::record;

/// Version 1 has no tries, daily puzzles, cards or taught games, and is read as having none.
const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    #[serde(flatten)]
    progress: Progress,
}

impl Store {
    /// Adds to the progress, and returns all of it. A damaged file is set aside with an error, after
    /// which the progress starts afresh.
    pub fn achieve(&self, achievements: &[Achievement]) -> Result<Progress, StoreError> {
        if achievements.is_empty() {
            return self.progress();
        }
        create_folder(&self.folder)?;
        let lock = File::open(&self.folder).map_err(StoreError::reading(&self.folder))?;
        lock.lock().map_err(StoreError::writing(&self.folder))?;
        let written = self.progress().and_then(|mut progress| {
            achievements.iter().cloned().for_each(|achievement| progress.add(achievement));
            let (stored, path) = (Stored { version: VERSION, progress }, self.progress_file());
            let text = serde_json::to_string(&stored).expect("progress is plain data") + "\n";
            record::save(&path, text.as_bytes()).map_err(StoreError::writing(&path))?;
            Ok(stored.progress)
        });
        let _ = lock.unlock();
        written
    }

    fn progress(&self) -> Result<Progress, StoreError> {
        let path = self.progress_file();
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Progress::default()),
            bytes => bytes.map_err(StoreError::reading(&path))?,
        };
        if is_newer(&bytes, VERSION) {
            return Err(StoreError::NewerVersion { path });
        }
        serde_json::from_slice(&bytes)
            .map(|Stored { progress, .. }| progress)
            .map_err(|_| self.set_aside(path))
    }

    fn progress_file(&self) -> PathBuf {
        self.folder.join("progress.json")
    }
}
