//! The dropdown that says who plays a colour.

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use crate::controller::{Command, Controller};
use crate::document::Control;
use crate::game::Color;
use crate::text::game::color_name;
use crate::text::gettext;
use crate::text::window::{control_audience, control_name, shortened};
use crate::ui::appearance::paint_swatch;
use crate::ui::driver::{Driver, Topic};
use crate::ui::widget::{after_next_frame, fill_row, name_row, on, set_accessible_name};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/hexgame/Hex/ui/player-choice.ui")]
    pub struct PlayerChoice {
        #[template_child]
        pub swatch: TemplateChild<gtk::Box>,
        #[template_child]
        pub color: TemplateChild<gtk::Label>,
        #[template_child]
        pub dropdown: TemplateChild<gtk::DropDown>,
        pub listed: RefCell<Vec<Control>>,
        /// `None` while the list is being replaced, which selects its first row on the way.
        pub shown: RefCell<Option<Control>>,
    }
}

composite_widget!(PlayerChoice);

impl PlayerChoice {
    /// `is_named` puts the colour's name beside its dot.
    pub fn new(driver: &Driver, color: Color, is_named: bool) -> PlayerChoice {
        let choice: PlayerChoice = glib::Object::new();
        let imp = choice.imp();
        paint_swatch(&*imp.swatch, color);
        imp.color.set_text(&color_name(color));
        imp.color.set_visible(is_named);
        let (name, tooltip) = match color {
            Color::Red => (gettext("Red player"), gettext("Who plays Red, joining top to bottom")),
            Color::Blue => {
                (gettext("Blue player"), gettext("Who plays Blue, joining left to right"))
            }
        };
        set_accessible_name(&*imp.dropdown, &name);
        imp.dropdown.set_tooltip_text(Some(&tooltip));

        // A closed list builds its rows too, so they stay empty until after the first frame.
        imp.dropdown.set_list_factory(Some(&gtk::SignalListItemFactory::new()));
        after_next_frame(&choice, |choice| {
            choice.imp().dropdown.set_list_factory(Some(&choice.list_factory()));
            choice.show_scrollbar();
        });
        let sender = driver.clone();
        on(&choice, &*imp.dropdown, "notify::selected", move |choice| {
            let imp = choice.imp();
            let chosen = imp.listed.borrow().get(imp.dropdown.selected() as usize).cloned();
            if let Some(chosen) = chosen.filter(|_| imp.shown.borrow().is_some()) {
                sender.send(Command::SetControl(color, chosen));
            }
        });
        driver.watch(&[Topic::Game, Topic::Players], &choice, move |choice, controller| {
            choice.show(controller, color, &name);
        });
        choice
    }

    fn show(&self, controller: &Controller, color: Color, name: &str) {
        let (imp, control) = (self.imp(), controller.control(color));
        let friend = (*control == Control::Friend).then_some(Control::Friend);
        let controls: Vec<Control> = Control::all(controller.programs()).chain(friend).collect();
        let before = imp.shown.take();
        imp.dropdown.set_sensitive(!controller.is_with_friend());
        if imp.listed.replace(controls.clone()) != controls {
            let names = controls.iter().map(|control| match control {
                // The header has no room for a long name.
                Control::Program(name) => shortened(name, 10),
                _ => control_name(control),
            });
            imp.dropdown.set_model(Some(&names.collect::<gtk::StringList>()));
        }
        let index = controls.iter().position(|listed| listed == control);
        imp.dropdown.set_selected(index.unwrap_or_default() as u32);
        imp.shown.replace(Some(control.clone()));

        // From GTK 4.18 on, the selected item would otherwise stand in for the names given here.
        imp.dropdown.reset_relation(gtk::AccessibleRelation::LabelledBy);
        // The focus lies on a button inside the dropdown, which has no name of its own.
        if let Some(button) =
            imp.dropdown.first_child().filter(|_| before.as_ref() != Some(control))
        {
            button.reset_relation(gtk::AccessibleRelation::LabelledBy);
            set_accessible_name(
                &button,
                &format!("{name}, {}", shortened(&control_name(control), 24)),
            );
        }
    }

    /// Without it the list seems to end at Level 8, where the user's engines begin.
    fn show_scrollbar(&self) {
        let popover = self.imp().dropdown.last_child().and_downcast::<gtk::Popover>();
        let list = popover.and_then(|popover| popover.child()?.last_child());
        list.and_downcast::<gtk::ScrolledWindow>()
            .inspect(|list| list.set_overlay_scrolling(false));
    }

    fn list_factory(&self) -> gtk::SignalListItemFactory {
        let (factory, choice) = (gtk::SignalListItemFactory::new(), self.downgrade());
        factory.connect_bind(move |_, item| {
            if let Some((choice, item)) = choice.upgrade().zip(item.downcast_ref()) {
                choice.fill_item(item);
            }
        });
        factory
    }

    /// A row has a name, a tick if it is chosen, and a word on whom it suits.
    fn fill_item(&self, item: &gtk::ListItem) {
        let index = item.position();
        let Some(control) = self.imp().listed.borrow().get(index as usize).cloned() else { return };
        let (name, audience) = (shortened(&control_name(&control), 24), control_audience(&control));
        let tick = gtk::Image::builder()
            .icon_name("object-select-symbolic")
            .accessible_role(gtk::AccessibleRole::Presentation)
            .build();
        self.imp()
            .dropdown
            .bind_property("selected", &tick, "visible")
            .transform_to(move |_, selected: u32| Some(selected == index))
            .sync_create()
            .build();
        let note = gtk::Label::builder().label(&audience).hexpand(true).xalign(1.0);

        let row = gtk::Box::builder().spacing(6).build();
        row.append(&gtk::Label::new(Some(&name)));
        row.append(&tick);
        row.append(&note.margin_start(18).css_classes(["dim-label", "caption"]).build());
        fill_row(item, &row);
        name_row(item, &format!("{name}, {audience}"));
    }
}
