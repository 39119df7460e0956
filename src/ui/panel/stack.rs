//! The panel itself, which switches between the pages.

use std::cell::OnceCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use super::coach_page::CoachPage;
use super::exercise_page::ExercisePage;
use super::explore_page::ExplorePage;
use super::learn_page::LearnPage;
use super::moves_page::MovesPage;
use super::review_page::ReviewPage;
use crate::controller::Controller;
use crate::text::friend::window::coach_is_off;
use crate::ui::driver::{Driver, Topic};
use crate::ui::widget::{after_next_frame, on};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Moves,
    Coach,
    Review,
    Explore,
    Learn,
}

impl Page {
    const ALL: [Page; 5] = [Page::Moves, Page::Coach, Page::Review, Page::Explore, Page::Learn];

    fn build(self, driver: &Driver) -> gtk::Widget {
        match self {
            Page::Moves => MovesPage::new(driver).upcast(),
            Page::Coach => CoachPage::new(driver).upcast(),
            Page::Review => ReviewPage::new(driver).upcast(),
            Page::Explore => ExplorePage::new(driver).upcast(),
            Page::Learn => LearnPage::new(driver).upcast(),
        }
    }
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/hexgame/Hex/ui/panel.ui")]
    pub struct Panel {
        #[template_child]
        pub modes: TemplateChild<gtk::Stack>,
        #[template_child]
        pub consent: TemplateChild<gtk::Box>,
        #[template_child]
        pub consent_note: TemplateChild<gtk::Label>,
        #[template_child]
        pub pages: TemplateChild<adw::ViewStack>,
        #[template_child]
        pub moves_holder: TemplateChild<adw::Bin>,
        #[template_child]
        pub coach_holder: TemplateChild<adw::Bin>,
        #[template_child]
        pub review_holder: TemplateChild<adw::Bin>,
        #[template_child]
        pub explore_holder: TemplateChild<adw::Bin>,
        #[template_child]
        pub learn_holder: TemplateChild<adw::Bin>,
        #[template_child]
        pub exercise_holder: TemplateChild<adw::Bin>,
        pub driver: OnceCell<Driver>,
        /// Held so that they stay in GTK's cache.
        pub icons: OnceCell<[gtk::IconPaintable; 5]>,
    }
}

composite_widget!(Panel);

impl Panel {
    pub fn new(driver: &Driver) -> Panel {
        let panel: Panel = glib::Object::new();
        panel.imp().driver.get_or_init(|| driver.clone());
        panel.preload_icons();
        panel.on_page_change(&panel, Panel::fill_page);
        // A smaller board, the switcher and a page are too much for one frame, so each has its own.
        panel.imp().modes.set_visible(false);
        after_next_frame(&panel, |panel| panel.imp().modes.set_visible(true));
        on(&panel, &*panel.imp().modes, "map", Panel::fill_page);
        driver.watch(&[Topic::Game], &panel, |panel, controller| {
            let (imp, is_practising) = (panel.imp(), controller.exercise().is_some());
            if is_practising && imp.exercise_holder.child().is_none() {
                imp.exercise_holder.set_child(imp.driver.get().map(ExercisePage::new).as_ref());
            }
            imp.modes.set_visible_child_name(if is_practising { "exercise" } else { "pages" });
        });
        panel.imp().consent_note.set_text(&coach_is_off());
        driver.watch(&[Topic::Players, Topic::Friend], &panel, Panel::show_consent);
        panel.on_page_change(&panel, |panel| {
            panel.imp().driver.get().inspect(|driver| panel.show_consent(&driver.controller()));
        });
        panel
    }

    /// In a friend's game, the pages that give advice wait until both players have allowed it.
    fn show_consent(&self, controller: &Controller) {
        let gives_advice = matches!(self.page(), Page::Coach | Page::Review | Page::Explore);
        let is_closed = gives_advice && !controller.may_consult();
        self.imp().consent.set_visible(is_closed);
        self.imp().pages.set_visible(!is_closed);
    }

    /// An exercise covers the pages without changing this.
    pub fn page(&self) -> Page {
        let visible = self.imp().pages.visible_child();
        let is_visible = |&page: &Page| visible.as_ref() == Some(self.holder(page).upcast_ref());
        Page::ALL.into_iter().find(is_visible).unwrap_or(Page::Moves)
    }

    pub fn set_page(&self, page: Page) {
        self.imp().pages.set_visible_child(self.holder(page));
    }

    pub fn on_page_change<R: IsA<glib::Object>>(&self, receiver: &R, changed: fn(&R)) {
        on(receiver, &*self.imp().pages, "notify::visible-child", changed);
    }

    /// GTK draws these on a thread of its own, and not on the main loop once they are shown.
    fn preload_icons(&self) {
        const PIXELS: i32 = 16;
        let theme = gtk::IconTheme::for_display(&self.display());
        let load = |page: Page| {
            let name = self.imp().pages.page(self.holder(page)).icon_name().unwrap_or_default();
            let flags = gtk::IconLookupFlags::PRELOAD;
            theme.lookup_icon(&name, &[], PIXELS, self.scale_factor(), self.direction(), flags)
        };
        self.imp().icons.get_or_init(|| Page::ALL.map(load));
    }

    fn holder(&self, page: Page) -> &adw::Bin {
        let imp = self.imp();
        match page {
            Page::Moves => &imp.moves_holder,
            Page::Coach => &imp.coach_holder,
            Page::Review => &imp.review_holder,
            Page::Explore => &imp.explore_holder,
            Page::Learn => &imp.learn_holder,
        }
    }

    fn fill_page(&self) {
        after_next_frame(self, |panel| {
            let (page, driver) = (panel.page(), panel.imp().driver.get());
            if panel.holder(page).child().is_none() {
                panel.holder(page).set_child(driver.map(|driver| page.build(driver)).as_ref());
            }
        });
    }
}
