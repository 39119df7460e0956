//! Keeps an analysis running on the position that is wanted, by the network or by the user's engine.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use gtk::glib;

use crate::coach::{self, Choice};
use crate::controller::Program;
use crate::game::Position;
use crate::ui::driver::in_background;
use crate::ui::job::Job;
use crate::ui::programs::Berth;

/// A position, and who analyses it if not the network.
pub type Subject = (Position, Option<&'static Program>);

/// Takes the choices, or the message of an engine that has failed.
pub type Report = Rc<dyn Fn(Result<Vec<Choice>, String>)>;

#[derive(Default)]
pub struct Analyst {
    running: RefCell<Option<(Subject, Job)>>,
    berth: Arc<Berth>,
}

impl Analyst {
    /// Returns whether the subject has changed.
    pub fn follow(&self, wanted: Option<Subject>, report: &Report) -> bool {
        if self.running.borrow().as_ref().map(|(subject, _)| subject) == wanted.as_ref() {
            return false;
        }
        let had_program = self.running.take().is_some_and(|((_, program), _)| program.is_some());
        let (berth, report) = (self.berth.clone(), report.clone());
        if had_program && wanted.as_ref().is_none_or(|(_, program)| program.is_none()) {
            let berth = berth.clone();
            glib::spawn_future_local(in_background(move || berth.clear()));
        }
        self.running.replace(wanted.map(|subject| {
            let (position, program) = subject.clone();
            let job = Job::start(
                move |stop, send| match program {
                    _ if position.board.winner().is_some() => {}
                    None => coach::analyse(&position, stop, |choices| send(Ok(choices))),
                    Some(program) => {
                        let analysed = berth.with(program, |engine| {
                            coach::analyse_with_engine(engine, &position, stop, |choices| {
                                send(Ok(choices))
                            })
                        });
                        analysed.unwrap_or_else(|message| send(Err(message)));
                    }
                },
                move |result| report(result),
            );
            (subject, job)
        }));
        true
    }

    /// Ends the user's engine, and waits for it.
    pub fn close(&self) {
        self.running.take();
        self.berth.clear();
    }
}
