//! How a judged move looks: as a label, as a row of the review's list, and on the board.

use std::cell::RefCell;

use gtk::prelude::*;

use crate::coach::{Entry, Judgement, Verdict};
use crate::record::NodeId;
use crate::render::{Overlay, Suggestion};
use crate::text::coach::{headline, numbered, verdict_on};
use crate::text::game::color_name;
use crate::ui::appearance::swatch;
use crate::ui::widget::{set_accessible_name, set_css_class, show_text};

/// The moves that a list has rows for.
#[derive(Default)]
pub struct Rows(RefCell<Vec<Entry>>);

impl Rows {
    /// Rebuilds the rows only if the moves have changed, and selects that of the node `shown`.
    pub fn show(
        &self,
        list: &gtk::ListBox,
        entries: &[&Entry],
        row_of: fn(&Entry, &Judgement) -> gtk::ListBoxRow,
        shown: NodeId,
    ) {
        if !self.0.borrow().iter().eq(entries.iter().copied()) {
            self.0.replace(entries.iter().copied().cloned().collect());
            std::iter::from_fn(|| list.row_at_index(0)).for_each(|row| list.remove(&row));
            let rows = entries.iter().filter_map(|it| Some(row_of(it, it.judgement.as_ref()?)));
            rows.for_each(|row| list.append(&row));
        }
        let current = entries.iter().position(|entry| entry.node == shown);
        list.select_row(current.and_then(|index| list.row_at_index(index as i32)).as_ref());
    }

    pub fn node(&self, row: &gtk::ListBoxRow) -> Option<NodeId> {
        Some(self.0.borrow().get(row.index() as usize)?.node)
    }
}

pub fn show_verdict(label: &gtk::Label, entry: &Entry, judgement: &Judgement) {
    show_text(label, &verdict_on(entry, judgement));
    tint(label, entry, judgement.verdict);
}

fn tint(label: &gtk::Label, entry: &Entry, verdict: Verdict) {
    set_css_class(label, "success", verdict <= Verdict::Good && entry.exemption.is_none());
    set_css_class(label, "warning", matches!(verdict, Verdict::Inaccuracy | Verdict::Mistake));
    set_css_class(label, "error", verdict == Verdict::Blunder);
}

pub fn mistake_row(entry: &Entry, judgement: &Judgement) -> gtk::ListBoxRow {
    row(entry, judgement, &verdict_on(entry, judgement))
}

pub fn moment_row(entry: &Entry, judgement: &Judgement) -> gtk::ListBoxRow {
    row(entry, judgement, &headline(entry, judgement))
}

fn row(entry: &Entry, judgement: &Judgement, remark: &str) -> gtk::ListBoxRow {
    let content = gtk::Box::builder().spacing(8).css_classes(["list-line"]).build();
    let name = numbered(entry);
    let label = gtk::Label::builder().label(remark).wrap(true).xalign(1.0);
    let label = label.justify(gtk::Justification::Right).build();
    tint(&label, entry, judgement.verdict);
    content.append(&swatch(entry.mover));
    content.append(&gtk::Label::builder().label(&name).xalign(0.0).hexpand(true).build());
    content.append(&label);
    let row = gtk::ListBoxRow::builder().child(&content).build();
    set_accessible_name(&row, &format!("{name}, {}, {remark}", color_name(entry.mover)));
    row
}

pub fn merit_overlay(entry: &Entry, judgement: &Judgement) -> Overlay {
    Overlay::of_reason(judgement.praise.as_ref().and_then(|it| it.merit.as_ref()), entry.mover)
}

/// The reason for the verdict or, with `shows_line`, the moves that would have been better.
pub fn overlay(entry: &Entry, judgement: &Judgement, shows_line: bool) -> Overlay {
    let (mover, line) = (entry.mover, judgement.line.clone());
    let suggesting = |line| vec![Suggestion { mover, line, text: String::new() }];
    match (judgement.preference(), &judgement.reason) {
        (Some(preferred), _) => Overlay {
            suggestions: preferred.cell().map(|cell| suggesting(vec![cell])).unwrap_or_default(),
            ..Overlay::default()
        },
        _ if judgement.verdict <= Verdict::Good => Overlay::default(),
        (None, Some(reason)) if !shows_line => {
            Overlay { suggestions: suggesting(line), ..Overlay::of_reason(Some(reason), mover) }
        }
        (None, _) => Overlay {
            line: Some((mover, line)),
            crossed: entry.played.cell(),
            ..Overlay::default()
        },
    }
}
