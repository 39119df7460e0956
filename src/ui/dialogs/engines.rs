//! The user's own engines: their list in the preferences, and the dialog that adds or edits one.

use std::cell::RefCell;
use std::rc::Rc;

use adw::prelude::*;
use gtk::glib::{self, clone};

use crate::controller::{Command, Control, Program};
use crate::game::Color;
use crate::htp::CommandLine;
use crate::text::window::{control_name, shortened};
use crate::text::{fill, gettext};
use crate::ui::job::Job;
use crate::ui::programs::try_out;
use crate::ui::template::{Template, set_accessible_name, set_css_class, show_text};
use crate::ui::window::Window;

pub(super) fn attach(preferences: &Template, window: &Rc<Window>) {
    let (list, window) = (preferences.get::<gtk::ListBox>("engines"), window.clone());
    fill_list(&list, &window);
    preferences.get::<gtk::Button>("add_engine").connect_clicked(clone!(
        #[weak]
        list,
        move |_| edit(&list, &window, None)
    ));
}

fn fill_list(list: &gtk::ListBox, window: &Rc<Window>) {
    while let Some(row) = list.row_at_index(0) {
        list.remove(&row);
    }
    let programs = window.driver.controller().programs().to_vec();
    list.set_visible(!programs.is_empty());
    for program in programs {
        let [name, command] = [&program.name, &program.command]
            .map(|text| glib::markup_escape_text(&shortened(text, 200)));
        let row = adw::ActionRow::builder()
            .title(name)
            .subtitle(command)
            .title_lines(1)
            .subtitle_lines(1)
            .activatable(true)
            .build();
        let remove = gtk::Button::builder()
            .icon_name("user-trash-symbolic")
            .css_classes(["flat"])
            .valign(gtk::Align::Center)
            .build();
        let label = fill(&gettext("Remove {engine}"), &[("engine", &shortened(&program.name, 24))]);
        remove.set_tooltip_text(Some(&label));
        set_accessible_name(&remove, &label);
        let (edited, removed) = (window.clone(), window.clone());
        row.connect_activated(clone!(
            #[weak]
            list,
            move |_| edit(&list, &edited, Some(program))
        ));
        remove.connect_clicked(clone!(
            #[weak]
            list,
            move |_| replace(&list, &removed, Some(program), None)
        ));
        row.add_suffix(&remove);
        list.append(&row);
    }
}

/// An edited engine keeps its place in the list, and in the game.
fn replace(
    list: &gtk::ListBox,
    window: &Rc<Window>,
    old: Option<&'static Program>,
    new: Option<&'static Program>,
) {
    let controller = window.driver.controller();
    let mut programs = controller.programs().to_vec();
    let sides = Color::BOTH.map(|color| {
        (Some(controller.control(color)) == old.map(Control::Program)).then_some(color)
    });
    drop(controller);
    let place = programs.iter().position(|&program| Some(program) == old);
    programs.splice(place.map_or(programs.len()..programs.len(), |place| place..place + 1), new);
    window.settings.set_programs(&programs);
    window.send(Command::SetPrograms(programs));
    for (color, program) in sides.into_iter().filter_map(|side| side.zip(new)) {
        window.send(Command::SetControl(color, Control::Program(program)));
    }
    fill_list(list, window);
}

fn edit(list: &gtk::ListBox, window: &Rc<Window>, old: Option<&'static Program>) {
    let template = Template::load("engine");
    let [name, command]: [adw::EntryRow; 2] = ["name", "command"].map(|id| template.get(id));
    let (save, test): (gtk::Button, gtk::Button) = (template.get("save"), template.get("test"));
    command.connect_changed(clone!(
        #[weak]
        save,
        #[weak]
        test,
        move |command| {
            [save, test]
                .iter()
                .for_each(|button| button.set_sensitive(!command.text().trim().is_empty()));
        }
    ));
    if let Some(old) = old {
        name.set_text(&old.name);
        command.set_text(&old.command);
    }
    let Some(parent) = list.root().and_downcast::<gtk::Window>() else { return };
    let dialog = template.present(&parent);
    command.grab_focus();
    attach_test(&template, &dialog);

    let window = window.clone();
    save.connect_clicked(clone!(
        #[weak]
        dialog,
        #[weak]
        list,
        #[weak]
        name,
        #[weak]
        command,
        move |_| {
            let taken: Vec<String> = Control::all(window.driver.controller().programs())
                .filter(|&control| Some(control) != old.map(Control::Program))
                .map(control_name)
                .collect();
            let wanted = name_or_default(&name.text(), &command.text());
            let mut names =
                (1..).map(
                    |number| {
                        if number == 1 { wanted.clone() } else { format!("{wanted} {number}") }
                    },
                );
            let name = names.find(|name| !taken.contains(name)).unwrap_or_default();
            replace(&list, &window, old, Some(Program::new(&name, command.text().trim())));
            dialog.close();
        }
    ));
}

fn attach_test(template: &Template, dialog: &gtk::Window) {
    let [name, command]: [adw::EntryRow; 2] = ["name", "command"].map(|id| template.get(id));
    let (outcome, running) = (template.get::<gtk::Label>("outcome"), Rc::new(RefCell::new(None)));
    let stopped = running.clone();
    dialog.connect_unmap(move |_| drop(stopped.take()));
    template.get::<gtk::Button>("test").connect_clicked(clone!(
        #[weak]
        name,
        #[weak]
        command,
        move |_| {
            let program =
                Program::new(&name_or_default(&name.text(), &command.text()), &command.text());
            outcome.remove_css_class("error");
            show_text(&outcome, &gettext("Waiting for the engine…"));
            let outcome = outcome.clone();
            running.replace(Some(Job::start(
                move |stop, send| send(try_out(program, stop)),
                move |result| {
                    set_css_class(&outcome, "error", result.is_err());
                    let (own_name, sentence) =
                        result.unwrap_or_else(|message| (String::new(), message));
                    show_text(&outcome, &sentence);
                    if name.text().is_empty() {
                        name.set_text(&own_name);
                    }
                },
            )));
        }
    ));
}

/// An engine without a name goes by its program's.
fn name_or_default(name: &str, command: &str) -> String {
    let program = CommandLine::parse(command)
        .and_then(|line| Some(line.program().rsplit('/').next()?.to_owned()));
    let names = [Some(name.trim().to_owned()), program];
    names.into_iter().flatten().find(|name| !name.is_empty()).unwrap_or_else(|| gettext("Engine"))
}
