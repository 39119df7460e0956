//! The page that lists the lessons and the puzzles, and shows the rating.

use std::cell::RefCell;
use std::rc::Rc;

use adw::prelude::*;

use super::graph::{Graph, Series};
use super::{exercise_page, watch_while_shown};
use crate::coach::{Progress, lessons, puzzles, rating};
use crate::controller::{Command, Control, Terms};
use crate::engine::{Level, Mode};
use crate::game::Color;
use crate::text::learning::{lesson_title, rated_games, set_name, solved};
use crate::text::window::control_name;
use crate::text::{fill, gettext};
use crate::ui::template::{Template, set_accessible_name};
use crate::ui::window::Window;

pub fn build(window: &Rc<Window>) -> gtk::Widget {
    let template = Template::load("learn-page");
    let lessons =
        add_rows(&template.get("lessons"), (0..lessons::all().len()).map(lesson_title), {
            let window = window.clone();
            move |lesson| exercise_page::start(&window, lessons::task(lesson, 0))
        });
    let sets = add_rows(&template.get("puzzles"), (0..puzzles::SETS).map(set_name), {
        let window = window.clone();
        move |set| {
            let is_new = |&index: &usize| {
                !window.driver.progress().puzzles.contains(&puzzles::all()[index].id())
            };
            let next = puzzles::in_set(set).find(is_new).unwrap_or(puzzles::in_set(set).start);
            exercise_page::start(&window, puzzles::task(next));
        }
    });
    let graph = Graph::new(window, 64);
    set_accessible_name(&graph.widget, &gettext("Graph of your rating"));
    template.get::<adw::Bin>("graph").set_child(Some(&graph.widget));
    let playing = window.clone();
    template.get::<gtk::Button>("suggestion").connect_clicked(move |_| play_suggestion(&playing));

    window.driver.achieve(None);
    let (page, driver, shown) =
        (template.get::<gtk::Widget>("page"), window.driver.clone(), RefCell::new(None));
    watch_while_shown(window, &page, move |_| {
        let progress = driver.progress();
        if shown.borrow().as_ref() == Some(&*progress) {
            return;
        }
        for (lesson, row) in lessons::all().iter().zip(&lessons) {
            let is_done = progress.lessons.contains(&lesson.id);
            row.show(
                if is_done { "✓" } else { "" },
                &if is_done { gettext("Done") } else { String::new() },
            );
        }
        for (set, row) in sets.iter().enumerate() {
            let members = &puzzles::all()[puzzles::in_set(set)];
            let count = solved(
                members.iter().filter(|puzzle| progress.puzzles.contains(&puzzle.id())).count(),
                members.len(),
            );
            row.show(&count, &count);
        }
        show_rating(&template, &graph, &progress);
        shown.replace(Some(progress.clone()));
    });
    page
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

fn add_rows(
    list: &gtk::ListBox,
    titles: impl Iterator<Item = String>,
    open: impl Fn(usize) + 'static,
) -> Vec<Row> {
    list.connect_row_activated(move |_, row| open(row.index() as usize));
    let add = |title: String| {
        let content = gtk::Box::builder().spacing(8).css_classes(["list-line"]).build();
        let state = gtk::Label::builder().css_classes(["dim-label", "numeric"]).build();
        content.append(
            &gtk::Label::builder().label(&title).xalign(0.0).hexpand(true).wrap(true).build(),
        );
        content.append(&state);
        let widget = gtk::ListBoxRow::builder().child(&content).build();
        list.append(&widget);
        Row { widget, title, state }
    };
    titles.map(add).collect()
}

fn suggested_level(progress: &Progress) -> Level {
    rating::suggested_level(rating::history(&progress.games).last().copied())
}

fn show_rating(template: &Template, graph: &Graph, progress: &Progress) {
    const LEAST_RANGE: f64 = 200.0;
    let history = rating::history(&progress.games);
    let (low, high) = history
        .iter()
        .fold((f64::MAX, f64::MIN), |(low, high), &rating| (low.min(rating), high.max(rating)));
    let scaled =
        |rating: &f64| Some(0.5 + (rating - (low + high) / 2.0) / (high - low).max(LEAST_RANGE));
    graph.show(Series {
        values: history.iter().map(scaled).collect(),
        dotted: history.len().checked_sub(1).into_iter().collect(),
        ..Series::default()
    });
    template.get::<gtk::Widget>("graph").set_visible(history.len() > 1);

    let number: gtk::Label = template.get("rating");
    number.set_text(&history.last().map(|rating| format!("{rating:.0}")).unwrap_or_default());
    template.get::<gtk::Label>("games").set_text(&rated_games(history.len()));
    let opponent = control_name(Control::Computer(Mode::Level(suggested_level(progress))));
    // Translators: {opponent} is a level, such as “Level 3”.
    let label = fill(&gettext("Play {opponent} Next"), &[("opponent", &opponent)]);
    template.get::<gtk::Button>("suggestion").set_label(&label);
}

/// The learner starts every other game, on a board that is rated.
fn play_suggestion(window: &Rc<Window>) {
    let (level, started_last) = {
        let progress = window.driver.progress();
        (suggested_level(&progress), progress.games.last().is_some_and(|game| game.started))
    };
    let (learner, terms) =
        (if started_last { Color::Blue } else { Color::Red }, window.driver.controller().terms());
    let size = Some(terms.size).filter(|&size| rating::is_rated(size)).unwrap_or_default();
    window.send(Command::NewGame(Terms { size, ..terms }));
    window.send(Command::SetControl(learner, Control::Human));
    window.send(Command::SetControl(!learner, Control::Computer(Mode::Level(level))));
    if !window.driver.controller().is_running() {
        window.send(Command::PlayOrPause);
    }
    window.board.grab_focus();
}
