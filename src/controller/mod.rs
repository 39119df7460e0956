//! The window's state machine: commands in, effects out.
//!
//! It has no threads, timers or files, so every race can be tested by the order of its commands.

mod advice;
mod clock;
mod command;
mod computer;
mod drawing;
mod editing;
mod friend;
mod games;
mod history;
mod information;
mod moves;
mod practice;
mod rating;
mod review;
mod state;
mod study;
mod teaching;
#[cfg(test)]
mod tests;

use std::mem;
use std::sync::Arc;

pub use advice::Analysing;
pub use command::{Allowance, Brush, Command, Effect, Finding, Request, Ticket, Work};
pub use drawing::Tool;
pub use information::Information;
pub use rating::{Finish, Unrated};
pub use state::Activity;

use crate::document::{Control, Document, Purpose, Rules, SourceFile};
use crate::game::{Hex, Move, Position};
use crate::learn::Task;
use crate::record::{Game, NodeId};
use advice::Advice;
use computer::{Pace, Turn};
use drawing::Drawing;
use friend::Friendship;
use history::History;
use practice::Practice;
use review::Reviewing;
use study::Study;
use teaching::Teaching;

/// Text that the controller writes into records.
#[derive(Clone, Copy)]
pub struct Wording {
    /// The date, as in `2024-03-31`.
    pub today: fn() -> String,
    pub name_of: fn(&Control) -> String,
}

pub struct Controller {
    document: Document,
    /// The position after the node that is shown.
    hex: Hex,
    /// The position after the live node.
    live_position: Position,
    history: History,
    programs: Vec<Arc<str>>,
    /// The swap rule and the clocks that Reset starts with.
    usual_rules: Rules,
    pace: Pace,
    brush: Option<Brush>,
    turn: Option<Turn>,
    friendship: Option<Friendship>,
    drawing: Drawing,
    practice: Option<Practice>,
    /// The series that an exercise from the library belongs to.
    drill: Vec<Task>,
    reviewing: Option<Reviewing>,
    advice: Advice,
    study: Study,
    teaching: Teaching,
    /// Whether the game on the board has gone into the rating.
    rated: Option<Result<(), Unrated>>,
    is_solution_shown: bool,
    game_number: u64,
    tickets_issued: u64,
    revision: u64,
    wording: Wording,
    effects: Vec<Effect>,
}

impl Controller {
    /// Starts paused. `programs` names the user's engines.
    pub fn new(
        document: Document,
        usual_rules: Rules,
        programs: Vec<Arc<str>>,
        wording: Wording,
    ) -> Controller {
        let mut controller = Controller {
            hex: Hex::from_position(document.game.position(document.shown)),
            live_position: document.game.position(document.live),
            document,
            history: History::default(),
            programs,
            usual_rules,
            pace: Pace::Paused,
            brush: None,
            turn: None,
            friendship: None,
            drawing: Drawing::default(),
            practice: None,
            drill: Vec::new(),
            reviewing: None,
            advice: Advice::default(),
            study: Study::default(),
            teaching: Teaching::default(),
            rated: None,
            is_solution_shown: false,
            game_number: 0,
            tickets_issued: 0,
            revision: 0,
            wording,
            effects: Vec::new(),
        };
        controller.settle_seats();
        controller
    }

    pub fn handle(&mut self, command: Command) -> Vec<Effect> {
        let before = self.stored_state();
        if !self.apply_to_exercise(&command) && !self.apply_to_friend(&command) {
            self.apply(command);
        }
        self.settle_friend();
        self.settle_seats();
        self.settle_teaching();
        self.settle_turn();
        self.settle_advice();
        self.settle_study();
        if self.stored_state() != before {
            self.effects.push(Effect::Autosave(self.document.clone()));
        }
        mem::take(&mut self.effects)
    }

    fn apply(&mut self, command: Command) {
        if matches!(
            command,
            Command::Hint | Command::Review(_) | Command::SetAnalysing(_) | Command::SetHeatMap(_)
        ) {
            self.end_question();
        }
        match command {
            Command::Click(cell) => match self.brush {
                Some(brush) => self.paint(cell, brush),
                None if self.tool().is_some() => self.use_tool(cell),
                None => self.click(cell),
            },
            Command::Swap if self.can_swap() => {
                self.play_by_hand(Move::swap_for(self.position().size()));
            }
            Command::Pass if self.can_pass() => self.play_by_hand(Move::Pass),
            Command::Swap | Command::Pass => {}
            Command::Resign => self.resign(),
            Command::PlayOrPause => self.play_or_pause(),
            Command::MoveNow => self.move_now(),
            Command::SetControl(color, control) => self.set_control(color, control),
            Command::SetSwapRule(swap_rule) => self.set_swap_rule(swap_rule),
            Command::StateSwapRule(swap_rule) => self.state_swap_rule(swap_rule),
            Command::SetPrograms(programs) => self.programs = programs,
            Command::Elapse(time) => self.elapse(time),
            Command::Reset => self.reset(),
            Command::Rematch => self.rematch(self.document.seats.clone()),
            Command::NextLevel => self.play_next_level(),
            Command::NewGame(rules, seats) => self.new_game(rules, seats),
            Command::Challenge(challenge) => self.challenge(challenge),
            Command::Open(document) => self.open(document),
            Command::Meet(stored) => self.meet(*stored),
            Command::Friend(order) => self.order(order),
            Command::Continue(moves) => self.continue_game(moves),
            Command::Saved(file, revision) => {
                let is_modified = revision != self.revision;
                self.document.file = Some(SourceFile { is_modified, ..file });
            }
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Show(node) => self.look_at(node),
            Command::Go(direction) => {
                let node = self.document.neighbour(direction).filter(|_| self.can_go(direction));
                self.look_at(node.unwrap_or(self.shown()));
            }
            Command::ShowSolution => {
                self.is_solution_shown = true;
                self.revision += 1;
            }
            Command::ShowLive => self.return_to_game(),
            Command::AddLine(line) => self.add_line(&line),
            Command::Promote => self.promote(),
            Command::Delete => self.delete(),
            Command::Comment(comment) => self.comment(&comment),
            Command::SetInformation(information) => self.set_information(*information),
            Command::SetTool(tool) => self.set_tool(tool),
            Command::Sketch(from, to) => self.sketch(from, to),
            Command::EraseDrawings => self.draw(|game, node| game.erase_drawings(node, None)),
            Command::Drill(tasks) => self.start_drill(tasks),
            Command::ConsultLibrary => self.document.is_fair = false,
            Command::SetUp(brush) => self.set_up(brush),
            Command::SetToMove(color) => self.set_to_move(color),
            Command::PlayOn if self.objection().is_some() => self.end_check(),
            Command::PlayOn => {}
            Command::SetHeatMap(on) => self.study.shows_map = on,
            Command::AskAbout(cell) => self.ask_about(cell),
            Command::Hint => self.ask_for_hint(),
            Command::SetAnalysing(on) => self.advice.is_analysing = on,
            Command::SetAnalyst(analyst) => self.advice.analyst = analyst,
            Command::SetConnections(on) => self.advice.shows_connections = on,
            Command::SetHidden(hidden) => self.advice.is_hidden = hidden,
            Command::Review(effort) => self.start_review(effort),
            Command::CancelReview => self.stop_review(),
            Command::Practise(task) => self.practise(task.map(|task| *task)),
            Command::Report(ticket, finding) => self.hear(ticket, finding),
        }
    }

    /// Passes a finding to whatever waits for it. Nothing waits for a stale ticket.
    fn hear(&mut self, ticket: Ticket, finding: Finding) {
        if self.turn.as_ref().is_some_and(|turn| turn.ticket == ticket) {
            self.hear_computer(finding);
        } else if self.friendship.as_ref().is_some_and(|it| it.ticket == ticket) {
            self.hear_friend(finding);
        } else if self.reviewing.as_ref().is_some_and(|review| review.ticket == ticket) {
            self.hear_review(finding);
        } else if self.practice.as_ref().is_some_and(|practice| practice.ticket == Some(ticket)) {
            self.hear_ruling(finding);
        } else if self.teaching.check.as_ref().is_some_and(|check| check.ticket == ticket) {
            self.hear_check(finding);
        } else {
            self.hear_study(ticket, finding);
        }
    }

    /// All that is worth an autosave when it changes. The revision stands for the game, which is
    /// too large to compare.
    fn stored_state(&self) -> impl PartialEq + use<> {
        let Document { purpose, seats, live, shown, spent, is_fair, file, .. } = &self.document;
        let spent = spent.as_secs() / clock::SECONDS_BETWEEN_AUTOSAVES;
        (
            self.revision,
            self.document.identity,
            *purpose,
            seats.clone(),
            *live,
            *shown,
            spent,
            *is_fair,
            file.clone(),
        )
    }

    fn show(&mut self, node: NodeId) {
        self.set_nodes(self.document.live, node);
    }

    /// Call it also when the game has changed under these nodes. In a record, play goes on from
    /// the node that is shown.
    fn set_nodes(&mut self, live: NodeId, shown: NodeId) {
        let live = if self.document.purpose == Purpose::Study { shown } else { live };
        let position = self.game().position(live);
        if live != self.document.live || position != self.live_position {
            self.document.spent = Default::default();
            self.stop_thinking();
        }
        let on_screen = if shown == live { position.clone() } else { self.game().position(shown) };
        (self.document.live, self.live_position) = (live, position);
        (self.document.shown, self.hex) = (shown, Hex::from_position(on_screen));
    }

    fn start_work(&mut self, work: Work) -> Ticket {
        self.tickets_issued += 1;
        let ticket = Ticket(self.tickets_issued);
        self.effects.push(Effect::Start(ticket, work));
        ticket
    }

    fn edit(&mut self) -> &mut Game {
        self.revision += 1;
        self.document.file.iter_mut().for_each(|file| file.is_modified = true);
        Arc::make_mut(&mut self.document.game)
    }
}
