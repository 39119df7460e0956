//! `hex-engine host` and `join`: a mode or an engine plays a friend.

mod player;
mod sitting;

use std::net::SocketAddr;
use std::time::Duration;

use hex_game::friend::{Link, Order, Role, Source, Stored, Terms, Way};
use hex_game::game::Size;
use hex_game::text::{friend as words, gettext};

use crate::{Failure, options};
use player::Player;

/// How long a friend may stay away.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
struct Seat {
    #[arg(long, value_name = "MODE")]
    #[arg(help = gettext("Who plays: a mode (level-8 by default), or the command line of an HTP engine"))]
    player: Option<String>,
    #[arg(long, value_name = "SECONDS", value_parser = options::time)]
    #[arg(help = gettext("The most that a computer’s move may take"))]
    time: Option<Duration>,
    #[arg(long, value_name = "N", value_parser = options::seed)]
    #[arg(help = gettext("Repeat the same random choices"))]
    seed: Option<u64>,
    #[arg(long, value_name = "TEXT", help = gettext("The name that the friend sees"))]
    name: Option<String>,
    #[arg(long, value_name = "SECONDS", value_parser = options::time)]
    #[arg(help = gettext("How long to wait for a friend who is away (60 by default)"))]
    wait: Option<Duration>,
}

#[derive(clap::Args)]
pub struct Hosting {
    #[arg(long, value_name = "N|CxR", value_parser = options::size)]
    #[arg(help = gettext("Start a new game of this size, such as 11 or 9x13"))]
    size: Option<Size>,
    #[arg(long, help = gettext("Play with the swap rule"))]
    swap: bool,
    #[command(flatten)]
    seat: Seat,
    #[arg(long, group = "way", value_name = "ADDRESS:PORT", value_parser = address)]
    #[arg(help = gettext("Use this address alone, with no relay and no discovery"))]
    listen: Option<SocketAddr>,
    #[arg(long, group = "way")]
    #[arg(help = gettext("Reach beyond the local network, through iroh’s public relays"))]
    internet: bool,
    #[arg(long, group = "way", value_name = "URL")]
    #[arg(help = gettext("Reach beyond the local network, through this relay"))]
    relay: Option<String>,
    #[arg(long, group = "way", value_name = "INVITATION", conflicts_with_all = ["size", "swap"])]
    #[arg(help = gettext("Go on with the game that printed this invitation"))]
    resume: Option<String>,
}

#[derive(clap::Args)]
pub struct Joining {
    #[arg(value_name = "INVITATION")]
    #[arg(help = gettext("The host’s invitation. Giving it again goes on with the same game."))]
    invitation: String,
    #[command(flatten)]
    seat: Seat,
}

pub fn host(
    Hosting { size, swap, seat, listen, internet, relay, resume }: Hosting,
) -> Result<(), Failure> {
    let player = seat.player()?;
    let way = match listen {
        Some(address) => Way::Direct(address),
        None if internet || relay.is_some() => Way::Internet(relay),
        None => Way::Local,
    };
    let size = size.unwrap_or_default();
    let terms = Terms { size, swap_rule: swap, handicap: 0, clock: None, red: Role::Host };
    let source = match resume {
        Some(text) => Source::Kept(invitation(&text)?.sender()),
        None => Source::New(Box::new(Stored::hosting(&seat.name(&player), terms, way))),
    };
    sitting::play(source, None, player, seat.wait.unwrap_or(PATIENCE))
}

pub fn join(Joining { invitation: text, seat }: Joining) -> Result<(), Failure> {
    let (link, player) = (invitation(&text)?, seat.player()?);
    let stored = Stored::joining(&seat.name(&player), &link).map_err(|_| not_an_invitation())?;
    let (source, update) = (Source::New(Box::new(stored)), Order::TakeLink(Box::new(link)));
    sitting::play(source, Some(update), player, seat.wait.unwrap_or(PATIENCE))
}

impl Seat {
    fn player(&self) -> Result<Player, Failure> {
        Player::new(self.player.as_deref(), self.time, self.seed)
    }

    fn name(&self, player: &Player) -> String {
        self.name.clone().unwrap_or_else(|| player.name())
    }
}

fn invitation(text: &str) -> Result<Link, Failure> {
    let link = Link::find(text).ok_or_else(not_an_invitation)?;
    let link = link.map_err(|error| Failure::new(words::link_error(error)))?;
    match link.way() {
        Way::Links => {
            Err(Failure::new(gettext("This link has no connection. Open it in hex-game.")))
        }
        _ => Ok(link),
    }
}

fn not_an_invitation() -> Failure {
    Failure::new(gettext("This is not an invitation. One starts with hex-game://"))
}

fn address(text: &str) -> Result<SocketAddr, String> {
    text.parse().map_err(|_| gettext("expected an address and a port, such as 127.0.0.1:4100"))
}
