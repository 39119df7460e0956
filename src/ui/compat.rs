//! Every use of a widget that libadwaita 1.2 and GTK 4.8 need, but later versions deprecate.

use std::path::PathBuf;

use adw::ResponseAppearance::{Default as Plain, Destructive, Suggested};
use adw::prelude::*;
use gtk::gio;

use super::APP_ID;
use super::widget::children;
use crate::text::gettext;

/// Shows the full header where it fits, and the compact one elsewhere.
#[derive(Clone)]
pub struct HeaderSwitch(adw::Squeezer);

impl HeaderSwitch {
    pub fn new(full: &impl IsA<gtk::Widget>) -> HeaderSwitch {
        let squeezer = adw::Squeezer::new();
        squeezer.set_switch_threshold_policy(adw::FoldThresholdPolicy::Minimum);
        squeezer.add(full);
        // Screen readers would otherwise find both.
        squeezer.connect_visible_child_notify(hide_the_other);
        HeaderSwitch(squeezer)
    }

    pub fn widget(&self) -> &gtk::Widget {
        self.0.upcast_ref()
    }

    pub fn add_compact(&self, compact: &impl IsA<gtk::Widget>) {
        self.0.add(compact);
        hide_the_other(&self.0);
    }

    pub fn is_compact(&self) -> bool {
        self.0.visible_child() != self.0.first_child()
    }
}

fn hide_the_other(squeezer: &adw::Squeezer) {
    for child in children(squeezer) {
        let is_hidden = squeezer.visible_child().as_ref() != Some(&child);
        child.update_state(&[gtk::accessible::State::Hidden(is_hidden)]);
    }
}

/// A button of [`ask`]: its id, its label, and its look.
pub type Response = (&'static str, String, adw::ResponseAppearance);

/// Shows plain text, and returns the id of the chosen response. Escape chooses the first.
pub async fn ask(
    parent: &impl IsA<gtk::Window>,
    heading: &str,
    body: &str,
    responses: &[Response],
) -> String {
    // A list is hard to read when it is centred, and may not fit on the screen.
    if body.lines().count() <= 3 {
        return answer(message_dialog(parent, heading, body, responses), responses[0].0).await;
    }
    let list = gtk::Label::builder().label(body).xalign(0.0).selectable(true).can_focus(false);
    let list = list.wrap(true).wrap_mode(gtk::pango::WrapMode::WordChar).build();
    let scroller =
        gtk::ScrolledWindow::builder().child(&list).hscrollbar_policy(gtk::PolicyType::Never);
    ask_with(parent, heading, "", scroller.min_content_height(240).build().upcast_ref(), responses)
        .await
}

/// Like [`ask`], with a widget under the text. Return chooses the suggested response, if there is one.
pub async fn ask_with(
    parent: &impl IsA<gtk::Window>,
    heading: &str,
    body: &str,
    details: &gtk::Widget,
    responses: &[Response],
) -> String {
    let dialog = message_dialog(parent, heading, body, responses);
    dialog.set_extra_child(Some(details));
    let suggested = responses.iter().find(|(_, _, look)| *look == Suggested);
    answer(dialog, suggested.unwrap_or(&responses[0]).0).await
}

fn message_dialog(
    parent: &impl IsA<gtk::Window>,
    heading: &str,
    body: &str,
    responses: &[Response],
) -> adw::MessageDialog {
    let dialog = adw::MessageDialog::new(Some(parent), Some(heading), Some(body));
    dialog.set_title(Some(heading));
    for (id, label, appearance) in responses {
        dialog.add_response(id, label);
        dialog.set_response_appearance(id, *appearance);
    }
    dialog.set_close_response(responses[0].0);
    dialog
}

async fn answer(dialog: adw::MessageDialog, default: &str) -> String {
    let on_closing = dialog.close_response();
    dialog.set_default_response(Some(default));
    let (sender, response) = async_channel::bounded(1);
    dialog.connect_response(None, move |_, id| drop(sender.try_send(id.to_owned())));
    dialog.present();
    response.recv().await.unwrap_or_else(|_| on_closing.into())
}

/// A message that stays until it is read.
pub fn tell(parent: &impl IsA<gtk::Window>, heading: &str, body: &str) {
    let (parent, heading, body) = (parent.as_ref().clone(), heading.to_owned(), body.to_owned());
    gtk::glib::spawn_future_local(async move {
        ask(&parent, &heading, &body, &[("close", gettext("_Close"), Plain)]).await;
    });
}

/// Asks what to do about the games in a file: `cancel`, `replace` or, if that is possible, `add`.
pub async fn ask_to_replace(
    parent: &impl IsA<gtk::Window>,
    warning: &str,
    can_add: bool,
) -> String {
    let mut responses =
        vec![("cancel", gettext("_Cancel"), Plain), ("replace", gettext("_Replace"), Destructive)];
    responses.extend(can_add.then(|| ("add", gettext("_Add to File"), Suggested)));
    ask(parent, &gettext("Replace the File’s Games?"), warning, &responses).await
}

pub fn show_about(parent: &impl IsA<gtk::Window>) {
    adw::AboutWindow::builder()
        .transient_for(parent)
        .modal(true)
        .application_name(gettext("Hex"))
        .application_icon(APP_ID)
        .version(env!("CARGO_PKG_VERSION"))
        .license_type(gtk::License::MitX11)
        .comments(gettext("Take turns placing stones. Red wins by joining the top edge to the bottom edge, Blue by joining left to right. There are no draws."))
        .build()
        .present();
}

/// Asks for a file to open or, given a name to suggest, for one to write.
pub async fn choose_file(
    parent: &impl IsA<gtk::Window>,
    title: &str,
    suggested_name: Option<&str>,
    filters: &[gtk::FileFilter],
) -> Option<gio::File> {
    let action =
        suggested_name.map_or(gtk::FileChooserAction::Open, |_| gtk::FileChooserAction::Save);
    let chooser = gtk::FileChooserNative::new(Some(title), Some(parent), action, None, None);
    chooser.set_modal(true);
    filters.iter().for_each(|filter| chooser.add_filter(filter));
    if let Some(name) = suggested_name {
        chooser.set_current_name(name);
    }
    let accepted = chooser.run_future().await == gtk::ResponseType::Accept;
    let file = chooser.file().filter(|_| accepted);
    chooser.destroy();
    file
}

/// Asks for any number of files, or of folders, to read.
pub async fn choose_sources(
    parent: &impl IsA<gtk::Window>,
    title: &str,
    is_folder: bool,
) -> Vec<PathBuf> {
    let action =
        if is_folder { gtk::FileChooserAction::SelectFolder } else { gtk::FileChooserAction::Open };
    let chooser = gtk::FileChooserNative::new(Some(title), Some(parent), action, None, None);
    chooser.set_modal(true);
    chooser.set_select_multiple(true);
    let accepted = chooser.run_future().await == gtk::ResponseType::Accept;
    let files = chooser.files();
    let files =
        (0..files.n_items()).filter_map(|index| files.item(index).and_downcast::<gio::File>());
    let paths = files.filter(|_| accepted).filter_map(|file| file.path()).collect();
    chooser.destroy();
    paths
}

pub fn file_filter(name: &str, extensions: &[&str]) -> gtk::FileFilter {
    let filter = gtk::FileFilter::new();
    filter.set_name(Some(name));
    extensions.iter().for_each(|extension| filter.add_suffix(extension));
    filter
}
