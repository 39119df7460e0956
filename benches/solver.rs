//! Times `hex-engine solve` on a table of positions, one process each, and checks its answers.
//!
//! `cargo bench --bench solver -- TABLE [ENGINE]`. Each line of the table after its heading has a
//! size, the moves and the winner, separated by tabs. ENGINE is the command line of an HTP engine
//! with `dfpn-solve-state`, which is timed beside it. With no table, this runs `hex-engine bench`.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

type Fallible<T> = Result<T, Box<dyn Error>>;

const HEX_ENGINE: &str = env!("CARGO_BIN_EXE_hex-engine");

struct Peer {
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl Peer {
    fn start(command_line: &str) -> Fallible<Peer> {
        let words = shlex::split(command_line).unwrap_or_default();
        let (program, arguments) = words.split_first().ok_or("no engine command")?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn()?;
        Ok(Peer { replies: BufReader::new(process.stdout.take().ok_or("no output")?), process })
    }

    fn ask(&mut self, line: &str) -> Fallible<String> {
        writeln!(self.process.stdin.as_mut().ok_or("no input")?, "{line}")?;
        let mut reply = String::new();
        while !reply.ends_with("\n\n") {
            if self.replies.read_line(&mut reply)? == 0 {
                return Err("the engine ended".into());
            }
        }
        Ok(reply.strip_prefix('=').ok_or(reply.as_str())?.trim().to_owned())
    }

    /// The winner, and the seconds for the proof alone: the peer's start-up is not counted.
    fn solve(&mut self, size: &str, moves: &str) -> Fallible<(&'static str, f64)> {
        self.ask(&format!("boardsize {size}"))?;
        self.ask("clear_board")?;
        self.ask("dfpn-clear-tt")?;
        let mut colors = ["b", "w"];
        for cell in moves.split_whitespace() {
            self.ask(&format!("play {} {cell}", colors[0]))?;
            colors.reverse();
        }
        let start = Instant::now();
        let winner = self.ask(&format!("dfpn-solve-state {}", colors[0]))?;
        Ok((if winner == "black" { "red" } else { "blue" }, start.elapsed().as_secs_f64()))
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.process.wait();
    }
}

#[derive(Default)]
struct Totals {
    positions: usize,
    nodes: u64,
    seconds: f64,
    peer_seconds: f64,
}

fn main() -> Fallible<()> {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let Some(table) = arguments.first() else {
        let status = Command::new(HEX_ENGINE).arg("bench").status()?;
        return if status.success() { Ok(()) } else { Err(status.to_string().into()) };
    };
    let mut peer = arguments.get(1).map(|command| Peer::start(command)).transpose()?;
    let mut totals = BTreeMap::<_, Totals>::new();
    for line in std::fs::read_to_string(table)?.lines().skip(1) {
        let [size, moves, winner, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("too few fields: {line}").into());
        };
        let start = Instant::now();
        let options = ["solve", "--json", "--threads", "1", "--size", size, "--moves", moves];
        let answer: serde_json::Value =
            serde_json::from_slice(&Command::new(HEX_ENGINE).args(options).output()?.stdout)?;
        let seconds = start.elapsed().as_secs_f64();
        let peers = peer.as_mut().map(|peer| peer.solve(size, moves)).transpose()?;
        let (peer_winner, peer_seconds) = peers.unwrap_or((winner, 0.0));
        if answer["winner"] != winner || peer_winner != winner {
            return Err(format!("{line}: {answer}, and the peer says {peer_winner}").into());
        }
        let nodes = answer["nodes"].as_u64().unwrap_or_default();
        println!(
            "{size:>3} {moves:32.32} {nodes:8} nodes {seconds:7.2} s, peer {peer_seconds:7.2} s"
        );
        let kind = if moves.contains(' ') { "middle games" } else { "openings" };
        let total = totals.entry(kind).or_default();
        total.positions += 1;
        total.nodes += nodes;
        total.seconds += seconds;
        total.peer_seconds += peer_seconds;
    }
    for (kind, Totals { positions, nodes, seconds, peer_seconds }) in totals {
        println!(
            "{positions} {kind}, all right: {nodes} nodes, {seconds:.1} s, peer {peer_seconds:.1} s"
        );
    }
    Ok(())
}
