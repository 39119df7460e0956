//! Machines of the test's own, in network namespaces that no packet can leave.

use std::process::{Child, Command};
use std::{env, fs, thread};

const INSIDE: &str = "HEX_TEST_IS_ISOLATED";

/// The command that runs this program again in namespaces of its own, or `None` once it is there.
pub fn isolated() -> Option<Command> {
    // X servers in other namespaces take the same display numbers, which name their sockets and keymaps.
    let set_up = "ip link set lo up && mkdir -p /tmp/.X11-unix && mount -t tmpfs none /tmp/.X11-unix \
        && { [ ! -d /var/lib/xkb ] || mount -t tmpfs none /var/lib/xkb; } && exec \"$@\"";
    let mut command = Command::new("unshare");
    command.args(["--map-root-user", "--net", "--mount", "sh", "-c", set_up, "sh"]);
    command.arg(env::current_exe().unwrap()).env(INSIDE, "1").env("PATH", path());
    env::var_os(INSIDE).is_none().then_some(command)
}

/// Runs the calling test again in isolation. Returns `true` there, and `false` here once it has passed.
pub fn is_isolated() -> bool {
    let Some(mut again) = isolated() else { return true };
    let output = again.args(["--exact", thread::current().name().unwrap()]).output().unwrap();
    let [said, errors] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success() && said.contains("1 passed"), "{said}{errors}");
    false
}

/// A machine with one cable, which leads to the test's own namespace. That forwards nothing.
pub struct Machine {
    holder: Child,
    cable: String,
}

impl Machine {
    /// On the network `10.0.number.0/24`, where the test has the address 1 and the machine 2.
    pub fn attach(number: u8) -> Machine {
        let holder = Command::new("unshare").args(["--net", "sleep", "1800"]).spawn().unwrap();
        let machine = Machine { cable: format!("cable{number}"), holder };
        let namespace = |process: &str| fs::read_link(format!("/proc/{process}/ns/net")).unwrap();
        while namespace(&machine.holder.id().to_string()) == namespace("self") {
            thread::yield_now();
        }
        let (cable, holder, enter) =
            (&machine.cable, machine.holder.id(), machine.enter().join(" "));
        shell(&format!(
            "ip link add {cable} type veth peer name eth0 netns {holder} && ip address add 10.0.{number}.1/24 dev {cable} \
             && ip link set {cable} up && {enter} sh -c 'ip link set lo up && ip address add 10.0.{number}.2/24 dev eth0 \
             && ip link set eth0 up && ip route add default via 10.0.{number}.1'"
        ));
        machine
    }

    /// The start of a command line that runs on the machine.
    pub fn enter(&self) -> Vec<String> {
        ["nsenter", "--net", "--target", &self.holder.id().to_string()].map(String::from).into()
    }

    pub fn plug(&self, is_plugged: bool) {
        shell(&format!("ip link set {} {}", self.cable, if is_plugged { "up" } else { "down" }));
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        let _ = self.holder.kill();
        let _ = self.holder.wait();
    }
}

pub fn shell(line: &str) {
    assert!(Command::new("sh").args(["-c", line]).status().unwrap().success(), "{line}");
}

/// The TCP and UDP sockets that a process has open.
pub fn network_sockets(process: u32) -> usize {
    let tables = ["tcp", "tcp6", "udp", "udp6", "raw", "raw6"]
        .map(|kind| fs::read_to_string(format!("/proc/{process}/net/{kind}")));
    let inodes = tables
        .iter()
        .flatten()
        .flat_map(|table| table.lines().filter_map(|line| line.split_whitespace().nth(9)));
    let known: Vec<String> = inodes.map(|inode| format!("socket:[{inode}]")).collect();
    let open = fs::read_dir(format!("/proc/{process}/fd"))
        .unwrap()
        .flatten()
        .flat_map(|entry| fs::read_link(entry.path()));
    open.filter(|target| known.iter().any(|socket| target.as_os_str() == socket.as_str())).count()
}

/// Debian keeps `ip` out of an ordinary user's path.
fn path() -> String {
    format!("{}:/usr/sbin:/sbin", env::var("PATH").unwrap())
}
