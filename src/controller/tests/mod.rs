//! The controller, driven as the window drives it but with every race decided by the test.

mod advice;
mod annotating;
mod clocks;
mod coaching;
mod computer;
mod friend;
mod random_commands;
mod records;
mod seats;
mod study;
mod tree;

use std::collections::HashMap;
use std::time::Duration;

use super::*;
use crate::coach::Effort;
use crate::document::{Direction, Seat};
use crate::engine::{Level, Mode};
use crate::friend::Order;
use crate::game::{Cell, Color, PerColor};
use crate::learn::Achievement;
use crate::record::{self, TimeControl, to_sgf};
use crate::store::Store;

const HUMAN: Control = Control::Human;
const COMPUTER: Control = Control::Computer(Mode::Random);
const ENGLISH: Wording = Wording { today: || "2024-03-31".into(), name_of: Control::to_string };

fn level(number: u8) -> Control {
    Control::Computer(Mode::Level(Level::new(number).unwrap()))
}

fn read(text: &str) -> Document {
    Document::record(record::read(text.as_bytes(), None).unwrap().remove(0), None)
}

/// A controller with the effects that its owner would be carrying out.
struct Table {
    controller: Controller,
    jobs: HashMap<Ticket, Work>,
    remembered: Vec<Document>,
    saved: Option<Document>,
    achieved: Vec<Achievement>,
    orders: Vec<Order>,
}

impl Table {
    fn new(size: &str, red: Control, blue: Control) -> Table {
        let rules = Rules { size: size.parse().unwrap(), ..Rules::default() };
        Table::with(Document::started(rules, PerColor([red.into(), blue.into()])), ENGLISH)
    }

    fn with(document: Document, wording: Wording) -> Table {
        Table {
            controller: Controller::new(document, Rules::default(), vec!["Mine".into()], wording),
            jobs: HashMap::new(),
            remembered: Vec::new(),
            saved: None,
            achieved: Vec::new(),
            orders: Vec::new(),
        }
    }

    /// The next run, which finds the autosave on disk.
    fn restarted(&self, wording: Wording) -> Table {
        let folder = tempfile::tempdir().unwrap();
        let mut store = Store::new(folder.path().to_owned());
        store.save(self.saved.as_ref().unwrap()).unwrap();
        Table::with(store.restore().document.unwrap(), wording)
    }

    fn running(size: &str, red: Control, blue: Control) -> Table {
        let mut table = Table::new(size, red, blue);
        table.send(Command::PlayOrPause);
        table
    }

    fn send(&mut self, command: Command) {
        for effect in self.controller.handle(command) {
            match effect {
                Effect::Start(ticket, work) => assert!(self.jobs.insert(ticket, work).is_none()),
                Effect::Hurry(ticket) => assert!(self.jobs.contains_key(&ticket)),
                Effect::Cancel(ticket) => assert!(self.jobs.remove(&ticket).is_some()),
                Effect::Order(_, order) => self.orders.push(order),
                Effect::Remember(document) => self.remembered.push(document),
                Effect::Autosave(document) => self.saved = Some(document),
                Effect::Achieve(achievement) => self.achieved.push(achievement),
            }
        }
    }

    fn click(&mut self, cells: &str) {
        for name in cells.split_whitespace() {
            self.send(Command::Click(Cell::parse(name).unwrap()));
        }
    }

    /// Starts a game with other rules, and the same players.
    fn start(&mut self, change: impl FnOnce(&mut Rules)) {
        let mut rules = self.controller.next_rules();
        change(&mut rules);
        self.send(Command::NewGame(rules, self.controller.document().seats.clone()));
    }

    /// The one running job of a kind.
    fn job(&self, is_of_kind: impl Fn(&Work) -> bool) -> Option<(Ticket, &Work)> {
        let mut jobs = self.jobs.iter().filter(|(_, work)| is_of_kind(work));
        let job = jobs.next().map(|(&ticket, work)| (ticket, work));
        assert!(jobs.next().is_none());
        job
    }

    fn thought(&self) -> Option<&Request> {
        match self.job(|work| matches!(work, Work::Move(_)))? {
            (_, Work::Move(request)) => Some(request),
            _ => None,
        }
    }

    fn ticket(&self) -> Ticket {
        self.job(|work| matches!(work, Work::Move(_))).expect("a computer is thinking").0
    }

    fn review(&self) -> Option<Ticket> {
        self.job(|work| matches!(work, Work::Review(..))).map(|(ticket, _)| ticket)
    }

    fn controls(&self) -> [Control; 2] {
        Color::BOTH.map(|color| self.controller.control(color).clone())
    }

    fn names(&self) -> [&str; 2] {
        self.controller.game().info.names.0.each_ref().map(String::as_str)
    }

    fn wait(&mut self, seconds: u64) {
        self.send(Command::Elapse(Duration::from_secs(seconds)));
    }

    fn finish(&mut self, ticket: Ticket, answer: &str) {
        self.send(chosen(ticket, answer));
        self.send(Command::Report(ticket, Finding::PaceElapsed));
    }

    fn answer(&mut self, answer: &str) {
        self.finish(self.ticket(), answer);
    }

    /// The moves that lead to the position shown.
    fn line(&self) -> String {
        moves_to(self.controller.game(), self.controller.shown())
    }

    fn main_line(&self) -> String {
        moves_to(self.controller.game(), self.controller.game().end())
    }
}

fn moves_to(game: &Game, node: NodeId) -> String {
    let moves = game.path(node).into_iter().filter_map(|id| game.node(id).played());
    moves.map(|(_, played)| played.to_string()).collect::<Vec<_>>().join(" ")
}

fn chosen(ticket: Ticket, answer: &str) -> Command {
    let played = Move::parse(answer).unwrap();
    Command::Report(ticket, Finding::Move { played, at_full_strength: true })
}
