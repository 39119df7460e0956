//! The game that both sides hold, and the rules for changing it.
//!
//! Only one side at a time may change the moves: the one to move, or the one who is asked to take
//! a move back. All other acts give the same result in either order. So two acts that cross on the
//! way leave both sides with the same game, and nothing ever has to be undone.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Fault;
use super::terms::{PerRole, Role, Terms, duration, milliseconds};
use crate::game::{Color, Move, Position};
use crate::record::{Game, NodeId};

/// In characters.
pub const LONGEST_CHAT: usize = 500;

/// Something that one side does. `at` is the number of moves that it had before it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    /// `left` is the mover's clock after the move, in milliseconds.
    Move {
        at: usize,
        played: Move,
        left: Option<u32>,
    },
    Resign,
    AskTakeBack {
        at: usize,
    },
    AnswerTakeBack {
        at: usize,
        allowed: bool,
    },
    Rematch,
    AllowCoach(bool),
    Chat(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    pub role: Role,
    pub played: Move,
    left: Option<u32>,
    source: TurnSource,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum TurnSource {
    Act,
    /// Blue's pass after one of Red's free moves.
    Handicap,
    /// From an ordinary link to the game. The friend's act may still follow.
    Record,
}

impl Turn {
    pub fn time_left(&self) -> Option<Duration> {
        self.left.map(duration)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SharedGame {
    pub terms: Terms,
    /// The rematches so far.
    pub round: u32,
    line: Vec<Turn>,
    resigned: PerRole<bool>,
    asker: Option<Role>,
    /// The move that was last taken back, with its place. An old link must not bring it again.
    taken_back: Option<(usize, Move)>,
    wants_rematch: PerRole<bool>,
    allows_coach: PerRole<bool>,
}

impl SharedGame {
    pub fn new(terms: Terms) -> SharedGame {
        let (resigned, wants_rematch, allows_coach) = Default::default();
        let line = Vec::new();
        SharedGame {
            terms,
            round: 0,
            line,
            resigned,
            asker: None,
            taken_back: None,
            wants_rematch,
            allows_coach,
        }
    }

    /// The colour that `role` started this round with. A handicap keeps the weaker player Red.
    pub fn seat(&self, role: Role) -> Color {
        let has_changed = self.terms.handicap == 0 && self.round % 2 == 1;
        if (role == self.terms.red) != has_changed { Color::Red } else { Color::Blue }
    }

    /// The colour that `role` holds now.
    pub fn color(&self, role: Role) -> Color {
        let has_swapped = self.line.get(1).is_some_and(|turn| turn.played == Move::SwapSides);
        if has_swapped { !self.seat(role) } else { self.seat(role) }
    }

    /// It knows of no resignation.
    pub fn position(&self) -> Position {
        let mut position = Position::new(self.terms.size).with_swap_rule(self.terms.swap_rule);
        // Only a file that was edited by hand holds a move that fails here.
        self.line.iter().for_each(|turn| _ = position.play(turn.played));
        position
    }

    /// Each move with the colour that made it. A resignation comes last, whatever crossed it on the way.
    pub fn turns(&self) -> Vec<(Color, Turn)> {
        let mut color = Color::Red;
        let mut next = |played: Move| {
            let after = played.next_to_move(color);
            std::mem::replace(&mut color, after)
        };
        let mut turns: Vec<_> = self.line.iter().map(|&turn| (next(turn.played), turn)).collect();
        turns.extend(self.resigner().map(|role| {
            let turn = Turn { role, played: Move::Resign, left: None, source: TurnSource::Act };
            (self.color(role), turn)
        }));
        turns
    }

    /// The game's rules, without its moves.
    pub fn blank_record(&self) -> Game {
        let Terms { size, swap_rule, handicap, clock, .. } = self.terms;
        Game::with_rules(size, swap_rule, handicap, clock.map(Into::into))
    }

    /// Adds the moves that `game` lacks, makes them its main line, and returns their end.
    pub fn write_into(&self, game: &mut Game) -> NodeId {
        let end = self.turns().into_iter().fold(NodeId::ROOT, |parent, (color, turn)| {
            let node = game.add_move(parent, color, turn.played);
            if let Some(time) = turn.time_left() {
                game.set_time_left(node, self.seat(turn.role), time);
            }
            node
        });
        game.promote(end);
        end
    }

    pub fn is_over(&self) -> bool {
        self.position().winner().is_some() || self.resigner().is_some()
    }

    /// Who is to move. Nobody is while that player's own request waits for its answer.
    pub fn mover(&self) -> Option<Role> {
        Some(self.on_turn()).filter(|&role| !self.is_over() && self.asker != Some(role))
    }

    /// Who has asked to take a move back, and waits for the answer.
    pub fn asker(&self) -> Option<Role> {
        self.asker.filter(|_| !self.is_over())
    }

    pub fn may_ask_take_back(&self, role: Role) -> bool {
        self.asker.is_none() && !self.is_over() && self.last_move_of(role).is_some()
    }

    pub fn wants_rematch(&self, role: Role) -> bool {
        self.wants_rematch[role]
    }

    pub fn allows_coach(&self, role: Role) -> bool {
        self.allows_coach[role]
    }

    /// The clock of `role` at the start of the present turn.
    pub fn time_left(&self, role: Role) -> Option<Duration> {
        self.clock_before(self.line.len(), role).map(duration)
    }

    /// The act for a move after thinking so long, or the forfeit if that was too long.
    pub fn move_after(&self, played: Move, spent: Duration) -> Act {
        let left =
            self.time_left(self.on_turn()).map(|left| milliseconds(left.saturating_sub(spent)));
        let (played, left) = match left.zip(self.terms.clock) {
            Some((0, _)) => (Move::Forfeit, Some(0)),
            Some((left, clock)) => (played, Some(left.saturating_add(clock.increment))),
            None => (played, None),
        };
        Act::Move { at: self.line.len(), played, left }
    }

    pub fn take_back_request(&self) -> Act {
        Act::AskTakeBack { at: self.line.len() }
    }

    pub fn take_back_answer(&self, allowed: bool) -> Act {
        Act::AnswerTakeBack { at: self.line.len(), allowed }
    }

    /// Whether `role`, who sees this very game, has a reason to do that. The friend's acts are held
    /// to less, since they may have crossed one of ours.
    pub(super) fn invites(&self, role: Role, act: &Act) -> bool {
        match *act {
            Act::Move { at, .. } => at == self.line.len() && self.mover() == Some(role),
            Act::Resign => !self.is_over(),
            Act::AskTakeBack { at } => at == self.line.len() && self.may_ask_take_back(role),
            Act::AnswerTakeBack { at, .. } => at == self.line.len() && self.asker() == Some(!role),
            Act::Rematch => !self.wants_rematch[role],
            Act::AllowCoach(allows) => allows != self.allows_coach[role],
            Act::Chat(ref text) => !text.is_empty(),
        }
    }

    /// After a fault nothing has changed.
    pub(super) fn apply(&mut self, role: Role, act: &Act) -> Result<(), Fault> {
        match *act {
            Act::Move { at, played, left } => {
                self.check_clock(role, at, played, left)?;
                let turn = Turn { role, played, left, source: TurnSource::Act };
                return if at < self.line.len() {
                    self.confirm(at, turn)
                } else {
                    self.play(at, turn)
                };
            }
            Act::Resign => self.resigned[role] = true,
            Act::AskTakeBack { at } => self.ask(role, at)?,
            Act::AnswerTakeBack { at, allowed } => self.answer(role, at, allowed)?,
            Act::Rematch if !self.is_over() => return Err(Fault::OutOfTurn),
            Act::Rematch if self.wants_rematch[!role] => {
                let (round, allows_coach) = (self.round + 1, self.allows_coach.clone());
                *self = SharedGame { round, allows_coach, ..SharedGame::new(self.terms) };
            }
            Act::Rematch => self.wants_rematch[role] = true,
            Act::AllowCoach(allows) => self.allows_coach[role] = allows,
            Act::Chat(ref text) if text.chars().count() > LONGEST_CHAT => {
                return Err(Fault::TooLong);
            }
            Act::Chat(_) => {}
        }
        Ok(())
    }

    /// Takes in a move of the friend's that came in an ordinary link.
    pub(super) fn take_from_record(&mut self, role: Role, played: Move) -> Result<(), Fault> {
        if played == Move::Resign {
            return self.apply(role, &Act::Resign);
        }
        if self.taken_back == Some((self.line.len(), played)) {
            return Err(Fault::OtherGame);
        }
        self.play(self.line.len(), Turn { role, played, left: None, source: TurnSource::Record })
    }

    fn play(&mut self, at: usize, turn: Turn) -> Result<(), Fault> {
        let (mut position, role) = (self.position(), turn.role);
        let is_free_to_move = !self.resigned[role] && self.asker != Some(role);
        if at != self.line.len()
            || role != self.on_turn()
            || !is_free_to_move
            || position.winner().is_some()
        {
            return Err(Fault::OutOfTurn);
        }
        let free_turns = 2 * usize::from(self.terms.handicap);
        let is_allowed = match turn.played {
            Move::Place(_) => true,
            Move::SwapPieces | Move::SwapSides => {
                position.may_swap() && turn.played == Move::swap_for(self.terms.size)
            }
            Move::Pass => free_turns == 0 || at > free_turns,
            Move::Forfeit => turn.left == Some(0),
            Move::Resign => false,
        };
        if !is_allowed || position.play(turn.played).is_err() {
            return Err(Fault::IllegalMove);
        }
        self.line.push(turn);
        self.asker = None;
        if at < free_turns && position.winner().is_none() {
            let source = TurnSource::Handicap;
            self.line.push(Turn { role: !role, played: Move::Pass, left: None, source });
        }
        Ok(())
    }

    /// Accepts the act for a move that an ordinary link has brought already.
    fn confirm(&mut self, at: usize, turn: Turn) -> Result<(), Fault> {
        match self.line[at] {
            Turn { source: TurnSource::Record, role, played, .. } if role == turn.role => {
                if played != turn.played {
                    return Err(Fault::OtherGame);
                }
                self.line[at] = turn;
                Ok(())
            }
            _ => Err(Fault::OutOfTurn),
        }
    }

    fn check_clock(
        &self,
        role: Role,
        at: usize,
        played: Move,
        left: Option<u32>,
    ) -> Result<(), Fault> {
        let before = self.clock_before(at, role).zip(self.terms.clock);
        let most = before.map(|(time, clock)| time.saturating_add(clock.increment));
        match (left, most) {
            (None, None) => Ok(()),
            (Some(left), Some(most)) if left <= most && (left > 0 || played == Move::Forfeit) => {
                Ok(())
            }
            _ => Err(Fault::Clock),
        }
    }

    /// A request lapses if a move has crossed it. Of two that cross, that of the player to move
    /// stands: it takes back both moves.
    fn ask(&mut self, role: Role, at: usize) -> Result<(), Fault> {
        if at > self.line.len() || self.last_move_of(role).is_none() {
            return Err(Fault::OutOfTurn);
        }
        if at == self.line.len() && self.asker != Some(self.on_turn()) {
            self.asker = Some(role);
        }
        Ok(())
    }

    fn answer(&mut self, role: Role, at: usize, allowed: bool) -> Result<(), Fault> {
        if at != self.line.len() || self.asker != Some(!role) {
            // An ordinary link with the next move can overtake a refusal.
            return if allowed { Err(Fault::OutOfTurn) } else { Ok(()) };
        }
        self.asker = None;
        if let Some(kept) = self.last_move_of(!role).filter(|_| allowed) {
            self.taken_back = Some((kept, self.line[kept].played));
            self.line.truncate(kept);
        }
        Ok(())
    }

    /// People take turns even where colours do not, as after a swap of sides.
    fn on_turn(&self) -> Role {
        let first = if self.seat(Role::Host) == Color::Red { Role::Host } else { Role::Guest };
        self.line.last().map_or(first, |turn| !turn.role)
    }

    /// If both resign at once, the one to move loses.
    fn resigner(&self) -> Option<Role> {
        let resigner =
            [self.on_turn(), !self.on_turn()].into_iter().find(|&role| self.resigned[role]);
        resigner.filter(|_| self.position().winner().is_none())
    }

    fn last_move_of(&self, role: Role) -> Option<usize> {
        self.line.iter().rposition(|turn| turn.role == role && turn.source != TurnSource::Handicap)
    }

    fn clock_before(&self, at: usize, role: Role) -> Option<u32> {
        let own = self.line.iter().take(at).rev().filter(|turn| turn.role == role);
        Some(own.filter_map(|turn| turn.left).next().unwrap_or(self.terms.clock?.base))
    }
}
