//! The driver's signals: what has changed, and what the user should be told or shown.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use gtk::glib::{self, subclass::Signal};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::Driver;
use crate::controller::{Activity, Controller, Tool};
use crate::document::{Purpose, Rules, Seat, SourceFile};
use crate::friend::{Standing, Trouble};
use crate::game::{Cell as BoardCell, Color, PerColor, Region};
use crate::learn::Exercise;
use crate::record::NodeId;
use crate::render::Overlay;
use crate::ui::widget::{connect_while_alive, on};

/// A part of the state, with a signal of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// The tree of moves, the nodes that are live and shown, the file, and the exercise.
    Game,
    /// The players, whose turn it is, Play and Pause, the tool in hand, and the rules for the next game.
    Players,
    Clocks,
    /// The hint, the analysis, the heat map and the connections.
    Advice,
    /// How far a review has come.
    Review,
    /// The lessons, the puzzles and the rating.
    Progress,
    /// The library's games, the list that is being stepped through, and reviews in the background.
    Library,
    /// How a game against a friend elsewhere stands.
    Friend,
}

impl Topic {
    const ALL: [Topic; 8] = [
        Topic::Game,
        Topic::Players,
        Topic::Clocks,
        Topic::Advice,
        Topic::Review,
        Topic::Progress,
        Topic::Library,
        Topic::Friend,
    ];

    fn signal(self) -> &'static str {
        match self {
            Topic::Game => "game-changed",
            Topic::Players => "players-changed",
            Topic::Clocks => "clocks-changed",
            Topic::Advice => "advice-changed",
            Topic::Review => "review-changed",
            Topic::Progress => "progress-changed",
            Topic::Library => "library-changed",
            Topic::Friend => "friend-changed",
        }
    }
}

/// Something that a page wants the board to show or to say.
#[derive(Clone, Debug, glib::Boxed)]
#[boxed_type(name = "HexAnnotation")]
pub enum Annotation {
    Review(Box<Overlay>),
    /// The suggestion whose whole line is shown.
    Preview(Option<BoardCell>),
    /// For a screen reader.
    Speech(String),
}

pub(super) fn all() -> &'static [Signal] {
    static SIGNALS: OnceLock<Vec<Signal>> = OnceLock::new();
    SIGNALS.get_or_init(|| {
        let text = String::static_type();
        let others = [
            Signal::builder("alert").param_types([text, text]),
            Signal::builder("notice").param_types([text]),
            Signal::builder("annotated").param_types([Annotation::static_type()]),
        ];
        let changes = Topic::ALL.map(|topic| Signal::builder(topic.signal()));
        changes.into_iter().chain(others).map(|signal| signal.build()).collect()
    })
}

/// Enough of the controller's state to tell, by comparing two of these, which topics have changed.
pub(super) struct Snapshot {
    game: (u64, NodeId, NodeId, Option<Exercise>, Option<SourceFile>),
    players: Players,
    clocks: (PerColor<Option<Duration>>, Option<Color>),
    advice: (u64, [bool; 3], Option<Arc<str>>),
    friend: (Option<Arc<Standing>>, Option<Trouble>),
    review: Option<f64>,
}

#[derive(PartialEq)]
struct Players {
    seats: PerColor<Seat>,
    purpose: Purpose,
    activity: Activity,
    programs: Vec<Arc<str>>,
    next_rules: Rules,
    is_running: bool,
    has_computer_failed: bool,
    is_thinking_long: bool,
    engine_starting: Option<String>,
    drawing: (Option<Tool>, Option<BoardCell>, Option<Region>),
}

impl Snapshot {
    pub fn of(controller: &Controller) -> Snapshot {
        let document = controller.document();
        let exercise = controller.exercise().cloned();
        Snapshot {
            game: (
                controller.revision(),
                document.live,
                document.shown,
                exercise,
                document.file.clone(),
            ),
            players: Players {
                seats: document.seats.clone(),
                purpose: document.purpose,
                activity: controller.activity(),
                programs: controller.programs().to_vec(),
                next_rules: controller.next_rules(),
                is_running: controller.is_running(),
                has_computer_failed: controller.has_computer_failed(),
                is_thinking_long: controller.is_thinking_long(),
                engine_starting: controller.engine_starting().map(str::to_owned),
                drawing: (controller.tool().cloned(), controller.anchor(), controller.region()),
            },
            clocks: (
                PerColor::from_fn(|color| controller.time_left(color)),
                controller.running_clock(),
            ),
            advice: (
                controller.advice_revision(),
                [
                    controller.is_analysing(),
                    controller.shows_connections(),
                    controller.shows_heat_map(),
                ],
                controller.analyst().cloned(),
            ),
            friend: (controller.standing().cloned(), controller.friend_trouble().cloned()),
            review: controller.review_progress(),
        }
    }

    fn differs(&self, other: &Snapshot, topic: Topic) -> bool {
        match topic {
            Topic::Game => self.game != other.game,
            Topic::Players => self.players != other.players,
            Topic::Clocks => self.clocks != other.clocks,
            Topic::Advice => self.advice != other.advice,
            Topic::Review => self.review != other.review,
            Topic::Friend => self.friend != other.friend,
            Topic::Progress | Topic::Library => false,
        }
    }
}

impl Driver {
    /// Calls `update` now, and once after each command that changes any of the topics, for as long
    /// as `receiver` lives.
    pub fn watch<R: IsA<glib::Object>>(
        &self,
        topics: &[Topic],
        receiver: &R,
        update: impl Fn(&R, &Controller) + 'static,
    ) {
        update(receiver, &self.controller());
        let shared = Rc::new((update, Cell::new(self.imp().round.get())));
        for topic in topics {
            let (driver, shared) = (self.downgrade(), shared.clone());
            on(receiver, self, topic.signal(), move |receiver| {
                let (Some(driver), (update, last_round)) = (driver.upgrade(), &*shared) else {
                    return;
                };
                let round = driver.imp().round.get();
                if last_round.replace(round) != round {
                    update(receiver, &driver.controller());
                }
            });
        }
    }

    /// Like [`Driver::watch`], but only while the widget is on screen, and when it comes on screen.
    pub fn watch_while_shown<W: IsA<gtk::Widget> + IsA<glib::Object>>(
        &self,
        topics: &[Topic],
        widget: &W,
        update: fn(&W, &Controller),
    ) {
        let driver = self.clone();
        widget.connect_map(move |widget| update(widget, &driver.controller()));
        self.watch(topics, widget, move |widget, controller| {
            if widget.is_mapped() {
                update(widget, controller);
            }
        });
    }

    /// A message that stays until it is read.
    pub fn alert(&self, heading: &str, message: &str) {
        self.emit_by_name::<()>("alert", &[&heading, &message]);
    }

    /// A short message that goes away by itself.
    pub fn notify_user(&self, notice: &str) {
        self.emit_by_name::<()>("notice", &[&notice]);
    }

    pub fn annotate(&self, annotation: Annotation) {
        self.emit_by_name::<()>("annotated", &[&annotation]);
    }

    pub fn on_alert<R: IsA<glib::Object>>(&self, receiver: &R, show: fn(&R, &str, &str)) {
        connect_while_alive(self, "alert", receiver, move |receiver, values| {
            show(receiver, argument(values, 0), argument(values, 1));
        });
    }

    pub fn on_notice<R: IsA<glib::Object>>(&self, receiver: &R, show: fn(&R, &str)) {
        connect_while_alive(self, "notice", receiver, move |receiver, values| {
            show(receiver, argument(values, 0));
        });
    }

    pub fn on_annotation<R: IsA<glib::Object>>(&self, receiver: &R, show: fn(&R, Annotation)) {
        connect_while_alive(self, "annotated", receiver, move |receiver, values| {
            show(receiver, argument(values, 0));
        });
    }

    pub(super) fn signal_changes(&self) {
        let now = Snapshot::of(&self.controller());
        let before = self.imp().signalled.take();
        let has_changed =
            |&topic: &Topic| before.as_ref().is_some_and(|old| old.differs(&now, topic));
        let topics: Vec<Topic> = Topic::ALL.into_iter().filter(has_changed).collect();
        self.imp().signalled.replace(Some(now));
        self.signal(topics);
    }

    pub(super) fn signal(&self, topics: impl IntoIterator<Item = Topic>) {
        self.imp().round.update(|round| round + 1);
        topics.into_iter().for_each(|topic| self.emit_by_name::<()>(topic.signal(), &[]));
    }
}

fn argument<'a, T: glib::value::FromValue<'a>>(values: &'a [glib::Value], index: usize) -> T {
    values[index].get().expect("the signal was declared with this type")
}
