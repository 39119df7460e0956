//! The page with a game's review.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use adw::prelude::*;

use super::graph::{Graph, Series};
use super::{exercise_page, refresh_on_mapping};
use crate::coach::{Entry, Judgement, Report, Task, Verdict};
use crate::controller::{Command, Controller};
use crate::game::Move;
use crate::record::NodeId;
use crate::text::coach as words;
use crate::text::game::color_name;
use crate::text::gettext;
use crate::ui::board::{Layer, Overlay, Suggestion};
use crate::ui::template::{Template, set_accessible_name, set_css_class, show_text};
use crate::ui::window::Window;

/// More rows than this would stall the window, and help nobody.
const MOST_LISTED: usize = 60;

struct ReviewPage {
    window: Rc<Window>,
    template: Template,
    graph: Graph,
    report: RefCell<Report>,
    /// The game's revision and the end of the line, for which `report` was read.
    read_at: Cell<Option<(u64, NodeId)>>,
    /// The move whose judgement a screen reader has last heard.
    spoken: Cell<Option<NodeId>>,
    /// The mistakes that have rows.
    listed: RefCell<Vec<(NodeId, Move, Verdict)>>,
}

pub fn build(window: &Rc<Window>) -> gtk::Widget {
    let page = Rc::new(ReviewPage {
        window: window.clone(),
        template: Template::load("review-page"),
        graph: Graph::new(window, 88),
        report: RefCell::default(),
        read_at: Cell::default(),
        spoken: Cell::default(),
        listed: RefCell::default(),
    });
    set_accessible_name(
        &page.graph.widget,
        &gettext("Graph of the chances, with Red’s above and Blue’s below"),
    );
    page.template.get::<adw::Bin>("graph").set_child(Some(&page.graph.widget));
    page.attach_input();
    let widget: gtk::Widget = page.template.get("page");
    refresh_on_mapping(window, &widget);
    let shown = widget.clone();
    window.driver.watch(move |controller| {
        let overlay =
            (shown.is_mapped() && controller.exercise().is_none()).then(|| page.show(controller));
        page.window.board.set_overlay(Layer::Review, overlay.unwrap_or_default());
    });
    widget
}

impl ReviewPage {
    fn attach_input(self: &Rc<Self>) {
        let on_click = |id, action: fn(&ReviewPage)| {
            let page = self.clone();
            self.template.get::<gtk::Button>(id).connect_clicked(move |_| action(&page));
        };
        on_click("start", |page| page.window.send(Command::Review));
        on_click("cancel", |page| page.window.send(Command::CancelReview));
        on_click("better_line", |page| page.window.driver.refresh());
        on_click("deciding", |page| {
            page.go_to(|report| report.deciding_move().map(|entry| entry.node))
        });
        on_click("try_again", |page| {
            let controller = page.window.driver.controller();
            let first = controller
                .own_mistakes(&page.report.borrow())
                .first()
                .and_then(|entry| Task::of_mistake(controller.game(), entry));
            drop(controller);
            exercise_page::start(&page.window, first);
        });
        let page = self.clone();
        self.graph.connect_chosen(move |index| {
            page.go_to(|report| Some(report.entries.get(index)?.node))
        });
        let page = self.clone();
        self.template.get::<gtk::ListBox>("mistakes").connect_row_activated(move |_, row| {
            page.go_to(|_| Some(page.listed.borrow().get(row.index() as usize)?.0));
        });
    }

    fn go_to(&self, find: impl FnOnce(&Report) -> Option<NodeId>) {
        let node = find(&self.report.borrow());
        node.into_iter().for_each(|node| self.window.send(Command::Show(node)));
    }

    /// Returns what belongs on the board.
    fn show(&self, controller: &Controller) -> Overlay {
        let end = controller.game().line_from(controller.shown()).last().unwrap_or(NodeId::ROOT);
        if self.read_at.replace(Some((controller.revision(), end)))
            != Some((controller.revision(), end))
        {
            self.report.replace(controller.report());
        }
        let (report, progress) = (self.report.borrow(), controller.review_progress());
        let set_visible = |id, visible| self.template.get::<gtk::Widget>(id).set_visible(visible);
        let is_done = !report.entries.is_empty() && report.is_complete() && progress.is_none();
        set_visible("empty", report.entries.is_empty());
        set_visible("start", !report.is_complete() && progress.is_none());
        set_visible("running", progress.is_some());
        set_visible("results", progress.is_some() || report.judged().next().is_some());
        set_visible("try_again", is_done && !controller.own_mistakes(&report).is_empty());
        self.template
            .get::<gtk::ProgressBar>("progress")
            .set_fraction(progress.unwrap_or_default());

        let deciding = words::deciding_move(&report).filter(|_| is_done);
        set_visible("deciding", deciding.is_some());
        let (label, deciding) =
            (self.template.get::<gtk::Label>("deciding_text"), deciding.unwrap_or_default());
        if label.text() != deciding {
            label.set_text(&deciding);
            set_accessible_name(&self.template.get::<gtk::Widget>("deciding"), &deciding);
        }
        show_text(
            &self.template.get("tally"),
            &if is_done { words::tally(&report) } else { String::new() },
        );
        self.list_mistakes(&report);

        // A resignation has no entry, and stands for the move before it.
        let node = controller
            .game()
            .ancestry(controller.shown())
            .take(2)
            .find_map(|id| report.entries.iter().position(|entry| entry.node == id));
        self.graph.show(Series {
            values: report
                .entries
                .iter()
                .map(|entry| Some(entry.judgement.as_ref()?.red.value().into()))
                .collect(),
            is_contest: true,
            dotted: report.mistakes().map(|entry| entry.number - 1).collect(),
            current: node,
        });
        let entry = node.map(|index| &report.entries[index]);
        let judged = entry.and_then(|entry| Some((entry, entry.judgement.as_ref()?)));
        set_visible("card", judged.is_some());
        let overlay = judged.map(|(entry, judgement)| self.show_move(controller, entry, judgement));
        overlay
            .filter(|_| entry.is_some_and(|entry| entry.node == controller.shown()))
            .unwrap_or_default()
    }

    fn show_move(&self, controller: &Controller, entry: &Entry, judgement: &Judgement) -> Overlay {
        let criticism = self.window.voice(controller, entry.mover).criticism(judgement);
        let (verdict, explanation): (gtk::Label, gtk::Label) =
            (self.template.get("verdict"), self.template.get("explanation"));
        show_text(&self.template.get("move"), &words::numbered(entry));
        if self.spoken.replace(Some(entry.node)) != Some(entry.node) {
            let verdict =
                format!("{}, {}.", words::numbered(entry), words::verdict(judgement.verdict));
            self.window.board.say(words::sentences([Some(verdict), criticism.clone()]));
        }
        show_text(&self.template.get("standing"), &words::standing(judgement.red));
        show_verdict(&verdict, judgement.verdict);
        show_text(&explanation, criticism.as_deref().unwrap_or_default());

        let toggle: gtk::ToggleButton = self.template.get("better_line");
        toggle.set_visible(
            criticism.is_some() && judgement.reason.is_some() && judgement.line.len() > 1,
        );
        let line = judgement.line.clone();
        match &judgement.reason {
            _ if criticism.is_none() => Overlay::default(),
            reason @ Some(_) if !toggle.is_active() => {
                let suggestion = Suggestion { mover: entry.mover, line, text: String::new() };
                Overlay {
                    suggestions: vec![suggestion],
                    ..Overlay::of_reason(reason.as_ref(), entry.mover)
                }
            }
            _ => Overlay {
                line: Some((entry.mover, line)),
                crossed: entry.played.cell(),
                ..Overlay::default()
            },
        }
    }

    /// A review runs backwards, so each new mistake only adds a row on top.
    fn list_mistakes(&self, report: &Report) {
        let mut mistakes: Vec<(&Entry, Verdict)> =
            report.judged().map(|(entry, judgement)| (entry, judgement.verdict)).collect();
        mistakes.retain(|(_, verdict)| verdict.is_mistake());
        mistakes.drain(..mistakes.len().saturating_sub(MOST_LISTED));
        let wanted: Vec<_> =
            mistakes.iter().map(|(entry, verdict)| (entry.node, entry.played, *verdict)).collect();
        let (list, mut listed) =
            (self.template.get::<gtk::ListBox>("mistakes"), self.listed.borrow_mut());
        if !wanted.ends_with(&listed) {
            listed.drain(..).filter_map(|_| list.row_at_index(0)).for_each(|row| list.remove(&row));
        }
        for &(entry, verdict) in mistakes[..wanted.len() - listed.len()].iter().rev() {
            list.prepend(&mistake_row(entry, verdict));
        }
        list.set_visible(!wanted.is_empty());
        *listed = wanted;
    }
}

fn mistake_row(entry: &Entry, verdict: Verdict) -> gtk::ListBoxRow {
    let content = gtk::Box::builder().spacing(8).css_classes(["list-line"]).build();
    let (name, mover, judged) =
        (words::numbered(entry), color_name(entry.mover), gtk::Label::default());
    show_verdict(&judged, verdict);
    content.append(&gtk::Label::builder().label(&name).xalign(0.0).width_chars(7).build());
    content.append(
        &gtk::Label::builder()
            .label(&mover)
            .xalign(0.0)
            .hexpand(true)
            .css_classes(["dim-label"])
            .build(),
    );
    content.append(&judged);
    let row = gtk::ListBoxRow::builder().child(&content).build();
    set_accessible_name(&row, &format!("{name}, {mover}, {}", judged.text()));
    row
}

fn show_verdict(label: &gtk::Label, verdict: Verdict) {
    show_text(label, &words::verdict(verdict));
    set_css_class(label, "success", verdict <= Verdict::Good);
    set_css_class(label, "warning", matches!(verdict, Verdict::Inaccuracy | Verdict::Mistake));
    set_css_class(label, "error", verdict == Verdict::Blunder);
}
