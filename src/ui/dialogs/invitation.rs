//! Shows who invites and to what. Nothing is contacted before the user accepts.

use adw::ResponseAppearance::{Default as Plain, Suggested};
use adw::prelude::*;

use crate::controller::Command;
use crate::friend::{LONGEST_NAME, Link, Order, Stored};
use crate::text::friend::{link_does_not_fit, window as words};
use crate::text::gettext;
use crate::ui::compat;
use crate::ui::driver::Driver;
use crate::ui::widget::set_accessible_name;

pub async fn offer_invitation(parent: &impl IsA<gtk::Window>, driver: &Driver, invitation: Link) {
    let name =
        gtk::Entry::builder().text(driver.settings().own_name()).max_length(LONGEST_NAME as i32);
    let name = name.placeholder_text(gettext("Your Name")).activates_default(true).build();
    set_accessible_name(&name, &gettext("Your Name"));
    let notes =
        [words::way(invitation.way(), invitation.addresses()), words::coach_is_off()].join(" ");
    let notes = gtk::Label::builder()
        .label(notes)
        .css_classes(["caption", "dim-label"])
        .max_width_chars(40);
    let details = gtk::Box::builder().orientation(gtk::Orientation::Vertical).spacing(12).build();
    details.append(&name);
    details.append(&notes.wrap(true).wrap_mode(gtk::pango::WrapMode::WordChar).xalign(0.0).build());

    let responses =
        [("decline", gettext("Decline"), Plain), ("accept", gettext("Accept"), Suggested)];
    let (heading, terms) = (words::invites_you(&invitation), words::terms(&invitation.terms));
    if compat::ask_with(parent, &heading, &terms, details.upcast_ref(), &responses).await
        != "accept"
    {
        return;
    }
    driver.settings().set_own_name(name.text().trim());
    match Stored::joining(&name.text(), &invitation) {
        Ok(stored) => {
            driver.send(Command::Meet(Box::new(stored)));
            // The game may have a file already, which has to learn what is new in the link.
            driver.send(Command::Friend(Order::TakeLink(Box::new(invitation))));
        }
        Err(_) => driver.alert(&gettext("Cannot Use the Link"), &link_does_not_fit()),
    }
}
