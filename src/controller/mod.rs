//! The window's state machine: commands in, effects out.
//!
//! It has no threads, timers or files, so every race can be tested by the order of its commands.

mod clock;
mod coaching;
mod command;
mod control;
mod document;
mod editing;
mod fairness;
mod history;
mod state;
#[cfg(test)]
mod tests;
mod turn;

use std::mem;
use std::sync::Arc;

pub use command::{Brush, Command, Direction, Effect, Request, Terms, Ticket};
pub use control::{Control, Program};
pub use document::Document;
pub use state::Activity;

use crate::game::{Hex, PerColor};
use crate::record::{Game, NodeId, TimeControl};
use coaching::{Practice, Reviewing};
use history::History;
use turn::Turn;

/// Text that the controller writes into records.
#[derive(Clone, Copy)]
pub struct Wording {
    /// The date, as in `2024-03-31`.
    pub today: fn() -> String,
    pub name_of: fn(Control) -> String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pace {
    Paused,
    Running,
    /// Paused by looking back or by editing, until a human moves.
    Held,
    /// Paused because the computer gave no legal move, as it would again if simply asked again.
    Failed,
}

pub struct Controller {
    document: Document,
    /// The position after the node that is shown.
    hex: Hex,
    history: History,
    /// Whether Undo took back the end of the game, so that the next moves become its main line.
    taken_back: bool,
    /// By person; see [`Document::person`].
    controls: PerColor<Control>,
    programs: Vec<&'static Program>,
    /// These two are for new games.
    swap_rule: bool,
    time_control: Option<TimeControl>,
    pace: Pace,
    brush: Option<Brush>,
    turn: Option<Turn>,
    practice: Option<Practice>,
    reviewing: Option<Reviewing>,
    tickets_issued: u64,
    revision: u64,
    wording: Wording,
    effects: Vec<Effect>,
}

impl Controller {
    /// Starts paused. The swap rule and the clocks of `later` are for the games after this one.
    pub fn new(
        document: Document,
        controls: PerColor<Control>,
        later: &Terms,
        wording: Wording,
    ) -> Controller {
        Controller {
            hex: Hex::from_position(document.game.position(document.shown)),
            document,
            history: History::default(),
            taken_back: false,
            controls,
            programs: Vec::new(),
            swap_rule: later.swap_rule,
            time_control: later.time_control,
            pace: Pace::Paused,
            brush: None,
            turn: None,
            practice: None,
            reviewing: None,
            tickets_issued: 0,
            revision: 0,
            wording,
            effects: Vec::new(),
        }
    }

    pub fn handle(&mut self, command: Command) -> Vec<Effect> {
        let before = (self.revision, self.shown());
        if !self.apply_to_exercise(&command) {
            self.apply(command);
        }
        self.settle_turn();
        if (self.revision, self.shown()) != before {
            self.effects.push(Effect::Save(self.game().clone(), self.shown()));
        }
        mem::take(&mut self.effects)
    }

    fn apply(&mut self, command: Command) {
        match command {
            Command::Click(cell) => match self.brush {
                Some(brush) => self.paint(cell, brush),
                None => self.click(cell),
            },
            Command::Swap => self.swap(),
            Command::Resign => self.resign(),
            Command::PlayOrPause => self.play_or_pause(),
            Command::MoveNow => self.move_now(),
            Command::SetControl(color, control) => {
                let person = self.document.person(self.shown(), color);
                self.controls[person] = control;
                if self.pace == Pace::Failed {
                    self.pace = Pace::Paused;
                }
            }
            Command::SetSwapRule(swap_rule) => self.set_swap_rule(swap_rule),
            Command::SetPrograms(programs) => self.set_programs(programs),
            Command::Elapse(time) => self.elapse(time),
            Command::Reset => self.resize(self.game().size()),
            Command::Resize(size) => self.resize(size),
            Command::Rematch => self.rematch(),
            Command::NewGame(terms) => self.start(terms, self.document.exchanged),
            Command::Open(game) => self.open(game),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Show(node) => self.look_at(node),
            Command::Go(direction) => {
                self.look_at(self.document.neighbour(direction).unwrap_or(self.shown()));
            }
            Command::Promote => self.promote(),
            Command::Delete => self.delete(),
            Command::Comment(comment) => self.comment(&comment),
            Command::SetUp(brush) => self.set_up(brush),
            Command::SetToMove(color) => self.set_to_move(color),
            Command::Review => self.start_review(),
            Command::CancelReview => self.stop_review(),
            Command::Judged(ticket, node, judgement) => self.judged(ticket, node, &judgement),
            Command::ReviewEnded(ticket) => self.review_ended(ticket),
            Command::Practise(task) => self.practise(task.map(|task| *task)),
            Command::Ruled(ticket, ruling) => self.ruled(ticket, ruling),
            Command::Helped => self.document.fairness = None,
            Command::Answer(ticket, answer) => self.answer(ticket, answer),
            Command::NoAnswer(ticket) => self.no_answer(ticket),
            Command::PaceElapsed(ticket) => self.pace_elapsed(ticket),
        }
    }

    /// Shows a node's position, which ends any thought about the one before.
    fn show(&mut self, node: NodeId) {
        self.document.shown = node;
        self.hex = Hex::from_position(self.game().position(node));
        self.stop_thinking();
    }

    fn set_programs(&mut self, programs: Vec<&'static Program>) {
        for control in &mut self.controls.0 {
            if matches!(*control, Control::Program(program) if !programs.contains(&program)) {
                *control = Control::Human;
            }
        }
        self.programs = programs;
    }

    fn issue_ticket(&mut self) -> Ticket {
        self.tickets_issued += 1;
        Ticket(self.tickets_issued)
    }

    fn edit(&mut self) -> &mut Game {
        self.revision += 1;
        Arc::make_mut(&mut self.document.game)
    }
}
