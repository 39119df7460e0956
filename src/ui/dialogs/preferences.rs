use std::rc::Rc;
use std::time::Duration;

use gtk::glib;
use gtk::prelude::*;

use crate::ui::template::Template;
use crate::ui::window::Window;

pub fn preferences(window: &Rc<Window>) {
    let template = Template::load("preferences");
    let seconds: gtk::SpinButton = template.get("thinking_time");
    seconds.set_value(window.driver.thinker.thinking_time().as_secs_f64());
    let dialog = template.present(&window.widget);

    let window = window.clone();
    seconds.connect_value_changed(move |seconds| {
        let time = Duration::from_secs_f64(seconds.value());
        window.driver.thinker.set_thinking_time(time);
        window.settings.set_thinking_time(time);
    });
    dialog.connect_close_request(move |_| {
        // Takes in a number that is still being typed.
        seconds.update();
        glib::Propagation::Proceed
    });
}
