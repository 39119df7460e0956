//! Wording for games against a friend elsewhere.

#[cfg(feature = "gui")]
pub(crate) mod window;

use super::records::printable;
use super::{fill, gettext};
use crate::friend::{Fault, Ledger, LinkError, Trouble};

/// A name that a person gave, or else a stand-in that can start a sentence.
pub fn name_or_friend(name: &str) -> String {
    if name.is_empty() { gettext("Your friend") } else { printable(name) }
}

/// Fills `{name}` with the name of the person on the other side.
pub fn about_friend(message: &str, ledger: &Ledger) -> String {
    fill(message, &[("name", &name_or_friend(ledger.name(!ledger.role)))])
}

pub fn link_error(error: LinkError) -> String {
    match error {
        LinkError::Damaged => {
            gettext("The link is incomplete or was changed. Copy all of it again.")
        }
        LinkError::TooLong => gettext("The link is too long."),
        LinkError::OtherVersion => other_version(),
    }
}

pub fn link_does_not_fit() -> String {
    gettext("This link does not fit the game as it stands. Ask your friend for a new one.")
}

pub fn trouble(trouble: &Trouble) -> String {
    let because = |message: String, reason: &str| fill(&message, &[("reason", &printable(reason))]);
    match trouble {
        Trouble::Refusing(fault) => from_friend(*fault),
        Trouble::Refused(Fault::NotInvited) => gettext("The host does not know this invitation."),
        Trouble::Refused(Fault::Taken) => gettext("Somebody else has already joined this game."),
        Trouble::Refused(Fault::Declined) => gettext("The host did not accept you."),
        Trouble::Refused(fault @ (Fault::OtherVersion | Fault::OtherGame)) => from_friend(*fault),
        Trouble::Refused(_) => {
            gettext("Your friend’s program refused a message. The game is kept.")
        }
        Trouble::Network(reason) => because(gettext("Cannot use the network: {reason}"), reason),
        Trouble::RelayUnreachable => {
            gettext("The relay does not answer. Check your internet connection.")
        }
        Trouble::BadRelay(url) => {
            fill(&gettext("“{relay}” is not a relay’s web address."), &[("relay", &printable(url))])
        }
        Trouble::NoNetworkSupport => gettext("This build of Hex cannot use a network."),
        Trouble::Storage(reason) => because(gettext("The game cannot be saved: {reason}"), reason),
        Trouble::InUse => gettext("This game is open in another copy of Hex. Go on with it there."),
        Trouble::Missing => {
            gettext("This computer has no key for this game, so it cannot go on with your friend.")
        }
        Trouble::NewerVersion => gettext("This game needs a newer version of Hex."),
    }
}

/// Why a message of the friend's was refused.
fn from_friend(fault: Fault) -> String {
    match fault {
        Fault::IllegalMove => {
            gettext("Your friend’s program sent an illegal move. The game is kept.")
        }
        Fault::OutOfTurn => gettext("Your friend’s program acted out of turn. The game is kept."),
        Fault::Clock => {
            gettext("Your friend’s program sent an impossible clock. The game is kept.")
        }
        Fault::TooLong => {
            gettext("Your friend’s program sent too long a message. The game is kept.")
        }
        Fault::TooFrequent => {
            gettext("Your friend’s program sent too many messages. The game is kept.")
        }
        Fault::OtherVersion => other_version(),
        Fault::OtherGame | Fault::NotInvited | Fault::Taken | Fault::Declined => {
            gettext("Your friend’s copy of this game does not match yours. The game is kept.")
        }
        Fault::Unreadable => {
            gettext("Your friend’s program sent something unreadable. The game is kept.")
        }
    }
}

fn other_version() -> String {
    gettext("You and your friend have versions of Hex that cannot play each other. Update both.")
}
