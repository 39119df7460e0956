//! A glib timeout that is removed when it is dropped.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use gtk::glib;

pub struct Timer(Rc<Cell<Option<glib::SourceId>>>);

impl Timer {
    pub fn after(time: Duration, elapsed: impl FnOnce() + 'static) -> Timer {
        let timer = Timer(Rc::default());
        let source = timer.0.clone();
        timer.0.set(Some(glib::timeout_add_local_once(time, move || {
            // A source that has fired must not be removed again.
            source.take();
            elapsed();
        })));
        timer
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        if let Some(source) = self.0.take() {
            source.remove();
        }
    }
}
