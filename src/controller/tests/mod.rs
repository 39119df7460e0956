//! The controller, driven as the window drives it but with every race decided by the test.

mod clocks;
mod coaching;
mod computer;
mod random_commands;
mod tree;

use super::*;
use crate::coach::{Achievement, Attempt};
use crate::engine::Mode;
use crate::game::{Cell, Color, Move};

const HUMAN: Control = Control::Human;
const COMPUTER: Control = Control::Computer(Mode::Random);

/// A controller with the effects that its owner would be carrying out.
struct Table {
    controller: Controller,
    thought: Option<Request>,
    remembered: Vec<Arc<Game>>,
    saved: Option<(Arc<Game>, NodeId)>,
    review: Option<Ticket>,
    ruling: Option<(Ticket, Box<Attempt>)>,
    achieved: Vec<Achievement>,
}

impl Table {
    fn new(size: &str, red: Control, blue: Control) -> Table {
        let terms = Terms { size: size.parse().unwrap(), ..Terms::default() };
        let wording =
            Wording { today: || "2024-03-31".into(), name_of: |control| control.to_string() };
        let controller = Controller::new(
            Document::started(terms),
            PerColor([red, blue]),
            &Terms::default(),
            wording,
        );
        Table {
            controller,
            thought: None,
            remembered: Vec::new(),
            saved: None,
            review: None,
            ruling: None,
            achieved: Vec::new(),
        }
    }

    fn running(size: &str, red: Control, blue: Control) -> Table {
        let mut table = Table::new(size, red, blue);
        table.send(Command::PlayOrPause);
        table
    }

    fn send(&mut self, command: Command) {
        for effect in self.controller.handle(command) {
            match effect {
                Effect::Think(request) => assert!(self.thought.replace(request).is_none()),
                Effect::Hurry => assert!(self.thought.is_some()),
                Effect::StopThinking => assert!(self.thought.take().is_some()),
                Effect::Remember(game) => self.remembered.push(game),
                Effect::Save(game, shown) => self.saved = Some((game, shown)),
                Effect::Review(ticket, ..) => self.review = Some(ticket),
                Effect::StopReview => assert!(self.review.take().is_some()),
                Effect::Rule(ticket, attempt) => self.ruling = Some((ticket, attempt)),
                Effect::StopRuling => self.ruling = None,
                Effect::Achieve(achievement) => self.achieved.push(achievement),
            }
        }
    }

    fn click(&mut self, cells: &str) {
        for name in cells.split_whitespace() {
            self.send(Command::Click(Cell::parse(name).unwrap()));
        }
    }

    fn ticket(&self) -> Ticket {
        self.thought.as_ref().expect("a computer is thinking").ticket
    }

    fn finish(&mut self, ticket: Ticket, answer: &str) {
        self.send(Command::Answer(ticket, Move::parse(answer).unwrap()));
        self.send(Command::PaceElapsed(ticket));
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
