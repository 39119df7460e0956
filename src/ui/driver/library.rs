//! Work on the library, and stepping through a list of games.

use std::sync::Arc;

use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::{Driver, Topic};
use crate::coach::{Effort, Review};
use crate::controller::Command;
use crate::document::Document;
use crate::game::Position;
use crate::library::{GameId, Library, LibraryError};
use crate::store::{self, Store};
use crate::text::library::library_error;
use crate::text::{fill, gettext};
use crate::ui::job::{Job, Worker};

/// A game of a list.
#[derive(Clone)]
pub enum Pick {
    Stored(GameId),
    /// To be shown this many nodes down its main line.
    AtDepth(GameId, usize),
    /// To be shown where it has a position.
    AtPosition(GameId, Arc<Position>),
    /// From a collection that is not in the library.
    Read(Box<Document>),
}

impl Pick {
    pub fn id(&self) -> Option<GameId> {
        match self {
            Pick::Stored(id) | Pick::AtDepth(id, _) | Pick::AtPosition(id, _) => Some(*id),
            Pick::Read(_) => None,
        }
    }

    fn load(&self, library: &mut Library) -> Result<Option<Document>, LibraryError> {
        let document = match self {
            Pick::Stored(id) => library.document(*id)?,
            Pick::AtDepth(id, depth) => library.document(*id)?.map(|it| it.shown_at_depth(*depth)),
            Pick::AtPosition(id, position) => library.document_at(*id, position)?,
            Pick::Read(document) => Some(Document::clone(document)),
        };
        Ok(document.map(Document::reopened))
    }
}

/// The list that the game on the board was picked from.
#[derive(Default)]
pub(super) struct Browsing {
    picks: Vec<Pick>,
    index: usize,
    /// The controller's number for that game. The list is left once another is on the board.
    game_number: u64,
    loading: Option<Job>,
}

impl Driver {
    /// Runs `work` once the library has every game that has left the board. The user is told of
    /// any error. After damage, `work` runs again on what was recovered.
    pub fn consult<T: Send + 'static>(
        &self,
        work: impl Fn(&mut Library, &Worker<T>) -> Result<(), LibraryError> + Send + 'static,
        receive: impl Fn(T) + 'static,
    ) -> Job {
        let (caught_up, (report, errors)) =
            (self.storage().caught_up(), async_channel::unbounded());
        let driver = self.clone();
        gtk::glib::spawn_future_local(async move {
            while let Ok(error) = errors.recv().await {
                driver.alert(&gettext("A Problem with the Library"), &library_error(&error));
            }
        });
        let run = move |worker: &Worker<T>| {
            let _ = caught_up.recv_blocking();
            for _ in 0..2 {
                let library = Store::new(store::default_folder()).library();
                let Err(error) = library.and_then(|mut library| work(&mut library, worker)) else {
                    return;
                };
                let is_repaired = matches!(error, LibraryError::Damaged { .. });
                if report.try_send(error).is_err() || !is_repaired {
                    return;
                }
            }
        };
        Job::start(run, receive)
    }

    /// Tells whatever shows the library's games to look again.
    pub fn note_library_change(&self) {
        self.signal([Topic::Library]);
    }

    /// Puts the game on the board into the library as it stands, so that a search finds it there.
    pub fn shelve(&self) {
        self.storage().remember(self.controller().document().clone());
    }

    /// Opens one game of a list, and keeps the list for Next Game and Previous Game.
    pub fn browse(&self, picks: Vec<Pick>, index: usize) {
        self.imp().browsing.replace(Browsing { picks, index, ..Browsing::default() });
        self.open_pick(index);
    }

    pub fn can_step(&self, forward: bool) -> bool {
        self.neighbouring_pick(forward).is_some()
    }

    pub fn step(&self, forward: bool) {
        let Some(index) = self.neighbouring_pick(forward) else { return };
        // Coming back to a game of a collection must find the notes that were added to it.
        let mut browsing = self.imp().browsing.borrow_mut();
        let left = browsing.index;
        if let Pick::Read(document) = &mut browsing.picks[left] {
            **document = self.controller().document().clone();
        }
        let total = browsing.picks.len();
        drop(browsing);
        self.open_pick(index);
        let message = gettext("Game {number} of {total}");
        self.notify_user(&fill(&message, &[("number", &(index + 1)), ("total", &total)]));
    }

    /// How far the reviews of [`Driver::review_stored`] have come, from 0 to 1.
    pub fn library_review_progress(&self) -> Option<f64> {
        self.imp().library_review.borrow().as_ref().map(|(_, share)| *share)
    }

    /// Reviews games of the library one by one, for as long as the window is open. With no games
    /// it only cancels.
    pub fn review_stored(&self, ids: Vec<GameId>) {
        let (total, driver) = (ids.len(), self.downgrade());
        let review = move |library: &mut Library, worker: &Worker<usize>| {
            for (done, &id) in (1..).zip(&ids).take_while(|_| !worker.stop.is_raised()) {
                review_one(library, id, worker)?;
                worker.send(done);
            }
            Ok(())
        };
        let receive = move |done: usize| {
            let Some(driver) = driver.upgrade() else { return };
            let mut running = driver.imp().library_review.borrow_mut();
            running.iter_mut().for_each(|(_, share)| *share = done as f64 / total as f64);
            running.take_if(|_| done == total);
            drop(running);
            driver.note_library_change();
        };
        self.imp()
            .library_review
            .replace((total > 0).then(|| (self.consult(review, receive), 0.0)));
        self.note_library_change();
    }

    fn neighbouring_pick(&self, forward: bool) -> Option<usize> {
        let Browsing { picks, index, game_number, .. } = &*self.imp().browsing.borrow();
        let next = index.checked_add_signed(if forward { 1 } else { -1 })?;
        (next < picks.len() && *game_number == self.controller().game_number()).then_some(next)
    }

    fn open_pick(&self, index: usize) {
        let driver = self.downgrade();
        let open = move |document| {
            let Some(driver) = driver.upgrade() else { return };
            driver.send(Command::Open(document));
            let mut browsing = driver.imp().browsing.borrow_mut();
            (browsing.index, browsing.game_number) = (index, driver.controller().game_number());
            drop(browsing);
            driver.note_library_change();
        };
        let pick = self.imp().browsing.borrow().picks.get(index).cloned();
        match pick {
            None => {}
            Some(Pick::Read(document)) => open(*document),
            Some(stored) => {
                let load = move |library: &mut Library, worker: &Worker<Document>| {
                    stored
                        .load(library)
                        .map(|found| found.into_iter().for_each(|it| worker.send(it)))
                };
                self.imp().browsing.borrow_mut().loading = Some(self.consult(load, open));
            }
        }
    }
}

fn review_one(
    library: &mut Library,
    id: GameId,
    worker: &Worker<usize>,
) -> Result<(), LibraryError> {
    let Some(mut document) = library.document(id)? else { return Ok(()) };
    let (game, mut judged) = (document.game.clone(), Vec::new());
    let review = Review::new(&game, game.end(), Effort::NORMAL).with_threads(1);
    if review.run(&worker.stop, |node, judgement| judged.push((node, judgement.encode()))).is_ok() {
        let reviewed = Arc::make_mut(&mut document.game);
        judged.iter().for_each(|(node, judgement)| reviewed.set_review(*node, Some(judgement)));
        library.update(&document)?;
    }
    Ok(())
}
