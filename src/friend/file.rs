//! The file of one side of a game. It holds that side's keys, so only the user can read it.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use serde::Deserialize;

use super::stored::VERSION;
use super::{Role, Stored, Trouble};

/// A game that has just left the board holds its lock while it takes leave of the friend.
const LOCK_ATTEMPTS: u32 = 100;
const LOCK_PAUSE: Duration = Duration::from_millis(30);

/// Two copies that played the same side would contradict each other, so this holds a lock.
pub(super) struct GameFile {
    folder: PathBuf,
    lock: File,
}

/// The part of the file that every version keeps.
#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

impl GameFile {
    pub fn lock(data_folder: &Path, id: u64, role: Role) -> Result<GameFile, Trouble> {
        let side = if role == Role::Host { "host" } else { "guest" };
        let folder = data_folder.join("friends").join(format!("{id}-{side}"));
        DirBuilder::new().recursive(true).mode(0o700).create(&folder).map_err(trouble)?;
        let lock = File::open(&folder).map_err(trouble)?;
        for _ in 0..LOCK_ATTEMPTS {
            match lock.try_lock() {
                Ok(()) => return Ok(GameFile { folder, lock }),
                Err(TryLockError::WouldBlock) => sleep(LOCK_PAUSE),
                Err(TryLockError::Error(error)) => return Err(trouble(error)),
            }
        }
        Err(Trouble::InUse)
    }

    /// `None` if nothing was ever saved.
    pub fn load(&self) -> Result<Option<Stored>, Trouble> {
        let bytes = match fs::read(self.path()) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            bytes => bytes.map_err(trouble)?,
        };
        if serde_json::from_slice(&bytes).is_ok_and(|Versioned { version }| version > VERSION) {
            return Err(Trouble::NewerVersion);
        }
        serde_json::from_slice(&bytes).map(Some).map_err(|_| Trouble::Missing)
    }

    /// When it returns, the file would survive a power cut. An act that was sent and then
    /// forgotten could be contradicted by the next one.
    pub fn save(&self, stored: &Stored) -> Result<(), Trouble> {
        let write = || {
            let mut temporary = tempfile::NamedTempFile::new_in(&self.folder)?;
            temporary.write_all(&serde_json::to_vec(stored)?)?;
            temporary.as_file().sync_data()?;
            temporary.persist(self.path())?;
            self.lock.sync_all()
        };
        write().map_err(trouble)
    }

    fn path(&self) -> PathBuf {
        self.folder.join("game.json")
    }
}

impl Drop for GameFile {
    /// Closing the file is not enough while a child process that is just starting shares it.
    fn drop(&mut self) {
        let _ = self.lock.unlock();
    }
}

fn trouble(error: io::Error) -> Trouble {
    Trouble::Storage(error.to_string())
}
