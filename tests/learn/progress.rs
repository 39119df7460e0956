use std::{fs, thread};

use hex_game::learn::{Achievement, Day, Outcome, PlayedGame, Progress};
use hex_game::store::{Store, StoreError};

use crate::{game, solve};

const VERSION_1: &str = include_str!("../samples/progress-version-1.json");

#[test]
fn the_first_version_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (store, file) = (Store::new(folder.path().into()), folder.path().join("progress.json"));
    fs::write(&file, VERSION_1).unwrap();
    let opened = store.achieve(&[]).unwrap();
    assert_eq!(opened.lessons, ["bridges", "goal"].map(String::from).into());
    assert_eq!(opened.puzzles, ["0a1b2c3d".to_owned()].into());
    assert_eq!(opened.games, [PlayedGame { date: "2026-12-25".into(), ..game(3, 11, true) }]);
    assert_eq!(fs::read_to_string(&file).unwrap(), VERSION_1, "reading changes nothing");

    // Nobody knows whether its puzzles were solved cleanly, so solving one again is not rated.
    store.achieve(&[solve("0a1b2c3d", 500, Day(1), Outcome::Clean)]).unwrap();
    assert!(fs::read_to_string(file).unwrap().starts_with(r#"{"version":2,"#));
    assert_eq!(store.achieve(&[]).unwrap(), opened);
}

#[test]
fn the_second_version_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (store, file) = (Store::new(folder.path().into()), folder.path().join("progress.json"));
    let (id, day, outcome) = ("4-red-0a1b2c3d".to_owned(), Day(20817), Outcome::Clean);
    let written = store.achieve(&[
        Achievement::Lesson("goal".into()),
        Achievement::Puzzle { id: "0a1b2c3d".into(), rating: 500, day, outcome, is_daily: true },
        Achievement::Card { id, day, outcome },
        Achievement::Game(PlayedGame { taught: true, ..game(1, 5, false) }),
    ]);
    assert_eq!(fs::read_to_string(file).unwrap(), include_str!("progress-version-2.json"));
    assert_eq!(store.achieve(&[]).unwrap(), written.unwrap());
}

#[test]
fn running_copies_add_to_each_others_progress() {
    let folder = tempfile::tempdir().unwrap();
    let store = || Store::new(folder.path().join("new"));
    thread::scope(|scope| {
        for copy in 0..8 {
            let solved = [solve(&copy.to_string(), 500, Day(1), Outcome::Clean)];
            scope.spawn(move || store().achieve(&solved).unwrap());
        }
    });
    let progress = store().achieve(&[]).unwrap();
    assert_eq!((progress.puzzles.len(), progress.tries.len()), (8, 8));
}

#[test]
fn a_file_that_is_damaged_or_too_new_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (store, file) = (Store::new(folder.path().into()), folder.path().join("progress.json"));
    let more = [Achievement::Lesson("ladders".into())];

    let newer = VERSION_1.replace("\"version\":1", "\"version\":3");
    fs::write(&file, &newer).unwrap();
    assert!(matches!(store.achieve(&more), Err(StoreError::NewerVersion { .. })));
    assert_eq!(fs::read_to_string(&file).unwrap(), newer);

    fs::write(&file, &VERSION_1[..40]).unwrap();
    let Err(StoreError::Damaged { kept_at }) = store.achieve(&more) else { panic!() };
    assert_eq!(fs::read_to_string(kept_at).unwrap(), VERSION_1[..40]);
    assert_eq!(store.achieve(&[]).unwrap(), Progress::default());
}
