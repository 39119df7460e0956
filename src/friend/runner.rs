//! The loop that joins a session to its file and its transport, for the window and the command line.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use super::file::GameFile;
use super::transport::Transport;
use super::{Event, Order, Output, Reference, Session, Standing, Stored, Trouble};

/// The time between two signs of life.
const BEAT: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub enum Source {
    /// If the game has a file already, that is used instead.
    New(Box<Stored>),
    Kept(Reference),
}

enum Input {
    Order(Order),
    /// With the number of the transport, since one that was stopped may have left events behind.
    Transport(u64, Event),
    Quit,
}

/// Dropping it ends the runner.
pub struct Handle {
    inputs: Sender<Input>,
    ended: Receiver<()>,
}

impl Handle {
    pub fn send(&self, order: Order) {
        // A runner that has ended has reported why.
        let _ = self.inputs.send(Input::Order(order));
    }

    /// Ends the runner, and gives it up to `patience` to take leave of the friend.
    pub fn finish(self, patience: Duration) {
        let _ = self.inputs.send(Input::Quit);
        let _ = self.ended.recv_timeout(patience);
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        let _ = self.inputs.send(Input::Quit);
    }
}

pub struct Runner {
    data_folder: PathBuf,
    source: Source,
    sender: Sender<Input>,
    inputs: Receiver<Input>,
    /// Dropping it tells the handle that the runner has ended.
    _running: Sender<()>,
}

impl Runner {
    /// Touches neither the disk nor the network.
    pub fn new(data_folder: PathBuf, source: Source) -> (Runner, Handle) {
        let ((sender, inputs), (_running, ended)) = (channel(), channel());
        let handle = Handle { inputs: sender.clone(), ended };
        (Runner { data_folder, source, sender, inputs, _running }, handle)
    }

    /// Blocks until the handle is dropped. All that it reports or sends is on the disk by then. It
    /// opens no socket before [`Order::Connect`].
    pub fn run(self, mut report: impl FnMut(Standing)) -> Result<(), Trouble> {
        let (file, mut saved) = self.open()?;
        let (mut session, start) = (Session::new(saved.clone()), Instant::now());
        let (mut transport, mut number, mut next_beat) = (None::<Transport>, 0, start);
        let mut reported = session.standing();
        report(reported.clone());
        loop {
            let wait =
                transport.as_ref().map(|_| next_beat.saturating_duration_since(Instant::now()));
            let event = match self.next_input(wait) {
                None => {
                    next_beat = Instant::now() + BEAT;
                    Event::Beat
                }
                Some(Input::Order(order)) => Event::Order(order),
                Some(Input::Transport(from, event)) if from == number => event,
                Some(Input::Transport(..)) => continue,
                Some(Input::Quit) => return Ok(()),
            };
            let outputs = session.handle(event, start.elapsed());
            if *session.stored() != saved {
                file.save(session.stored())?;
                saved = session.stored().clone();
            }
            let must_stop = outputs.contains(&Output::StopTransport);
            for output in outputs {
                match (output, &transport) {
                    (Output::StartTransport, _) => {
                        number += 1;
                        transport = Some(self.start_transport(&saved, number));
                    }
                    (Output::Send(id, message), Some(it)) => it.send(id, message.to_line()),
                    (Output::Close(id), Some(it)) => it.close(id),
                    (Output::Unlist, Some(it)) => it.unlist(),
                    (Output::StopTransport, _) | (_, None) => {}
                }
            }
            let standing = session.standing();
            if standing != reported {
                reported = standing.clone();
                report(standing);
            }
            // Stopping a transport takes a moment, which the news should not wait for.
            transport.take_if(|_| must_stop);
        }
    }

    fn open(&self) -> Result<(GameFile, Stored), Trouble> {
        let Reference { id, role, .. } = match &self.source {
            Source::New(stored) => stored.reference(),
            Source::Kept(reference) => *reference,
        };
        let file = GameFile::lock(&self.data_folder, id, role)?;
        let stored = match (file.load()?, &self.source) {
            (Some(stored), _) => stored,
            (None, Source::New(stored)) => file.save(stored).map(|()| Stored::clone(stored))?,
            (None, Source::Kept(_)) => return Err(Trouble::Missing),
        };
        Ok((file, stored))
    }

    /// `None` once the wait is over.
    fn next_input(&self, wait: Option<Duration>) -> Option<Input> {
        match wait {
            Some(Duration::ZERO) => None,
            Some(wait) => match self.inputs.recv_timeout(wait) {
                Err(RecvTimeoutError::Timeout) => None,
                input => Some(input.unwrap_or(Input::Quit)),
            },
            None => Some(self.inputs.recv().unwrap_or(Input::Quit)),
        }
    }

    fn start_transport(&self, stored: &Stored, number: u64) -> Transport {
        let sender = self.sender.clone();
        Transport::start(stored.clone(), move |event| {
            _ = sender.send(Input::Transport(number, event))
        })
    }
}
