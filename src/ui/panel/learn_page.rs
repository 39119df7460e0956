//! The page that opens on the next step, today's practice and the ratings, and leads to the full lists.

use std::cell::{Cell, OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use super::graph::{Graph, Series};
use super::learn_entries::{self, Action, Entry, Section};
use super::learn_list::Rows;
use crate::coach::MistakeKind;
use crate::controller::Command;
use crate::learn::path::{self, STEPS};
use crate::learn::{Progress, Task, rating, selection};
use crate::library::{Library, MyPlay};
use crate::text::{gettext, learning};
use crate::ui::driver::{Driver, Topic};
use crate::ui::job::{Job, Worker};
use crate::ui::settings::listed_names;
use crate::ui::widget::{on, relabel, set_accessible_name, show_text};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/hexgame/Hex/ui/learn-page.ui")]
    pub struct LearnPage {
        #[template_child]
        pub views: TemplateChild<gtk::Stack>,
        #[template_child]
        pub home: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub step_place: TemplateChild<gtk::Label>,
        #[template_child]
        pub step_title: TemplateChild<gtk::Label>,
        #[template_child]
        pub step_kind: TemplateChild<gtk::Label>,
        #[template_child]
        pub way: TemplateChild<gtk::ProgressBar>,
        #[template_child]
        pub go_on: TemplateChild<gtk::Button>,
        #[template_child]
        pub today: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub ratings: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub graph_holder: TemplateChild<adw::Bin>,
        #[template_child]
        pub sections: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub section: TemplateChild<gtk::Box>,
        #[template_child]
        pub back: TemplateChild<gtk::Button>,
        #[template_child]
        pub section_title: TemplateChild<gtk::Label>,
        #[template_child]
        pub section_scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub entries: TemplateChild<gtk::ListBox>,
        pub driver: OnceCell<Driver>,
        pub graph: OnceCell<Graph>,
        /// For each of [`super::LearnPage::lists`].
        pub rows: RefCell<[Rows; 4]>,
        pub open_section: Cell<Option<Section>>,
        /// The learner's own, from the reviewed games of the library.
        pub mistakes: RefCell<Vec<Task>>,
        pub finding_mistakes: RefCell<Option<Job>>,
    }
}

composite_widget!(LearnPage);

impl LearnPage {
    pub fn new(driver: &Driver) -> LearnPage {
        let page: LearnPage = glib::Object::new();
        let imp = page.imp();
        imp.driver.get_or_init(|| driver.clone());
        let graph = imp.graph.get_or_init(|| Graph::new(driver.settings(), 56));
        set_accessible_name(&graph.widget, &gettext("Graph of your rating"));
        imp.graph_holder.set_child(Some(&graph.widget));

        for list in page.lists() {
            let weak = page.downgrade();
            list.connect_row_activated(move |list, row| {
                weak.upgrade().inspect(|page| page.activate_entry(list, row.index() as usize));
            });
        }
        on(&page, &*imp.go_on, "clicked", LearnPage::take_next_step);
        on(&page, &*imp.back, "clicked", |page| {
            page.open(None);
            page.imp().go_on.grab_focus();
        });
        // An exercise leads back to the list that it came from, but the page itself opens on the next step.
        page.connect_unmap(|page| {
            if page.driver().controller().exercise().is_none() {
                page.open(None);
            }
        });
        // The day may have changed while the window was left alone.
        page.connect_realize(|page| {
            page.root().inspect(|window| on(page, window, "notify::is-active", LearnPage::refresh));
        });
        driver.update_progress(None);
        driver.watch_while_shown(&[Topic::Progress], &page, |page, _| page.refresh());
        driver.watch_while_shown(&[Topic::Library, Topic::Review], &page, |page, controller| {
            if controller.review_progress().is_none() {
                page.find_mistakes();
            }
        });
        page
    }

    fn driver(&self) -> &Driver {
        self.imp().driver.get().expect("`new` has set it")
    }

    fn lists(&self) -> [&gtk::ListBox; 4] {
        let imp = self.imp();
        [&imp.today, &imp.ratings, &imp.sections, &imp.entries]
    }

    fn entries_of(&self, list: &gtk::ListBox, progress: &Progress) -> Vec<Entry> {
        let (imp, today) = (self.imp(), self.driver().controller().today());
        match list {
            _ if list == &*imp.today => {
                learn_entries::today(progress, &imp.mistakes.borrow(), today)
            }
            _ if list == &*imp.ratings => learn_entries::ratings(progress),
            _ if list == &*imp.sections => Section::overview(),
            _ => imp.open_section.get().map(|open| open.entries(progress)).unwrap_or_default(),
        }
    }

    fn activate_entry(&self, list: &gtk::ListBox, index: usize) {
        let progress = self.driver().progress().clone().unwrap_or_default();
        match self.entries_of(list, &progress).into_iter().nth(index).and_then(|it| it.action) {
            Some(Action::Send(command)) => self.start(*command),
            Some(Action::Open(section)) => {
                self.open(Some(section));
                self.imp().back.grab_focus();
            }
            None => {}
        }
    }

    fn take_next_step(&self) {
        let progress = self.driver().progress().clone().unwrap_or_default();
        let next = path::next_step(&progress).and_then(|step| selection::start_of(step, &progress));
        next.into_iter().for_each(|next| self.start(next.into()));
    }

    fn start(&self, command: Command) {
        let _ = self.activate_action("win.focus-board", None);
        let is_game = matches!(command, Command::Challenge(_));
        self.driver().settings().set_learning(true);
        self.driver().send(command);
        if is_game {
            let _ = self.activate_action("win.make-room", None);
        }
    }

    /// Shows a full list, or with `None` the first view.
    fn open(&self, section: Option<Section>) {
        let imp = self.imp();
        imp.open_section.set(section);
        let Some(section) = section else { return imp.views.set_visible_child(&*imp.home) };
        imp.section_title.set_text(&section.title());
        set_accessible_name(&*imp.entries, &section.title());
        self.refresh();
        imp.section_scroller.vadjustment().set_value(0.0);
        imp.views.set_visible_child(&*imp.section);
    }

    /// The game on the board goes into the library first, since its review may be newer than its copy there.
    fn find_mistakes(&self) {
        let (driver, weak) = (self.driver(), self.downgrade());
        if driver.controller().finish().is_some() {
            driver.shelve();
        }
        let names = listed_names(&driver.settings().own_names());
        let find = move |library: &mut Library, worker: &Worker<MyPlay>| {
            library.my_play(&names, &worker.stop).map(|play| worker.send(play))
        };
        let job = driver.consult(find, move |play| {
            let Some(page) = weak.upgrade() else { return };
            page.imp().mistakes.replace(by_turns(play));
            page.refresh();
        });
        self.imp().finding_mistakes.replace(Some(job));
    }

    fn refresh(&self) {
        let progress = self.driver().progress();
        let Some(progress) = progress.as_ref().filter(|_| self.is_mapped()) else { return };
        self.show_next_step(progress);
        self.show_graph(progress);
        for (list, rows) in self.lists().into_iter().zip(&mut *self.imp().rows.borrow_mut()) {
            let entries = self.entries_of(list, progress).into_iter();
            rows.show(list, entries.map(|entry| (entry.wording, entry.action.is_some())).collect());
        }
    }

    fn show_next_step(&self, progress: &Progress) {
        let (imp, next) = (self.imp(), path::next_step(progress));
        let [title, kind] = match next {
            Some(step) => learning::step_name(path::as_proposed(step, progress)),
            None => [gettext("The Path Is Complete"), gettext("Puzzles and practice go on.")],
        };
        show_text(&imp.step_place, &next.map(learning::place_on_path).unwrap_or_default());
        show_text(&imp.step_title, &title);
        show_text(&imp.step_kind, &kind);
        let stage = path::stage_of(next.unwrap_or(path::GOAL + 1));
        let done = STEPS[stage.clone()].iter().filter(|step| step.is_done(progress)).count();
        imp.way.set_fraction(done as f64 / stage.len() as f64);
        imp.go_on.set_visible(next.is_some());
        let label = if next == Some(0) { gettext("Start") } else { gettext("Continue") };
        relabel(&imp.go_on, &label);
        set_accessible_name(&*imp.go_on, &format!("{label}: {title}, {kind}"));
    }

    fn show_graph(&self, progress: &Progress) {
        const LEAST_RANGE: f64 = 200.0;
        let history: Vec<f64> =
            rating::history(&progress.games).iter().map(|it| it.value).collect();
        let (low, high) = history
            .iter()
            .fold((f64::MAX, f64::MIN), |(low, high), &rating| (low.min(rating), high.max(rating)));
        let scaled = |rating: &f64| {
            Some(0.5 + (rating - (low + high) / 2.0) / (high - low).max(LEAST_RANGE))
        };
        let series = Series {
            values: history.iter().map(scaled).collect(),
            dotted: history.len().checked_sub(1).into_iter().collect(),
            ..Series::default()
        };
        self.imp().graph.get().inspect(move |graph| graph.show(series));
        self.imp().graph_holder.set_visible(history.len() > 1);
    }
}

/// The latest mistake of each kind, then the one before it of each kind, and so on. Those that the
/// review could not explain come last.
fn by_turns(play: MyPlay) -> Vec<Task> {
    let mut ranked: Vec<_> = (play.mistakes.into_iter())
        .flat_map(|(kind, list)| {
            (0..).zip(list).map(move |(age, it)| ((kind == MistakeKind::Other, age), it.task))
        })
        .collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, task)| task).collect()
}
