use hex_game::game::Size;

use crate::harness::network::is_isolated;
use crate::harness::{Desktop, wait_for};

#[test]
fn a_whole_game_is_played_through_at_spi_alone() {
    let desktop = Desktop::start();
    desktop.set_settings("pace=0.05");
    let app = desktop.launch("--size 4 --blue heuristic");
    app.press("ctrl+p");
    app.type_by_accessibility("a1.");
    app.expect_board(
        "Board. Neighbors: b1, empty; a2, empty; Red’s edge; Blue’s edge. Cursor: a1, empty.",
    );
    app.type_by_accessibility("a5\n");
    app.expect_board("There is no such cell.");

    for cell in Size::square(4).unwrap().cells() {
        app.type_by_accessibility(&cell.to_string());
        let heard = wait_for(
            || app.board_name(),
            |name| name.starts_with(&format!("Board. Cursor: {cell},")),
        );
        if heard.contains(&format!("{cell}, empty")) && !heard.contains("wins") {
            app.type_by_accessibility("\n");
            let is_answered =
                |name: &String| name.contains(&format!(", Blue. Cursor: {cell}, Red"));
            wait_for(|| app.board_name(), is_answered);
        }
    }
    app.expect_board("Blue wins.");
    app.type_by_accessibility(",");
    app.expect_board("stones: a1, ");
    app.quit();
}

#[test]
fn random_clicks_and_keys_cause_no_complaint() {
    if is_isolated() {
        Desktop::start().work_at_random("--size 5 --blue level-3 --time 0.05", 1, 200);
    }
}
