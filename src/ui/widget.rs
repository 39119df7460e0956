//! What all widgets share.

use std::cell::Cell;

use gtk::glib;
use gtk::prelude::*;

/// Declares `$name` as a subclass of `AdwBin` or, with `dialog`, of `AdwWindow`. Its state is the
/// struct `imp::$name`, which derives `CompositeTemplate`.
macro_rules! composite_widget {
    ($(#[$doc:meta])* $name:ident) => {
        glib::wrapper! {
            $(#[$doc])*
            pub struct $name(ObjectSubclass<imp::$name>)
                @extends adw::Bin, gtk::Widget,
                @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
        }
        composite_widget!(@subclass $name, adw::Bin);
        impl BinImpl for imp::$name {}
    };
    ($(#[$doc:meta])* dialog $name:ident) => {
        glib::wrapper! {
            $(#[$doc])*
            pub struct $name(ObjectSubclass<imp::$name>)
                @extends adw::Window, gtk::Window, gtk::Widget,
                @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native,
                    gtk::Root, gtk::ShortcutManager;
        }
        composite_widget!(@subclass $name, adw::Window);
        impl WindowImpl for imp::$name {}
        impl AdwWindowImpl for imp::$name {}
    };
    (@subclass $name:ident, $parent:ty) => {
        const _: () = {
            // The attribute takes a plain name, and no path.
            use imp::$name as State;

            #[glib::object_subclass]
            impl ObjectSubclass for State {
                const NAME: &str = concat!("Hex", stringify!($name));
                type Type = $name;
                type ParentType = $parent;

                fn class_init(class: &mut Self::Class) {
                    class.bind_template();
                }

                fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
                    object.init_template();
                }
            }
        };

        impl ObjectImpl for imp::$name {
            fn constructed(&self) {
                self.parent_constructed();
                $crate::ui::widget::name_buttons_plainly(self.obj().upcast_ref());
            }
        }

        impl WidgetImpl for imp::$name {}
    };
}

/// Calls `handler` for a signal of `source`, and disconnects it when `receiver` is freed.
pub fn connect_while_alive<R: IsA<glib::Object>>(
    source: &impl IsA<glib::Object>,
    signal: &str,
    receiver: &R,
    handler: impl Fn(&R, &[glib::Value]) + 'static,
) {
    let weak = receiver.downgrade();
    let closure = glib::RustClosure::new_local(move |values| {
        weak.upgrade().inspect(|receiver| handler(receiver, &values[1..]));
        None
    });
    receiver.watch_closure(&closure);
    source.connect_closure(signal, false, closure);
}

/// Connects a signal of one of `owner`'s parts, without keeping `owner` alive.
pub fn on<R: IsA<glib::Object>>(
    owner: &R,
    part: &impl IsA<glib::Object>,
    signal: &str,
    handler: impl Fn(&R) + 'static,
) {
    connect_while_alive(part, signal, owner, move |owner, _| handler(owner));
}

/// GTK 4.8 has a screen reader say “GtkImage” for an icon, and a label with a mnemonic twice.
pub fn name_buttons_plainly(widget: &gtk::Widget) {
    let Some(button) = widget.downcast_ref::<gtk::Button>() else {
        return children(widget).for_each(|child| name_buttons_plainly(&child));
    };
    if button.action_name().is_some() || button.buildable_id().is_some() {
        button.reset_relation(gtk::AccessibleRelation::LabelledBy);
    }
    if let Some(label) = button.label() {
        set_accessible_name(button, &label.replace('_', ""));
    }
}

pub fn children(widget: &impl IsA<gtk::Widget>) -> std::vec::IntoIter<gtk::Widget> {
    std::iter::successors(widget.first_child(), WidgetExt::next_sibling)
        .collect::<Vec<_>>()
        .into_iter()
}

pub fn set_accessible_name(widget: &impl IsA<gtk::Accessible>, name: &str) {
    widget.update_property(&[gtk::accessible::Property::Label(name)]);
}

/// Changes a button's label together with what a screen reader says.
pub fn relabel(button: &gtk::Button, text: &str) {
    if button.label().as_deref() != Some(text) {
        button.set_label(text);
        button.reset_relation(gtk::AccessibleRelation::LabelledBy);
        let name = if button.uses_underline() { text.replace('_', "") } else { text.to_owned() };
        set_accessible_name(button, &name);
    }
}

pub fn set_css_class(widget: &impl IsA<gtk::Widget>, class: &str, on: bool) {
    if on {
        widget.add_css_class(class);
    } else {
        widget.remove_css_class(class);
    }
}

/// Changes a label only if its text differs, since screen readers may speak each change. The label
/// is hidden while it has no text.
pub fn show_text(label: &gtk::Label, text: &str) {
    if label.text() != text {
        label.set_text(text);
    }
    label.set_visible(!text.is_empty());
}

/// Calls `work` once the widget's next frame is drawn.
pub fn after_next_frame<W: IsA<gtk::Widget> + IsA<glib::Object>>(
    widget: &W,
    work: impl FnOnce(&W) + 'static,
) {
    let work = Cell::new(Some(work));
    widget.add_tick_callback(move |widget, _| {
        work.take().into_iter().for_each(|work| when_idle(widget, work));
        glib::ControlFlow::Break
    });
}

/// Calls `work` soon, for a change that may not be made in the middle of a layout.
pub fn when_idle<W: IsA<glib::Object>>(widget: &W, work: impl FnOnce(&W) + 'static) {
    let weak = widget.downgrade();
    glib::idle_add_local_once(move || _ = weak.upgrade().inspect(work));
}

/// Replaces what a list's row shows. The pointer passes through it: GTK 4.8 goes on using a widget
/// that is freed under the pointer.
pub fn fill_row(item: &gtk::ListItem, content: &impl IsA<gtk::Widget>) {
    content.set_can_target(false);
    item.set_child(Some(content));
}

/// Gives a list's row the name that a screen reader says, once the row is filled.
pub fn name_row(item: &gtk::ListItem, name: &str) {
    // From GTK 4.12 on the row's widget may have no owner yet, and merely looking it up frees it.
    if item.has_property("accessible-label") {
        item.set_property("accessible-label", name);
    } else if let Some(row) = item.child().and_then(|content| content.parent()) {
        set_accessible_name(&row, name);
    }
}

/// Shows a dialog over a window, and no larger than it. Escape closes it.
pub fn present_over(dialog: &impl IsA<gtk::Window>, parent: &impl IsA<gtk::Window>) {
    let (dialog, parent) = (dialog.as_ref(), parent.as_ref());
    dialog.set_transient_for(Some(parent));
    dialog.set_modal(true);
    dialog.set_destroy_with_parent(true);
    // A closed dialog may outlive its parent, and GTK would then use the freed parent.
    dialog.connect_unrealize(|dialog| dialog.set_transient_for(gtk::Window::NONE));
    if parent.width() > 0 {
        let (width, height) = dialog.default_size();
        dialog.set_default_size(width.min(parent.width()), height.min(parent.height()));
    }
    let keys = gtk::ShortcutController::new();
    let escape = gtk::ShortcutTrigger::parse_string("Escape");
    keys.add_shortcut(gtk::Shortcut::new(escape, Some(gtk::NamedAction::new("window.close"))));
    dialog.add_controller(keys);
    dialog.present();
}
