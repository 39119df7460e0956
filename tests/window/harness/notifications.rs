//! A stand-in for the desktop's notification server.

use std::sync::{Arc, Mutex};

use gtk::gio::{self, DBusCallFlags, DBusConnection, DBusConnectionFlags, DBusSendMessageFlags};
use gtk::prelude::*;

use super::Desktop;

const NAME: &str = "org.freedesktop.Notifications";

pub struct Notifications {
    _connection: DBusConnection,
    titles: Arc<Mutex<Vec<String>>>,
}

impl Notifications {
    pub fn serve(desktop: &Desktop) -> Notifications {
        let flags = DBusConnectionFlags::AUTHENTICATION_CLIENT
            | DBusConnectionFlags::MESSAGE_BUS_CONNECTION;
        let bus = DBusConnection::for_address_sync(
            &desktop.bus_address,
            flags,
            None,
            gio::Cancellable::NONE,
        )
        .unwrap();
        let titles = Arc::<Mutex<Vec<String>>>::default();
        let shown = titles.clone();
        // A filter runs on the connection's own thread, and so needs no main loop.
        bus.add_filter(move |bus, call, is_incoming| {
            if !is_incoming || call.interface().as_deref() != Some(NAME) {
                return Some(call.clone());
            }
            let title =
                call.body().and_then(|arguments| arguments.try_child_value(3)?.get::<String>());
            shown.lock().unwrap().extend(title);
            let reply = call.new_method_reply();
            reply.set_body(&(1u32,).to_variant());
            bus.send_message(&reply, DBusSendMessageFlags::NONE).unwrap();
            None
        });
        let (daemon, arguments) = ("org.freedesktop.DBus", (NAME, 0u32).to_variant());
        bus.call_sync(
            Some(daemon),
            "/",
            daemon,
            "RequestName",
            Some(&arguments),
            None,
            DBusCallFlags::NONE,
            -1,
            gio::Cancellable::NONE,
        )
        .unwrap();
        Notifications { _connection: bus, titles }
    }

    pub fn titles(&self) -> Vec<String> {
        self.titles.lock().unwrap().clone()
    }
}
