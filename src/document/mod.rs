//! A game together with what it is and who plays it: all that is stored between two runs.
//!
//! The rules (size, clocks, handicap and swap rule) are part of the [`Game`], because a record
//! holds them too.

mod continuation;
mod identity;
mod navigation;
mod seat;
pub(crate) mod stored;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use identity::{Identity, Origin};
pub use navigation::Direction;
pub use seat::{Control, Seat};

use crate::friend::{Ledger, Reference};
use crate::game::{Color, PerColor, Size};
use crate::record::{Game, NodeId, Source, TimeControl};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    /// The game is going on: its clocks run, and new moves continue its main line.
    Play,
    /// The game is a record. Its main line, names, date and result stay as they are, and a person
    /// moves both sides unless Play is on.
    Study,
}

/// What a new game is played by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub size: Size,
    pub swap_rule: bool,
    /// Red's free moves. A game with a handicap has no swap.
    pub handicap: u8,
    pub time_control: Option<TimeControl>,
    /// Whether the coach stops a person's serious mistakes.
    pub is_taught: bool,
}

/// The file that a game was read from or last saved to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    pub path: PathBuf,
    pub source: Source,
    /// Whether the game has changed since.
    #[serde(default)]
    pub is_modified: bool,
}

/// Cheap to clone: copies share the game until one of them changes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub identity: Identity,
    pub game: Arc<Game>,
    pub purpose: Purpose,
    /// By the colour that each player started with.
    pub seats: PerColor<Seat>,
    /// Where play goes on. In a record that is always the node that is shown.
    pub live: NodeId,
    pub shown: NodeId,
    /// How long the player to move at `live` has been thinking.
    pub spent: Duration,
    /// Whether the game has gone straight through, with no help and at the computer's full strength.
    pub is_fair: bool,
    pub is_taught: bool,
    pub file: Option<SourceFile>,
    /// Leads to the keys of a game against a friend elsewhere, which are kept apart.
    pub friend: Option<Reference>,
}

impl Document {
    pub fn started(rules: Rules, seats: PerColor<Seat>) -> Document {
        let game =
            Game::with_rules(rules.size, rules.swap_rule, rules.handicap, rules.time_control);
        Document {
            identity: Identity::fresh(),
            game: Arc::new(game),
            purpose: Purpose::Play,
            seats: PerColor(seats.0.map(|seat| Seat::new(seat.control, seat.name))),
            live: NodeId::ROOT,
            shown: NodeId::ROOT,
            spent: Duration::ZERO,
            is_fair: rules.handicap == 0 && !rules.is_taught,
            is_taught: rules.is_taught,
            file: None,
            friend: None,
        }
    }

    /// The start of the round that `ledger` has reached.
    pub fn with_friend(reference: Reference, ledger: &Ledger) -> Document {
        let seat_of = |role, control| Seat::new(control, ledger.name(role).to_owned());
        let mut seats = PerColor([
            seat_of(ledger.role, Control::Human),
            seat_of(!ledger.role, Control::Friend),
        ]);
        if ledger.game().seat(ledger.role) == Color::Blue {
            seats.exchange();
        }
        let game = Arc::new(ledger.game().blank_record());
        Document {
            game,
            is_fair: false,
            friend: Some(reference),
            ..Document::started(Rules::default(), seats)
        }
    }

    pub fn record(game: Game, file: Option<SourceFile>) -> Document {
        let shown = game.problem_start().unwrap_or_else(|| game.opening_node());
        Document {
            identity: Identity::fresh(),
            game: Arc::new(game),
            purpose: Purpose::Study,
            seats: PerColor::default(),
            live: shown,
            shown,
            spent: Duration::ZERO,
            is_fair: false,
            is_taught: false,
            file,
            friend: None,
        }
    }

    /// An unfinished game goes on where it was left, and a finished one opens as a record.
    pub fn reopened(self) -> Document {
        match self.game.outcome() {
            Some(_) => Document { purpose: Purpose::Study, live: self.shown, ..self },
            None => self,
        }
    }

    pub fn rules(&self) -> Rules {
        let info = &self.game.info;
        Rules {
            size: self.game.size(),
            swap_rule: info.swap_rule == Some(true),
            handicap: info.handicap.free_moves() as u8,
            time_control: info.time_control(),
            is_taught: self.is_taught,
        }
    }

    /// The seat of whoever holds `color` after `node`, which differs after a swap of sides.
    pub fn seat_at(&self, node: NodeId, color: Color) -> &Seat {
        &self.seats[self.game.seat(node, color)]
    }

    /// Whether the game was played in this program, as against read from a record.
    pub fn was_played_here(&self) -> bool {
        self.seats.0.iter().any(Seat::has_moved)
    }

    /// Whether nothing would be lost with it. An invitation counts as something.
    pub fn is_blank(&self) -> bool {
        self.game.is_blank() && self.friend.is_none()
    }

    pub fn has_human(&self) -> bool {
        self.seats.0.iter().any(|seat| seat.control == Control::Human)
    }

    pub fn has_computer(&self) -> bool {
        self.seats.0.iter().any(|seat| seat.control.is_computer())
    }
}
