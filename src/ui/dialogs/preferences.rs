//! The preferences, each bound to its setting.

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use super::engine::EngineDialog;
use super::illustration::position;
use crate::render::{Choice, Layout, Overlay, Scene, Scheme, Shading, Style};
use crate::text::window::shortened;
use crate::text::{fill, gettext};
use crate::ui::board::diagram;
use crate::ui::driver::Driver;
use crate::ui::settings::{Program, Settings};
use crate::ui::widget::{on, present_over, set_accessible_name};

/// Seconds, in the order of the list.
const PACES: [f64; 3] = [1.2, 0.4, 0.05];

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/hexgame/Hex/ui/preferences.ui")]
    pub struct Preferences {
        #[template_child]
        pub preview: TemplateChild<adw::Bin>,
        #[template_child]
        pub orientation: TemplateChild<adw::ComboRow>,
        #[template_child]
        pub stones: TemplateChild<adw::ComboRow>,
        #[template_child]
        pub shading: TemplateChild<adw::ComboRow>,
        #[template_child]
        pub palette: TemplateChild<adw::ComboRow>,
        #[template_child]
        pub pace: TemplateChild<adw::ComboRow>,
        #[template_child]
        pub upside_down: TemplateChild<gtk::Switch>,
        #[template_child]
        pub stone_marks: TemplateChild<gtk::Switch>,
        #[template_child]
        pub sounds: TemplateChild<gtk::Switch>,
        #[template_child]
        pub thinking_time: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub relay: TemplateChild<adw::EntryRow>,
        #[template_child]
        pub add_engine: TemplateChild<gtk::Button>,
        #[template_child]
        pub engines: TemplateChild<gtk::ListBox>,
    }
}

composite_widget!(dialog Preferences);

impl Preferences {
    pub fn new(driver: &Driver) -> Preferences {
        let dialog: Preferences = glib::Object::new();
        let (imp, settings) = (dialog.imp(), driver.settings());
        dialog.add_preview(settings);
        bind_choice::<Layout>(settings, "orientation", &imp.orientation);
        bind_choice::<Style>(settings, "stones", &imp.stones);
        bind_choice::<Shading>(settings, "shading", &imp.shading);
        bind_choice::<Scheme>(settings, "palette", &imp.palette);
        bind(settings, "upside-down", &*imp.upside_down, "active").build();
        bind(settings, "stone-marks", &*imp.stone_marks, "active").build();
        bind(settings, "sounds", &*imp.sounds, "active").build();
        bind(settings, "relay", &*imp.relay, "text").build();
        bind(settings, "thinking-time", &*imp.thinking_time, "value").build();
        bind(settings, "pace", &*imp.pace, "selected")
            .transform_to(|_, pace: f64| {
                let gap = |&index: &u32| (PACES[index as usize] - pace).abs();
                (0..PACES.len() as u32).min_by(|a, b| gap(a).total_cmp(&gap(b)))
            })
            .transform_from(|_, index: u32| PACES.get(index as usize).copied())
            .build();
        dialog.connect_close_request(|dialog| {
            // Takes in a number that is still being typed.
            dialog.imp().thinking_time.update();
            glib::Propagation::Proceed
        });

        let (for_list, for_adding) = (driver.clone(), driver.clone());
        dialog.list_engines(driver);
        on(&dialog, settings, "programs-changed", move |dialog| dialog.list_engines(&for_list));
        on(&dialog, &*imp.add_engine, "clicked", move |dialog| {
            present_over(&EngineDialog::new(&for_adding, None), dialog);
        });
        dialog
    }

    fn add_preview(&self, settings: &Settings) {
        let (for_drawing, sample) = (settings.clone(), position(7, "d4 e3 c3 c6 e5 b5"));
        let preview = diagram(150, Overlay::default(), move || {
            Scene::of_position(&sample).with_look(for_drawing.look().without_text())
        });
        settings.on_look_change(&preview, WidgetExt::queue_draw);
        self.imp().preview.set_child(Some(&preview));
    }

    fn list_engines(&self, driver: &Driver) {
        let (list, programs) = (&self.imp().engines, driver.settings().programs());
        std::iter::from_fn(|| list.row_at_index(0)).for_each(|row| list.remove(&row));
        list.set_visible(!programs.is_empty());
        programs.into_iter().for_each(|program| list.append(&self.engine_row(driver, program)));
    }

    fn engine_row(&self, driver: &Driver, program: Program) -> adw::ActionRow {
        let [name, command] = [&*program.name, &program.command]
            .map(|text| glib::markup_escape_text(&shortened(text, 200)));
        let row = adw::ActionRow::builder().title(name).subtitle(command).activatable(true);
        let row = row.title_lines(1).subtitle_lines(1).build();
        let remove = gtk::Button::builder().icon_name("user-trash-symbolic").css_classes(["flat"]);
        let remove = remove.valign(gtk::Align::Center).build();
        let label = fill(&gettext("Remove {engine}"), &[("engine", &shortened(&program.name, 24))]);
        remove.set_tooltip_text(Some(&label));
        remove.reset_relation(gtk::AccessibleRelation::LabelledBy);
        set_accessible_name(&remove, &label);
        row.add_suffix(&remove);

        let (settings, name, driver) =
            (driver.settings().clone(), program.name.clone(), driver.clone());
        remove.connect_clicked(move |_| settings.replace_program(Some(&name), None));
        on(self, &row, "activated", move |dialog| {
            present_over(&EngineDialog::new(&driver, Some(program.clone())), dialog);
        });
        row
    }
}

fn bind<'a>(
    settings: &'a Settings,
    key: &'a str,
    widget: &'a impl ObjectType,
    property: &'a str,
) -> glib::object::BindingBuilder<'a, 'static, 'static> {
    settings.bind_property(key, widget, property).bidirectional().sync_create()
}

fn bind_choice<T: Choice>(settings: &Settings, key: &str, row: &adw::ComboRow) {
    bind(settings, key, row, "selected")
        .transform_to(|_, keyword: String| Some(T::named(&keyword).index() as u32))
        .transform_from(|_, index: u32| Some(T::at(index as usize).keyword()))
        .build();
}
