use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::harness::{Desktop, eventually};

#[test]
fn a_clock_runs_out_and_the_next_game_has_clocks_too() {
    let desktop = Desktop::start();
    desktop.set_settings("clock-time=2.0");
    let app = desktop.launch("--size 3");
    app.widget("Blue 0:02");
    app.click_cells("a1");
    app.expect_status("Red wins · Blue ran out of time");
    app.widget("Blue 0:00");
    app.quit();

    let app = desktop.launch("");
    app.expect_status("Blue ran out of time");
    app.click("Reset");
    app.widget("Blue 0:02");
    app.quit();
}

#[test]
fn a_zoomed_board_takes_clicks_and_a_drag_places_no_stone() {
    let desktop = Desktop::start();
    let app = desktop.launch("--size 30");
    app.hover("e5");
    desktop.xdotool(&[
        "keydown", "ctrl", "click", "--repeat", "6", "4", "keyup", "ctrl", "click", "1",
    ]);
    app.expect_board("Last move: e5, Red.");
    let drag = "mousedown 1 mousemove_relative -- -20 0 mousemove_relative -- -90 0 mouseup 1 mousemove_relative 110 0 click 1";
    desktop.xdotool(&drag.split(' ').collect::<Vec<_>>());
    app.expect_board("Last move: g5, Blue.");
    app.press("ctrl+0");
    app.expect_stones("e5", "g5");
    app.quit();
}

#[test]
fn the_arrow_keys_follow_a_board_that_is_turned_by_half() {
    let desktop = Desktop::start();
    desktop.set_settings("upside-down=true");
    let app = desktop.launch("--size 3");
    app.press("Right Down Return");
    app.expect_board("Last move: a1, Red.");
    app.expect_stones("c3", "");
    app.quit();
}

#[test]
fn a_stone_sounds_through_the_systems_player() {
    let mut desktop = Desktop::start();
    let player = desktop.path("pw-play");
    fs::write(&player, "#!/bin/sh\ncp \"$1\" part && mv part heard.wav\n").unwrap();
    fs::set_permissions(&player, fs::Permissions::from_mode(0o755)).unwrap();
    desktop
        .set("PATH", &format!("{}:{}", desktop.path("").display(), std::env::var("PATH").unwrap()));
    let app = desktop.launch("--size 3");
    app.click_cells("a1");
    assert!(eventually(|| fs::read(desktop.path("heard.wav"))).starts_with(b"RIFF"));
    app.quit();
}

#[test]
fn a_right_to_left_language_mirrors_the_controls_and_not_the_board() {
    let mut desktop = Desktop::start();
    desktop.set("LANG", "he_IL.UTF-8");
    let app = desktop.launch("--size 3");
    let left_of = |name| app.widget(name).extents().unwrap()[0];
    assert!(left_of("Reset") > left_of("Play"));
    app.click_cells("a1 c1");
    app.expect_board("Last move: c1, Blue.");
    app.expect_stones("a1", "c1");
    app.quit();
}
