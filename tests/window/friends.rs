//! Two real windows that play each other. Each test has networks of its own.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::Ipv4Addr;
use std::process::Stdio;

use hex_game::friend::Link;
use iroh_relay::server::{RelayConfig, Server, ServerConfig};

use crate::harness::network::{Machine, is_isolated, network_sockets, shell};
use crate::harness::{App, Desktop, Notifications, wait_for};

const SMALL_GAME: &str = "swap-rule=true\ncolumns=uint32 3\nrows=uint32 3\nown-color='red'";

fn desktop(settings: &str, machine: Option<&Machine>) -> (Desktop, Notifications) {
    let mut desktop = Desktop::start();
    desktop.set_settings(settings);
    desktop.run_on(machine);
    let notifications = Notifications::serve(&desktop);
    (desktop, notifications)
}

fn open_friend_dialog(app: &App) {
    app.click("New Game");
    app.click_in_dialog("Play a Friend");
    app.in_dialog("Paste an Invitation");
}

/// Three clicks.
fn invite(app: &App) {
    open_friend_dialog(app);
    app.press_in_dialog("Invite");
    wait_for(|| app.dialogs(), Vec::is_empty);
    app.focus();
}

fn copied_link(desktop: &Desktop, older: &str) -> String {
    let text = || String::from_utf8(desktop.clipboard("UTF8_STRING")).unwrap();
    wait_for(text, |text| Link::find(text).is_some() && text != older)
}

fn accept(app: &App) {
    app.in_dialog_where(|name| name.ends_with("invites you to play"));
    app.press_in_dialog("Accept");
    wait_for(|| app.dialogs(), Vec::is_empty);
    app.focus();
}

fn play(mover: &App, cell: &str, other: &App) {
    mover.click_cells(cell);
    [mover, other].iter().for_each(|app| app.expect_board(&format!("Last move: {cell}")));
}

/// With a swap, a take-back and chat. Ann is Red, and wins.
fn play_a_whole_game(ann: &App, bob: &App) {
    ann.widget("Bob is connected");
    bob.widget("<b>Ann is connected");
    bob.click_cells("b2");
    play(ann, "a2", bob);
    bob.click("Swap");
    ann.expect_stones("", "b1");
    play(ann, "a1", bob);

    ann.press("ctrl+z");
    bob.widget("<b>Ann asks to take a move back");
    bob.click("Allow");
    [ann, bob].iter().for_each(|app| app.expect_stones("", "b1"));

    bob.press("ctrl+k");
    bob.type_text("<i>good luck &");
    bob.press("Return");
    ann.widget("Bob: <i>good luck &");
    bob.press("Escape");
    for (mover, cell, other) in
        [(ann, "b2", bob), (bob, "a1", ann), (ann, "c1", bob), (bob, "a2", ann), (ann, "b3", bob)]
    {
        play(mover, cell, other);
    }
    ann.widget("You won");
    bob.widget("<b>Ann won");
}

#[test]
fn two_windows_play_on_the_local_network_and_have_a_rematch() {
    if !is_isolated() {
        return;
    }
    let machine = Machine::attach(1);
    let (here, _server) = desktop(&format!("{SMALL_GAME}\nown-name='<b>Ann'"), None);
    let (there, _server) = desktop("own-name='Bob'", Some(&machine));
    let ann = here.launch("");
    ann.click("New Game");
    ann.in_dialog("Play a Friend");
    ann.press_in_dialog("Cancel");
    wait_for(|| ann.dialogs(), Vec::is_empty);
    assert_eq!(network_sockets(ann.process_id()), 0);
    invite(&ann);
    let bob = there.launch(&copied_link(&here, ""));
    bob.in_dialog_where(|name| name.starts_with("3 × 3 · You are Blue · Swap Rule"));
    assert_eq!(network_sockets(bob.process_id()), 0);
    accept(&bob);
    play_a_whole_game(&ann, &bob);
    assert!(network_sockets(bob.process_id()) > 0);

    bob.click("Rematch");
    ann.widget("Bob offers a rematch");
    ann.click("Accept");
    bob.expect_stones("", "");
    play(&bob, "c3", &ann);
    ann.press("F7");
    ann.widget("The coach is off");
    bob.quit();
    ann.widget("Bob is out of reach");
    ann.quit();
    assert_eq!(there.library("search --json").lines().count(), 1);
}

#[test]
fn two_windows_play_through_a_relay_when_no_direct_path_exists() {
    if !is_isolated() {
        return;
    }
    let machines = [1, 2].map(Machine::attach);
    shell("echo 0 > /proc/sys/net/ipv4/ip_forward");
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let mut config = ServerConfig::default();
    config.relay = Some(RelayConfig::new((Ipv4Addr::UNSPECIFIED, 3340)));
    let _relay = runtime.block_on(Server::spawn(config)).unwrap();

    let way = "friend-way='internet'\nrelay='http://10.0.1.1:3340'";
    let (here, _server) =
        desktop(&format!("{SMALL_GAME}\n{way}\nown-name='<b>Ann'"), Some(&machines[0]));
    let (there, _server) = desktop("own-name='Bob'", Some(&machines[1]));
    let ann = here.launch("");
    invite(&ann);
    let invitation = copied_link(&here, "");
    assert_eq!(Link::find(&invitation).unwrap().unwrap().addresses(), []);
    let bob = there.launch(&invitation);
    bob.in_dialog_where(|name| name.contains("the relay at 10.0.1.1"));
    accept(&bob);
    play_a_whole_game(&ann, &bob);
    [ann, bob].into_iter().for_each(App::quit);
}

#[test]
fn a_listed_game_is_joined_with_the_hosts_consent_and_outlasts_a_cut_and_a_kill() {
    if !is_isolated() {
        return;
    }
    let machine = Machine::attach(1);
    shell("ip route add default dev cable1");
    let (here, _server) = desktop(&format!("{SMALL_GAME}\nown-name='Ann'\nclock-time=600.0"), None);
    let (there, notifications) = desktop("own-name='Bob'", Some(&machine));
    let (ann, bob) = (here.launch(""), there.launch(""));
    invite(&ann);
    open_friend_dialog(&bob);
    bob.click_in_dialog("Ann");
    accept(&bob);
    bob.widget("Ann has to accept you");
    ann.widget("Bob asks to join");
    ann.click("Accept");
    bob.lose_focus();
    play(&ann, "a1", &bob);
    wait_for(|| notifications.titles(), |titles| titles.iter().any(|it| it == "It is your turn."));
    bob.focus();

    machine.plug(false);
    bob.click_cells("b2");
    [&ann, &bob]
        .iter()
        .for_each(|app| _ = app.widget_where(|name| name.ends_with("The clocks are stopped.")));
    machine.plug(true);
    ann.expect_stones("a1", "b2");

    drop(ann);
    let ann = here.launch("");
    ann.expect_stones("a1", "b2");
    ann.widget("Not connected");
    assert_eq!(network_sockets(ann.process_id()), 0);
    ann.click_cells("c3");
    ann.click("Resume");
    bob.expect_stones("a1 c3", "b2");
    [ann, bob].into_iter().for_each(App::quit);
}

#[test]
fn a_game_goes_on_by_links_from_the_library_without_a_copy() {
    if !is_isolated() {
        return;
    }
    let (here, _server) =
        desktop(&format!("{SMALL_GAME}\nfriend-way='links'\nown-name='Ann'"), None);
    let (there, _server) = desktop("own-name='Bob'", None);
    let ann = here.launch("");
    invite(&ann);
    ann.widget("Make your move");
    ann.click_cells("a1");
    ann.click("Copy Link");
    let first = copied_link(&here, "");
    ann.press("ctrl+r");
    ann.expect_stones("", "");
    ann.quit();

    let bob = there.launch(&first);
    accept(&bob);
    bob.expect_stones("a1", "");
    bob.click_cells("b2");
    bob.click("Copy Link");
    let ann = here.launch(&copied_link(&there, ""));
    ann.expect_stones("a1", "b2");
    ann.widget("Bob");
    ann.click_cells("c3");
    ann.click("Copy Link");

    // A clicked link starts another copy, which passes it on and ends.
    let second_copy =
        there.gtk_command(env!("CARGO_BIN_EXE_hex-game")).arg(copied_link(&here, &first)).status();
    assert!(second_copy.unwrap().success());
    bob.expect_stones("a1 c3", "b2");
    ann.quit();

    let ann = here.launch("https://hexworld.org/board/#3,a1b2c3c1");
    ann.expect_stones("a1 c3", "c1 b2");
    ann.widget("Make your move");
    assert_eq!([&ann, &bob].map(|app| network_sockets(app.process_id())), [0, 0]);
    ann.choose_in_menu("Game", "Resign");
    ann.in_dialog("Resign the Game?");
    ann.press_in_dialog("Resign");
    ann.widget("Send your friend the last link");
    ann.press("Escape");
    ann.focus();
    [ann, bob].into_iter().for_each(App::quit);
    assert_eq!(here.library("search --json").lines().count(), 1);
}

#[test]
fn a_game_on_this_network_sends_nothing_to_the_router() {
    if !is_isolated() {
        return;
    }
    let (machines, desktop) = ([1, 2].map(Machine::attach), Desktop::start());
    shell("echo 1 > /proc/sys/net/ipv4/ip_forward");
    let engine = |machine: &Machine, arguments: &[&str]| {
        let mut command = desktop.command("env");
        command.args(machine.enter()).arg(env!("CARGO_BIN_EXE_hex-engine")).args(arguments);
        command
            .args(["--player", "random", "--wait", "3"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    let forwarded = || {
        let counters = fs::read_to_string("/proc/net/snmp").unwrap();
        let [names, values] = [0, 1].map(|line| counters.lines().nth(line).unwrap().split(' '));
        names.zip(values).find(|(name, _)| *name == "ForwDatagrams").unwrap().1.to_owned()
    };
    // The second game shows that the router would have carried the first.
    for (host, is_routed) in [(&["host"][..], false), (&["host", "--listen", "10.0.1.2:0"], true)] {
        let mut hosting = engine(&machines[0], host);
        let mut output = BufReader::new(hosting.stdout.take().unwrap()).lines();
        let invitation = output.next().unwrap().unwrap();
        engine(&machines[1], &["join", &invitation]).wait_with_output().unwrap();
        assert_eq!(forwarded() != "0", is_routed);
        let _ = hosting.kill();
        hosting.wait().unwrap();
    }
}
