//! Widgets from the `.ui` files in `data/ui`.

use gtk::glib;
use gtk::prelude::*;

pub struct Template(gtk::Builder);

impl Template {
    pub fn load(name: &str) -> Template {
        Template(gtk::Builder::from_resource(&format!("/org/hexgame/Hex/ui/{name}.ui")))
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
            dialog.set_default_width(dialog.default_width().min(parent.width()));
        }
        dialog.present();
        dialog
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
