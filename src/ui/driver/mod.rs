//! Owns the controller, carries out its effects, and signals what has changed.

mod coach_work;
mod computers;
mod friend;
mod library;
mod programs;
mod signals;
mod storage;

use std::cell::{Cell, OnceCell, Ref, RefCell};
use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

pub use computers::Flags;
pub use library::Pick;
pub use programs::{Trial, try_out};
pub use signals::{Annotation, Topic};
pub use storage::{Storage, Unsaved};

use super::job::{Job, Worker};
use super::settings::Settings;
use super::timer::Timer;
use super::widget::on;
use crate::controller::{Command, Controller, Effect, Finding, Ticket, Work};
use crate::document::Control;
use crate::friend::Handle;
use crate::game::{Color, PerColor};
use crate::learn::{Achievement, Progress};
use crate::text::learning::progress_error;
use crate::text::{gettext, records};
use computers::Computers;
use signals::Snapshot;

/// A running clock is read every second. After a longer silence than this the program was
/// suspended, which is nobody's thinking time.
const LONGEST_SILENCE: Duration = Duration::from_secs(3);

/// What background work has to say.
enum Message {
    Found(Finding),
    /// For the user, in passing.
    Notice(String),
    /// A heading and a message for the user. The work has ended.
    Failure(String, String),
}

struct Parts {
    controller: RefCell<Controller>,
    settings: Settings,
    computers: Computers,
    storage: Storage,
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Driver {
        pub(super) parts: OnceCell<Parts>,
        /// Commands that are sent while one is being handled wait here for their turn.
        pub(super) queue: RefCell<VecDeque<Command>>,
        pub(super) is_busy: Cell<bool>,
        /// Each with the timeout that paces it, if it is a computer's turn.
        pub(super) jobs: RefCell<HashMap<Ticket, (Job, Option<Timer>)>>,
        /// When the controller last heard the time, and the timeout for a clock's next second.
        pub(super) clock: RefCell<Option<(Instant, Timer)>>,
        /// The state that the widgets were last told about, and how often they were told.
        pub(super) signalled: RefCell<Option<Snapshot>>,
        pub(super) round: Cell<u64>,
        /// Who started as each colour, as last written to the settings or given by flags.
        pub(super) controls: RefCell<PerColor<Control>>,
        /// `None` until it is read.
        pub(super) progress: RefCell<Option<Progress>>,
        pub(super) friend: RefCell<Option<(Ticket, Handle)>>,
        pub(super) browsing: RefCell<library::Browsing>,
        /// The job that reviews games of the library, and how far it has come, from 0 to 1.
        pub(super) library_review: RefCell<Option<(Job, f64)>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Driver {
        const NAME: &str = "HexDriver";
        type Type = super::Driver;
    }

    impl ObjectImpl for Driver {
        fn signals() -> &'static [glib::subclass::Signal] {
            signals::all()
        }
    }
}

glib::wrapper! {
    pub struct Driver(ObjectSubclass<imp::Driver>);
}

impl Driver {
    pub fn new(
        controller: Controller,
        settings: Settings,
        flags: Flags,
        storage: Storage,
    ) -> Driver {
        let driver: Driver = glib::Object::new();
        let imp = driver.imp();
        imp.signalled.replace(Some(Snapshot::of(&controller)));
        imp.controls.replace(starting_controls(&controller));
        let computers = Computers::new(&settings, flags);
        let controller = RefCell::new(controller);
        imp.parts.get_or_init(|| Parts { controller, settings, computers, storage });

        on(&driver, driver.settings(), "programs-changed", |driver| {
            driver.send(Command::SetPrograms(driver.settings().program_names()));
        });
        on(&driver, driver.settings(), "notify::analysis-engine", Driver::choose_analyst);
        driver.choose_analyst();
        driver.report_failing_autosaves();
        driver
    }

    /// Let go of it before sending a command.
    pub fn controller(&self) -> Ref<'_, Controller> {
        self.parts().controller.borrow()
    }

    pub fn settings(&self) -> &Settings {
        &self.parts().settings
    }

    pub fn storage(&self) -> &Storage {
        &self.parts().storage
    }

    /// `None` until it is read; [`Topic::Progress`] then says when it has come.
    pub fn progress(&self) -> Ref<'_, Option<Progress>> {
        self.imp().progress.borrow()
    }

    pub fn send(&self, command: Command) {
        let imp = self.imp();
        imp.queue.borrow_mut().push_back(command);
        if imp.is_busy.replace(true) {
            return;
        }
        while let Some(command) = self.next_command() {
            let now = Instant::now();
            let passed = imp.clock.take().map(|(since, _)| now - since);
            let elapse = passed.filter(|&time| time < LONGEST_SILENCE).map(Command::Elapse);
            for command in elapse.into_iter().chain([command]) {
                let effects = self.parts().controller.borrow_mut().handle(command);
                effects.into_iter().for_each(|effect| self.carry_out(effect));
            }
            self.wind_clock(now);
            self.remember_controls();
            self.parts().computers.end_idle_programs(&self.controller());
            self.signal_changes();
        }
        imp.is_busy.set(false);
    }

    /// Stores the game with its clock as it stands, and waits until everything is written.
    pub async fn save_everything(&self) -> Result<(), Unsaved> {
        if self.controller().running_clock().is_some() {
            self.send(Command::Elapse(Duration::ZERO));
            self.storage().autosave(self.controller().document().clone());
        }
        self.storage().flush().await
    }

    /// Stops all work.
    pub fn close(&self) {
        drop((self.imp().jobs.take(), self.imp().clock.take(), self.imp().library_review.take()));
        self.leave_friend();
    }

    /// Adds to the stored progress, if anything, and reads all of it.
    pub fn update_progress(&self, achievement: Option<Achievement>) {
        let (driver, stored) = (self.clone(), self.storage().achieve(achievement.clone()));
        // What is known takes it in at once, so that the next step need not wait for the disk.
        let mut unsaved = achievement;
        if let Some(known) = self.imp().progress.borrow_mut().as_mut() {
            unsaved.take().into_iter().for_each(|new| known.add(new));
        }
        glib::spawn_future_local(async move {
            let (progress, problem) = stored.await;
            let progress = progress.unwrap_or_else(|| {
                let mut progress = driver.imp().progress.take().unwrap_or_default();
                unsaved.into_iter().for_each(|new| progress.add(new));
                progress
            });
            driver.imp().progress.replace(Some(progress));
            if let Some(problem) = problem {
                driver.alert(&gettext("Cannot Keep Your Progress"), &progress_error(&problem));
            }
            driver.signal([Topic::Progress]);
        });
    }

    fn parts(&self) -> &Parts {
        self.imp().parts.get().expect("`new` has set them")
    }

    fn next_command(&self) -> Option<Command> {
        self.imp().queue.borrow_mut().pop_front()
    }

    fn carry_out(&self, effect: Effect) {
        let jobs = &self.imp().jobs;
        match effect {
            Effect::Start(ticket, work) => {
                _ = jobs.borrow_mut().insert(ticket, self.start(ticket, work))
            }
            Effect::Hurry(ticket) => {
                jobs.borrow().get(&ticket).iter().for_each(|(job, _)| job.hurry())
            }
            Effect::Order(ticket, order) => self.pass_to_friend(ticket, order),
            Effect::Cancel(ticket) => {
                jobs.borrow_mut().remove(&ticket);
                self.cancel_friend(ticket);
            }
            Effect::Autosave(document) => self.storage().autosave(document),
            Effect::Remember(document) => self.storage().remember(document),
            Effect::Achieve(achievement) => self.update_progress(Some(achievement)),
        }
    }

    fn start(&self, ticket: Ticket, work: Work) -> (Job, Option<Timer>) {
        let computers = &self.parts().computers;
        let pace = matches!(work, Work::Move(_)).then(|| {
            let driver = self.downgrade();
            let elapsed = Command::Report(ticket, Finding::PaceElapsed);
            Timer::after(computers.pace(), move || _ = driver.upgrade().map(|it| it.send(elapsed)))
        });
        let job = match work {
            Work::Move(request) => self.start_job(ticket, computers.choose(request)),
            Work::Analysis(position, Some(name)) => {
                self.start_job(ticket, computers.analyse(position, &name))
            }
            Work::Friend(source) => self.start_friend(ticket, source),
            work => self.start_job(ticket, |worker| coach_work::run(work, worker)),
        };
        (job, pace)
    }

    fn start_job(
        &self,
        ticket: Ticket,
        work: impl FnOnce(&Worker<Message>) + Send + 'static,
    ) -> Job {
        let driver = self.downgrade();
        Job::start(work, move |message| _ = driver.upgrade().map(|it| it.receive(ticket, message)))
    }

    fn receive(&self, ticket: Ticket, message: Message) {
        match message {
            // A computer's move waits until the one before is saved, so a slow disk is never two behind.
            Message::Found(finding @ Finding::Move { .. }) => {
                let driver = self.clone();
                glib::spawn_future_local(async move {
                    driver.storage().catch_up().await;
                    driver.send(Command::Report(ticket, finding));
                });
            }
            Message::Found(finding) => self.send(Command::Report(ticket, finding)),
            Message::Notice(notice) => self.notify_user(&notice),
            Message::Failure(heading, message) => {
                self.send(Command::Report(ticket, Finding::Failed));
                self.alert(&heading, &message);
            }
        }
    }

    /// Wakes up when the running clock's face changes, and never while none runs.
    fn wind_clock(&self, now: Instant) {
        let controller = self.controller();
        let left = controller.running_clock().and_then(|color| controller.time_left(color));
        self.imp().clock.replace(left.map(|left| {
            let (driver, tick) = (self.downgrade(), Command::Elapse(Duration::ZERO));
            let wait = Duration::from_millis(u64::from(left.subsec_millis()) + 1);
            (now, Timer::after(wait, move || _ = driver.upgrade().map(|it| it.send(tick))))
        }));
    }

    /// Stores the controls when they change in the window, and so not those given by flags.
    fn remember_controls(&self) {
        if self.controller().document().friend.is_some() {
            return;
        }
        let controls = starting_controls(&self.controller());
        let before = self.imp().controls.replace(controls.clone());
        for color in Color::BOTH.into_iter().filter(|&color| controls[color] != before[color]) {
            self.settings().set_control(color, &controls[color]);
        }
    }

    fn choose_analyst(&self) {
        let name = Some(self.settings().analysis_engine()).filter(|name| !name.is_empty());
        self.send(Command::SetAnalyst(name.map(Into::into)));
    }

    fn report_failing_autosaves(&self) {
        let (driver, storage) = (self.downgrade(), self.storage().clone());
        glib::spawn_future_local(async move {
            while let Some(error) = storage.next_failure().await {
                driver
                    .upgrade()
                    .inspect(|driver| driver.notify_user(&records::store_error(&error)));
            }
        });
    }
}

fn starting_controls(controller: &Controller) -> PerColor<Control> {
    PerColor::from_fn(|seat| controller.document().seats[seat].control.clone())
}
