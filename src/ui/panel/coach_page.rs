//! The page with the hint, the analysis, a question about one move, and the switches for what the board shows.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use super::graph::ChanceBar;
use crate::coach::{Analysis, Chance};
use crate::controller::{Command, Controller};
use crate::game::{Cell, Color, Move};
use crate::text::coach::{cells, prospect, rule_of_advice, sentences, standing};
use crate::text::game::move_name;
use crate::text::window::{self, shortened};
use crate::text::{fill, gettext, matches, ngettext, study};
use crate::ui::driver::{Annotation, Driver, Topic};
use crate::ui::widget::{on, set_accessible_name, show_text};

/// Six stones, and the swap.
const ROWS: usize = 7;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/hexgame/Hex/ui/coach-page.ui")]
    pub struct CoachPage {
        #[template_child]
        pub hint: TemplateChild<gtk::Label>,
        #[template_child]
        pub engine: TemplateChild<adw::ComboRow>,
        #[template_child]
        pub question: TemplateChild<adw::EntryRow>,
        #[template_child]
        pub answers: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub map_key: TemplateChild<gtk::Label>,
        #[template_child]
        pub results: TemplateChild<gtk::Box>,
        #[template_child]
        pub standing: TemplateChild<gtk::Label>,
        #[template_child]
        pub bar_holder: TemplateChild<adw::Bin>,
        #[template_child]
        pub choices: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub depth: TemplateChild<gtk::Label>,
        pub driver: OnceCell<Driver>,
        pub bar: OnceCell<ChanceBar>,
        pub(super) answer: OnceCell<ChoiceRow>,
        pub(super) rows: OnceCell<Vec<ChoiceRow>>,
        /// The engines in the list. `None` while the list is being replaced.
        pub programs: RefCell<Option<Vec<Arc<str>>>>,
    }
}

composite_widget!(CoachPage);

impl CoachPage {
    pub fn new(driver: &Driver) -> CoachPage {
        let page: CoachPage = glib::Object::new();
        let imp = page.imp();
        imp.driver.get_or_init(|| driver.clone());
        let bar = imp.bar.get_or_init(|| ChanceBar::new(driver.settings()));
        imp.bar_holder.set_child(Some(&bar.widget));
        let rows = imp.rows.get_or_init(|| (0..ROWS).map(|_| ChoiceRow::new(driver)).collect());
        rows.iter().for_each(|row| imp.choices.append(&row.widget));
        imp.answers.append(&imp.answer.get_or_init(|| ChoiceRow::new(driver)).widget);
        on(&page, &*imp.question, "entry-activated", CoachPage::ask);
        on(&page, &*imp.engine, "notify::selected", CoachPage::choose_analyst);
        driver.watch(&[Topic::Players, Topic::Advice], &page, CoachPage::list_engines);
        driver.watch_while_shown(&[Topic::Game, Topic::Advice], &page, CoachPage::show);
        page
    }

    fn ask(&self) {
        let (entry, Some(driver)) = (&self.imp().question, self.imp().driver.get()) else { return };
        let board = driver.controller().on_board().board.clone();
        let cell = Cell::parse(entry.text().trim()).filter(|&cell| board.size().contains(cell));
        match cell.filter(|&cell| board.is_free(cell)) {
            Some(cell) => driver.send(Command::AskAbout(cell)),
            None => driver.notify_user(&gettext("There is no free cell of that name.")),
        }
        entry.set_text("");
    }

    fn choose_analyst(&self) {
        let imp = self.imp();
        let Some((programs, driver)) = imp.programs.borrow().clone().zip(imp.driver.get()) else {
            return;
        };
        let chosen =
            (imp.engine.selected() as usize).checked_sub(1).and_then(|at| programs.get(at));
        driver.settings().set_analysis_engine(chosen.map_or("", |name| name));
    }

    fn list_engines(&self, controller: &Controller) {
        let (imp, programs) = (self.imp(), controller.programs());
        if imp.programs.take().as_deref() != Some(programs) {
            let names = programs.iter().map(|name| shortened(name, 16));
            let names: gtk::StringList = [gettext("Built-in")].into_iter().chain(names).collect();
            imp.engine.set_model(Some(&names));
        }
        let chosen = programs.iter().position(|name| Some(name) == controller.analyst());
        imp.engine.set_selected(chosen.map_or(0, |index| index as u32 + 1));
        imp.engine.set_visible(!programs.is_empty());
        imp.programs.replace(Some(programs.to_vec()));
    }

    fn show(&self, controller: &Controller) {
        let (imp, position) = (self.imp(), controller.on_board());
        let upside_down = imp.driver.get().is_some_and(|driver| driver.settings().upside_down());
        show_text(&imp.hint, &window::hint(controller, upside_down).unwrap_or_default());
        imp.question.set_sensitive(controller.can_study());
        let answer = controller.answer().map(|it| Listed {
            line: it.line.clone(),
            chance: it.chance,
            effort: 0.0,
        });
        imp.answers.set_visible(answer.is_some());
        imp.answer.get().inspect(|row| row.show(answer.as_ref()));
        let key = controller.heat_map().map(|map| study::heat_map(map, position.to_move));
        show_text(&imp.map_key, &key.unwrap_or_default());
        imp.results.set_visible(controller.is_analysing());

        let analysing = controller.analysis().cloned().unwrap_or_default();
        let best = analysing.found.chance().map(|best| best.seen_by(Color::Red, position.to_move));
        let won = position.board.winner().map(|winner| Chance::certain(winner == Color::Red));
        let headline = match (best.or(won), analysing.starting.zip(controller.analyst())) {
            (Some(red), _) => standing(red),
            (None, Some((words, name))) => matches::starting(&shortened(name, 24), &words),
            (None, None) => gettext("Thinking"),
        };
        show_text(&imp.standing, &headline);
        best.or(won).zip(imp.bar.get()).inspect(|(red, bar)| bar.show(*red));

        let choices = &analysing.found.choices;
        let visits = choices.iter().fold(0, |sum: u32, choice| sum.saturating_add(choice.visits));
        let effort = (visits > 0).then(|| {
            let message =
                ngettext("{count} position searched.", "{count} positions searched.", visits);
            let order =
                gettext("Each bar is a move’s share of them: the longer, the surer its figure.");
            format!("{} {order}", fill(&message, &[("count", &visits)]))
        });
        let rule = rule_of_advice(position, controller.game().info.swap_rule);
        show_text(&imp.depth, &sentences([rule, effort]));

        let options = options(&analysing.found, visits);
        imp.choices.set_visible(!options.is_empty());
        for (index, row) in imp.rows.get().into_iter().flatten().enumerate() {
            row.show(options.get(index));
        }
    }
}

/// A stone or the swap, as it is listed.
struct Listed {
    /// Empty for the swap.
    line: Vec<Cell>,
    chance: Chance,
    /// The share of the search that went into it.
    effort: f64,
}

fn options(analysis: &Analysis, visits: u32) -> Vec<Listed> {
    let stones = analysis.choices.iter().map(|choice| Listed {
        line: choice.line.clone(),
        chance: choice.chance,
        effort: f64::from(choice.visits) / f64::from(visits.max(1)),
    });
    let mut options: Vec<Listed> = stones.collect();
    if let Some(chance) = analysis.swap {
        let place = if analysis.prefers_swap() { 0 } else { options.len() };
        options.insert(place, Listed { line: Vec::new(), chance, effort: 0.0 });
    }
    options
}

struct ChoiceRow {
    widget: gtk::ListBoxRow,
    name: gtk::Label,
    line: gtk::Label,
    chance: gtk::Label,
    effort: gtk::ProgressBar,
    add: gtk::Button,
    cells: Rc<RefCell<Vec<Cell>>>,
}

impl ChoiceRow {
    /// Pointing at the row, or giving it the focus, shows its line on the board.
    fn new(driver: &Driver) -> ChoiceRow {
        let label = |classes: &[&str]| gtk::Label::builder().xalign(0.0).css_classes(classes);
        let row = ChoiceRow {
            widget: gtk::ListBoxRow::new(),
            name: label(&["heading"]).width_chars(3).build(),
            line: label(&["dim-label", "caption"])
                .ellipsize(gtk::pango::EllipsizeMode::End)
                .build(),
            chance: label(&["numeric"]).xalign(1.0).width_chars(4).build(),
            effort: gtk::ProgressBar::new(),
            add: gtk::Button::builder()
                .icon_name("list-add-symbolic")
                .css_classes(["flat"])
                .valign(gtk::Align::Center)
                .build(),
            cells: Rc::default(),
        };
        row.effort.add_css_class("effort");
        set_accessible_name(&row.effort, &gettext("Share of the search"));
        let middle = gtk::Box::builder().orientation(gtk::Orientation::Vertical).hexpand(true);
        let middle = middle.spacing(3).valign(gtk::Align::Center).build();
        middle.append(&row.line);
        middle.append(&row.effort);
        let content =
            gtk::Box::builder().spacing(8).css_classes(["list-line", "with-button"]).build();
        content.append(&row.name);
        content.append(&middle);
        content.append(&row.chance);
        content.append(&row.add);
        row.widget.set_child(Some(&content));

        row.add.set_tooltip_text(Some(&gettext("Add this line to the game")));
        row.add.reset_relation(gtk::AccessibleRelation::LabelledBy);
        let (adder, line) = (driver.clone(), row.cells.clone());
        row.add.connect_clicked(move |_| {
            let line = line.borrow().clone();
            adder.send(Command::AddLine(line));
            adder.notify_user(&gettext("The line is now under Moves."));
        });

        let (driver, line) = (driver.clone(), row.cells.clone());
        let preview = move |on: bool| {
            driver.annotate(Annotation::Preview(line.borrow().first().copied().filter(|_| on)))
        };
        let (pointer, on_focus) = (gtk::EventControllerMotion::new(), preview.clone());
        pointer.connect_contains_pointer_notify(move |pointer| preview(pointer.contains_pointer()));
        row.widget.connect_has_focus_notify(move |row| on_focus(row.has_focus()));
        row.widget.add_controller(pointer);
        row
    }

    fn show(&self, option: Option<&Listed>) {
        self.widget.set_visible(option.is_some());
        let Some(Listed { line, chance, effort }) = option else { return };
        self.cells.replace(line.clone());
        self.add.set_sensitive(!line.is_empty());
        let name = line.first().map_or(move_name(Move::SwapPieces), Cell::to_string);
        set_accessible_name(&self.widget, &format!("{name}, {}", prospect(*chance)));
        set_accessible_name(
            &self.add,
            &fill(&gettext("Add the line from {cell}"), &[("cell", &name)]),
        );
        show_text(&self.name, &name);
        show_text(&self.line, &cells(line.get(1..).unwrap_or_default()));
        show_text(&self.chance, &prospect(*chance));
        self.effort.set_fraction(*effort);
        self.effort.set_visible(*effort > 0.0);
    }
}
