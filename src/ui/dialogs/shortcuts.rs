//! The keyboard shortcuts, and the dialog that lists them.

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use crate::text::gettext;

/// Keys (alternatives apart by spaces), the action that they trigger, and its description. Keys
/// without an action are handled by the widget that has the focus.
type Shortcut = (&'static str, Option<&'static str>, String);

fn game() -> Vec<Shortcut> {
    vec![
        ("<Control>n", Some("win.new-game"), gettext("New game")),
        ("<Control>r", Some("win.reset"), gettext("Reset")),
        ("<Control>p", Some("win.play"), gettext("Play or pause")),
        ("<Control>m", Some("win.move-now"), gettext("Make the computer move now")),
        ("<Control>t", Some("win.swap"), gettext("Swap")),
        ("<Control>z", Some("win.undo"), gettext("Undo")),
        ("<Control><Shift>z <Control>y", Some("win.redo"), gettext("Redo")),
        ("<Control>k", Some("win.chat"), gettext("Chat")),
    ]
}

fn board() -> Vec<Shortcut> {
    vec![
        ("Left Right Up Down", None, gettext("Move the cursor")),
        ("c 3", None, gettext("Go to a cell by typing its name")),
        ("Return space", None, gettext("Place a stone")),
        ("question", None, gettext("Ask the coach about a move")),
        ("period", None, gettext("Have a screen reader say the neighbors")),
        ("comma", None, gettext("Have a screen reader say all stones")),
        ("<Control>d", Some("win.draw"), gettext("Draw on the Board")),
        ("<Control>b", Some("win.focus-board"), gettext("Give the board the keyboard")),
        ("<Control>plus <Control>equal <Control>KP_Add", Some("win.zoom-in"), gettext("Zoom In")),
        ("<Control>minus <Control>KP_Subtract", Some("win.zoom-out"), gettext("Zoom Out")),
        ("<Control>0 <Control>KP_0", Some("win.zoom-to-fit"), gettext("Whole Board")),
    ]
}

fn coach() -> Vec<Shortcut> {
    vec![
        ("F2", Some("win.hint"), gettext("Hint")),
        ("F3", Some("win.analysis"), gettext("Analysis")),
        ("<Shift>F3", Some("win.heat-map"), gettext("Heat Map")),
        ("F4", Some("win.connections"), gettext("Connections")),
        ("F5", Some("win.review"), gettext("Review Game")),
        ("F7", Some("win.explore"), gettext("Opening Explorer")),
        ("<Control>l", Some("win.learn"), gettext("Lessons and Puzzles")),
        ("<Control>Return", Some("win.next-exercise"), gettext("Next exercise")),
        ("Escape", Some("win.leave-exercise"), gettext("Leave the exercise")),
    ]
}

fn moves() -> Vec<Shortcut> {
    vec![
        ("F9", Some("win.panel"), gettext("Show or hide the side panel")),
        ("Page_Up", Some("win.go-back"), gettext("Previous Move")),
        ("Page_Down", Some("win.go-forward"), gettext("Next Move")),
        ("Home", Some("win.go-start"), gettext("First Move")),
        ("End", Some("win.go-end"), gettext("Last Move")),
        ("Left Right Up Down", None, gettext("Move through the list of moves")),
    ]
}

fn files() -> Vec<Shortcut> {
    vec![
        ("<Control>o", Some("win.open"), gettext("Open a game")),
        ("<Control>h", Some("win.library"), gettext("Library")),
        ("<Control>Page_Up", Some("win.previous-game"), gettext("Previous Game")),
        ("<Control>Page_Down", Some("win.next-game"), gettext("Next Game")),
        ("<Control>i", Some("win.information"), gettext("Game Information")),
        ("<Control>s", Some("win.save"), gettext("Save the game")),
        ("<Control><Shift>s", Some("win.save-as"), gettext("Save the game under another name")),
        ("<Control>c", Some("win.copy-link"), gettext("Copy a HexWorld link")),
        ("<Control><Shift>c", Some("win.copy-moves"), gettext("Copy the move list")),
        ("<Control>v", Some("win.paste"), gettext("Paste a game")),
    ]
}

fn general() -> Vec<Shortcut> {
    vec![
        ("F1", Some("win.rules"), gettext("Rules")),
        ("F10", None, gettext("Main Menu")),
        ("<Control>comma", Some("win.preferences"), gettext("Preferences")),
        ("<Control>question", Some("win.shortcuts"), gettext("Keyboard Shortcuts")),
        ("<Control>q <Control>w", Some("window.close"), gettext("Quit")),
    ]
}

fn groups() -> [(String, Vec<Shortcut>); 6] {
    [
        (gettext("Playing"), game()),
        (gettext("On the Board"), board()),
        (gettext("Coach"), coach()),
        (gettext("Moves"), moves()),
        (gettext("Files"), files()),
        (gettext("General"), general()),
    ]
}

/// Unlike an application's accelerators, these leave Ctrl+Z and Ctrl+V to a focused text field.
pub fn shortcut_controller() -> gtk::ShortcutController {
    let controller = gtk::ShortcutController::new();
    for (keys, action, _) in groups().into_iter().flat_map(|(_, shortcuts)| shortcuts) {
        let Some(action) = action else { continue };
        // Menus show the key that was added last.
        for trigger in keys.rsplit(' ').map(gtk::ShortcutTrigger::parse_string) {
            controller
                .add_shortcut(gtk::Shortcut::new(trigger, Some(gtk::NamedAction::new(action))));
        }
    }
    controller
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/hexgame/Hex/ui/shortcuts.ui")]
    pub struct ShortcutsDialog {
        #[template_child]
        pub page: TemplateChild<adw::PreferencesPage>,
    }
}

composite_widget!(dialog ShortcutsDialog);

impl Default for ShortcutsDialog {
    fn default() -> ShortcutsDialog {
        let dialog: ShortcutsDialog = glib::Object::new();
        for (title, shortcuts) in groups() {
            let group = adw::PreferencesGroup::builder().title(title).build();
            for (keys, action, description) in shortcuts {
                let shown = action.and_then(|_| keys.split(' ').next()).unwrap_or(keys);
                let label = gtk::ShortcutLabel::new(&shown.replace(' ', "+"));
                label.set_valign(gtk::Align::Center);
                let row = adw::ActionRow::builder().title(description).build();
                row.add_suffix(&label);
                group.add(&row);
            }
            dialog.imp().page.add(&group);
        }
        dialog
    }
}
