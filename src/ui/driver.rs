//! Owns the controller, carries out its effects, and tells the widgets when to look at it.

use std::cell::{Cell, OnceCell, Ref, RefCell};
use std::panic::resume_unwind;
use std::rc::Rc;
use std::time::{Duration, Instant};

use gtk::{gio, glib};

use super::job::{Job, give_way};
use super::storage::Storage;
use super::thinker::{Thinker, Thought};
use super::timer::Timer;
use crate::coach::{self, Achievement, Progress};
use crate::controller::{Command, Controller, Effect};
use crate::engine::StopFlag;
use crate::engine::network::WeightsError;
use crate::text::engine::weights_error;
use crate::text::gettext;
use crate::text::learning::progress_error;

type Watcher = Box<dyn Fn(&Controller)>;
type Answer = Result<Command, WeightsError>;
/// Takes a heading and a message.
type Complaint = Box<dyn Fn(&str, &str)>;

pub struct Driver {
    pub thinker: Thinker,
    pub storage: Storage,
    controller: RefCell<Controller>,
    /// Empty until [`Driver::achieve`] has read it.
    progress: RefCell<Progress>,
    thought: RefCell<Option<Thought>>,
    review: RefCell<Option<Job>>,
    ruling: RefCell<Option<Job>>,
    /// When the controller last heard the time, and the timeout for the next second of a clock.
    clock: RefCell<Option<(Instant, Timer)>>,
    watchers: RefCell<Vec<Watcher>>,
    complain: OnceCell<Complaint>,
    /// A widget that is being updated emits the same signals as when the user changes it.
    updating_widgets: Cell<bool>,
}

impl Driver {
    pub fn new(controller: Controller, thinker: Thinker, storage: Storage) -> Rc<Driver> {
        Rc::new(Driver {
            thinker,
            storage,
            controller: RefCell::new(controller),
            progress: RefCell::default(),
            thought: RefCell::default(),
            review: RefCell::default(),
            ruling: RefCell::default(),
            clock: RefCell::default(),
            watchers: RefCell::default(),
            complain: OnceCell::new(),
            updating_widgets: Cell::new(false),
        })
    }

    pub fn controller(&self) -> Ref<'_, Controller> {
        self.controller.borrow()
    }

    pub fn progress(&self) -> Ref<'_, Progress> {
        self.progress.borrow()
    }

    pub fn send(self: &Rc<Self>, command: Command) {
        if self.updating_widgets.get() {
            return;
        }
        let (now, clock) = (Instant::now(), self.clock.take());
        let elapse = clock.map(|(since, _)| Command::Elapse(now - since));
        for command in elapse.into_iter().chain([command]) {
            let effects = self.controller.borrow_mut().handle(command);
            effects.into_iter().for_each(|effect| self.carry_out(effect));
        }
        self.wind_clock(now);
        self.refresh();
    }

    /// Says who shows the failures of background work.
    pub fn connect_failed(&self, complain: impl Fn(&str, &str) + 'static) {
        let _ = self.complain.set(Box::new(complain));
    }

    /// Adds to the stored progress, if anything, and reads all of it.
    pub fn achieve(self: &Rc<Self>, achievement: Option<Achievement>) {
        let (driver, stored) = (self.clone(), self.storage.achieve(achievement.clone()));
        glib::spawn_future_local(async move {
            let (progress, problem) = stored.await;
            match progress {
                Some(progress) => drop(driver.progress.replace(progress)),
                None => {
                    achievement.into_iter().for_each(|new| driver.progress.borrow_mut().add(new))
                }
            }
            if let Some(problem) = problem {
                driver.complain(&gettext("Cannot Keep Your Progress"), &progress_error(&problem));
            }
            driver.refresh();
        });
    }

    /// Stops all work, and ends the user's engines.
    pub fn close(&self) {
        drop((self.thought.take(), self.review.take(), self.ruling.take(), self.clock.take()));
        self.thinker.close();
    }

    /// Calls `watcher` now and after every command.
    pub fn watch(&self, watcher: impl Fn(&Controller) + 'static) {
        self.update(&watcher);
        self.watchers.borrow_mut().push(Box::new(watcher));
    }

    /// Calls every watcher, for a change that the controller knows nothing about.
    pub fn refresh(&self) {
        self.watchers.borrow().iter().for_each(|watcher| self.update(watcher));
    }

    /// Holds a computer's move until the one before is saved, so a slow disk is never two behind.
    fn send_once_saved(self: &Rc<Self>, command: Command) {
        let driver = self.clone();
        glib::spawn_future_local(async move {
            driver.storage.catch_up().await;
            driver.send(command);
        });
    }

    fn update(&self, watcher: &dyn Fn(&Controller)) {
        let outer = self.updating_widgets.replace(true);
        watcher(&self.controller());
        self.updating_widgets.set(outer);
    }

    fn carry_out(self: &Rc<Self>, effect: Effect) {
        match effect {
            Effect::Think(request) => {
                let (driver, failing) = (self.clone(), self.clone());
                let thought = self.thinker.think(
                    request,
                    move |command| driver.send_once_saved(command),
                    move |message| failing.complain(&gettext("The Engine Failed"), &message),
                );
                self.thought.replace(Some(thought));
            }
            Effect::Hurry => self.thought.borrow().iter().for_each(Thought::hurry),
            Effect::StopThinking => drop(self.thought.take()),
            Effect::Remember(game) => self.storage.remember(game),
            Effect::Save(game, shown) => self.storage.save(game, shown),
            Effect::Review(ticket, game, node) => {
                self.review.replace(Some(self.consult(move |stop, send| {
                    let judged =
                        |node, judgement| send(Ok(Command::Judged(ticket, node, judgement)));
                    if let Err(error) = coach::review(&game, node, stop, judged) {
                        send(Err(error));
                    }
                    send(Ok(Command::ReviewEnded(ticket)));
                })));
            }
            Effect::StopReview => drop(self.review.take()),
            Effect::Rule(ticket, attempt) => {
                self.ruling.replace(Some(self.consult(move |stop, send| {
                    let ruling = attempt.rule(stop).inspect_err(|&error| send(Err(error)));
                    send(Ok(Command::Ruled(ticket, ruling.ok())));
                })));
            }
            Effect::StopRuling => drop(self.ruling.take()),
            Effect::Achieve(achievement) => self.achieve(Some(achievement)),
        }
    }

    /// Runs work for the coach that answers with commands.
    fn consult(
        self: &Rc<Self>,
        work: impl FnOnce(&StopFlag, &dyn Fn(Answer)) + Send + 'static,
    ) -> Job {
        let driver = self.clone();
        Job::start(work, move |answer| match answer {
            Ok(command) => driver.send(command),
            Err(error) => driver.complain(&gettext("The Coach Cannot Help"), &weights_error(error)),
        })
    }

    /// Wakes up when the running clock's face changes, and never while none runs.
    fn wind_clock(self: &Rc<Self>, now: Instant) {
        let controller = self.controller();
        if let Some(left) = controller.running_clock().and_then(|color| controller.time_left(color))
        {
            let (driver, wait) =
                (self.clone(), Duration::from_millis(u64::from(left.subsec_millis()) + 1));
            let timer = Timer::after(wait, move || driver.send(Command::Elapse(Duration::ZERO)));
            self.clock.replace(Some((now, timer)));
        }
    }

    fn complain(&self, heading: &str, message: &str) {
        self.complain.get().iter().for_each(|complain| complain(heading, message));
    }
}

/// Runs slow work on another thread.
pub async fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let work = || {
        give_way();
        work()
    };
    gio::spawn_blocking(work).await.unwrap_or_else(|panic| resume_unwind(panic))
}
