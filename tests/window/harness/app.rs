//! One running copy of `hex-game`.

use std::fs;
use std::process::Child;
use std::time::{Duration, Instant};

use hex_game::game::{Cell, Color, Size};
use hex_game::render::{Framing, Geometry, Surround, place_of};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::NamedTempFile;

use super::desktop::{PARK_POINTER, other_gtk};
use super::{Desktop, Rgb, Widget, eventually, wait_for};

pub struct App<'a> {
    desktop: &'a Desktop,
    process: Child,
    errors: NamedTempFile,
    application: Widget,
    window: Widget,
    window_id: String,
    board: Widget,
    status: Widget,
}

impl Desktop {
    /// Starts `hex-game` with arguments that are apart by spaces, and waits for its window.
    pub fn launch(&self, arguments: &str) -> App<'_> {
        let root = eventually(|| Widget::root(&self.bus_address));
        let errors = NamedTempFile::new().unwrap();
        let mut command = self.gtk_command(env!("CARGO_BIN_EXE_hex-game"));
        command.args(arguments.split_whitespace()).stderr(errors.reopen().unwrap());
        let process = command.spawn().unwrap();

        let id = process.id();
        let is_ours = |application: &Widget| application.process_id() == Ok(id);
        let application = eventually(|| {
            root.children()?.into_iter().find(is_ours).ok_or("no application".to_owned())
        });
        let window =
            eventually(|| application.children()?.into_iter().next().ok_or("no window".to_owned()));
        let search = match self.is_wayland() {
            true => "search --onlyvisible --class weston".to_owned(),
            false => format!("search --all --onlyvisible --pid {id} --name Hex$"),
        };
        let search: Vec<&str> = search.split(' ').collect();
        let window_id = wait_for(|| self.xdotool(&search).trim().to_owned(), |id| !id.is_empty());
        // With no window manager, a current GTK puts a mirrored window off the screen.
        self.xdotool(&["windowmove", &window_id, "0", "0"]);
        let board = find(&window, |name| name.starts_with("Board") || name.starts_with("Plateau"));
        let states = ["to play", " wins", " de jouer", " gagne"];
        let status = find(&window, |name| states.iter().any(|words| name.contains(words)));
        wait_for(|| eventually(|| board.extents()), |[.., height]| *height > 0.0);

        let app =
            App { desktop: self, process, errors, application, window, window_id, board, status };
        let [left, top, _, height] = app.on_screen(&app.board);
        wait_for(
            || self.screen().pixel((left, top + height)),
            |background| *background != Rgb(0, 0, 0),
        );
        app.focus();
        app
    }
}

#[track_caller]
fn find(parent: &Widget, is_wanted: impl Fn(&str) -> bool) -> Widget {
    eventually(|| parent.find(&is_wanted)?.ok_or("no such widget".to_owned()))
}

impl App<'_> {
    /// Waits for a widget in the main window whose accessible name starts with `name`.
    #[track_caller]
    pub fn widget(&self, name: &str) -> Widget {
        find(&self.window, |found| found.starts_with(name))
    }

    #[track_caller]
    pub fn widget_where(&self, is_wanted: impl Fn(&str) -> bool) -> Widget {
        find(&self.window, is_wanted)
    }

    /// Waits for a widget in a dialog whose accessible name is `name`.
    #[track_caller]
    pub fn in_dialog(&self, name: &str) -> Widget {
        self.in_dialog_where(|found| found.replace('_', "") == name)
    }

    #[track_caller]
    pub fn in_dialog_where(&self, is_wanted: impl Fn(&str) -> bool) -> Widget {
        eventually(|| {
            let windows = self.application.children()?;
            let mut found = windows.iter().skip(1).map(|dialog| dialog.find(&is_wanted));
            found.find_map(Result::transpose).unwrap_or(Err("no dialog has it".to_owned()))
        })
    }

    /// Gives the keyboard to the window, as a window manager would.
    pub fn focus(&self) {
        self.desktop.xdotool(&["windowfocus", "--sync", &self.window_id]);
    }

    pub fn lose_focus(&self) {
        self.desktop.xdotool(&PARK_POINTER);
        let root = self.desktop.xdotool(&["search", "--maxdepth", "0", "--name", ""]);
        self.desktop.xdotool(&["windowfocus", "--sync", root.trim()]);
    }

    /// Gives the keyboard to a dialog, once it is there.
    pub fn focus_dialog(&self, title: &str) {
        let search = ["search", "--onlyvisible", "--name", title];
        let id = wait_for(|| self.desktop.xdotool(&search), |id| !id.is_empty());
        self.desktop.xdotool(&["windowfocus", "--sync", id.trim()]);
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.desktop.xdotool(&[
            "windowsize",
            &self.window_id,
            &width.to_string(),
            &height.to_string(),
        ]);
    }

    pub fn title(&self) -> String {
        eventually(|| self.window.name())
    }

    pub fn width(&self) -> f64 {
        self.window_geometry()[2]
    }

    pub fn room_below_board(&self) -> f64 {
        let [_, top, _, height] = eventually(|| self.board.extents());
        eventually(|| self.window.extents())[3] - top - height
    }

    /// Presses keys such as `ctrl+z Return`.
    pub fn press(&self, keys: &str) {
        self.desktop.xdotool(&Vec::from_iter(["key"].into_iter().chain(keys.split(' '))));
    }

    pub fn type_text(&self, text: &str) {
        self.desktop.xdotool(&["type", text]);
    }

    #[track_caller]
    pub fn click(&self, name: &str) {
        let widget = self.widget(name);
        // GTK 4.22 leaves its parents' padding out of a widget's place, so a click may miss a button.
        if other_gtk().is_some() && widget.is_button() {
            // A menu button has its action on a toggle inside it.
            let clicked = widget.activate().or_else(|_| widget.children()?[0].activate());
            return assert_eq!(clicked, Ok(true));
        }
        let [x, y, width, height] =
            wait_for(|| self.on_screen(&widget), |[.., height]| *height > 0.0);
        self.point_at((x + width / 2.0, y + height / 2.0), &["click", "1"]);
    }

    /// Without a window manager, a dialog opens at the screen's corner.
    #[track_caller]
    pub fn click_in_dialog(&self, name: &str) {
        let widget = self.in_dialog(name);
        let [x, y, width, height] =
            wait_for(|| eventually(|| widget.extents()), |[.., height]| *height > 0.0);
        self.point_at((x + width / 2.0, y + height / 2.0), &["click", "1"]);
    }

    #[track_caller]
    pub fn press_in_dialog(&self, label: &str) {
        let is_wanted = |found: &Widget| {
            Ok(found.name()?.replace('_', "").starts_with(label) && found.is_button())
        };
        let button = eventually(|| {
            let newest = self.application.children()?.pop().ok_or("no window")?;
            newest.find_where(&is_wanted)?.ok_or("no such button".to_owned())
        });
        button.activate().unwrap();
    }

    /// Waits until a dropdown, such as `Red player`, shows this mode.
    #[track_caller]
    pub fn expect_player(&self, dropdown: &str, mode: &str) {
        find(&self.widget(dropdown), |name| name == mode);
    }

    /// Types a name into the dialog of Save As, and confirms it until `is_done`: the chooser ignores
    /// Return until it has listed its folder.
    pub fn save_as(&self, name: &str, is_done: impl Fn() -> bool) {
        self.in_dialog("Save");
        self.focus_dialog("^(Save|Export) Game");
        self.press("ctrl+a");
        self.type_text(name);
        // A second Return that comes too soon would answer the question that the first one opens.
        let mut next_press = Instant::now();
        eventually(|| {
            let is_done = is_done();
            if !is_done && Instant::now() >= next_press {
                self.press("Return");
                next_press = Instant::now() + Duration::from_secs(3);
            }
            is_done.then_some(()).ok_or("the chooser has not taken the name")
        });
    }

    pub fn choose_in_menu(&self, submenu: &str, item: &str) {
        self.press("F10");
        for name in [submenu, item] {
            self.widget_where(|found| found.replace('_', "") == name).activate().unwrap();
        }
    }

    pub fn resign(&self) {
        self.choose_in_menu("Game", "Resign");
        self.expect_status("resigned");
    }

    /// Drags the divider between the board and the panel sideways.
    pub fn drag_beside_board(&self, pixels: i32) {
        const BOARD_MARGIN: f64 = 8.0;
        let [x, y, width, _] = self.on_screen(&self.board);
        let half = (pixels / 2).to_string();
        let step = ["sleep", "0.2", "mousemove_relative", "--", &half, "0"];
        let drag = [
            &["sleep", "0.2", "mousedown", "1"][..],
            &step,
            &step,
            &["sleep", "0.2", "mouseup", "1"],
        ];
        self.point_at((x + width + BOARD_MARGIN, y + 100.0), &drag.concat());
    }

    pub fn click_cells(&self, cells: &str) {
        cells.split(' ').for_each(|cell| self.point_at(self.point_in(cell), &["click", "1"]));
        self.desktop.xdotool(&PARK_POINTER);
    }

    pub fn drag_with_second_button(&self, from: &str, to: &str) {
        self.point_at(self.point_in(from), &["mousedown", "3", "sleep", "0.1"]);
        self.point_at(self.point_in(to), &["sleep", "0.1", "mouseup", "3"]);
    }

    pub fn hover(&self, cell: &str) {
        self.point_at(self.point_in(cell), &[]);
    }

    pub fn status(&self) -> String {
        eventually(|| self.status.name())
    }

    #[track_caller]
    pub fn expect_status(&self, words: &str) {
        wait_for(|| self.status(), |status| status.contains(words));
    }

    /// What a screen reader says about the board.
    pub fn board_name(&self) -> String {
        eventually(|| self.board.name())
    }

    #[track_caller]
    pub fn expect_board(&self, words: &str) {
        wait_for(|| self.board_name(), |name| name.contains(words));
    }

    /// Waits until the screen shows just these stones, each side's in row order.
    #[track_caller]
    pub fn expect_stones(&self, red: &str, blue: &str) {
        let names = |color| {
            let stones = self.stones(&self.geometry()).into_iter().filter(|stone| stone.1 == color);
            stones.map(|(cell, _)| cell.to_string()).collect::<Vec<_>>().join(" ")
        };
        wait_for(|| Color::BOTH.map(names), |shown| *shown == [red, blue]);
    }

    /// The stones that the screen shows. This needs no answer from the program.
    pub fn stones(&self, (geometry, corner): &(Geometry, (f64, f64))) -> Vec<(Cell, Color)> {
        let screen = self.desktop.screen();
        let color = |cell| screen.pixel(sample_point(geometry, *corner, cell)).color();
        geometry.size.cells().filter_map(|cell| Some((cell, color(cell)?))).collect()
    }

    pub fn pixel(&self, cell: &str) -> Rgb {
        self.desktop.screen().pixel(self.point_in(cell))
    }

    /// The board's geometry, and its top left corner on the screen.
    pub fn geometry(&self) -> (Geometry, (f64, f64)) {
        let name = self.board_name();
        let mut numbers = name.rsplit(|c: char| !c.is_ascii_digit()).flat_map(str::parse);
        let size =
            Size::new(numbers.next().unwrap(), numbers.next().unwrap()).unwrap().transposed();
        let [x, y, width, height] = self.on_screen(&self.board);
        let [.., window_width, window_height] = eventually(|| self.window.extents());
        let framing =
            Framing::from(Surround::Lettered).for_window(size, window_width, window_height);
        (Geometry::fit(size, framing, width, height), (x, y))
    }

    /// Types through AT-SPI, as an assistive program does.
    pub fn type_by_accessibility(&self, keys: &str) {
        let root = eventually(|| Widget::root(&self.desktop.bus_address));
        keys.chars()
            .for_each(|key| root.press_key(if key == '\n' { 0xff0d } else { key as i32 }).unwrap());
    }

    /// The titles of the windows beside the main one.
    pub fn dialogs(&self) -> Vec<String> {
        eventually(|| self.application.children()?.iter().skip(1).map(Widget::name).collect())
    }

    pub fn process_id(&self) -> u32 {
        self.process.id()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.process), signal).unwrap();
    }

    pub fn quit(self) {
        self.press("ctrl+q");
        self.expect_clean_exit();
    }

    pub fn expect_clean_exit(mut self) {
        let status = eventually(|| self.process.try_wait().unwrap().ok_or("still running"));
        let errors = fs::read_to_string(self.errors.path()).unwrap();
        let is_complaint = |line: &&str| {
            ["Gtk-", "GLib-", "Adwaita-", "hex-game"].iter().any(|domain| line.contains(domain))
        };
        assert_eq!(errors.lines().find(is_complaint), None);
        assert!(status.success(), "{errors}");
    }

    /// Off the cell's centre, which marks may cover.
    fn point_in(&self, cell: &str) -> (f64, f64) {
        let (geometry, corner) = self.geometry();
        sample_point(&geometry, corner, Cell::parse(cell).unwrap())
    }

    fn point_at(&self, (x, y): (f64, f64), then: &[&str]) {
        let [x, y] = [x, y].map(|coordinate| format!("{coordinate:.0}"));
        // A compositor in a window drops a press that is released at once.
        let held = ["sleep", "0.1", "mousedown", "1", "sleep", "0.1", "mouseup", "1"];
        let then = if self.desktop.is_wayland() && then == ["click", "1"] { &held } else { then };
        self.desktop.xdotool(&[&["mousemove", &x, &y], then].concat());
    }

    fn on_screen(&self, widget: &Widget) -> [f64; 4] {
        let [left, top, ..] = self.window_geometry();
        let [x, y, width, height] = eventually(|| widget.extents());
        [left + x, top + y, width, height]
    }

    fn window_geometry(&self) -> [f64; 4] {
        let lines = self.desktop.xdotool(&["getwindowgeometry", "--shell", &self.window_id]);
        let value =
            |key| lines.lines().find_map(|line| line.strip_prefix(key)?.parse().ok()).unwrap();
        ["X=", "Y=", "WIDTH=", "HEIGHT="].map(value)
    }
}

fn sample_point(geometry: &Geometry, (left, top): (f64, f64), cell: Cell) -> (f64, f64) {
    let (x, y) = geometry.centre(place_of(cell));
    (left + x, top + y + 0.6 * geometry.radius)
}

impl Drop for App<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let picture =
                format!("{}/failed-{}.xwd", env!("CARGO_TARGET_TMPDIR"), self.process.id());
            let _ = fs::copy(self.desktop.path("Xvfb_screen0"), &picture);
            let errors = fs::read_to_string(self.errors.path()).unwrap_or_default();
            let end = self.process.try_wait();
            eprintln!("The screen is in {picture}. hex-game ({end:?}) said:\n{errors}");
        }
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
