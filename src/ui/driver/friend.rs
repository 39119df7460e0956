//! Runs the friend's game that is on the board.

use std::sync::Arc;
use std::time::Duration;

use gtk::subclass::prelude::*;

use super::{Driver, Message};
use crate::controller::{Finding, Ticket};
use crate::friend::{Order, Runner, Source};
use crate::store;
use crate::ui::job::Job;

/// How long a closed window gives the connection to say goodbye, which spares the friend a wait.
const FAREWELL: Duration = Duration::from_secs(1);

impl Driver {
    pub(super) fn start_friend(&self, ticket: Ticket, source: Source) -> Job {
        let (runner, handle) = Runner::new(store::default_folder(), source);
        self.imp().friend.replace(Some((ticket, handle)));
        self.start_job(ticket, |worker| {
            let report = |news| worker.send(Message::Found(Finding::Friend(news)));
            if let Err(trouble) = runner.run(|standing| report(Ok(Arc::new(standing)))) {
                report(Err(trouble));
            }
        })
    }

    pub(super) fn pass_to_friend(&self, ticket: Ticket, order: Order) {
        let friend = self.imp().friend.borrow();
        friend
            .iter()
            .filter(|(running, _)| *running == ticket)
            .for_each(|(_, it)| it.send(order.clone()));
    }

    pub(super) fn cancel_friend(&self, ticket: Ticket) {
        self.imp().friend.borrow_mut().take_if(|(running, _)| *running == ticket);
    }

    pub(super) fn leave_friend(&self) {
        self.imp().friend.take().into_iter().for_each(|(_, handle)| handle.finish(FAREWELL));
    }
}
