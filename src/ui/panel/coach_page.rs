//! The page with the hint, the analysis and the switch for Connections.

use std::cell::RefCell;
use std::rc::Rc;

use adw::prelude::*;
use gtk::gdk;

use super::analyst::Analyst;
use super::graph::ChanceBar;
use super::refresh_on_mapping;
use crate::coach::{Chance, Choice};
use crate::controller::{Controller, Program};
use crate::game::{Color, Position};
use crate::text::coach::{cells, prospect, standing};
use crate::text::window::shortened;
use crate::text::{fill, gettext, ngettext};
use crate::ui::board::{Layer, Overlay, Suggestion};
use crate::ui::template::{Template, set_accessible_name, show_text};
use crate::ui::window::Window;

const ROWS: usize = 6;

struct CoachPage {
    window: Rc<Window>,
    template: Template,
    bar: ChanceBar,
    /// Each with the labels for the move, its line and its chance.
    rows: Vec<(gtk::ListBoxRow, [gtk::Label; 3])>,
    choices: RefCell<Vec<Choice>>,
    programs: RefCell<Vec<&'static Program>>,
    /// The name of the user's engine that analyses, if any does.
    analyst_name: RefCell<String>,
}

pub fn build(window: &Rc<Window>) -> gtk::Widget {
    let page = Rc::new(CoachPage {
        window: window.clone(),
        template: Template::load("coach-page"),
        bar: ChanceBar::new(window),
        rows: (0..ROWS).map(|_| build_row()).collect(),
        choices: RefCell::default(),
        programs: RefCell::default(),
        analyst_name: window.settings.analyst().into(),
    });
    page.template.get::<adw::Bin>("bar").set_child(Some(&page.bar.widget));
    page.attach_rows();
    page.attach_engine_choice();
    page.attach_analyst();
    let (hint, watched) = (page.template.get("hint"), window.clone());
    window
        .driver
        .watch(move |_| show_text(&hint, watched.hint.borrow().as_deref().unwrap_or_default()));
    page.template.get("page")
}

fn build_row() -> (gtk::ListBoxRow, [gtk::Label; 3]) {
    let label = || gtk::Label::builder().xalign(0.0);
    let labels = [
        label().css_classes(["heading"]).width_chars(3).build(),
        label()
            .css_classes(["dim-label", "caption"])
            .hexpand(true)
            .ellipsize(gtk::pango::EllipsizeMode::End)
            .build(),
        label().css_classes(["numeric"]).build(),
    ];
    let content = gtk::Box::builder().spacing(8).css_classes(["list-line"]).build();
    labels.iter().for_each(|label| content.append(label));
    (gtk::ListBoxRow::builder().child(&content).visible(false).build(), labels)
}

impl CoachPage {
    /// Pointing at a row, or giving it the focus, shows its line on the board.
    fn attach_rows(self: &Rc<Self>) {
        let list: gtk::ListBox = self.template.get("choices");
        for (index, (row, _)) in self.rows.iter().enumerate() {
            let page = self.clone();
            let preview = move |on: bool| {
                page.window
                    .board
                    .preview(page.choices.borrow().get(index).filter(|_| on).map(Choice::cell))
            };
            let (pointer, on_focus) = (gtk::EventControllerMotion::new(), preview.clone());
            pointer.connect_contains_pointer_notify(move |pointer| {
                preview(pointer.contains_pointer())
            });
            row.connect_has_focus_notify(move |row| on_focus(row.has_focus()));
            row.add_controller(pointer);
            list.append(row);
        }
    }

    fn attach_engine_choice(self: &Rc<Self>) {
        let (row, page) = (self.template.get::<adw::ComboRow>("engine"), self.clone());
        let handler = row.connect_selected_notify(move |row| {
            let chosen = (row.selected() as usize)
                .checked_sub(1)
                .and_then(|index| page.programs.borrow().get(index).copied());
            page.choose_analyst(chosen.map_or("", |program| &program.name));
        });
        let page = self.clone();
        self.window.driver.watch(move |controller| {
            let programs = controller.programs();
            row.block_signal(&handler);
            if page.programs.replace(programs.to_vec()) != programs {
                let names = programs.iter().map(|program| shortened(&program.name, 16));
                row.set_model(Some(
                    &[gettext("Built-in")].into_iter().chain(names).collect::<gtk::StringList>(),
                ));
            }
            let chosen =
                programs.iter().position(|&program| Some(program) == page.analyst(controller));
            row.set_selected(chosen.map_or(0, |index| index as u32 + 1));
            row.unblock_signal(&handler);
            row.set_visible(!programs.is_empty());
        });
    }

    fn choose_analyst(&self, name: &str) {
        self.analyst_name.replace(name.to_owned());
        self.window.settings.set_analyst(name);
        self.window.driver.refresh();
    }

    fn analyst(&self, controller: &Controller) -> Option<&'static Program> {
        controller
            .programs()
            .iter()
            .copied()
            .find(|program| program.name == *self.analyst_name.borrow())
    }

    fn attach_analyst(self: &Rc<Self>) {
        let (page, analyst) = (self.clone(), Rc::new(Analyst::default()));
        let report: Rc<dyn Fn(_)> =
            Rc::new(move |result: Result<Vec<Choice>, String>| match result {
                Ok(choices) => {
                    page.show(Some(page.window.driver.controller().on_board()), choices);
                    page.window.note_help();
                }
                Err(message) => {
                    page.choose_analyst("");
                    page.window.alert(&gettext("The Engine Failed"), &message);
                }
            });
        let (widget, closing) = (self.template.get::<gtk::Widget>("page"), analyst.clone());
        if let Some(application) = self.window.widget.application() {
            application.connect_shutdown(move |_| closing.close());
        }
        refresh_on_mapping(&self.window, &widget);
        let surface = self.window.widget.surface().and_downcast::<gdk::Toplevel>();
        if let Some(surface) = &surface {
            let driver = self.window.driver.clone();
            surface.connect_state_notify(move |_| driver.refresh());
        }
        let page = self.clone();
        self.window.driver.watch(move |controller| {
            let is_minimised = surface
                .as_ref()
                .is_some_and(|surface| surface.state().contains(gdk::ToplevelState::MINIMIZED));
            let is_wanted =
                page.window.panel.is_analysing.get() && widget.is_mapped() && !is_minimised;
            let position = is_wanted.then(|| controller.on_board());
            if analyst.follow(
                position.map(|position| (position.clone(), page.analyst(controller))),
                &report,
            ) {
                page.show(position, Vec::new());
            }
        });
    }

    /// With no position, the analysis is off.
    fn show(&self, position: Option<&Position>, choices: Vec<Choice>) {
        let mover = position.map_or(Color::Red, |position| position.to_move);
        let winner = position.and_then(|position| position.board.winner());
        let best = choices.first().map(|best| best.chance.seen_by(Color::Red, mover));
        let red = best.or(winner.map(|winner| Chance::certain(winner == Color::Red)));
        self.template.get::<gtk::Widget>("results").set_visible(position.is_some());
        self.template
            .get::<gtk::Label>("standing")
            .set_text(&red.map_or_else(|| gettext("Thinking"), standing));
        red.into_iter().for_each(|red| self.bar.show(red));

        let visits: u32 = choices.iter().fold(0, |sum, choice| sum.saturating_add(choice.visits));
        let depth = ngettext("{count} position searched", "{count} positions searched", visits);
        let has_swap =
            position.is_some_and(|position| position.faces_swap() || position.may_swap());
        let note = if has_swap {
            gettext("These figures leave the swap out.")
        } else {
            fill(&depth, &[("count", &visits)])
        };
        self.template.get::<gtk::Label>("depth").set_text(&note);

        self.template.get::<gtk::Widget>("choices").set_visible(!choices.is_empty());
        for (index, (row, labels)) in self.rows.iter().enumerate() {
            row.set_visible(index < choices.len());
            if let Some(choice) = choices.get(index) {
                let texts =
                    [choice.cell().to_string(), cells(&choice.line[1..]), prospect(choice.chance)];
                set_accessible_name(row, &format!("{}, {}", texts[0], texts[2]));
                labels.iter().zip(texts).for_each(|(label, text)| label.set_text(&text));
            }
        }
        let suggestions = choices.iter().map(|choice| Suggestion {
            mover,
            line: choice.line.clone(),
            text: badge(choice.chance),
        });
        self.window.board.set_overlay(
            Layer::Analysis,
            Overlay { suggestions: suggestions.collect(), ..Overlay::default() },
        );
        self.choices.replace(choices);
    }
}

fn badge(chance: Chance) -> String {
    match chance.proven {
        Some(wins) => if wins { "✓" } else { "✕" }.to_owned(),
        None => format!("{:.0}", 100.0 * chance.value()),
    }
}
