//! The window's wording about a friend's game: the invitation, and what there is to do next.

use super::{about_friend, name_or_friend, trouble};
use crate::controller::{Activity, Controller};
use crate::friend::{ChatLine, Connection, Ledger, Link, PeerId, Role, Standing, Terms, Way};
use crate::record::TimeControl;
use crate::text::coach::sentences;
use crate::text::window::{clock, shortened, size_name};
use crate::text::{fill, gettext, ngettext, pgettext};

/// Something that a button beside the prompt does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Resume,
    TryAgain,
    Stop,
    CopyInvitation,
    CopyLink,
    PasteLink,
    Admit(PeerId, bool),
    TakeBack(bool),
    Rematch,
    AllowCoach,
}

impl Step {
    pub fn label(self) -> String {
        match self {
            Step::Resume => gettext("Resume"),
            Step::TryAgain => pgettext("connection", "Try Again"),
            Step::Stop => gettext("Stop Waiting"),
            Step::CopyInvitation => gettext("Copy Invitation"),
            Step::CopyLink => gettext("Copy Link"),
            Step::PasteLink => gettext("Paste Link"),
            Step::Admit(_, false) | Step::TakeBack(false) => gettext("Decline"),
            Step::Admit(_, true) | Step::Rematch => gettext("Accept"),
            Step::TakeBack(true) | Step::AllowCoach => gettext("Allow"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub text: String,
    /// Two at most.
    pub steps: Vec<Step>,
    /// Whether the friend waits for the answer.
    pub is_question: bool,
}

/// `None` if the game on the board has nothing more to do with a friend.
pub fn prompt(controller: &Controller) -> Option<Prompt> {
    if let Some(problem) = controller.friend_trouble() {
        return Some(Prompt {
            text: trouble(problem),
            steps: vec![Step::TryAgain],
            is_question: false,
        });
    }
    let standing = controller.standing()?;
    let (is_question, (message, steps)) = match question(standing) {
        Some(question) => (true, question),
        None if is_due_unseen(controller, standing) => {
            (true, (gettext("It is your turn."), Vec::new()))
        }
        None if standing.way == Way::Links => (false, by_links(standing)?),
        None => (false, connection(standing)?),
    };
    Some(Prompt { text: message, steps, is_question })
}

/// The status line speaks of the position that is shown, while the user's clock may be running.
fn is_due_unseen(controller: &Controller, standing: &Standing) -> bool {
    let is_shown = !matches!(controller.activity(), Activity::LookingBack | Activity::Practising);
    let is_own_turn = standing.ledger.game().mover() == Some(standing.ledger.role);
    !is_shown && is_own_turn && standing.connection == Connection::Connected
}

fn question(standing: &Standing) -> Option<(String, Vec<Step>)> {
    let (ledger, game, friend) = (&standing.ledger, standing.ledger.game(), !standing.ledger.role);
    if let Some((peer, name)) = &standing.knock {
        let name = if name.is_empty() { gettext("Somebody") } else { name.clone() };
        let text = fill(&gettext("{name} asks to join."), &[("name", &name)]);
        return Some((text, vec![Step::Admit(*peer, false), Step::Admit(*peer, true)]));
    }
    let (message, steps) = if game.asker() == Some(friend) {
        let message = match game.mover() {
            Some(_) => gettext("{name} asks to take a move back."),
            None => gettext("{name} asks to take a move back, and your reply with it."),
        };
        (message, vec![Step::TakeBack(false), Step::TakeBack(true)])
    } else if game.wants_rematch(friend) {
        (gettext("{name} offers a rematch."), vec![Step::Rematch])
    } else {
        return None;
    };
    Some((about_friend(&message, ledger), steps))
}

fn by_links(standing: &Standing) -> Option<(String, Vec<Step>)> {
    let (ledger, game) = (&standing.ledger, standing.ledger.game());
    let (message, steps) = match game.mover() {
        Some(mover) if mover == ledger.role => {
            (gettext("Make your move, and then send the link."), vec![])
        }
        _ if game.asker() == Some(ledger.role) => (
            gettext("The link now asks to take your move back. Send it, and paste the answer."),
            vec![Step::PasteLink, Step::CopyLink],
        ),
        _ if game.is_over() && ledger.is_delivered() => return None,
        _ if game.is_over() => (gettext("Send your friend the last link."), vec![Step::CopyLink]),
        _ => (
            gettext("Send the link, and paste your friend’s answer."),
            vec![Step::PasteLink, Step::CopyLink],
        ),
    };
    Some((message, steps))
}

fn connection(standing: &Standing) -> Option<(String, Vec<Step>)> {
    let (ledger, game) = (&standing.ledger, standing.ledger.game());
    let has_clocks = game.terms.clock.is_some() && !game.is_over();
    let waiting = |message: String| {
        sentences([
            Some(about_friend(&message, ledger)),
            has_clocks.then(|| gettext("The clocks are stopped.")),
        ])
    };
    // A move that cannot be delivered can be sent by hand.
    let link = (standing.has_met && !ledger.is_delivered()).then_some(Step::CopyLink);
    let with_link = |step| link.into_iter().chain([step]).collect();
    let is_inviting = ledger.role == Role::Host && !standing.has_met;
    let is_settled = game.is_over() && ledger.is_delivered() && !game.wants_rematch(ledger.role);
    Some(match &standing.connection {
        Connection::Connected => return Some(while_connected(ledger)),
        Connection::Off if is_settled => return None,
        Connection::Off if is_inviting => {
            (gettext("The invitation is paused."), vec![Step::Resume])
        }
        Connection::Off => {
            (waiting(gettext("Not connected. The game waits.")), with_link(Step::Resume))
        }
        Connection::Failed(problem) => (trouble(problem), with_link(Step::TryAgain)),
        Connection::Starting if is_inviting => {
            (gettext("Preparing the invitation…"), vec![Step::Stop])
        }
        Connection::Seeking if is_inviting => (
            gettext("Send the invitation to your friend, and keep Hex open."),
            vec![Step::CopyInvitation],
        ),
        Connection::Starting | Connection::Seeking => {
            (waiting(gettext("{name} must have this game open too.")), with_link(Step::Stop))
        }
        Connection::Knocking => {
            (about_friend(&gettext("{name} has to accept you."), ledger), vec![Step::Stop])
        }
        Connection::Lost if is_settled => {
            (about_friend(&gettext("{name} has left."), ledger), vec![Step::Stop])
        }
        Connection::Lost => {
            (waiting(gettext("{name} is out of reach. The game waits.")), with_link(Step::Stop))
        }
    })
}

fn while_connected(ledger: &Ledger) -> (String, Vec<Step>) {
    let (game, role) = (ledger.game(), ledger.role);
    let (message, steps) = if game.asker() == Some(role) {
        (gettext("You have asked to take your move back."), vec![])
    } else if game.wants_rematch(role) {
        (gettext("You have offered a rematch."), vec![])
    } else if game.allows_coach(!role) && !game.allows_coach(role) && !game.is_over() {
        (gettext("{name} would like to allow the coach."), vec![Step::AllowCoach])
    } else if game.allows_coach(role) && !game.is_over() {
        match game.allows_coach(!role) {
            true => (gettext("You have both allowed the coach."), vec![]),
            false => (gettext("You have asked to allow the coach."), vec![]),
        }
    } else {
        (gettext("{name} is connected."), vec![])
    };
    (about_friend(&message, ledger), steps)
}

pub fn chat_line(line: &ChatLine, ledger: &Ledger) -> String {
    let name = if line.from == ledger.role {
        gettext("You")
    } else {
        name_or_friend(ledger.name(line.from))
    };
    fill(&gettext("{name}: {message}"), &[("name", &name), ("message", &line.text)])
}

pub fn invites_you(invitation: &Link) -> String {
    fill(&gettext("{name} invites you to play"), &[("name", &name_or_friend(&invitation.name))])
}

/// The rules in one line, as the guest sees them.
pub fn terms(terms: &Terms) -> String {
    let free_moves = u32::from(terms.handicap);
    let handicap = ngettext("Red has {count} free move", "Red has {count} free moves", free_moves);
    let clocks = terms.clock.map(TimeControl::from).map(|TimeControl { base, increment }| {
        let message = match increment.is_zero() {
            true => gettext("{time} each"),
            false => gettext("{time} each, and {seconds} s a move"),
        };
        fill(&message, &[("time", &clock(base)), ("seconds", &increment.as_secs())])
    });
    let parts = [
        Some(size_name(terms.size)),
        Some(if terms.red == Role::Guest {
            gettext("You are Red")
        } else {
            gettext("You are Blue")
        }),
        terms.swap_rule.then(|| gettext("Swap Rule")),
        (free_moves > 0).then(|| fill(&handicap, &[("count", &free_moves)])),
        clocks,
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// Who is contacted, and what they learn. `addresses` are the host's.
pub fn way(way: &Way, addresses: &[std::net::SocketAddr]) -> String {
    match way {
        Way::Links => gettext(
            "You send each other a link after each move. Hex uses no network, and there are no clocks.",
        ),
        Way::Local => gettext("Hex contacts nothing beyond this network."),
        Way::Direct(_) => {
            let list: Vec<String> = addresses.iter().map(ToString::to_string).collect();
            let message =
                gettext("Hex connects directly to {address}. Your friend learns your IP address.");
            fill(&message, &[("address", &list.join(", "))])
        }
        Way::Internet(None) => gettext(
            "Hex connects through one of iroh’s public relays, which the company “number 0” runs. The relay cannot read the game. It and your friend learn your IP address.",
        ),
        Way::Internet(Some(relay)) => {
            let host = gtk::glib::Uri::parse(relay, gtk::glib::UriFlags::NONE)
                .ok()
                .and_then(|url| url.host());
            let host = shortened(host.as_deref().unwrap_or(relay), 255);
            let message = match host.trim_end_matches('.').ends_with(".iroh.link") {
                true => return self::way(&Way::Internet(None), addresses),
                false => gettext(
                    "Hex connects through the relay at {relay}. The relay cannot read the game. It and your friend learn your IP address.",
                ),
            };
            fill(&message, &[("relay", &host)])
        }
    }
}

pub fn nothing_new() -> String {
    gettext("This link has nothing new.")
}

pub fn coach_is_off() -> String {
    gettext(
        "The coach is off until the game ends, unless you both allow it. Hex cannot enforce this on another person’s computer.",
    )
}
