//! The page with a game's review.

use std::cell::{Cell, OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use super::graph::{Graph, Series};
use super::verdicts::{Rows, merit_overlay, mistake_row, moment_row, overlay, show_verdict};
use crate::coach::{Effort, Entry, Judgement, Reason, Report, Verdict};
use crate::controller::{Command, Controller};
use crate::game::Move;
use crate::learn::lessons;
use crate::record::NodeId;
use crate::render::Overlay;
use crate::text::window::voice;
use crate::text::{coach as words, fill, gettext, learning};
use crate::ui::driver::{Annotation, Driver, Topic};
use crate::ui::widget::{on, set_accessible_name, show_text};

/// More rows than this would stall the window, and help nobody.
const MOST_LISTED: usize = 60;

/// In the order of the list.
const SWAP_RULES: [Option<bool>; 3] = [None, Some(true), Some(false)];

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/hexgame/Hex/ui/review-page.ui")]
    pub struct ReviewPage {
        #[template_child]
        pub scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub highlights: TemplateChild<gtk::Box>,
        #[template_child]
        pub moments: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub card: TemplateChild<gtk::Box>,
        #[template_child]
        pub lesson: TemplateChild<gtk::Button>,
        #[template_child]
        pub empty: TemplateChild<gtk::Label>,
        #[template_child]
        pub start: TemplateChild<gtk::Button>,
        #[template_child]
        pub running: TemplateChild<gtk::Box>,
        #[template_child]
        pub progress: TemplateChild<gtk::ProgressBar>,
        #[template_child]
        pub cancel: TemplateChild<gtk::Button>,
        #[template_child]
        pub results: TemplateChild<gtk::Box>,
        #[template_child]
        pub graph_holder: TemplateChild<adw::Bin>,
        #[template_child]
        pub played: TemplateChild<gtk::Label>,
        #[template_child]
        pub verdict: TemplateChild<gtk::Label>,
        #[template_child]
        pub standing: TemplateChild<gtk::Label>,
        #[template_child]
        pub explanation: TemplateChild<gtk::Label>,
        #[template_child]
        pub better_line: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub summary: TemplateChild<gtk::Box>,
        #[template_child]
        pub deciding: TemplateChild<gtk::Button>,
        #[template_child]
        pub deciding_text: TemplateChild<gtk::Label>,
        #[template_child]
        pub try_again: TemplateChild<gtk::Button>,
        #[template_child]
        pub tally: TemplateChild<gtk::Label>,
        #[template_child]
        pub mistakes: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub deeper: TemplateChild<gtk::Button>,
        #[template_child]
        pub rules: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub swap_rule: TemplateChild<adw::ComboRow>,
        #[template_child]
        pub assumption: TemplateChild<gtk::Label>,
        pub driver: OnceCell<Driver>,
        pub graph: OnceCell<Graph>,
        pub report: RefCell<Report>,
        /// The game's revision and the end of the line, for which `report` was read.
        pub read_at: Cell<Option<(u64, Option<NodeId>)>>,
        /// The move whose judgement a screen reader has last heard.
        pub spoken: Cell<Option<NodeId>>,
        pub moment_rows: Rows,
        pub mistake_rows: Rows,
        /// The lesson on the reason that is shown.
        pub lesson_index: Cell<Option<usize>>,
    }
}

composite_widget!(ReviewPage);

impl ReviewPage {
    pub fn new(driver: &Driver) -> ReviewPage {
        let page: ReviewPage = glib::Object::new();
        let imp = page.imp();
        imp.driver.get_or_init(|| driver.clone());
        let graph = imp.graph.get_or_init(|| Graph::new(driver.settings(), 72));
        let name = gettext("Graph of the chances, with Red’s above and Blue’s below");
        set_accessible_name(&graph.widget, &name);
        imp.graph_holder.set_child(Some(&graph.widget));
        page.attach_input(graph);
        page.connect_unmap(|page| page.annotate(Overlay::default()));
        driver.watch_while_shown(&[Topic::Game, Topic::Review], &page, ReviewPage::show);
        page
    }

    fn driver(&self) -> &Driver {
        self.imp().driver.get().expect("`new` has set it")
    }

    fn attach_input(&self, graph: &Graph) {
        let imp = self.imp();
        let send = |button: &gtk::Button, command: Command| {
            on(self, button, "clicked", move |page| page.driver().send(command.clone()));
        };
        send(&imp.start, Command::Review(Effort::NORMAL));
        send(&imp.deeper, Command::Review(Effort::DEEP));
        send(&imp.cancel, Command::CancelReview);
        on(self, &*imp.better_line, "toggled", |page| page.show(&page.driver().controller()));
        on(self, &*imp.deciding, "clicked", |page| {
            page.go_to(|report| report.deciding_move().or(report.entries.last()).map(|it| it.node));
        });
        on(self, &*imp.try_again, "clicked", |page| {
            let first = page.driver().controller().mistake_to_retry();
            let _ = page.activate_action("win.focus-board", None);
            page.driver().send(Command::Practise(first.map(Box::new)));
        });
        on(self, &*imp.swap_rule, "notify::selected", ReviewPage::state_swap_rule);
        let page = self.downgrade();
        graph.connect_chosen(move |index| {
            page.upgrade()
                .inspect(|page| page.go_to(|report| Some(report.entries.get(index)?.node)));
        });
        on(self, &*imp.moments, "row-activated", |page| {
            page.go_to_row(&page.imp().moments, &page.imp().moment_rows);
        });
        on(self, &*imp.mistakes, "row-activated", |page| {
            page.go_to_row(&page.imp().mistakes, &page.imp().mistake_rows);
        });
        on(self, &*imp.lesson, "clicked", |page| {
            let task = page.imp().lesson_index.get().and_then(|lesson| lessons::task(lesson, 0));
            let _ = page.activate_action("win.focus-board", None);
            page.driver().send(Command::Practise(task.map(Box::new)));
        });
    }

    /// On a short page the row and what is said of it do not fit together, so the page scrolls.
    fn go_to_row(&self, list: &gtk::ListBox, rows: &Rows) {
        let imp = self.imp();
        self.go_to(|_| rows.node(&list.selected_row()?));
        if let Some(card) = imp.card.compute_bounds(&*imp.scroller) {
            let scrolled = imp.scroller.vadjustment();
            let top = scrolled.value() + f64::from(card.y());
            scrolled.clamp_page(top, top + f64::from(card.height()));
        }
    }

    fn go_to(&self, find: impl FnOnce(&Report) -> Option<NodeId>) {
        let node = find(&self.imp().report.borrow());
        node.into_iter().for_each(|node| self.driver().send(Command::Show(node)));
    }

    /// The verdicts on the opening depend on the rule, so the review runs again.
    fn state_swap_rule(&self) {
        let rule = SWAP_RULES.get(self.imp().swap_rule.selected() as usize).copied().flatten();
        if rule != self.driver().controller().game().info.swap_rule {
            self.driver().send(Command::StateSwapRule(rule));
            self.driver().send(Command::Review(Effort::NORMAL));
        }
    }

    fn annotate(&self, overlay: Overlay) {
        self.driver().annotate(Annotation::Review(Box::new(overlay)));
    }

    fn show(&self, controller: &Controller) {
        let (imp, game, shown) = (self.imp(), controller.game(), controller.shown());
        let line = Some((controller.revision(), game.line_from(shown).last()));
        if imp.read_at.replace(line) != line {
            imp.report.replace(controller.report());
        }
        let (report, progress) = (imp.report.borrow(), controller.review_progress());
        let is_done = !report.entries.is_empty() && report.is_complete() && progress.is_none();
        imp.empty.set_visible(report.entries.is_empty());
        imp.start.set_visible(!report.is_complete() && progress.is_none());
        imp.running.set_visible(progress.is_some());
        imp.progress.set_fraction(progress.unwrap_or_default());
        imp.results.set_visible(progress.is_some() || report.judged().next().is_some());
        // The list waits for the end of the review, so that no row moves under the pointer.
        imp.summary.set_visible(is_done);
        let highlights = if is_done { controller.highlights(&report) } else { Default::default() };
        let mut moments = highlights.moments;
        moments.extend(highlights.done_well);
        imp.highlights.set_visible(!moments.is_empty());
        imp.moment_rows.show(&imp.moments, &moments, moment_row, shown);
        if is_done {
            self.show_summary(controller, &report);
        }

        let rule = SWAP_RULES.iter().position(|&rule| rule == game.info.swap_rule);
        imp.swap_rule.set_selected(rule.unwrap_or_default() as u32);
        imp.rules.set_visible(controller.can_state_swap_rule() && !report.entries.is_empty());
        show_text(&imp.assumption, &words::rule_of_review(&report).unwrap_or_default());

        // A resignation has no entry, and stands for the move before it.
        let index_of = |id| report.entries.iter().position(|entry| entry.node == id);
        let current = game.ancestry(shown).take(2).find_map(index_of);
        // The graph follows the players, by the colours that they end with.
        let traded_at = report.entries.iter().position(|entry| entry.played == Move::SwapSides);
        let chance = |(index, entry): (usize, &Entry)| {
            let red = f64::from(entry.judgement.as_ref()?.red.value());
            Some(if traded_at.is_some_and(|trade| index < trade) { 1.0 - red } else { red })
        };
        let series = Series {
            values: report.entries.iter().enumerate().map(chance).collect(),
            is_contest: true,
            dotted: report.mistakes().map(|entry| entry.number - 1).collect(),
            current,
        };
        imp.graph.get().inspect(move |graph| graph.show(series));
        let entry = current.map(|index| &report.entries[index]);
        let judged = entry.and_then(|entry| Some((entry, entry.judgement.as_ref()?)));
        imp.played.set_text(&entry.map(words::numbered).unwrap_or_default());
        self.show_judgement(controller, judged);
        let marked = judged.filter(|_| game.node(shown).setup().is_empty());
        let marked = marked.map(|(entry, judgement)| match highlights.done_well == Some(entry) {
            true => merit_overlay(entry, judgement),
            false => overlay(entry, judgement, imp.better_line.is_active()),
        });
        self.annotate(marked.unwrap_or_default());
    }

    /// The card keeps its size whatever it says, so that nothing below it moves.
    fn show_judgement(&self, controller: &Controller, judged: Option<(&Entry, &Judgement)>) {
        let imp = self.imp();
        let Some((entry, judgement)) = judged else {
            [&imp.verdict, &imp.standing, &imp.explanation]
                .iter()
                .for_each(|label| label.set_text(""));
            self.offer_lesson(None);
            return offer(&*imp.better_line, false);
        };
        let upside_down = self.driver().settings().upside_down();
        let voice = voice(controller, entry.mover, upside_down);
        let remark = voice.criticism(judgement).or_else(|| voice.praise(judgement));
        show_verdict(&imp.verdict, entry, judgement);
        show_text(&imp.standing, &words::standing(judgement.red));
        show_text(&imp.explanation, remark.as_deref().unwrap_or_default());
        imp.explanation.set_visible(remark.is_some());
        let has_two_views = judgement.reason.is_some() && judgement.line.len() > 1;
        offer(&*imp.better_line, judgement.verdict > Verdict::Good && has_two_views);
        self.offer_lesson(judgement.reason.as_ref().map(Reason::lesson));
        if imp.spoken.replace(Some(entry.node)) != Some(entry.node) {
            let verdict = format!("{}, {}.", words::numbered(entry), imp.verdict.text());
            self.driver().annotate(Annotation::Speech(words::sentences([Some(verdict), remark])));
        }
    }

    fn offer_lesson(&self, id: Option<&str>) {
        let imp = self.imp();
        let index = id.and_then(lessons::index_of);
        offer(&*imp.lesson, index.is_some());
        if imp.lesson_index.replace(index) != index
            && let Some(index) = index
        {
            let name =
                fill(&gettext("Lesson: {title}"), &[("title", &learning::lesson_title(index))]);
            imp.lesson.set_tooltip_text(Some(&name));
            set_accessible_name(&*imp.lesson, &name);
        }
    }

    fn show_summary(&self, controller: &Controller, report: &Report) {
        let imp = self.imp();
        let conclusion = words::conclusion(report).unwrap_or_default();
        imp.deciding.set_visible(!conclusion.is_empty());
        if imp.deciding_text.text() != conclusion {
            imp.deciding_text.set_text(&conclusion);
            set_accessible_name(&*imp.deciding, &conclusion);
        }
        imp.try_again.set_visible(!controller.own_mistakes(report).is_empty());
        show_text(&imp.tally, &words::tally(report));

        let mistakes = Vec::from_iter(report.mistakes());
        let listed = &mistakes[mistakes.len().saturating_sub(MOST_LISTED)..];
        imp.mistakes.set_visible(!listed.is_empty());
        imp.mistake_rows.show(&imp.mistakes, listed, mistake_row, controller.shown());
    }
}

/// A button keeps its room while it is not on offer.
fn offer(button: &impl IsA<gtk::Widget>, is_offered: bool) {
    button.set_sensitive(is_offered);
    button.set_opacity(f64::from(u8::from(is_offered)));
}
