use std::fs;
use std::io::Write;
use std::process::Stdio;

use crate::harness::{Desktop, eventually, wait_for};

const GAME: &str = "(;FF[4]GM[11]SZ[5];B[c3];W[a1])";

fn copy_to_clipboard(desktop: &Desktop, text: &str) {
    let mut xclip = desktop.command("xclip");
    xclip.args(["-selection", "clipboard"]).stdin(Stdio::piped()).stdout(Stdio::null());
    let mut xclip = xclip.stderr(Stdio::null()).spawn().expect("xclip is installed");
    xclip.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    xclip.wait().unwrap();
    expect_clipboard(desktop, text);
}

#[track_caller]
fn expect_clipboard(desktop: &Desktop, text: &str) {
    let read =
        || desktop.command("xclip").args(["-selection", "clipboard", "-out"]).output().unwrap();
    wait_for(|| String::from_utf8(read().stdout).unwrap(), |found| found.contains(text));
}

#[test]
fn a_variation_with_a_comment_is_saved() {
    let desktop = Desktop::start();
    fs::write(desktop.path("in.sgf"), GAME).unwrap();
    let app = desktop.launch("in.sgf");
    app.expect_stones("c3", "a1");
    app.press("F9");
    app.widget("Tree of moves, at move 2: a1");
    app.press("Up");
    app.expect_stones("c3", "");
    app.click_cells("d2");
    app.click("Comment");
    app.type_text("Better [I think]");
    app.click("Make Main Line");

    app.press("ctrl+s");
    app.in_dialog("Save");
    app.focus_dialog("Save Game");
    app.type_text("out");
    // The chooser ignores Return until it has listed its folder.
    let saved = eventually(|| {
        fs::read_to_string(desktop.path("out.sgf")).inspect_err(|_| app.press("Return"))
    });
    let saved = saved.replace('\n', "");
    assert!(saved.ends_with(r";B[c3](;W[d2]C[Better [I think\]])(;W[a1]))"), "{saved}");
}

#[test]
fn links_are_pasted_and_copied_and_a_bad_record_changes_nothing() {
    let desktop = Desktop::start();
    let app = desktop.launch("");
    copy_to_clipboard(&desktop, "https://hexworld.org/board/#4x3,b1c3");
    app.press("ctrl+v");
    app.expect_stones("b1", "c3");
    app.click_cells("a2");
    app.press("ctrl+c");
    expect_clipboard(&desktop, ",b1c3a2");

    copy_to_clipboard(&desktop, "(;GM[11]SZ[3];B[a1];W[a1])");
    app.press("ctrl+v");
    app.in_dialog("Cannot Open the Game");
    app.expect_board("Last move: a2, Red. Cursor: a2, Red. Size: 4 by 3.");
}

#[test]
fn a_collection_offers_a_choice() {
    let desktop = Desktop::start();
    fs::write(desktop.path("two.sgf"), format!("{GAME}(;GM[11]SZ[3]PB[Ann]PW[Bob];B[b2])"))
        .unwrap();
    let app = desktop.launch("two.sgf");
    app.in_dialog("Ann – Bob");
    app.focus_dialog("Choose a Game");
    app.press("Down Return");
    app.expect_status("Blue to play · Bob");
    app.expect_stones("b2", "");
}

#[test]
fn messages_may_follow_each_other_quickly() {
    let mut desktop = Desktop::start();
    desktop.spoil_freed_memory();
    let app = desktop.launch("--size 3");
    app.click_cells("a1");
    for delay in ["20", "60", "120"] {
        desktop.xdotool(&["key", "--delay", delay, "--repeat", "5", "ctrl+c", "sleep", "0.7"]);
    }
    app.press("ctrl+shift+c");
    app.widget("Move list copied");
    app.quit();
}
