use std::rc::Rc;
use std::time::Duration;

use adw::prelude::*;
use gtk::glib;

use super::engines;
use super::rules::position;
use crate::ui::board::{Choice, Look, Overlay, Scene, diagram};
use crate::ui::template::Template;
use crate::ui::window::Window;

/// In the order of the list.
const PACES: [Duration; 3] =
    [Duration::from_millis(1200), Duration::from_millis(400), Duration::from_millis(50)];

pub fn preferences(window: &Rc<Window>) {
    let template = Template::load("preferences");
    attach_look(&template, window);
    attach_play(&template, window);
    engines::attach(&template, window);
    template.present(&window.widget);
}

fn attach_look(template: &Template, window: &Rc<Window>) {
    let (previewed, sample) = (window.clone(), position(7, "d4 e3 c3 c6 e5 b5"));
    let preview = diagram(150, Overlay::default(), move || {
        Scene::of_position(&sample).with_look(previewed.look.get().without_text())
    });
    template.get::<adw::Bin>("preview").set_child(Some(&preview));
    let rows = LookRows { template, window, preview };
    rows.choice("orientation", |look| &mut look.orientation.layout);
    rows.choice("stones", |look| &mut look.style);
    rows.choice("shading", |look| &mut look.shading);
    rows.choice("palette", |look| &mut look.scheme);
    rows.switch("upside_down", |look| &mut look.orientation.upside_down);
    rows.switch("stone_marks", |look| &mut look.stone_marks);
}

struct LookRows<'a> {
    template: &'a Template,
    window: &'a Rc<Window>,
    preview: gtk::DrawingArea,
}

impl LookRows<'_> {
    fn choice<T: Choice>(&self, id: &str, field: fn(&mut Look) -> &mut T) {
        let (row, set) = (self.template.get::<adw::ComboRow>(id), self.setter(field));
        row.set_selected(field(&mut self.window.look.get()).index() as u32);
        row.connect_selected_notify(move |row| set(T::at(row.selected() as usize)));
    }

    fn switch(&self, id: &str, field: fn(&mut Look) -> &mut bool) {
        let (switch, set) = (self.template.get::<gtk::Switch>(id), self.setter(field));
        switch.set_active(*field(&mut self.window.look.get()));
        switch.connect_active_notify(move |switch| set(switch.is_active()));
    }

    fn setter<T>(&self, field: fn(&mut Look) -> &mut T) -> impl Fn(T) + use<T> {
        let (window, preview) = (self.window.clone(), self.preview.clone());
        move |value| {
            window.change_look(|look| *field(look) = value);
            preview.queue_draw();
        }
    }
}

fn attach_play(template: &Template, window: &Rc<Window>) {
    let (pace, paced) = (template.get::<adw::ComboRow>("pace"), window.clone());
    let nearest = (0..PACES.len())
        .min_by_key(|&index| PACES[index].abs_diff(window.driver.thinker.pace.get()));
    pace.set_selected(nearest.unwrap_or_default() as u32);
    pace.connect_selected_notify(move |row| {
        if let Some(&time) = PACES.get(row.selected() as usize) {
            paced.driver.thinker.pace.set(time);
            paced.settings.set_seconds("pace", time);
        }
    });

    let (sounds, heard) = (template.get::<gtk::Switch>("sounds"), window.clone());
    sounds.set_active(window.sounds.get());
    sounds.connect_active_notify(move |switch| {
        heard.sounds.set(switch.is_active());
        heard.settings.set_flag("sounds", switch.is_active());
    });

    let (seconds, window) = (template.get::<gtk::SpinButton>("thinking_time"), window.clone());
    seconds.set_value(window.driver.thinker.thinking_time().as_secs_f64());
    seconds.connect_value_changed(move |seconds| {
        let time = Duration::from_secs_f64(seconds.value());
        window.driver.thinker.set_thinking_time(time);
        window.settings.set_seconds("thinking-time", time);
    });
    template.get::<gtk::Window>("dialog").connect_close_request(move |_| {
        // Takes in a number that is still being typed.
        seconds.update();
        glib::Propagation::Proceed
    });
}
