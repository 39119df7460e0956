//! The heat map, questions about a move, and the teaching game.

use crate::harness::{Desktop, wait_for};

#[test]
fn the_map_names_the_fair_first_moves_and_any_cell_can_be_asked_about() {
    let desktop = Desktop::start();
    let app = desktop.launch("--size 4");
    let plain = app.pixel("b3");
    app.press("shift+F3 F3");
    app.widget_where(|name| name.contains("The fair ones are outlined"));
    app.press("F3 ctrl+b");
    wait_for(|| app.pixel("b3"), |tinted| *tinted != plain);

    app.press("b 3 Return a 1 question");
    app.expect_status("Blue at a1");
    app.click("Add the line from a1");
    app.widget("The line is now under Moves");
    app.press("ctrl+b Page_Down");
    app.expect_board("Last move: a1, Blue");
    app.quit();
}

#[test]
fn the_coach_of_a_teaching_game_stops_a_blunder_until_it_is_taken_back_or_kept() {
    let desktop = Desktop::start();
    desktop.set_settings(
        "teaching=true\nopponent='level-5'\nown-color='red'\ncolumns=uint32 4\nrows=uint32 4",
    );
    let app = desktop.launch("");
    app.click("New Game");
    app.press_in_dialog("Start");
    wait_for(|| app.dialogs(), Vec::is_empty);
    app.focus();
    app.resize(360, 640);
    wait_for(|| app.width(), |width| *width == 360.0);
    for button in ["Take It Back", "Play On"] {
        app.press("ctrl+b a 1 Return");
        app.expect_status("The coach has stopped the game");
        let span = |name| app.widget(name).extents().map(|[_, top, _, height]| [top, top + height]);
        let _ = wait_for(
            || [span(button), span("Blue to play")],
            |it| matches!(it, [Ok([_, bottom]), Ok([top, _])] if bottom <= top),
        );
        app.click(button);
        app.expect_status("Red to play");
    }
    app.expect_board(", Blue.");
    app.quit();
}
