//! How promptly `hex-engine` answers: its start, and its overrun of `--time` and of interrupts.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

const SIDES: [usize; 6] = [5, 11, 13, 19, 32, 64];
/// Searches in each cell of the table. The first is the engine's first, with nothing warmed up.
const SEARCHES: usize = 4;
const THINK_BEFORE_INTERRUPT: Duration = Duration::from_millis(50);

struct Engine {
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl Engine {
    fn start(seconds: f64) -> Engine {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hex-engine"));
        command.args(["--threads", "1", "--seed", "1", "--time", &seconds.to_string()]);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Engine { replies: BufReader::new(process.stdout.take().unwrap()), process }
    }

    fn write(&mut self, line: &str) {
        self.process.stdin.as_mut().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    /// The seconds from writing a line to the end of the next reply.
    fn time(&mut self, line: &str) -> f64 {
        let start = Instant::now();
        self.write(line);
        let mut reply = String::new();
        while !reply.ends_with("\n\n") {
            assert!(self.replies.read_line(&mut reply).unwrap() > 0, "the engine ended");
        }
        assert!(reply.starts_with('='), "{reply}");
        start.elapsed().as_secs_f64()
    }

    /// The longest that `measure` finds for a command, in a game that goes on between searches.
    fn worst(mut self, side: usize, command: &str, measure: fn(&mut Engine, &str) -> f64) -> f64 {
        self.time(&format!("boardsize {side}"));
        let colors = ["b", "w"].into_iter().cycle().take(SEARCHES);
        colors.map(|color| measure(&mut self, &format!("{command} {color}"))).fold(0.0, f64::max)
    }

    fn time_interrupt(&mut self, command: &str) -> f64 {
        self.write(command);
        thread::sleep(THINK_BEFORE_INTERRUPT);
        self.time("# interrupt")
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        self.process.wait().unwrap();
    }
}

fn start_up() {
    let mut times: Vec<f64> = (0..21)
        .map(|_| {
            let start = Instant::now();
            let mut engine = Engine::start(1.0);
            engine.time("name");
            start.elapsed().as_secs_f64() * 1e3
        })
        .collect();
    times.sort_by(f64::total_cmp);
    println!("Start to first reply: median {:.1} ms, worst {:.1} ms", times[10], times[20]);
}

fn row(label: &str, overrun: impl Fn(usize) -> f64) {
    let cells = SIDES.map(|side| format!("{:8.1}", overrun(side).max(0.0) * 1e3));
    println!("{label:32}{}", cells.concat());
}

fn main() {
    start_up();
    println!(
        "{:32}{}",
        "Worst overrun in ms, by size",
        SIDES.map(|side| format!("{side:8}")).concat()
    );
    for command in ["genmove", "dfpn-solve-state"] {
        for seconds in [0.01, 0.1, 0.5] {
            row(&format!("{command}, --time {seconds}"), |side| {
                Engine::start(seconds).worst(side, command, Engine::time) - seconds
            });
        }
        row(&format!("{command}, interrupt"), |side| {
            Engine::start(1000.0).worst(side, command, Engine::time_interrupt)
        });
    }
}
