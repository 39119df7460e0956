//! The autosave and the recent games, on a thread of their own: the main loop never waits for a disk.

use std::iter::{from_fn, once};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use async_channel::{Receiver, Sender};

use crate::coach::{Achievement, Progress};
use crate::record::{Game, NodeId};
use crate::store::{self, Recent, Restored, Store, StoreError};

enum Job {
    Save(Arc<Game>, NodeId),
    Remember(Arc<Game>),
    Ask(Box<dyn FnOnce(&mut Store) + Send>),
}

#[derive(Clone)]
pub struct Storage {
    jobs: Sender<Job>,
    reports: Receiver<Result<(), StoreError>>,
}

impl Storage {
    /// The thread ends after [`Storage::close`], once everything is written.
    pub fn start() -> (Storage, JoinHandle<()>) {
        let (jobs, queue) = async_channel::unbounded();
        let (report, reports) = async_channel::unbounded();
        let worker =
            thread::spawn(move || work(Store::new(store::default_folder()), &queue, &report));
        (Storage { jobs, reports }, worker)
    }

    pub fn close(&self) {
        self.jobs.close();
    }

    pub fn save(&self, game: Arc<Game>, shown: NodeId) {
        self.add(Job::Save(game, shown));
    }

    pub fn remember(&self, game: Arc<Game>) {
        self.add(Job::Remember(game));
    }

    pub async fn restore(&self) -> Restored {
        self.ask(Store::restore).await
    }

    pub async fn recent(&self) -> Result<Vec<Recent>, StoreError> {
        self.ask(|store| store.recent()).await
    }

    /// The stored progress unless it is out of reach, and what went wrong. The work is queued at once.
    pub fn achieve(
        &self,
        achievement: Option<Achievement>,
    ) -> impl Future<Output = (Option<Progress>, Option<StoreError>)> + use<> {
        self.ask(move |store| match store.achieve(achievement.as_slice()) {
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

    /// Waits to hear how the next write went.
    pub async fn next_report(&self) -> Option<Result<(), StoreError>> {
        self.reports.recv().await.ok()
    }

    fn ask<T, F>(&self, question: F) -> impl Future<Output = T> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&mut Store) -> T + Send + 'static,
    {
        let (reply, answer) = async_channel::bounded(1);
        self.add(Job::Ask(Box::new(move |store| drop(reply.try_send(question(store))))));
        async move { answer.recv().await.expect("the worker outlives the main loop") }
    }

    fn add(&self, job: Job) {
        // The queue is unbounded, and closed only when the program ends.
        let _ = self.jobs.try_send(job);
    }
}

fn work(mut store: Store, queue: &Receiver<Job>, report: &Sender<Result<(), StoreError>>) {
    // Replaced games that could not be listed yet. The autosave may be the only copy of one, so
    // it is not overwritten before they are.
    let mut unlisted: Vec<Arc<Game>> = Vec::new();
    while let Ok(first) = queue.recv_blocking() {
        let mut latest = None;
        let mut questions = Vec::new();
        for job in once(first).chain(from_fn(|| queue.try_recv().ok())) {
            match job {
                Job::Save(game, shown) => latest = Some((game, shown)),
                Job::Remember(game) => unlisted.push(game),
                Job::Ask(question) => questions.push(question),
            }
        }
        if let Some((game, shown)) = latest {
            let written = list(&mut store, &mut unlisted).and_then(|()| store.save(&game, shown));
            let _ = report.try_send(written);
        }
        questions.into_iter().for_each(|question| question(&mut store));
    }
}

fn list(store: &mut Store, games: &mut Vec<Arc<Game>>) -> Result<(), StoreError> {
    while let Some(game) = games.first() {
        store.remember(game)?;
        games.remove(0);
    }
    Ok(())
}
