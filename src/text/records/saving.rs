//! Why a game cannot be written, or only in part.

use super::io_error;
use crate::record::{HEXWORLD_MAX_SIDE, LeftOut, WriteError};
use crate::store::StoreError;
use crate::text::{fill, gettext};

pub fn write_error(error: &WriteError) -> String {
    match error {
        WriteError::TooLargeForHexWorld => fill(
            &gettext(
                "HexWorld has no board with more than {most} columns or rows. Save the game as SGF.",
            ),
            &[("most", &HEXWORLD_MAX_SIDE)],
        ),
        WriteError::StoneRemoved => gettext(
            "This format cannot hold a set-up that erases or replaces a stone. Save the game as SGF.",
        ),
        WriteError::MisplacedSwap => {
            gettext("This format can only hold a swap as the second move. Save the game as SGF.")
        }
        WriteError::NoMoves => gettext("There are no moves to list."),
    }
}

/// One sentence for each loss; `None` if there is none.
pub fn left_out(left_out: LeftOut) -> Option<String> {
    let sentences = [
        left_out.variations.then(|| gettext("Other variations are left out.")),
        left_out.comments.then(|| gettext("Comments and marks are left out.")),
        left_out.setup.then(|| gettext("Set-up is written as moves and passes.")),
        left_out.size.then(|| gettext("The board size is left out.")),
    ];
    sentences.into_iter().flatten().reduce(|text, sentence| text + " " + &sentence)
}

pub fn store_error(error: &StoreError) -> String {
    let (message, path, cause) = match error {
        StoreError::Read { path, error } => {
            (gettext("Saved games cannot be read from {path}: {cause}."), path, Some(error))
        }
        StoreError::Write { path, error } => {
            (gettext("The game cannot be saved in {path}: {cause}."), path, Some(error))
        }
        StoreError::Damaged { kept_at } => {
            (gettext("The saved game is damaged. It was set aside as {path}."), kept_at, None)
        }
        StoreError::NewerVersion { path } => (
            gettext("The saved game needs a newer version of Hex. It stays in {path}."),
            path,
            None,
        ),
    };
    fill(
        &message,
        &[("path", &path.display()), ("cause", &cause.map(io_error).unwrap_or_default())],
    )
}
