//! In a teaching game: what the coach has against the last move, and the offer to take it back.

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use crate::learn::selection::learner;
use crate::text::window::voice;
use crate::ui::driver::{Driver, Topic};
use crate::ui::widget::{set_css_class, show_text, when_idle};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/hexgame/Hex/ui/teaching-bar.ui")]
    pub struct TeachingBar {
        #[template_child]
        pub layout: TemplateChild<gtk::Box>,
        #[template_child]
        pub objection: TemplateChild<gtk::Label>,
        #[template_child]
        pub take_back: TemplateChild<gtk::Button>,
    }
}

composite_widget!(TeachingBar);

impl TeachingBar {
    pub fn new(driver: &Driver) -> TeachingBar {
        let (bar, teacher): (TeachingBar, _) = (glib::Object::new(), driver.clone());
        driver.update_progress(None);
        driver.watch(&[Topic::Players, Topic::Progress], &bar, move |bar, controller| {
            let Some(objection) = controller.objection() else { return };
            let learner = learner(&teacher.progress().clone().unwrap_or_default());
            let voice = voice(controller, objection.mover, teacher.settings().upside_down());
            let words = voice.objection(objection, &learner);
            show_text(&bar.imp().objection, &words);
            bar.imp().take_back.update_property(&[gtk::accessible::Property::Description(&words)]);
        });
        bar.connect_map(|bar| when_idle(bar, |bar| _ = bar.imp().take_back.grab_focus()));
        bar
    }

    /// Puts the buttons under the words.
    pub fn set_narrow(&self, is_narrow: bool) {
        let orientation =
            if is_narrow { gtk::Orientation::Vertical } else { gtk::Orientation::Horizontal };
        self.imp().layout.set_orientation(orientation);
        set_css_class(self, "narrow", is_narrow);
    }
}
