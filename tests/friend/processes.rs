//! Two real processes, on the loopback address alone.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use hex_game::record;

use crate::bots::{Bot, engine, game_file, stored, stored_moves};

const PATIENT: [&str; 2] = ["--wait", "300"];

fn host(home: &Path, arguments: &str) -> Bot {
    Bot::start(engine(home).arg("host").args(arguments.split(' ')).args(PATIENT))
}

fn join(home: &Path, invitation: &str, player: &str) -> Bot {
    Bot::start(engine(home).args(["join", invitation, "--player", player]).args(PATIENT))
}

#[test]
fn a_mode_and_an_engine_play_a_game_and_print_the_same_record() {
    let [ann, bob] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut hosting =
        host(ann.path(), "--size 5x6 --swap --player random --name A]n\\n --listen 127.0.0.1:0");
    let program = format!("'{}' --player heuristic", env!("CARGO_BIN_EXE_hex-engine"));
    let sgf = join(bob.path(), &hosting.invitation(), &program).end().unwrap();
    assert_eq!(hosting.end(), Ok(sgf.clone()));

    let game = record::read(sgf.as_bytes(), None).unwrap().remove(0);
    assert_eq!((game.size().to_string(), game.info.swap_rule), ("5x6".into(), Some(true)));
    assert_eq!(game.info.names.0[0], "A]n\\n");
    assert!(game.position(game.end()).board.winner().is_some());
    assert!(!sgf.contains(&stored(ann.path())["id"].to_string()));

    let file = game_file(ann.path()).unwrap();
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(&file), mode(file.parent().unwrap())), (0o600, 0o700));
}

#[test]
fn a_game_goes_on_after_either_side_is_killed_and_admits_nobody_else() {
    let [ann, bob, eve] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    // The guest's engine answers only while this file is there, so that the game stays unfinished.
    let go_on = bob.path().join("go-on");
    let gate = format!(
        "while read line; do case $line in genmove*) until [ -e {} ]; do sleep 0.05; done; esac; echo $line; done",
        go_on.display()
    );
    let program = format!("sh -c '{gate} | {} --player random'", env!("CARGO_BIN_EXE_hex-engine"));

    let mut hosting = host(ann.path(), "--size 7 --player random --listen 127.0.0.1:0");
    let invitation = hosting.invitation();
    let mut guest = join(bob.path(), &invitation, &program);
    while stored_moves(bob.path()).is_empty() {
        sleep(Duration::from_millis(20));
    }
    let first = stored_moves(bob.path()).remove(0);
    guest.kill();
    hosting.kill();

    let mut hosting = host(ann.path(), &format!("--player random --resume {invitation}"));
    assert_eq!(hosting.invitation(), invitation);
    let refusal = join(eve.path(), &invitation, "random").end().unwrap_err();
    assert!(refusal.contains("Somebody else has already joined"), "{refusal}");
    fs::write(go_on, "").unwrap();
    let sgf = join(bob.path(), &invitation, &program).end().unwrap();
    assert_eq!(hosting.end(), Ok(sgf.clone()));
    assert!(sgf.contains(&format!(";B[{first}]")) && stored_moves(ann.path())[0] == first, "{sgf}");
}

#[test]
fn what_cannot_be_joined_gets_a_message() {
    let home = tempfile::tempdir().unwrap();
    let mut hosting = host(home.path(), "--player random --listen 127.0.0.1:0");
    let invitation = hosting.invitation();
    let second_copy = host(home.path(), &format!("--player random --resume {invitation}")).end();
    assert!(second_copy.unwrap_err().contains("open in another copy"));
    hosting.kill();
    for (text, words) in [
        ("hello", "not an invitation"),
        (&invitation[..60], "incomplete"),
        (&invitation.replace("/1/", "/7/"), "versions of Hex"),
        (&invitation, "does not answer. The game is kept"),
    ] {
        let joined = Bot::start(
            engine(home.path()).args(["join", text, "--player", "random", "--wait", "0.2"]),
        )
        .end();
        assert!(joined.as_ref().is_err_and(|message| message.contains(words)), "{joined:?}");
    }
}
