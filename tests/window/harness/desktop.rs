//! An X server, a message bus and a home folder that nothing else uses.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};
use tempfile::TempDir;

use super::network::Machine;
use super::screen::Screen;

/// Off the window, where the pointer casts no ghost stone.
pub(super) const PARK_POINTER: [&str; 3] = ["mousemove", "1279", "799"];

/// Without a compositor GTK draws a frame, which its versions count differently in a widget's place.
/// A press on it starts a resize, after which GTK warns about even an empty window.
const NO_FRAMES: &str = "window.solid-csd { padding: 0; border: none; box-shadow: none; }";

pub struct Desktop {
    /// Each leads a process group, which holds the services that it starts.
    servers: Vec<Child>,
    variables: Vec<(&'static str, String)>,
    pub(super) bus_address: String,
    home: TempDir,
    /// What runs a command on the machine that the programs with GTK are on.
    machine: Vec<String>,
}

impl Desktop {
    pub fn start() -> Desktop {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().to_str().unwrap().to_owned();
        let fixed = [
            ("LANG", "C.UTF-8"),
            ("GSK_RENDERER", "cairo"),
            ("GSETTINGS_BACKEND", "keyfile"),
            ("GIO_USE_VFS", "local"),
            ("ADW_DISABLE_PORTAL", "1"),
        ];
        let mut variables = Vec::from(fixed.map(|(name, value)| (name, value.to_owned())));
        variables.extend(["HOME", "XDG_RUNTIME_DIR"].map(|name| (name, folder.clone())));
        variables.push(("PATH", std::env::var("PATH").unwrap()));
        let mut desktop = Desktop {
            servers: Vec::new(),
            variables,
            bus_address: String::new(),
            home,
            machine: Vec::new(),
        };

        let options = "-displayfd 1 -screen 0 1280x800x24 -noreset -nolisten tcp -fbdir";
        let display = desktop.serve("Xvfb", options.split(' ').chain([folder.as_str()]));
        desktop.set("DISPLAY", &format!(":{display}"));
        desktop.bus_address =
            desktop.serve("dbus-daemon", ["--session", "--nofork", "--print-address"]);
        desktop.set("DBUS_SESSION_BUS_ADDRESS", &desktop.bus_address.clone());
        desktop.xdotool(&PARK_POINTER);
        desktop.set_settings("");
        std::fs::create_dir_all(desktop.path(".config/gtk-4.0")).unwrap();
        std::fs::write(desktop.path(".config/gtk-4.0/gtk.css"), NO_FRAMES).unwrap();
        desktop
    }

    /// Sets a variable for the programs that are started from now on.
    pub fn set(&mut self, name: &'static str, value: &str) {
        self.variables.push((name, value.to_owned()));
    }

    /// Puts the copies that are started from now on onto a machine, or else beside the test.
    pub fn run_on(&mut self, machine: Option<&Machine>) {
        self.machine = machine.map(Machine::enter).unwrap_or_default();
    }

    /// Makes any use of a freed widget fail at once, in the copies that are started from now on.
    pub fn spoil_freed_memory(&mut self) {
        self.set("G_SLICE", "always-malloc");
        self.set("MALLOC_PERTURB_", "165");
    }

    /// Stores settings for the copies that are started from now on, one `key=value` a line.
    /// Sounds are off unless these turn them on: a new home folder makes GStreamer list its plugins.
    pub fn set_settings(&self, lines: &str) {
        let folder = self.path(".config/glib-2.0/settings");
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(
            folder.join("keyfile"),
            format!("[org/hexgame/Hex]\nsounds=false\n{lines}\n"),
        )
        .unwrap();
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(self.variables.iter().cloned()).current_dir(self.home.path());
        command
    }

    /// A command for a program that uses GTK: the system's, or the one in the prefix that
    /// `HEX_TEST_GTK` names.
    pub fn gtk_command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut words = self.machine.iter().map(OsStr::new).chain([program.as_ref()]);
        let mut command = self.command(words.next().unwrap());
        command.args(words);
        if let Some(prefix) = other_gtk() {
            command.env("LD_LIBRARY_PATH", prefix.join("lib"));
            command.env("XDG_DATA_DIRS", format!("{}:/usr/share", prefix.join("share").display()));
        }
        command
    }

    /// Has the programs that are started from now on fill the window of a Wayland compositor.
    pub fn start_wayland(&mut self) {
        let options = "--backend=x11-backend.so --use-pixman --shell=kiosk-shell.so --socket=wayland-0 \
            --width=1100 --height=740";
        let mut weston = self.command("weston");
        weston.args(options.split_whitespace()).stderr(Stdio::null()).process_group(0);
        self.servers.push(weston.spawn().expect("weston is installed"));
        super::wait_for(|| self.path("wayland-0").exists(), |exists| *exists);
        self.set("GDK_BACKEND", "wayland");
    }

    pub fn is_wayland(&self) -> bool {
        self.variables.iter().any(|(name, _)| *name == "GDK_BACKEND")
    }

    pub fn xdotool(&self, arguments: &[&str]) -> String {
        let output =
            self.command("xdotool").args(arguments).output().expect("xdotool is installed");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Runs `hex-engine library` on this desktop's data, and returns what it prints.
    pub fn library(&self, arguments: &str) -> String {
        let mut command = self.command(env!("CARGO_BIN_EXE_hex-engine"));
        String::from_utf8(
            command.arg("library").args(arguments.split(' ')).output().unwrap().stdout,
        )
        .unwrap()
    }

    pub fn clipboard(&self, kind: &str) -> Vec<u8> {
        self.command("xclip")
            .args(["-selection", "clipboard", "-out", "-target", kind])
            .output()
            .unwrap()
            .stdout
    }

    pub fn screen(&self) -> Screen {
        Screen::open(&self.path("Xvfb_screen0"))
    }

    /// Starts a server, and returns the first line that it prints: its address.
    fn serve<'a>(&mut self, program: &str, arguments: impl IntoIterator<Item = &'a str>) -> String {
        let mut command = self.command(program);
        command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).process_group(0);
        let server =
            command.spawn().unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
        self.servers.push(server);
        let output = self.servers.last_mut().and_then(|server| server.stdout.as_mut()).unwrap();
        BufReader::new(output).lines().next().expect("the server starts").unwrap()
    }
}

pub(super) fn other_gtk() -> Option<PathBuf> {
    std::env::var_os("HEX_TEST_GTK").map(PathBuf::from)
}

impl Drop for Desktop {
    fn drop(&mut self) {
        for server in self.servers.iter_mut().rev() {
            let _ = kill_process_group(Pid::from_child(server), Signal::TERM);
            let _ = server.wait();
        }
    }
}
