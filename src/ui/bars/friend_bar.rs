//! Under the board of a friend's game: how the connection stands, what to do next, and the chat.

use std::cell::{Cell, OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use crate::controller::{Command, Controller};
use crate::friend::{Act, Connection, LONGEST_CHAT, Ledger, Order, Way};
use crate::text::friend::window::{Prompt, Step, chat_line, prompt};
use crate::text::gettext;
use crate::ui::driver::{Annotation, Driver, Topic};
use crate::ui::widget::{on, relabel, set_accessible_name, set_css_class, show_text, when_idle};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/hexgame/Hex/ui/friend-bar.ui")]
    pub struct FriendBar {
        #[template_child]
        pub layout: TemplateChild<gtk::Box>,
        #[template_child]
        pub prompt: TemplateChild<gtk::Label>,
        #[template_child]
        pub buttons: TemplateChild<gtk::Box>,
        #[template_child]
        pub other_step: TemplateChild<gtk::Button>,
        #[template_child]
        pub main_step: TemplateChild<gtk::Button>,
        #[template_child]
        pub chat_toggle: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub chat: TemplateChild<gtk::Box>,
        #[template_child]
        pub scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub history: TemplateChild<gtk::Label>,
        #[template_child]
        pub entry: TemplateChild<gtk::Entry>,
        pub driver: OnceCell<Driver>,
        pub shown: RefCell<Option<Prompt>>,
        /// The game that the chat belongs to.
        pub game: Cell<u64>,
        /// How many lines the chat had when it was last shown, and when it was last open.
        pub lines: Cell<Option<u64>>,
        pub lines_read: Cell<u64>,
        /// Whether the bar is narrow, and whether the window is cramped.
        pub room: Cell<(bool, bool)>,
    }
}

composite_widget!(FriendBar);

impl FriendBar {
    pub fn new(driver: &Driver) -> FriendBar {
        let bar: FriendBar = glib::Object::new();
        let imp = bar.imp();
        imp.driver.get_or_init(|| driver.clone());
        imp.entry.set_max_length(LONGEST_CHAT as i32);
        on(&bar, &*imp.main_step, "clicked", |bar| bar.take_step(0));
        on(&bar, &*imp.other_step, "clicked", |bar| bar.take_step(1));
        on(&bar, &*imp.entry, "activate", FriendBar::send_line);
        on(&bar, &*imp.chat_toggle, "toggled", FriendBar::open_or_close_chat);
        let (keys, toggle) = (gtk::ShortcutController::new(), imp.chat_toggle.downgrade());
        let close = gtk::CallbackAction::new(move |_, _| {
            toggle.upgrade().inspect(|toggle| toggle.set_active(false));
            glib::Propagation::Stop
        });
        keys.add_shortcut(gtk::Shortcut::new(
            gtk::ShortcutTrigger::parse_string("Escape"),
            Some(close),
        ));
        imp.chat.add_controller(keys);
        // The newest line stays in view. A layout is under way when the height changes.
        on(&bar, &imp.scroller.vadjustment(), "notify::upper", |bar| {
            when_idle(&bar.imp().scroller.vadjustment(), |it| it.set_value(it.upper()));
        });
        driver.watch(&[Topic::Game, Topic::Friend], &bar, FriendBar::show);
        bar
    }

    /// In a narrow bar two buttons go under the words. A cramped window has no room for the chat.
    pub fn adapt(&self, is_narrow: bool, is_cramped: bool) {
        let imp = self.imp();
        set_css_class(self, "narrow", is_narrow);
        if imp.room.replace((is_narrow, is_cramped)) != (is_narrow, is_cramped) {
            self.show(&self.driver().controller());
        }
    }

    /// Opens the chat and gives it the keyboard, or closes it if it has that already.
    pub fn toggle_chat(&self) {
        let imp = self.imp();
        let has_keyboard = imp.entry.state_flags().contains(gtk::StateFlags::FOCUS_WITHIN);
        imp.chat_toggle.set_active(!has_keyboard);
        if !has_keyboard {
            imp.entry.grab_focus_without_selecting();
        }
    }

    fn driver(&self) -> &Driver {
        self.imp().driver.get().expect("`new` has set it")
    }

    fn show(&self, controller: &Controller) {
        let (imp, standing) = (self.imp(), controller.standing());
        let (is_narrow, is_cramped) = imp.room.get();
        let has_chat = !is_cramped && standing.is_some_and(|it| it.has_met && it.way != Way::Links);
        imp.chat_toggle.set_visible(has_chat);
        imp.chat.set_visible(has_chat && imp.chat_toggle.is_active());
        let game = controller.document().friend.map_or(0, |friend| friend.id);
        if imp.game.replace(game) != game {
            imp.lines.take();
        }
        let unread = standing.and_then(|it| self.show_chat(&it.ledger));
        set_css_class(&*imp.chat_toggle, "accent", unread.is_some());

        let prompt = prompt(controller);
        let Some(Prompt { text, steps, is_question }) = &prompt else {
            return drop(imp.shown.take());
        };
        let is_connected = standing.is_some_and(|it| it.connection == Connection::Connected);
        let unread = unread.filter(|_| is_connected && !is_question);
        let steps = if unread.is_some() { &[][..] } else { steps };
        imp.prompt.set_lines(if unread.is_some() { 2 } else { 8 });
        show_text(&imp.prompt, unread.as_ref().unwrap_or(text));
        set_css_class(&*imp.prompt, "heading", *is_question);
        let is_stacked = is_narrow && steps.len() > 1;
        imp.layout.set_orientation(if is_stacked {
            gtk::Orientation::Vertical
        } else {
            gtk::Orientation::Horizontal
        });
        imp.buttons.set_visible(!steps.is_empty());
        for (button, step) in [&imp.main_step, &imp.other_step]
            .into_iter()
            .zip([0, 1].map(|it| steps.iter().rev().nth(it)))
        {
            button.set_visible(step.is_some());
            step.inspect(|step| relabel(button, &step.label()));
        }
        set_css_class(
            &*imp.main_step,
            "suggested-action",
            !matches!(steps.last(), Some(Step::Stop | Step::AllowCoach)),
        );
        if imp.shown.replace(prompt.clone()).is_none_or(|before| before.text != *text) {
            self.driver().annotate(Annotation::Speech(text.clone()));
        }
    }

    /// Returns the friend's last line, if it has not been read.
    fn show_chat(&self, ledger: &Ledger) -> Option<String> {
        let (imp, count) = (self.imp(), ledger.chat_count());
        let last = ledger.chat().back().filter(|line| line.from != ledger.role);
        let (last, before) =
            (last.map(|line| chat_line(line, ledger)), imp.lines.replace(Some(count)));
        let lines: Vec<String> = ledger.chat().iter().map(|line| chat_line(line, ledger)).collect();
        show_text(&imp.history, &lines.join("\n"));
        imp.scroller.set_visible(!lines.is_empty());
        let has_news = before.is_some_and(|before| before + 1 == count);
        if let Some(line) = last.as_ref().filter(|_| has_news) {
            self.driver().annotate(Annotation::Speech(line.clone()));
        }
        if imp.chat.is_visible() || before.is_none() {
            imp.lines_read.set(count);
        }
        let unread = last.filter(|_| imp.lines_read.get() != count);
        let name =
            if unread.is_some() { gettext("Chat, with a new message") } else { gettext("Chat") };
        set_accessible_name(&*imp.chat_toggle, &name);
        unread
    }

    fn open_or_close_chat(&self) {
        self.show(&self.driver().controller());
        match self.imp().chat_toggle.is_active() {
            true => _ = self.imp().entry.grab_focus_without_selecting(),
            false => _ = self.activate_action("win.focus-board", None),
        }
    }

    fn send_line(&self) {
        let entry = &self.imp().entry;
        self.driver().send(Command::Friend(Order::Act(Act::Chat(entry.text().into()))));
        entry.set_text("");
    }

    /// `place` counts from the last button.
    fn take_step(&self, place: usize) {
        let step = self
            .imp()
            .shown
            .borrow()
            .as_ref()
            .and_then(|it| it.steps.iter().rev().nth(place).copied());
        let standing = self.driver().controller().standing().cloned();
        let _ = self.activate_action("win.focus-board", None);
        let order = match (step, standing) {
            (Some(Step::CopyInvitation | Step::CopyLink), _) => {
                return self.activate_action("win.copy-for-friend", None).unwrap_or_default();
            }
            (Some(Step::PasteLink), _) => {
                return self.activate_action("win.paste", None).unwrap_or_default();
            }
            (Some(Step::Resume | Step::TryAgain), _) => Order::Connect,
            (Some(Step::Stop), _) => Order::Disconnect,
            (Some(Step::Admit(peer, is_welcome)), _) => Order::Admit(peer, is_welcome),
            (Some(Step::TakeBack(allowed)), Some(it)) => {
                Order::Act(it.ledger.game().take_back_answer(allowed))
            }
            (Some(Step::Rematch), _) => Order::Act(Act::Rematch),
            (Some(Step::AllowCoach), _) => Order::Act(Act::AllowCoach(true)),
            (Some(Step::TakeBack(_)), None) | (None, _) => return,
        };
        self.driver().send(Command::Friend(order));
    }
}
