//! Owns the controller, carries out its effects, and tells the widgets when to look at it.

use std::cell::{Cell, Ref, RefCell};
use std::panic::resume_unwind;
use std::rc::Rc;

use gtk::{gio, glib};

use super::storage::Storage;
use super::thinker::{Thinker, Thought};
use crate::controller::{Command, Controller, Effect};

type Watcher = Box<dyn Fn(&Controller)>;

pub struct Driver {
    pub thinker: Thinker,
    pub storage: Storage,
    controller: RefCell<Controller>,
    thought: RefCell<Option<Thought>>,
    watchers: RefCell<Vec<Watcher>>,
    /// A widget that is being updated emits the same signals as when the user changes it.
    updating_widgets: Cell<bool>,
}

impl Driver {
    pub fn new(controller: Controller, thinker: Thinker, storage: Storage) -> Rc<Driver> {
        Rc::new(Driver {
            thinker,
            storage,
            controller: RefCell::new(controller),
            thought: RefCell::default(),
            watchers: RefCell::default(),
            updating_widgets: Cell::new(false),
        })
    }

    pub fn controller(&self) -> Ref<'_, Controller> {
        self.controller.borrow()
    }

    pub fn send(self: &Rc<Self>, command: Command) {
        if self.updating_widgets.get() {
            return;
        }
        let effects = self.controller.borrow_mut().handle(command);
        effects.into_iter().for_each(|effect| self.carry_out(effect));
        self.refresh();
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
                let driver = self.clone();
                let thought =
                    self.thinker.think(request, move |command| driver.send_once_saved(command));
                self.thought.replace(Some(thought));
            }
            Effect::Hurry => self.thought.borrow().iter().for_each(Thought::hurry),
            Effect::StopThinking => drop(self.thought.take()),
            Effect::Remember(game) => self.storage.remember(game),
            Effect::Save(game, shown) => self.storage.save(game, shown),
        }
    }
}

/// Runs slow work on another thread.
pub async fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    gio::spawn_blocking(work).await.unwrap_or_else(|panic| resume_unwind(panic))
}
