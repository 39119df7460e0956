use crate::harness::Desktop;

const MOCK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/window/mock-engine.sh");

fn desktop_with(command: &str) -> Desktop {
    let desktop = Desktop::start();
    desktop.set_settings(&format!(
        "engines=[('Mock', \"{command}\")]\nblue='engine:Mock'\nanalysis-engine='Mock'"
    ));
    desktop
}

#[test]
fn an_engine_is_added_tested_and_picked_in_mid_game() {
    let desktop = Desktop::start();
    let app = desktop.launch("--size 3");
    app.click_cells("a1");
    app.press("ctrl+comma");
    app.focus_dialog("Preferences");
    app.in_dialog("Add Engine").activate().unwrap();
    app.focus_dialog("^Engine$");
    app.type_text(&format!("'{MOCK}' $HOME"));
    app.in_dialog("Test").activate().unwrap();
    app.in_dialog("Mock <b> works. It can play and analyze.");
    app.in_dialog("Save").activate().unwrap();
    app.in_dialog("Remove Mock <b>");
    app.focus_dialog("Preferences");
    app.press("Escape");
    app.focus();
    app.click("Blue player");
    app.widget("Your own engine");
    app.press("End Return");
    app.expect_status("Mock <b> is waiting");
    app.click("Play");
    app.expect_stones("a1", "b2");
    app.quit();
}

#[test]
fn an_engine_that_fails_leaves_its_last_words_and_the_game() {
    for (command, first, message) in [
        (
            format!("'{MOCK}' crash"),
            "a1",
            "Mock ended with status 3 on “genmove white”: “out of cheese”",
        ),
        (format!("'{MOCK}'"), "b2", "Mock answered “genmove white” with an illegal move: “b2”"),
        (
            "./missing".to_owned(),
            "a1",
            "Cannot start “./missing”: No such file or directory (os error 2)",
        ),
    ] {
        let desktop = desktop_with(&command);
        let app = desktop.launch("--size 3");
        app.press("ctrl+p");
        app.click_cells(first);
        app.in_dialog(message);
        app.focus_dialog("The Engine Failed");
        app.press("Return");
        app.expect_stones(first, "");
        app.focus();
        app.quit();
    }
}

#[test]
fn an_engine_analyses_and_can_be_told_to_move_now() {
    let desktop = desktop_with(&format!("'{MOCK}' slow"));
    let app = desktop.launch("--size 3");
    app.press("F3 ctrl+p");
    app.widget("Red: 77% to win");
    app.click_cells("a1");
    app.widget("Blue: 77% to win");
    app.click("Move Now");
    app.expect_board("Last move: c1, Blue.");
    app.quit();
}
