//! The page that lists the lessons and the puzzles, and shows the rating.

use std::cell::OnceCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use super::graph::{Graph, Series};
use crate::controller::Command;
use crate::engine::Level;
use crate::learn::{Challenge, Progress, Task, lessons, puzzles, rating};
use crate::text::gettext;
use crate::text::learning::{lesson_title, rated_games, set_name, solved};
use crate::text::players::play_next;
use crate::ui::driver::{Driver, Topic};
use crate::ui::widget::{relabel, set_accessible_name};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/hexgame/Hex/ui/learn-page.ui")]
    pub struct LearnPage {
        #[template_child]
        pub lessons: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub puzzles: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub rating: TemplateChild<gtk::Label>,
        #[template_child]
        pub graph_holder: TemplateChild<adw::Bin>,
        #[template_child]
        pub games: TemplateChild<gtk::Label>,
        #[template_child]
        pub suggestion: TemplateChild<gtk::Button>,
        pub graph: OnceCell<Graph>,
    }
}

composite_widget!(LearnPage);

impl LearnPage {
    pub fn new(driver: &Driver) -> LearnPage {
        let page: LearnPage = glib::Object::new();
        let imp = page.imp();
        let titles = (0..lessons::all().len()).map(lesson_title);
        let lessons = add_rows(&imp.lessons, titles, driver, |_, lesson| lessons::task(lesson, 0));
        let sets = add_rows(&imp.puzzles, (0..puzzles::SETS).map(set_name), driver, next_puzzle);
        let graph = imp.graph.get_or_init(|| Graph::new(driver.settings(), 64));
        set_accessible_name(&graph.widget, &gettext("Graph of your rating"));
        imp.graph_holder.set_child(Some(&graph.widget));

        let challenger = driver.clone();
        imp.suggestion.connect_clicked(move |button| {
            let level = suggested_level(&challenger.progress().clone().unwrap_or_default());
            challenger.send(Command::Challenge(Challenge { level, size: None, is_taught: false }));
            let _ = button.activate_action("win.focus-board", None);
        });
        driver.update_progress(None);
        let learner = driver.clone();
        driver.watch(&[Topic::Progress], &page, move |page, _| {
            let progress = learner.progress().clone().unwrap_or_default();
            show_exercises(&lessons, &sets, &progress);
            page.show_rating(&progress);
        });
        page
    }

    fn show_rating(&self, progress: &Progress) {
        const LEAST_RANGE: f64 = 200.0;
        let (imp, history) = (self.imp(), rating::history(&progress.games));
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
        imp.graph.get().inspect(move |graph| graph.show(series));
        imp.graph_holder.set_visible(history.len() > 1);
        imp.rating
            .set_text(&history.last().map(|rating| format!("{rating:.0}")).unwrap_or_default());
        imp.games.set_text(&rated_games(history.len()));
        relabel(&imp.suggestion, &play_next(suggested_level(progress)));
    }
}

fn suggested_level(progress: &Progress) -> Level {
    rating::suggested_level(rating::history(&progress.games).last().copied())
}

/// The first of a set that is not solved yet.
fn next_puzzle(progress: &Progress, set: usize) -> Option<Task> {
    let is_new = |&index: &usize| !progress.puzzles.contains(&puzzles::all()[index].id());
    puzzles::task(puzzles::in_set(set).find(is_new).unwrap_or(puzzles::in_set(set).start))
}

fn show_exercises(lesson_rows: &[Row], set_rows: &[Row], progress: &Progress) {
    for (lesson, row) in lessons::all().iter().zip(lesson_rows) {
        match progress.lessons.contains(&lesson.id) {
            true => row.show("✓", &gettext("Done")),
            false => row.show("", ""),
        }
    }
    for (set, row) in set_rows.iter().enumerate() {
        let members = &puzzles::all()[puzzles::in_set(set)];
        let done = members.iter().filter(|puzzle| progress.puzzles.contains(&puzzle.id()));
        let count = solved(done.count(), members.len());
        row.show(&count, &count);
    }
}

struct Row {
    widget: gtk::ListBoxRow,
    title: String,
    state: gtk::Label,
}

impl Row {
    fn show(&self, state: &str, spoken: &str) {
        self.state.set_text(state);
        set_accessible_name(
            &self.widget,
            format!("{}, {spoken}", self.title).trim_end_matches(", "),
        );
    }
}

/// `task` gives the exercise that a row opens.
fn add_rows(
    list: &gtk::ListBox,
    titles: impl Iterator<Item = String>,
    driver: &Driver,
    task: fn(&Progress, usize) -> Option<Task>,
) -> Vec<Row> {
    let driver = driver.clone();
    list.connect_row_activated(move |list, row| {
        let task = task(&driver.progress().clone().unwrap_or_default(), row.index() as usize);
        let _ = list.activate_action("win.focus-board", None);
        driver.send(Command::Practise(task.map(Box::new)));
    });
    let add = |title: String| {
        let content = gtk::Box::builder().spacing(8).css_classes(["list-line"]).build();
        let state = gtk::Label::builder().css_classes(["dim-label", "numeric"]).build();
        let name = gtk::Label::builder().label(&title).xalign(0.0).hexpand(true).wrap(true);
        content.append(&name.build());
        content.append(&state);
        let widget = gtk::ListBoxRow::builder().child(&content).build();
        list.append(&widget);
        Row { widget, title, state }
    };
    titles.map(add).collect()
}
