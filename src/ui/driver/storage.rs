//! The autosave and the keeping of replaced games, on a thread of their own: the main loop never waits for a disk.

use std::iter::{from_fn, once};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use async_channel::{Receiver, Sender};

use crate::document::Document;
use crate::learn::{Achievement, Progress};
use crate::record::Game;
use crate::store::{self, Restored, Store, StoreError};

enum Request {
    Autosave(Document),
    Remember(Document),
    Ask(Box<dyn FnOnce(&mut Writer) + Send>),
}

/// The games that exist nowhere but in this program, and why.
pub struct Unsaved {
    pub games: Vec<Arc<Game>>,
    pub error: StoreError,
}

#[derive(Clone)]
pub struct Storage {
    requests: Sender<Request>,
    failures: Receiver<StoreError>,
}

impl Storage {
    /// The thread ends after [`Storage::close`], once everything is written.
    pub fn start() -> (Storage, JoinHandle<()>) {
        let (requests, queue) = async_channel::unbounded();
        let (report, failures) = async_channel::unbounded();
        let store = Store::new(store::default_folder());
        let writer = Writer { store, unlisted: Vec::new(), latest: None };
        (Storage { requests, failures }, thread::spawn(move || writer.serve(&queue, &report)))
    }

    pub fn close(&self) {
        self.requests.close();
    }

    pub fn autosave(&self, document: Document) {
        self.add(Request::Autosave(document));
    }

    pub fn remember(&self, document: Document) {
        self.add(Request::Remember(document));
    }

    pub async fn restore(&self) -> Restored {
        self.ask(|writer| writer.store.restore()).await
    }

    /// The stored progress unless it is out of reach, and what went wrong. The work is queued at once.
    pub fn achieve(
        &self,
        achievement: Option<Achievement>,
    ) -> impl Future<Output = (Option<Progress>, Option<StoreError>)> + use<> {
        self.ask(move |Writer { store, .. }| match store.achieve(achievement.as_slice()) {
            Ok(progress) => (Some(progress), None),
            Err(damage @ StoreError::Damaged { .. }) => {
                (store.achieve(achievement.as_slice()).ok(), Some(damage))
            }
            Err(problem) => (None, Some(problem)),
        })
    }

    /// Waits until every write so far has been tried.
    pub async fn catch_up(&self) {
        self.ask(|_| ()).await;
    }

    /// The same for a job: the result receives, or closes, once the writes so far have been tried.
    pub(super) fn caught_up(&self) -> Receiver<()> {
        let (reply, answer) = async_channel::bounded(1);
        self.add(Request::Ask(Box::new(move |_| _ = reply.try_send(()))));
        answer
    }

    /// Tries once more to write whatever has failed so far.
    pub async fn flush(&self) -> Result<(), Unsaved> {
        self.ask(|writer| {
            let Err(error) = writer.write() else { return Ok(()) };
            let documents = writer.unlisted.iter().chain(&writer.latest);
            let mut games: Vec<_> = documents.map(|document| document.game.clone()).collect();
            games.retain(|game| !game.is_blank());
            games.dedup();
            if games.is_empty() { Ok(()) } else { Err(Unsaved { games, error }) }
        })
        .await
    }

    /// Waits until writing starts to fail.
    pub async fn next_failure(&self) -> Option<StoreError> {
        self.failures.recv().await.ok()
    }

    fn ask<T, F>(&self, question: F) -> impl Future<Output = T> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&mut Writer) -> T + Send + 'static,
    {
        let (reply, answer) = async_channel::bounded(1);
        self.add(Request::Ask(Box::new(move |writer| drop(reply.try_send(question(writer))))));
        async move { answer.recv().await.expect("the thread outlives the main loop") }
    }

    fn add(&self, request: Request) {
        // The queue is unbounded, and closed only when the program ends.
        let _ = self.requests.try_send(request);
    }
}

/// Keeps whatever could not be written, until it can be.
struct Writer {
    store: Store,
    /// Replaced games that are not in the library yet.
    unlisted: Vec<Document>,
    latest: Option<Document>,
}

impl Writer {
    fn serve(mut self, queue: &Receiver<Request>, report: &Sender<StoreError>) {
        let mut is_failing = false;
        while let Ok(first) = queue.recv_blocking() {
            let (mut questions, mut has_news) = (Vec::new(), false);
            for request in once(first).chain(from_fn(|| queue.try_recv().ok())) {
                has_news |= !matches!(request, Request::Ask(_));
                match request {
                    Request::Autosave(document) => self.latest = Some(document),
                    Request::Remember(document) => self.unlisted.push(document),
                    Request::Ask(question) => questions.push(question),
                }
            }
            if has_news {
                let error = self.write().err();
                let was_failing = std::mem::replace(&mut is_failing, error.is_some());
                error.filter(|_| !was_failing).map(|error| report.try_send(error));
            }
            questions.into_iter().for_each(|question| question(&mut self));
        }
    }

    /// The autosave may be the only copy of a replaced game, so it is overwritten last.
    fn write(&mut self) -> Result<(), StoreError> {
        while let Some(document) = self.unlisted.first() {
            self.store.remember(document)?;
            self.unlisted.remove(0);
        }
        self.latest.iter().try_for_each(|document| self.store.save(document))?;
        self.latest = None;
        Ok(())
    }
}
