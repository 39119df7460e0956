//! The side panel: a stack of pages beside the board, or a sheet under it in an upright window.
//!
//! Each page is built when it is first shown, so that it costs nothing at start-up.

mod analyst;
mod coach_page;
mod exercise_page;
mod graph;
mod learn_page;
mod moves_page;
mod review_page;
mod tree_drawing;
mod tree_layout;
mod tree_view;

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use adw::prelude::*;
use gtk::{Orientation, glib};

use super::template::{Template, after_next_frame};
use super::window::Window;
use crate::coach::lessons;
use crate::controller::{Command, Controller};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Moves,
    Coach,
    Review,
    Learn,
}

impl Page {
    const ALL: [Page; 4] = [Page::Moves, Page::Coach, Page::Review, Page::Learn];

    /// In `panel.ui`.
    fn name(self) -> &'static str {
        ["moves", "coach", "review", "learn"][self as usize]
    }

    fn build(self, window: &Rc<Window>) -> gtk::Widget {
        match self {
            Page::Moves => moves_page::build(window),
            Page::Coach => coach_page::build(window),
            Page::Review => review_page::build(window),
            Page::Learn => learn_page::build(window),
        }
    }
}

#[derive(Default)]
pub struct Panel {
    frame: OnceCell<Template>,
    /// Held so that they stay in GTK's cache.
    icons: OnceCell<[gtk::IconPaintable; 4]>,
    is_open: Cell<bool>,
    is_analysing: Cell<bool>,
    /// Whether it lies under the board, in a window that is not tall.
    is_sheet: Cell<bool>,
}

impl Panel {
    /// An exercise covers the pages without changing this.
    pub fn is_showing(&self, page: Page) -> bool {
        self.is_open.get() && self.page() == Some(page)
    }

    pub fn is_cramped(&self) -> bool {
        self.is_open.get() && self.is_sheet.get()
    }

    fn page(&self) -> Option<Page> {
        let name = self.frame.get()?.get::<adw::ViewStack>("pages").visible_child_name()?;
        Page::ALL.into_iter().find(|page| page.name() == name)
    }
}

pub fn attach(window: &Rc<Window>) {
    let watched = window.clone();
    window.add_state(
        "panel",
        move |_| watched.panel.is_open.get(),
        |window, on| match on {
            true => show(window, window.panel.page().unwrap_or(Page::Moves)),
            false => close(window),
        },
    );
    let watched = window.clone();
    window.add_state(
        "analysis",
        move |_| watched.panel.is_analysing.get() && watched.panel.is_showing(Page::Coach),
        |window, on| {
            window.panel.is_analysing.set(on);
            show(window, Page::Coach);
        },
    );
    window.add_action("review", |window| {
        show(window, Page::Review);
        let is_due = |controller: &Controller| {
            controller.review_progress().is_none() && !controller.report().is_complete()
        };
        if is_due(&window.driver.controller()) {
            window.send(Command::Review);
        }
    });
    window.add_action("learn", |window| show(window, Page::Learn));
    window.add_action("first-lesson", |window| {
        show(window, Page::Learn);
        exercise_page::start(window, lessons::task(0, 0));
    });
    exercise_page::add_actions(window);

    let warmed = window.clone();
    after_next_frame(&window.widget, move || preload_icons(&warmed));

    let arranged = window.clone();
    window.widget.connect_realize(move |widget| {
        let window = arranged.clone();
        if let Some(surface) = widget.surface() {
            surface.connect_layout(move |_, width, height| arrange(&window, width, height));
        }
    });
}

/// GTK draws these on a thread of its own now, instead of on the main loop when the panel opens.
fn preload_icons(window: &Window) {
    const PIXELS: i32 = 16;
    let (theme, widget) =
        (gtk::IconTheme::for_display(&WidgetExt::display(&window.widget)), &window.widget);
    let load = |page: Page| {
        let name = format!("hex-{}-symbolic", page.name());
        theme.lookup_icon(
            &name,
            &[],
            PIXELS,
            widget.scale_factor(),
            widget.direction(),
            gtk::IconLookupFlags::PRELOAD,
        )
    };
    let _ = window.panel.icons.set(Page::ALL.map(load));
}

fn show(window: &Rc<Window>, page: Page) {
    let frame = window.panel.frame.get_or_init(|| build_frame(window));
    window.panel.is_open.set(true);
    window.template.get::<gtk::Widget>("panel").set_visible(true);
    window.send(Command::Practise(None));
    frame.get::<adw::ViewStack>("pages").set_visible_child_name(page.name());
    fill_page(window);
}

fn close(window: &Rc<Window>) {
    window.panel.is_open.set(false);
    window.board.grab_focus();
    window.template.get::<gtk::Widget>("panel").set_visible(false);
    window.send(Command::Practise(None));
}

fn build_frame(window: &Rc<Window>) -> Template {
    let (frame, switched) = (Template::load("panel"), window.clone());
    frame
        .get::<adw::ViewStack>("pages")
        .connect_visible_child_notify(move |_| fill_page(&switched));
    let modes: gtk::Stack = frame.get("modes");
    window.template.get::<gtk::Box>("panel").append(&modes);
    window.driver.watch(move |controller| {
        modes.set_visible_child_name(if controller.exercise().is_some() {
            "exercise"
        } else {
            "pages"
        });
    });
    frame
}

fn fill_page(window: &Rc<Window>) {
    if let Some((frame, page)) = window.panel.frame.get().zip(window.panel.page()) {
        let (holder, filling) = (frame.get::<adw::Bin>(page.name()), window.clone());
        let fill = move || {
            if holder.child().is_none() {
                holder.set_child(Some(&page.build(&filling)));
            }
        };
        // A new page and a smaller board are too much for one frame. The tree is light, and takes the keys.
        if page == Page::Moves { fill() } else { after_next_frame(&window.widget, fill) }
    }
    window.driver.refresh();
}

/// Calls `watcher` after every command while `widget` is on screen, and when it comes on screen.
fn watch_while_shown(
    window: &Rc<Window>,
    widget: &impl IsA<gtk::Widget>,
    watcher: impl Fn(&Controller) + 'static,
) {
    refresh_on_mapping(window, widget);
    let widget = widget.clone();
    window.driver.watch(move |controller| {
        if widget.is_mapped() {
            watcher(controller);
        }
    });
}

fn refresh_on_mapping(window: &Rc<Window>, widget: &impl IsA<gtk::Widget>) {
    // Mapping may happen in the middle of a refresh.
    let driver = window.driver.clone();
    let refresh = move |_: &_| {
        let driver = driver.clone();
        glib::idle_add_local_full(glib::Priority::HIGH_IDLE, move || {
            driver.refresh();
            glib::ControlFlow::Break
        });
    };
    widget.connect_map(refresh.clone());
    widget.connect_unmap(refresh);
}

fn arrange(window: &Rc<Window>, width: i32, height: i32) {
    const NARROWEST_FOR_TWO_COLUMNS: i32 = 700;
    const TALL: i32 = 800;
    let upright = width < NARROWEST_FOR_TWO_COLUMNS || width < height;
    let (along, across) = match upright {
        true => (Orientation::Vertical, Orientation::Horizontal),
        false => (Orientation::Horizontal, Orientation::Vertical),
    };
    let template = &window.template;
    template.get::<gtk::Box>("panes").set_orientation(along);
    template.get::<gtk::Separator>("panel_separator").set_orientation(across);
    let panel: gtk::Box = template.get("panel");
    panel.set_orientation(along);
    // The sheet grows with the window, and never keeps it from shrinking.
    panel.set_size_request(
        -1,
        if upright { (height * 2 / 5).min(height - 240).max(-1) } else { -1 },
    );
    let is_sheet = upright && height < TALL;
    if window.panel.is_sheet.replace(is_sheet) != is_sheet {
        let driver = window.driver.clone();
        glib::idle_add_local_once(move || driver.refresh());
    }
}
