//! The part of New Game that is for a friend elsewhere: the games to join, and the way to invite.

use std::cell::{OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use crate::friend::{HAS_NETWORK, LONGEST_NAME, Link, Way, watch_offers};
use crate::text::coach::sentences;
use crate::text::friend::{name_or_friend, window as words};
use crate::text::gettext;
use crate::ui::job::Job;
use crate::ui::settings::Settings;
use crate::ui::widget::{on, show_text};

/// Each with its name in the settings, in the order of the list.
const WAYS: [&str; 3] = ["links", "local", "internet"];

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/hexgame/Hex/ui/friend-options.ui")]
    pub struct FriendOptions {
        #[template_child]
        pub name: TemplateChild<adw::EntryRow>,
        #[template_child]
        pub offers: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub paste: TemplateChild<adw::ActionRow>,
        #[template_child]
        pub way: TemplateChild<adw::ComboRow>,
        #[template_child]
        pub note: TemplateChild<gtk::Label>,
        pub settings: OnceCell<Settings>,
        /// It looks for games on the local network, and only while this is on the screen.
        pub search: RefCell<Option<Job>>,
        pub found: RefCell<Vec<Link>>,
    }
}

composite_widget!(FriendOptions);

impl FriendOptions {
    pub fn new(settings: &Settings) -> FriendOptions {
        let options: FriendOptions = glib::Object::new();
        let imp = options.imp();
        imp.settings.get_or_init(|| settings.clone());
        imp.name
            .delegate()
            .and_downcast::<gtk::Text>()
            .inspect(|it| it.set_max_length(LONGEST_NAME as i32));
        let names = [gettext("By links"), gettext("This network"), gettext("The internet")];
        let usable = if HAS_NETWORK { WAYS.len() } else { 1 };
        imp.way.set_model(Some(&names.into_iter().take(usable).collect::<gtk::StringList>()));
        let last = WAYS[..usable].iter().position(|way| *way == settings.friend_way());
        imp.way.set_selected(last.unwrap_or(0) as u32);
        options.describe_way();
        on(&options, &*imp.way, "notify::selected", FriendOptions::describe_way);
        options.connect_map(FriendOptions::look_for_games);
        options.connect_unmap(|options| drop(options.imp().search.take()));
        options
    }

    pub fn name(&self) -> &adw::EntryRow {
        &self.imp().name
    }

    pub fn way_row(&self) -> &adw::ComboRow {
        &self.imp().way
    }

    pub fn way(&self) -> Way {
        let relay = self.imp().settings.get().map(|it| it.relay().trim().to_owned());
        match self.way_name() {
            "local" => Way::Local,
            "internet" => Way::Internet(relay.filter(|relay| !relay.is_empty())),
            _ => Way::Links,
        }
    }

    /// For the settings.
    pub fn way_name(&self) -> &'static str {
        WAYS.get(self.imp().way.selected() as usize).unwrap_or(&WAYS[0])
    }

    /// Calls `join` with a game from the local network, or with `None` for the link on the clipboard.
    pub fn connect_join(&self, join: impl Fn(Option<Link>) + Clone + 'static) {
        let options = self.downgrade();
        self.imp().offers.connect_row_activated(move |_, row| {
            let (Some(options), join) = (options.upgrade(), join.clone()) else { return };
            let offer = options.imp().found.borrow().get(row.index() as usize).cloned();
            glib::spawn_future_local(async move {
                match offer.is_some() || options.has_link_to_paste().await {
                    true => join(offer),
                    false => options.imp().paste.set_subtitle(&gettext(
                        "The clipboard holds no invitation. Copy it first.",
                    )),
                }
            });
        });
    }

    async fn has_link_to_paste(&self) -> bool {
        let text = self.clipboard().read_text_future().await.ok().flatten();
        text.is_some_and(|text| Link::find(&text).is_some())
    }

    fn describe_way(&self) {
        let way = self.way();
        let listing = (way == Way::Local)
            .then(|| gettext("Others on it see your name, and can ask to join."));
        show_text(&self.imp().note, &sentences([Some(words::way(&way, &[])), listing]));
    }

    fn look_for_games(&self) {
        let options = self.downgrade();
        let job = Job::start(
            |worker| watch_offers(&worker.stop, |offers| worker.send(offers)),
            move |offers| _ = options.upgrade().map(|options| options.list(offers)),
        );
        self.imp().search.replace(Some(job));
    }

    /// Rows that stay are left alone, so that they keep the focus.
    fn list(&self, offers: Vec<Link>) {
        let imp = self.imp();
        let is_same =
            |a: &Link, b: &Link| (a.sender(), &a.name, a.terms) == (b.sender(), &b.name, b.terms);
        let mut found = imp.found.take();
        for index in (0..found.len()).rev() {
            match offers.iter().find(|offer| is_same(offer, &found[index])) {
                Some(offer) => found[index] = offer.clone(),
                None => {
                    found.remove(index);
                    imp.offers.row_at_index(index as i32).inspect(|row| imp.offers.remove(row));
                }
            }
        }
        for offer in offers {
            if !found.iter().any(|known| is_same(known, &offer)) {
                imp.offers.insert(&offer_row(&offer), found.len() as i32);
                found.push(offer);
            }
        }
        imp.found.replace(found);
    }
}

fn offer_row(offer: &Link) -> adw::ActionRow {
    let [name, terms] = [name_or_friend(&offer.name), words::terms(&offer.terms)]
        .map(|it| glib::markup_escape_text(&it));
    let row = adw::ActionRow::builder()
        .title(name)
        .subtitle(terms)
        .title_lines(1)
        .activatable(true)
        .build();
    let arrow = gtk::Image::builder().icon_name("go-next-symbolic");
    row.add_suffix(&arrow.accessible_role(gtk::AccessibleRole::Presentation).build());
    row
}
