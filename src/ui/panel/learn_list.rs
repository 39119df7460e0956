//! The rows of the Learn page's lists.

use gtk::prelude::*;

use crate::text::gettext;
use crate::ui::widget::{set_accessible_name, show_text};

/// What one row says.
#[derive(Default)]
pub struct Wording {
    pub title: String,
    pub subtitle: String,
    pub state: State,
}

/// What stands at the end of a row.
#[derive(Default)]
pub enum State {
    #[default]
    Open,
    Done,
    /// A count or a rating.
    Figure(String),
    /// The row opens a list.
    Folder,
}

struct Row {
    widget: gtk::ListBoxRow,
    title: gtk::Label,
    subtitle: gtk::Label,
    figure: gtk::Label,
    icon: gtk::Image,
}

/// Rows are reworded in place, so that the keyboard's focus stays where it is.
#[derive(Default)]
pub struct Rows(Vec<Row>);

impl Rows {
    /// Each wording comes with whether its row can be activated.
    pub fn show(&mut self, list: &gtk::ListBox, wordings: Vec<(Wording, bool)>) {
        while self.0.len() < wordings.len() {
            self.0.push(Row::appended_to(list));
        }
        for (index, row) in self.0.iter().enumerate() {
            row.widget.set_visible(index < wordings.len());
        }
        for (row, (wording, is_activatable)) in self.0.iter().zip(wordings) {
            row.show(wording);
            row.widget.set_activatable(is_activatable);
        }
    }
}

impl Row {
    fn appended_to(list: &gtk::ListBox) -> Row {
        let label = |classes: &[&str]| {
            let builder = gtk::Label::builder().xalign(0.0).css_classes(classes);
            builder.wrap(true).wrap_mode(gtk::pango::WrapMode::WordChar).build()
        };
        let (title, subtitle) = (label(&[]), label(&["caption", "dim-label"]));
        let figure = gtk::Label::builder().css_classes(["numeric"]).build();
        let icon = gtk::Image::builder().accessible_role(gtk::AccessibleRole::Presentation).build();
        let words =
            gtk::Box::builder().orientation(gtk::Orientation::Vertical).hexpand(true).build();
        words.append(&title);
        words.append(&subtitle);
        let content = gtk::Box::builder().spacing(8).css_classes(["list-line"]).build();
        content.append(&words);
        content.append(&figure);
        content.append(&icon);
        let widget = gtk::ListBoxRow::builder().child(&content).build();
        list.append(&widget);
        Row { widget, title, subtitle, figure, icon }
    }

    fn show(&self, Wording { title, subtitle, state }: Wording) {
        let (figure, icon, spoken) = match state {
            State::Open => (String::new(), None, String::new()),
            State::Done => (String::new(), Some("object-select-symbolic"), gettext("Done")),
            State::Figure(figure) => (figure.clone(), None, figure),
            State::Folder => (String::new(), Some("go-next-symbolic"), String::new()),
        };
        show_text(&self.title, &title);
        show_text(&self.subtitle, &subtitle);
        show_text(&self.figure, &figure);
        self.icon.set_icon_name(icon);
        self.icon.set_visible(icon.is_some());
        let mut parts = vec![title, subtitle, spoken];
        parts.retain(|part| !part.is_empty());
        set_accessible_name(&self.widget, &parts.join(", "));
    }
}
