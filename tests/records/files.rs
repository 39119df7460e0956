//! Saving over a user's file.

use std::fs::{self, Permissions};
use std::io::ErrorKind;
use std::os::unix::fs::{PermissionsExt, symlink};

use hex_game::record::save;

#[test]
fn a_file_keeps_its_permissions_and_its_links() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("game.sgf"), folder.path().join("link.sgf"));
    symlink("game.sgf", &link).unwrap();
    save(&link, b"old").unwrap();
    fs::set_permissions(&file, Permissions::from_mode(0o660)).unwrap();
    save(&link, b"new").unwrap();

    assert_eq!(fs::read(&file).unwrap(), b"new");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o660);
    assert!(link.is_symlink());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_new_file_gets_the_usual_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let [saved, written] = ["saved", "written"].map(|name| folder.path().join(name));
    save(&saved, b"").unwrap();
    fs::write(&written, b"").unwrap();
    let [saved, written] = [saved, written].map(|path| fs::metadata(path).unwrap().permissions());
    assert_eq!(saved, written);
}

#[test]
fn a_path_that_cannot_be_a_file_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(save(folder.path(), b"").unwrap_err().kind(), ErrorKind::IsADirectory);
    assert_eq!(save(&folder.path().join("no/file"), b"").unwrap_err().kind(), ErrorKind::NotFound);
}
