//! Widgets from the `.ui` files in `data/ui`.

use std::cell::Cell;

use gtk::glib;
use gtk::prelude::*;

pub struct Template(gtk::Builder);

impl Template {
    pub fn load(name: &str) -> Template {
        let builder = gtk::Builder::from_resource(&format!("/org/hexgame/Hex/ui/{name}.ui"));
        builder.objects().iter().filter_map(|object| object.downcast_ref()).for_each(name_plainly);
        Template(builder)
    }

    /// # Panics
    /// If the file, which is part of the program, has no such object of this type.
    pub fn get<T: IsA<glib::Object>>(&self, id: &str) -> T {
        self.0.object(id).unwrap_or_else(|| panic!("the template lacks {id}"))
    }

    /// Shows the file's `dialog` over a window.
    pub fn present(&self, parent: &gtk::Window) -> gtk::Window {
        let dialog: gtk::Window = self.get("dialog");
        dialog.set_transient_for(Some(parent));
        if parent.width() > 0 {
            let (width, height) = dialog.default_size();
            dialog.set_default_size(width.min(parent.width()), height.min(parent.height()));
        }
        dialog.present();
        dialog
    }
}

/// GTK 4.8 has a screen reader say “GtkImage” for an icon, and a label with a mnemonic twice.
fn name_plainly(button: &gtk::Button) {
    button.reset_relation(gtk::AccessibleRelation::LabelledBy);
    if let Some(label) = button.label().filter(|_| button.uses_underline()) {
        set_accessible_name(button, &label.replace('_', ""));
    }
}

pub fn set_accessible_name(widget: &impl IsA<gtk::Accessible>, name: &str) {
    widget.update_property(&[gtk::accessible::Property::Label(name)]);
}

pub fn set_css_class(widget: &impl IsA<gtk::Widget>, class: &str, on: bool) {
    if on {
        widget.add_css_class(class);
    } else {
        widget.remove_css_class(class);
    }
}

/// Calls `changed` when the system's colours or text size change, for as long as the widget lives.
pub fn on_style_change<W: IsA<gtk::Widget>>(widget: &W, changed: impl Fn(&W) + Clone + 'static) {
    let (style, settings) =
        (adw::StyleManager::default().upcast::<glib::Object>(), widget.settings().upcast());
    for (source, property) in [
        (&style, "dark"),
        (&style, "high-contrast"),
        (&settings, "gtk-xft-dpi"),
        (&settings, "gtk-font-name"),
    ] {
        let (source, weak, changed) = (source.clone(), widget.downgrade(), changed.clone());
        let handler = source.connect_notify_local(Some(property), move |_, _| {
            weak.upgrade().iter().for_each(&changed)
        });
        widget.add_weak_ref_notify_local(move || source.disconnect(handler));
    }
}

/// How much larger than GNOME's default the widget's text is, from 1 to 2.
pub fn text_scale(widget: &impl IsA<gtk::Widget>) -> f64 {
    const USUAL_PIXELS: f64 = 15.0;
    let size = widget.pango_context().font_description().map_or(0, |font| font.size());
    (f64::from(size) / f64::from(gtk::pango::SCALE) / USUAL_PIXELS).clamp(1.0, 2.0)
}

/// A label that changes only if its text does, since screen readers may speak each change. It is
/// hidden while it has none.
pub fn show_text(label: &gtk::Label, text: &str) {
    if label.text() != text {
        label.set_text(text);
    }
    label.set_visible(!text.is_empty());
}

/// Calls `work` once the widget's next frame is drawn.
pub fn after_next_frame(widget: &impl IsA<gtk::Widget>, work: impl FnOnce() + 'static) {
    let work = Cell::new(Some(work));
    widget.add_tick_callback(move |_, _| {
        work.take().into_iter().for_each(|work| _ = glib::idle_add_local_once(work));
        glib::ControlFlow::Break
    });
}

/// Replaces what a list's row shows. The pointer passes through it: GTK 4.8 goes on using a widget
/// that is freed under the pointer.
pub fn fill_row(item: &gtk::ListItem, content: &impl IsA<gtk::Widget>) {
    content.set_can_target(false);
    item.set_child(Some(content));
}
