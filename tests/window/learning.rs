//! The Learn page, lessons and puzzles.

use std::fs;
use std::path::PathBuf;

use hex_game::learn::path::{STEPS, Step};
use hex_game::learn::puzzles;

use crate::harness::{Desktop, eventually};

fn progress_file(desktop: &Desktop) -> PathBuf {
    desktop.path(".local/share/hex-game/progress.json")
}

/// Progress as the first release wrote it.
fn store_progress(desktop: &Desktop, lessons: &[&str], games: &str) {
    fs::create_dir_all(progress_file(desktop).parent().unwrap()).unwrap();
    let text = format!(r#"{{"version":1,"lessons":{lessons:?},"puzzles":[],"games":[{games}]}}"#);
    fs::write(progress_file(desktop), text).unwrap();
}

#[test]
fn the_first_lesson_is_offered_once_and_leads_on_to_the_second() {
    let desktop = Desktop::start();
    let app = desktop.launch("");
    app.click("Learn to Play");
    app.widget("Step 1 of 2");
    app.click_cells("a1");
    app.widget("Not Quite");
    app.click_cells("b3");
    app.expect_status("Red wins");
    app.click("Next");
    app.expect_board("Size: 3 by 3");
    app.click_cells("c1");
    app.widget("You could still win from there");
    app.type_by_accessibility("b2\n");
    for _ in 0..2 {
        app.expect_board("Your move.");
        app.press("F2");
        app.expect_board("Try ");
        let heard = app.board_name();
        app.type_by_accessibility(&format!("{}\n", &heard["Board. Try ".len()..][..2]));
    }
    app.widget("Next lesson: Why There Are No Draws");
    app.press("Escape");
    app.widget("Step 2 of 28");
    app.expect_board("Size: 11 by 11");
    app.quit();

    let app = desktop.launch("");
    app.press("ctrl+l");
    app.widget("Continue: Why There Are No Draws");
    app.quit();
    let settings = fs::read_to_string(desktop.path(".config/glib-2.0/settings/keyfile")).unwrap();
    assert!(settings.contains("offer-lessons=false"));
}

#[test]
fn a_lost_game_of_the_path_is_played_again_with_the_coach() {
    let desktop = Desktop::start();
    let won =
        r#"{"date":"2026-12-25","level":2,"side":11,"started":true,"swap_rule":false,"won":true}"#;
    let also = won.replace(r#""level":2,"side":11"#, r#""level":3,"side":9"#);
    store_progress(&desktop, &["goal"], &format!("{won},{also}"));
    let app = desktop.launch("--size 11 --blue level-3");
    app.press("ctrl+p ctrl+l");
    app.widget("Continue: Why There Are No Draws");
    app.click_cells("f6");
    app.expect_board(", Blue.");
    app.resign();
    app.widget("Next, with the coach’s help: Beat Level 3 on 11×11");
    app.click("Play Again");
    app.expect_status("Red to play");
    app.expect_player("Blue player", "Level 3");
    app.quit();
}

#[test]
fn a_puzzle_is_solved_cleanly_only_without_a_hint() {
    let desktop = Desktop::start();
    let won =
        r#"{"date":"2026-12-25","level":1,"side":5,"started":true,"swap_rule":false,"won":true}"#;
    store_progress(&desktop, &["goal", "no-draws", "bridges", "row-two"], won);
    let Step::Puzzles(_, ids) = STEPS[5] else { panic!("the path has changed") };
    let app = desktop.launch("");
    app.press("ctrl+l");
    app.click("Continue: Bridges, Puzzles");
    for (number, verdict) in [(1, "Solved with no hint"), (2, "After a hint or a wrong try")] {
        app.widget(&format!("Puzzle {number} of 3"));
        if number == 2 {
            app.press("F2");
            app.expect_board("Try ");
        }
        for turn in puzzles::all()[puzzles::index_of(ids[number - 1]).unwrap()].line.chunks(2) {
            app.click_cells(&turn[0].to_string());
            turn.get(1).inspect(|reply| app.expect_board(&format!("Blue answers {reply}")));
        }
        app.widget(verdict);
        app.press("ctrl+Return");
    }
    app.press("Escape");
    app.widget("Solve Puzzles, Provisional, from 2 results");
    app.quit();
}

#[test]
fn todays_practice_holds_a_reviewed_mistake_and_the_templates() {
    let desktop = Desktop::start();
    store_progress(&desktop, &["row-two"], "");
    let app = desktop.launch("--size 3 --blue level-6");
    app.press("ctrl+p");
    app.click_cells("a1");
    app.expect_board(", Blue.");
    app.resign();
    app.click("Review");
    app.widget("1. a1, Red, Blunder");
    app.focus();
    app.press("ctrl+l");
    app.click("Practice, 3 positions are due");
    for (number, answer) in [(1, "b2"), (2, "b3"), (3, "a3")] {
        app.widget(&format!("Position {number} of 3"));
        app.click_cells(answer);
        app.widget("Well Done");
        app.press("ctrl+Return");
    }
    app.widget("Practice, Nothing more is due today, Done");
    app.quit();
}

#[test]
fn a_game_against_a_level_is_rated() {
    let desktop = Desktop::start();
    let app = desktop.launch("--size 5 --blue level-6");
    app.press("ctrl+p ctrl+l");
    app.click_cells("a1");
    app.expect_board(", Blue.");
    app.resign();
    app.widget("Your first rating");
    app.widget("Play Level 1 Next, Provisional, from 1 result");
    let stored = eventually(|| fs::read_to_string(progress_file(&desktop)));
    assert!(
        stored.contains(r#""level":6,"side":5,"started":true,"swap_rule":false,"won":false"#),
        "{stored}"
    );
    app.quit();
}

#[test]
fn a_level_that_is_short_of_time_is_not_rated() {
    let desktop = Desktop::start();
    let app = desktop.launch("--size 5 --blue level-8 --time 0.0001");
    app.press("ctrl+p");
    app.click_cells("a1");
    app.expect_board(", Blue.");
    app.resign();
    app.widget("Level 8 won");
    app.quit();
    assert!(!progress_file(&desktop).exists());
}
