//! The Hex window.

use std::process::ExitCode;

fn main() -> ExitCode {
    hex_game::text::init();
    hex_game::ui::run().map_or_else(|failure| failure.report("hex-game"), |()| ExitCode::SUCCESS)
}
