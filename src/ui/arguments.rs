//! The command line of `hex-game`.

use std::ffi::OsString;
use std::time::Duration;

use crate::document::Control;
use crate::game::Size;
use crate::text::command_line::options;
use crate::text::gettext;

#[derive(Clone, clap::Parser)]
#[command(name = "hex-game", version)]
#[command(about = gettext("Play Hex against a friend or the computer"))]
pub struct Arguments {
    #[arg(value_name = gettext("FILE or LINK"))]
    #[arg(help = gettext("A game to open instead of the last one, or a friend’s invitation"))]
    pub source: Option<OsString>,

    #[arg(long, value_name = "N|CxR", value_parser = options::size)]
    #[arg(help = gettext("Start a new game of this size, such as 11 or 9x13"))]
    pub size: Option<Size>,

    #[arg(long, value_name = "MODE", value_parser = control)]
    #[arg(help = gettext("Who plays Red: human, random, heuristic, or level-1 to level-8"))]
    pub red: Option<Control>,

    #[arg(long, value_name = "MODE", value_parser = control)]
    #[arg(help = gettext("Who plays Blue"))]
    pub blue: Option<Control>,

    #[arg(long, value_name = gettext("SECONDS"), value_parser = options::time)]
    #[arg(help = gettext("The most that a computer’s move may take"))]
    pub time: Option<Duration>,

    #[arg(long, value_name = "N", value_parser = options::seed)]
    #[arg(help = gettext("Make the computer repeat its choices"))]
    pub seed: Option<u64>,
}

fn control(text: &str) -> Result<Control, String> {
    let built_in = text.parse().ok().filter(|control| !matches!(control, Control::Program(_)));
    built_in.ok_or_else(|| gettext("expected human, random, heuristic, or level-1 to level-8"))
}
