//! The `win.` actions that buttons, menu items and shortcuts share.

use gtk::gio;
use gtk::prelude::*;

use super::action::{action, command, enable_when, state, task};
use super::layout::Window;
use super::{exercises, friend, opening, saving, sharing};
use crate::coach::Effort;
use crate::controller::{Activity, Brush, Command, Controller, Tool};
use crate::document::Direction;
use crate::game::Color;
use crate::library::Pattern;
use crate::record::{self, NodeId, Shape};
use crate::render::Format;
use crate::text::gettext;
use crate::text::window::swap_rule_explained;
use crate::ui::compat;
use crate::ui::dialogs::{
    InformationDialog, NewGameDialog, Preferences, RulesDialog, ShortcutsDialog,
};
use crate::ui::driver::Topic;
use crate::ui::library::{LibraryDialog, Subject};
use crate::ui::panel::Page;
use crate::ui::widget::{on, present_over};

pub fn add(window: &Window) {
    add_play(window);
    add_tree(window);
    add_set_up(window);
    add_drawing(window);
    add_view(window);
    add_coach(window);
    exercises::add(window);
    friend::add(window);
    add_files(window);
    add_library(window);
    add_dialogs(window);
}

fn add_play(window: &Window) {
    task(window, "reset", friend::reset);
    command(window, "rematch", Command::Rematch, |controller| !controller.is_with_friend());
    command(window, "swap", Command::Swap, Controller::can_swap);
    command(window, "pass", Command::Pass, Controller::can_pass);
    enable_when(window, &task(window, "resign", friend::resign), Controller::can_resign);
    command(window, "undo", Command::Undo, Controller::can_undo);
    command(window, "redo", Command::Redo, Controller::can_redo);
    command(window, "move-now", Command::MoveNow, Controller::is_thinking);
    let play = action(window, "play", |window| {
        window.driver().send(Command::PlayOrPause);
        if !window.driver().controller().needs_play() {
            window.show_toast(&gettext("Choose a computer for Red or Blue, and it will play."));
        }
    });
    enable_when(window, &play, Controller::can_play);
    command(window, "next-level", Command::NextLevel, |controller| {
        controller.next_level().is_some()
    });
    let swap_rule = state(window, "swap-rule", Controller::has_swap_rule, set_swap_rule);
    enable_when(window, &swap_rule, |controller| !controller.is_with_friend());
}

fn set_swap_rule(window: &Window, on: bool) {
    window.driver().settings().set_swap_rule(on);
    window.driver().send(Command::SetSwapRule(on));
    if window.driver().controller().game().info.swap_rule != Some(on) {
        window.show_toast(&gettext("This applies from the next game."));
    } else if on {
        window.show_toast(&swap_rule_explained());
    }
}

fn add_tree(window: &Window) {
    command(window, "promote", Command::Promote, Controller::can_promote);
    command(window, "delete", Command::Delete, |controller| {
        controller.shown() != NodeId::ROOT && !controller.is_with_friend()
    });
    command(window, "go-live", Command::ShowLive, |_| true);
    for (name, direction) in [
        ("go-start", Direction::Start),
        ("go-back", Direction::Back),
        ("go-forward", Direction::Forward),
        ("go-end", Direction::End),
    ] {
        command(window, name, Command::Go(direction), move |controller| {
            controller.can_go(direction)
        });
    }
}

fn add_set_up(window: &Window) {
    const BRUSHES: [(&str, Brush); 3] = [
        ("red", Brush::Stone(Color::Red)),
        ("blue", Brush::Stone(Color::Blue)),
        ("eraser", Brush::Eraser),
    ];
    let set_up = state(
        window,
        "set-up",
        |controller| matches!(controller.activity(), Activity::SettingUp(_)),
        |window, on| window.driver().send(Command::SetUp(on.then_some(Brush::Stone(Color::Red)))),
    );
    enable_when(window, &set_up, |controller| !controller.is_with_friend());
    state(
        window,
        "brush",
        |controller| {
            let is_in_use =
                |(_, brush): &&(_, Brush)| controller.activity() == Activity::SettingUp(*brush);
            BRUSHES.iter().find(is_in_use).map(|(name, _)| name.to_string()).unwrap_or_default()
        },
        |window, chosen| {
            let brush = BRUSHES.iter().find(|(name, _)| *name == chosen).map(|&(_, brush)| brush);
            window.driver().send(Command::SetUp(brush));
        },
    );
    state(
        window,
        "to-move",
        |controller| controller.position().to_move.keyword().to_owned(),
        |window, chosen| {
            if let Some(color) = Color::BOTH.into_iter().find(|color| color.keyword() == chosen) {
                window.driver().send(Command::SetToMove(color));
            }
        },
    );
}

fn add_drawing(window: &Window) {
    state(
        window,
        "draw",
        |controller| controller.tool().is_some(),
        |window, on| {
            window.driver().send(Command::SetTool(on.then_some(Tool::Mark(Shape::Circle))));
            window.board().grab_focus();
        },
    );
}

fn add_view(window: &Window) {
    for key in ["labels", "coords", "colors", "move-numbers"] {
        window.add_action(&gio::PropertyAction::new(key, window.driver().settings(), key));
    }
    action(window, "focus-board", |window| _ = window.board().grab_focus());
    action(window, "zoom-in", |window| window.board().zoom_by(1.4, None));
    action(window, "zoom-out", |window| window.board().zoom_by(1.0 / 1.4, None));
    action(window, "zoom-to-fit", |window| window.board().zoom_by(0.0, None));
    let panel = gio::SimpleAction::new_stateful("panel", None, &false.to_variant());
    on(window, &panel, "change-state", |window| match window.page() {
        Some(_) => window.close_panel(),
        None => window.open_panel(None),
    });
    window.add_action(&panel);
}

fn add_coach(window: &Window) {
    let hint = action(window, "hint", |window| {
        window.board().grab_focus();
        window.driver().send(Command::Hint);
    });
    enable_when(window, &hint, Controller::can_hint);
    command(window, "play-on", Command::PlayOn, |controller| controller.objection().is_some());
    let heat_map = state(window, "heat-map", Controller::shows_heat_map, |window, on| {
        window.driver().send(Command::SetHeatMap(on));
    });
    let connections = state(window, "connections", Controller::shows_connections, |window, on| {
        window.driver().send(Command::SetConnections(on));
    });
    let analysis = state(window, "analysis", Controller::is_analysing, |window, on| {
        if on && window.page() != Some(Page::Explore) {
            window.open_panel(Some(Page::Coach));
        }
        window.driver().send(Command::SetAnalysing(on));
    });
    let review = action(window, "review", |window| {
        window.board().grab_focus();
        window.open_panel(Some(Page::Review));
        let is_due = |it: &Controller| it.review_progress().is_none() && !it.report().is_complete();
        if is_due(&window.driver().controller()) {
            window.driver().send(Command::Review(Effort::NORMAL));
        }
    });
    [heat_map, connections, analysis, review]
        .iter()
        .for_each(|it| enable_when(window, it, Controller::may_consult));
    action(window, "learn", |window| window.open_panel(Some(Page::Learn)));
}

fn add_files(window: &Window) {
    task(window, "open", opening::open);
    task(window, "paste", opening::paste);
    task(window, "save", saving::save);
    task(window, "save-as", saving::save_as);
    for format in Format::ALL {
        task(window, &format!("export-{}", format.extension()), move |it| {
            sharing::export_picture(it, format)
        });
    }
    task(window, "export-game", sharing::export_game);
    task(window, "copy-picture", sharing::copy_picture);
    action(window, "copy-text", |window| sharing::copy_diagram(window, record::to_text));
    action(window, "copy-hexwiki", |window| sharing::copy_diagram(window, record::to_hexwiki));
    action(window, "copy-link", |window| {
        sharing::copy_moves(window, record::to_hexworld, &gettext("Link copied"))
    });
    action(window, "copy-moves", |window| {
        sharing::copy_moves(window, record::to_move_list, &gettext("Move list copied"));
    });
}

fn add_library(window: &Window) {
    let show = |window: &Window, subject| {
        present_over(&LibraryDialog::new(window.driver(), subject), window)
    };
    action(window, "library", move |window| show(window, Subject::Everything));
    action(window, "explore", |window| window.open_panel(Some(Page::Explore)));
    let position = action(window, "find-position", move |window| {
        window.driver().send(Command::ConsultLibrary);
        let position = window.driver().controller().position().clone();
        show(window, Subject::Position(Box::new(position)));
    });
    let shape = action(window, "find-shape", move |window| {
        let shape = |it: &Controller| Pattern::of(&it.position().board, it.region()?);
        let Some(pattern) = shape(&window.driver().controller()) else {
            window.driver().send(Command::SetTool(Some(Tool::Select)));
            window.board().grab_focus();
            return window.show_toast(&gettext("First select a region with a stone in it."));
        };
        window.driver().send(Command::ConsultLibrary);
        show(window, Subject::Shape(pattern));
    });
    [position, shape].iter().for_each(|it| enable_when(window, it, Controller::may_consult));
    for (name, forward) in [("previous-game", false), ("next-game", true)] {
        let (step, driver) =
            (action(window, name, move |it| it.driver().step(forward)), window.driver().clone());
        window.driver().watch(&[Topic::Game, Topic::Library], &step, move |step, _| {
            step.set_enabled(driver.can_step(forward));
        });
    }
}

fn add_dialogs(window: &Window) {
    action(window, "information", |window| {
        present_over(&InformationDialog::new(window.driver()), window)
    });
    action(window, "new-game", |window| {
        // Space must not press the button that opened the dialog once more, when the game begins.
        window.board().grab_focus();
        present_over(&NewGameDialog::new(window.driver()), window);
    });
    action(window, "preferences", |window| {
        present_over(&Preferences::new(window.driver()), window)
    });
    action(window, "shortcuts", |window| present_over(&ShortcutsDialog::default(), window));
    action(window, "rules", |window| {
        present_over(&RulesDialog::new(window.driver().settings().look()), window);
    });
    action(window, "about", compat::show_about);
}
