//! The page with the tree of moves and the comment.

use std::rc::Rc;

use gtk::gdk::Key;
use gtk::glib;
use gtk::prelude::*;

use super::tree_view::TreeView;
use super::watch_while_shown;
use crate::controller::{Command, Direction};
use crate::ui::driver::Driver;
use crate::ui::template::Template;
use crate::ui::window::Window;

pub fn build(window: &Rc<Window>) -> gtk::Widget {
    let template = Template::load("moves-page");
    let tree = TreeView::default();
    template.get::<gtk::ScrolledWindow>("scroller").set_child(Some(&tree));
    follow_clicks(&tree, window.driver.clone());
    follow_keys(&tree, window.driver.clone());
    tree.add_controller(wheel(window.driver.clone(), &tree));
    window.board.add_controller(wheel(window.driver.clone(), &tree));
    template.get::<gtk::ScrolledWindow>("scroller").set_direction(gtk::TextDirection::Ltr);
    attach_comment(&template, &window.driver);

    tree.connect_map(|tree| _ = tree.grab_focus());
    let watched = window.clone();
    watch_while_shown(window, &tree.clone(), move |controller| {
        tree.show(controller, watched.look.get())
    });
    template.get("page")
}

fn follow_clicks(tree: &TreeView, driver: Rc<Driver>) {
    let click = gtk::GestureClick::new();
    click.connect_released(move |click, _, x, y| {
        let Some(tree) = click.widget().and_downcast::<TreeView>() else { return };
        tree.grab_focus();
        if let Some(node) = tree.node_at(x, y) {
            driver.send(Command::Show(node));
        }
    });
    tree.add_controller(click);
}

fn follow_keys(tree: &TreeView, driver: Rc<Driver>) {
    let keys = gtk::EventControllerKey::new();
    keys.connect_key_pressed(move |_, key, _, _| {
        let direction = match key {
            Key::Up | Key::KP_Up | Key::Page_Up => Direction::Back,
            Key::Down | Key::KP_Down | Key::Page_Down => Direction::Forward,
            Key::Left | Key::KP_Left => Direction::PreviousVariation,
            Key::Right | Key::KP_Right => Direction::NextVariation,
            Key::Home => Direction::Start,
            Key::End => Direction::End,
            _ => return glib::Propagation::Proceed,
        };
        driver.send(Command::Go(direction));
        glib::Propagation::Stop
    });
    tree.add_controller(keys);
}

/// Steps through the moves, for as long as the tree is on screen.
fn wheel(driver: Rc<Driver>, tree: &TreeView) -> gtk::EventControllerScroll {
    let flags =
        gtk::EventControllerScrollFlags::VERTICAL | gtk::EventControllerScrollFlags::DISCRETE;
    let (wheel, tree) = (gtk::EventControllerScroll::new(flags), tree.clone());
    wheel.connect_scroll(move |_, _, down| {
        if down == 0.0 || !tree.is_mapped() {
            return glib::Propagation::Proceed;
        }
        driver.send(Command::Go(if down > 0.0 { Direction::Forward } else { Direction::Back }));
        glib::Propagation::Stop
    });
    wheel
}

fn attach_comment(template: &Template, driver: &Rc<Driver>) {
    let buffer = template.get::<gtk::TextView>("comment").buffer();
    let text_of =
        |buffer: &gtk::TextBuffer| buffer.text(&buffer.start_iter(), &buffer.end_iter(), true);
    let (placeholder, editor) = (template.get::<gtk::Widget>("placeholder"), driver.clone());
    buffer.connect_changed(move |buffer| {
        placeholder.set_visible(buffer.char_count() == 0);
        editor.send(Command::Comment(text_of(buffer).into()));
    });
    driver.watch(move |controller| {
        // GTK's text cannot hold a NUL, which a file can.
        let comment = controller.game().node(controller.shown()).comment().replace('\0', "");
        if text_of(&buffer) != comment {
            buffer.set_text(&comment);
        }
    });
}
