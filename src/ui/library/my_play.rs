//! How the user has done in the library's games, and the mistakes that they keep making.

use std::cell::{OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use crate::controller::Command;
use crate::game::Color;
use crate::learn::Task;
use crate::library::{GameId, MyPlay, Opening, Score};
use crate::text::coach::mistake_kind;
use crate::text::game::color_name;
use crate::text::library::{game_count, score};
use crate::text::window::size_name;
use crate::text::{fill, gettext, ngettext};
use crate::ui::driver::{Driver, Topic};
use crate::ui::job::Job;
use crate::ui::settings::listed_names;
use crate::ui::widget::{children, on, relabel};

const MOST_OPENINGS: usize = 10;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/hexgame/Hex/ui/my-play.ui")]
    pub struct MyPlayDialog {
        #[template_child]
        pub names: TemplateChild<adw::EntryRow>,
        #[template_child]
        pub review: TemplateChild<gtk::Button>,
        #[template_child]
        pub cancel: TemplateChild<gtk::Button>,
        #[template_child]
        pub reviewing: TemplateChild<gtk::Box>,
        #[template_child]
        pub sections: TemplateChild<gtk::Box>,
        #[template_child]
        pub progress: TemplateChild<gtk::ProgressBar>,
        pub driver: OnceCell<Driver>,
        pub counting: RefCell<Option<Job>>,
        pub unreviewed: RefCell<Vec<GameId>>,
    }
}

composite_widget!(dialog MyPlayDialog);

impl MyPlayDialog {
    pub fn new(driver: &Driver) -> MyPlayDialog {
        let dialog: MyPlayDialog = glib::Object::new();
        let (imp, settings) = (dialog.imp(), driver.settings());
        imp.driver.get_or_init(|| driver.clone());
        imp.names.set_text(&settings.own_names());
        on(&dialog, &*imp.names, "apply", |dialog| {
            dialog.driver().settings().set_aliases(dialog.imp().names.text());
            dialog.count();
        });
        on(&dialog, &*imp.review, "clicked", |it| {
            it.driver().review_stored(it.imp().unreviewed.take())
        });
        on(&dialog, &*imp.cancel, "clicked", |dialog| dialog.driver().review_stored(Vec::new()));
        driver.watch(&[Topic::Library], &dialog, |dialog, _| dialog.count());
        dialog
    }

    fn driver(&self) -> &Driver {
        self.imp().driver.get().expect("`new` has set it")
    }

    fn count(&self) {
        let (imp, weak) = (self.imp(), self.downgrade());
        let progress = self.driver().library_review_progress();
        imp.reviewing.set_visible(progress.is_some());
        imp.review.set_visible(false);
        imp.progress.set_fraction(progress.unwrap_or_default());
        let names = listed_names(&imp.names.text());
        imp.counting.replace(Some(self.driver().consult(
            move |library, worker| {
                library.my_play(&names, &worker.stop).map(|play| worker.send(play))
            },
            move |play| _ = weak.upgrade().map(|dialog| dialog.show(play)),
        )));
    }

    fn show(&self, play: MyPlay) {
        let (imp, count) = (self.imp(), play.unreviewed.len());
        let message = ngettext("Review {count} Game", "Review {count} Games", count as u32);
        relabel(&imp.review, &fill(&message, &[("count", &count)]));
        imp.review.set_visible(count > 0 && self.driver().library_review_progress().is_none());
        imp.unreviewed.replace(play.unreviewed);

        children(&*imp.sections).for_each(|section| imp.sections.remove(&section));
        let by_color = Color::BOTH.map(|color| (color_name(color), play.by_color[color]));
        let overall = [(gettext("All Games"), play.total)].into_iter().chain(by_color);
        self.add_section(gettext("Results"), overall.map(score_row));
        let mistakes = play.mistakes.into_iter().map(|(kind, found)| {
            self.practice_row(
                mistake_kind(kind),
                found.into_iter().map(|practice| practice.task).collect(),
            )
        });
        self.add_section(gettext("Mistakes to Practice"), mistakes);
        let by_size = play.by_size.into_iter().map(|(size, score)| (size_name(size), score));
        self.add_section(gettext("By Size"), by_size.map(score_row));
        let by_opening =
            play.by_opening.into_iter().map(|(opening, score)| (opening_name(opening), score));
        self.add_section(gettext("By Opening"), by_opening.take(MOST_OPENINGS).map(score_row));
    }

    fn add_section(&self, title: String, rows: impl Iterator<Item = adw::ActionRow>) {
        let group = adw::PreferencesGroup::builder().title(title).build();
        if rows.inspect(|row| group.add(row)).count() > 0 {
            self.imp().sections.append(&group);
        }
    }

    /// Activating it closes the library, and puts the first position on the board.
    fn practice_row(&self, title: String, tasks: Vec<Task>) -> adw::ActionRow {
        let message = ngettext("{count} position", "{count} positions", tasks.len() as u32);
        let row = adw::ActionRow::builder().title(title).activatable(true);
        let row = row.subtitle(fill(&message, &[("count", &tasks.len())])).build();
        row.add_suffix(
            &gtk::Image::builder()
                .icon_name("go-next-symbolic")
                .accessible_role(gtk::AccessibleRole::Presentation)
                .build(),
        );
        on(self, &row, "activated", move |dialog| {
            let library = dialog.transient_for();
            dialog.driver().send(Command::Drill(tasks.clone()));
            dialog.close();
            library.inspect(GtkWindowExt::close);
        });
        row
    }
}

fn score_row((title, counted): (String, Score)) -> adw::ActionRow {
    let row = adw::ActionRow::builder().title(title).subtitle(score(counted)).build();
    row.add_suffix(&gtk::Label::new(Some(&game_count(counted.games as usize))));
    row
}

fn opening_name(Opening { size, cell, is_own }: Opening) -> String {
    let message = if is_own {
        // Translators: the games that the user opened with this stone.
        gettext("Playing {cell} on {size}")
    } else {
        // Translators: the games that the user's opponent opened with this stone.
        gettext("Facing {cell} on {size}")
    };
    fill(&message, &[("cell", &cell), ("size", &size_name(size))])
}
