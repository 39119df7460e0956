use std::fs;

use crate::harness::Desktop;

#[test]
fn a_lost_game_is_reviewed_and_its_mistake_tried_again() {
    let desktop = Desktop::start();
    let app = desktop.launch("--size 3");
    app.click_cells("a1 b2 c1 c2 a2 a3");
    app.expect_status("Blue wins");
    app.click("Review");
    app.click("Move 1, a1 by Red, decided the game.");
    app.expect_board("1. a1, Blunder. This first stone is so weak that Blue starts ahead.");
    app.click("Try Again");
    app.widget("Here Red played a1.");
    app.click_cells("b1");
    app.widget("Not Quite");
    app.click_cells("a3");
    app.widget("That is a good move.");
    app.quit();

    let app = desktop.launch("");
    app.press("F5");
    app.widget("1. a1, Red, Blunder");
    app.quit();
}

#[test]
fn a_key_moment_is_explained_and_leads_to_its_lesson() {
    let desktop = Desktop::start();
    let record = "(;GM[11]SZ[6]RU[No swap];B[a1];W[d3];B[b1];W[b4])";
    fs::write(desktop.path("in.sgf"), record).unwrap();
    let app = desktop.launch("in.sgf");
    app.press("F5");
    app.click("3. b1, Red, Wasted a stone");
    app.expect_board("3. b1, Mistake. A lone stone is wasted on this edge");
    app.click("Lesson: The Second Row");
    app.widget("Step 1 of");
    app.quit();
}

#[test]
fn the_analysis_follows_the_game_and_says_what_is_proven() {
    let desktop = Desktop::start();
    let app = desktop.launch("--size 4");
    app.press("F3 F4");
    app.widget("Red has a proven win");
    app.click_cells("a1");
    app.widget("Blue has a proven win");
    app.press("ctrl+z");
    app.widget("Red has a proven win");
    app.quit();
}

#[test]
fn the_user_says_whether_the_swap_rule_held_in_a_record() {
    let desktop = Desktop::start();
    fs::write(desktop.path("in.sgf"), "(;GM[11]SZ[3];B[b2];W[a1])").unwrap();
    let app = desktop.launch("in.sgf");
    app.press("F5");
    app.widget("Red: 0 mistakes");
    app.widget("The record does not say whether the swap rule held");
    app.click("Swap Rule");
    app.widget("Did not hold");
    app.press("Down Return");
    app.widget("2. a1, Blue, Blunder");
    app.quit();
}
