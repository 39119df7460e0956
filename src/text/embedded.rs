//! Hands files embedded in the binary to C libraries, which load only from a folder.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Calls `load` with a folder that holds `files`, each given by its relative path.
///
/// The folder is in the user's cache. Where that cannot be written it is a temporary one, so
/// `load` must open all that it needs.
pub(crate) fn with_unpacked<T>(
    files: &[(impl AsRef<Path>, &[u8])],
    load: impl FnOnce(&Path) -> T,
) -> io::Result<T> {
    let unpack = |folder: &Path| {
        files.iter().try_for_each(|(name, bytes)| write_if_different(&folder.join(name), bytes))
    };
    if let Some(cache) = cache_folder().filter(|cache| unpack(cache).is_ok()) {
        return Ok(load(&cache));
    }
    let unpack_below = |parent: &Path| {
        let folder = tempfile::tempdir_in(parent)?;
        unpack(folder.path()).map(|()| folder)
    };
    // Shared memory still has room when the disk is full.
    let folder = unpack_below(&env::temp_dir()).or_else(|_| unpack_below("/dev/shm".as_ref()))?;
    Ok(load(folder.path()))
}

fn cache_folder() -> Option<PathBuf> {
    let chosen = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    Some(chosen.or_else(|| Some(env::home_dir()?.join(".cache")))?.join("hex-game"))
}

/// Replaces the file as a whole, because a running copy may have the old one mapped.
fn write_if_different(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if fs::read(path).is_ok_and(|present| present == bytes) {
        return Ok(());
    }
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}
