//! Remote play's figures: `cargo bench --bench friend [delay] [mishaps]`.
//!
//! It runs in network namespaces of its own.

#[path = "../tests/friend/bots.rs"]
pub mod bots;
#[path = "../tests/window/harness/network.rs"]
pub mod network;

use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{Receiver, channel};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use bots::{Bot, engine, stored_moves};
use hex_game::friend::{
    Connection, Handle, Order, Role, Runner, Source, Standing, Stored, Terms, Way,
};
use hex_game::game::{Move, Size};
use network::Machine;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const GAMES: u8 = 10;
const MISHAPS_EACH: usize = 10;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let Some(mut again) = network::isolated() {
        return assert!(again.args(arguments).status().unwrap().success());
    }
    for (name, measure) in [("delay", measure_delay as fn()), ("mishaps", measure_mishaps)] {
        if arguments.iter().all(|word| word.starts_with('-'))
            || arguments.iter().any(|word| word == name)
        {
            measure();
        }
    }
}

struct Side {
    handle: Handle,
    news: Receiver<Standing>,
}

impl Side {
    fn start(folder: &Path, stored: Stored) -> Side {
        let (runner, handle) = Runner::new(folder.into(), Source::New(Box::new(stored)));
        let (sender, news) = channel();
        thread::spawn(move || runner.run(|standing| drop(sender.send(standing))).unwrap());
        handle.send(Order::Connect);
        Side { handle, news }
    }

    fn until(&self, is_reached: impl Fn(&Standing) -> bool) -> Standing {
        self.news.iter().find(is_reached).unwrap()
    }
}

/// From one side's order to the other's report, with both sides' writes to the disk, on loopback.
fn measure_delay() {
    let (mut starts, mut moves) = (Vec::new(), Vec::new());
    for _ in 0..GAMES {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let size = Size::square(13).unwrap();
        let terms = Terms { size, swap_rule: false, handicap: 0, clock: None, red: Role::Host };
        let way = Way::Direct("127.0.0.1:0".parse().unwrap());
        let host = Side::start(folder.path(), Stored::hosting("Ann", terms, way));
        let invitation = host.until(|it| it.invitation.is_some()).invitation.unwrap();
        let accepted = Instant::now();
        let sides =
            [host, Side::start(folder.path(), Stored::joining("Bob", &invitation).unwrap())];
        let mut standing = sides[0].until(|it| it.connection == Connection::Connected);
        for (turn, cell) in size.cells().take(60).enumerate() {
            let (act, start) = (
                standing.ledger.game().move_after(Move::Place(cell), Duration::ZERO),
                Instant::now(),
            );
            sides[turn % 2].handle.send(Order::Act(act));
            standing = sides[1 - turn % 2].until(|it| it.ledger.game().turns().len() > turn);
            match turn {
                0 => starts.push(accepted.elapsed()),
                _ => moves.push(start.elapsed()),
            }
            sleep(Duration::from_millis(30));
        }
    }
    for (what, mut times) in [("accepting to the first move", starts), ("a move", moves)] {
        times.sort();
        let [median, high, most] =
            [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
        println!(
            "{what}: median {median:.1?}, 99% {high:.1?}, most {most:.1?}, of {}",
            times.len()
        );
    }
}

/// Each game has a machine for its guest. Either process is killed, or the cable is pulled.
fn measure_mishaps() {
    let games: Vec<_> =
        (1..=GAMES).map(|number| thread::spawn(move || play_with_mishaps(number))).collect();
    let counts = games.into_iter().map(|game| game.join().unwrap());
    let [hosts, guests, cuts] =
        counts.fold([0; 3], |sum, it| [0, 1, 2].map(|kind| sum[kind] + it[kind]));
    println!(
        "{hosts} kills of a host, {guests} of a guest and {cuts} partitions: {GAMES} games ended alike, with no move lost"
    );
}

fn play_with_mishaps(number: u8) -> [usize; 3] {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(number.into());
    let (machine, homes) =
        (Machine::attach(number), [(); 2].map(|()| tempfile::tempdir().unwrap()));
    let seat = ["--player", "random", "--wait", "600"];
    let host = |arguments: &[&str]| {
        Bot::start(engine(homes[0].path()).arg("host").args(arguments).args(seat))
    };
    let mut hosting = host(&["--size", "40", "--listen", &format!("10.0.{number}.1:4100")]);
    let invitation = hosting.invitation();
    let join = || {
        let (enter, mut command) = (machine.enter(), Command::new("env"));
        command
            .env("XDG_DATA_HOME", homes[1].path())
            .args(enter)
            .arg(env!("CARGO_BIN_EXE_hex-engine"));
        Bot::start(command.args(["join", &invitation]).args(seat))
    };
    let (mut guest, mut counts, mut seen) = (join(), [0; 3], Vec::<Vec<String>>::new());
    for _ in 0..MISHAPS_EACH {
        // The game must have moved on since the last mishap.
        let wanted = seen.iter().map(Vec::len).max().unwrap_or(0) + rng.random_range(2..20);
        while stored_moves(homes[1].path()).len() < wanted {
            sleep(Duration::from_millis(10));
        }
        let kind = rng.random_range(0..3);
        match kind {
            0 => hosting.kill(),
            1 => guest.kill(),
            _ => machine.plug(false),
        }
        seen.extend(homes.iter().map(|home| stored_moves(home.path())));
        sleep(Duration::from_millis(rng.random_range(0..if kind == 2 { 12_000 } else { 500 })));
        match kind {
            0 => {
                hosting = host(&["--resume", &invitation]);
                assert_eq!(hosting.invitation(), invitation);
            }
            1 => guest = join(),
            _ => machine.plug(true),
        }
        counts[kind] += 1;
    }
    assert_eq!(hosting.end().unwrap(), guest.end().unwrap());
    let moves = stored_moves(homes[0].path());
    assert!(seen.iter().all(|earlier| earlier.len() < moves.len() && moves.starts_with(earlier)));
    counts
}
