use std::{fs, thread};

use hex_game::learn::{Achievement, Progress};
use hex_game::store::{Store, StoreError};

const VERSION_1: &str = include_str!("../samples/progress-version-1.json");

#[test]
fn the_first_version_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (store, file) = (Store::new(folder.path().into()), folder.path().join("progress.json"));
    fs::write(&file, VERSION_1).unwrap();
    let progress = store.achieve(&[Achievement::Lesson("goal".into())]).unwrap();
    assert_eq!(
        (progress.lessons.len(), progress.puzzles.len(), progress.games[0].level),
        (2, 1, 3)
    );
    assert_eq!(fs::read_to_string(file).unwrap(), VERSION_1);
}

#[test]
fn running_copies_add_to_each_others_progress() {
    let folder = tempfile::tempdir().unwrap();
    let store = || Store::new(folder.path().join("new"));
    thread::scope(|scope| {
        for copy in 0..8 {
            scope.spawn(move || store().achieve(&[Achievement::Puzzle(copy.to_string())]).unwrap());
        }
    });
    assert_eq!(store().achieve(&[]).unwrap().puzzles.len(), 8);
}

#[test]
fn a_file_that_is_damaged_or_too_new_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (store, file) = (Store::new(folder.path().into()), folder.path().join("progress.json"));
    let more = [Achievement::Lesson("ladders".into())];

    let newer = VERSION_1.replace("\"version\":1", "\"version\":2");
    fs::write(&file, &newer).unwrap();
    assert!(matches!(store.achieve(&more), Err(StoreError::NewerVersion { .. })));
    assert_eq!(fs::read_to_string(&file).unwrap(), newer);

    fs::write(&file, &VERSION_1[..40]).unwrap();
    let Err(StoreError::Damaged { kept_at }) = store.achieve(&more) else { panic!() };
    assert_eq!(fs::read_to_string(kept_at).unwrap(), VERSION_1[..40]);
    assert_eq!(store.achieve(&[]).unwrap(), Progress::default());
}
