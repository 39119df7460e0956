//! Plays one game for the seat, from the invitation to the record.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use hex_game::friend::{
    Act, Connection, Handle, Order, Role, Runner, SharedGame, Source, Standing, Trouble,
};
use hex_game::game::Move;
use hex_game::record::to_sgf;
use hex_game::store;
use hex_game::text::friend::{self as words, about_friend};
use hex_game::text::gettext;

use super::player::Player;
use crate::Failure;

/// An act that has changed nothing after this long was refused as too frequent, and is repeated.
const RETRY: Duration = Duration::from_secs(2);

type News = Receiver<Result<Standing, Trouble>>;

pub fn play(
    source: Source,
    first: Option<Order>,
    player: Player,
    patience: Duration,
) -> Result<(), Failure> {
    let (runner, handle) = Runner::new(store::default_folder(), source);
    let (sender, news) = channel();
    thread::Builder::new().spawn(move || {
        let outcome = runner.run(|standing| drop(sender.send(Ok(standing))));
        outcome.unwrap_or_else(|trouble| drop(sender.send(Err(trouble))));
    })?;
    first.into_iter().chain([Order::Connect]).for_each(|order| handle.send(order));
    let mut sitting = Sitting {
        handle: &handle,
        player,
        answered: None,
        has_invited: false,
        has_printed: false,
        was_connected: false,
        last_contact: Instant::now(),
    };
    let outcome = sitting.follow(&news, patience);
    handle.finish(RETRY);
    outcome
}

struct Sitting<'a> {
    handle: &'a Handle,
    player: Player,
    /// The game as it was when this side last acted.
    answered: Option<SharedGame>,
    has_invited: bool,
    has_printed: bool,
    was_connected: bool,
    last_contact: Instant,
}

impl Sitting<'_> {
    /// After the last move it stays until the friend has that move too, or its patience ends.
    fn follow(&mut self, news: &News, patience: Duration) -> Result<(), Failure> {
        let failure = |trouble: &Trouble| Failure::new(words::trouble(trouble));
        let mut standing =
            news.recv().unwrap_or(Err(Trouble::Missing)).map_err(|it| failure(&it))?;
        loop {
            self.tell(&standing)?;
            let is_awaited = standing.has_met || standing.ledger.role == Role::Guest;
            let is_late = is_awaited && self.last_contact.elapsed() > patience;
            match &standing.connection {
                _ if self.has_printed && (standing.ledger.is_delivered() || is_late) => {
                    return Ok(());
                }
                Connection::Failed(_) if self.has_printed => return Ok(()),
                Connection::Failed(trouble) => return Err(failure(trouble)),
                Connection::Connected => self.act(&standing)?,
                _ if is_late => return Err(gave_up(&standing)),
                _ => {}
            }
            standing = match news.recv_timeout(RETRY.min(patience)) {
                Ok(first) => news.try_iter().last().unwrap_or(first).map_err(|it| failure(&it))?,
                Err(RecvTimeoutError::Disconnected) => return Err(gave_up(&standing)),
                Err(RecvTimeoutError::Timeout) => {
                    self.answered = None;
                    standing
                }
            };
        }
    }

    /// The invitation and the record go to standard output, and all else to standard error.
    fn tell(&mut self, standing: &Standing) -> Result<(), Failure> {
        let (ledger, is_connected) =
            (&standing.ledger, standing.connection == Connection::Connected);
        if let Some(invitation) = standing.invitation.as_ref().filter(|_| !self.has_invited) {
            writeln!(io::stdout(), "{invitation}")?;
            self.has_invited = true;
        }
        if is_connected || self.was_connected {
            self.last_contact = Instant::now();
        }
        let has_changed = std::mem::replace(&mut self.was_connected, is_connected) != is_connected;
        if has_changed && !ledger.game().is_over() {
            let message = match is_connected {
                true => gettext("{name} is connected."),
                false => gettext("{name} is out of reach. The game waits."),
            };
            let _ = writeln!(io::stderr(), "{}", about_friend(&message, ledger));
        }
        let may_print = self.has_invited || ledger.role == Role::Guest;
        if ledger.game().is_over() && may_print && !std::mem::replace(&mut self.has_printed, true) {
            write!(io::stdout(), "{}", to_sgf(&ledger.record()))?;
        }
        Ok(io::stdout().flush()?)
    }

    /// It lets the friend take any move back.
    fn act(&mut self, standing: &Standing) -> Result<(), Failure> {
        let (game, role) = (standing.ledger.game(), standing.ledger.role);
        let act = match (game.asker(), game.mover()) {
            _ if self.answered.as_ref() == Some(game) => return Ok(()),
            (Some(asker), _) if asker != role => game.take_back_answer(true),
            (_, Some(mover)) if mover == role => {
                let start = Instant::now();
                match self.player.choose(game, role)? {
                    Move::Resign => Act::Resign,
                    played if game.position().turns == 0 => game.move_after(played, Duration::ZERO),
                    played => game.move_after(played, start.elapsed()),
                }
            }
            _ => return Ok(()),
        };
        self.answered = Some(game.clone());
        self.handle.send(Order::Act(act));
        Ok(())
    }
}

fn gave_up(standing: &Standing) -> Failure {
    let message = match standing.ledger.role {
        Role::Host => gettext(
            "{name} does not answer. The game is kept: give --resume and the invitation to go on.",
        ),
        Role::Guest => {
            gettext("{name} does not answer. The game is kept: repeat the command to go on.")
        }
    };
    Failure::new(about_friend(&message, &standing.ledger))
}
