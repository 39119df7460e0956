//! A choice among games: the recent ones, or those of a collection.

use std::rc::Rc;

use adw::prelude::*;
use gtk::{glib, pango};

use crate::controller::Command;
use crate::record::Game;
use crate::text::records;
use crate::text::window::{shortened, size_name};
use crate::ui::board::{Look, Overlay, Scene, diagram};
use crate::ui::template::{Template, fill_row};
use crate::ui::window::Window;

/// Each game comes with the date to show if it states none.
pub fn choose_game(window: &Rc<Window>, title: &str, games: Vec<(Game, String)>) {
    let template = Template::load("game-list");
    template.get::<gtk::Window>("dialog").set_title(Some(title));
    template.get::<gtk::Widget>("empty").set_visible(games.is_empty());
    template.get::<gtk::Widget>("scroller").set_visible(!games.is_empty());

    // Rows find their game by position, so the model only counts them.
    let model = gtk::StringList::new(&vec![""; games.len()]);
    let games = Rc::new(games);
    let (listed, look) = (games.clone(), window.look.get());
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_bind(move |_, item| {
        if let Some(item) = item.downcast_ref::<gtk::ListItem>() {
            fill_row(item, &row(&listed[item.position() as usize], look));
        }
    });
    let list: gtk::ListView = template.get("list");
    list.set_factory(Some(&factory));
    list.set_model(Some(&gtk::NoSelection::new(Some(model))));

    let (dialog, window) = (template.present(&window.widget), window.clone());
    list.connect_activate(glib::clone!(
        #[weak]
        dialog,
        move |_, index| {
            window.send(Command::Open(games[index as usize].0.clone()));
            dialog.close();
        }
    ));
}

fn row((game, other_date): &(Game, String), look: Look) -> gtk::Box {
    let line = |text: &str, classes: &[&str]| {
        let label =
            gtk::Label::builder().label(shortened(text, 200)).css_classes(classes).xalign(0.0);
        label.ellipsize(pango::EllipsizeMode::End).single_line_mode(true).build()
    };
    let date = if game.info.date.is_empty() { other_date } else { &game.info.date };
    let facts = [date.clone(), size_name(game.size())];
    let facts: Vec<String> = facts.into_iter().filter(|fact| !fact.is_empty()).collect();
    let text = gtk::Box::new(gtk::Orientation::Vertical, 2);
    text.set_valign(gtk::Align::Center);
    text.append(&line(&records::players(game), &["heading"]));
    text.append(&line(&records::result(game), &[]));
    text.append(&line(&facts.join(" · "), &["dim-label", "caption"]));

    let row = gtk::Box::builder().spacing(12).margin_top(6).margin_bottom(6).build();
    row.append(&thumbnail(game, look));
    row.append(&text);
    row
}

fn thumbnail(game: &Game, look: Look) -> gtk::DrawingArea {
    let scene = Scene::of_position(&game.position(game.end())).with_look(look.without_text());
    let picture = diagram(72, Overlay::default(), move || scene.clone());
    picture.set_content_width(116);
    picture
}
