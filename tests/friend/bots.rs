//! `hex-engine host` and `join` as real processes, each with a home folder of its own.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;

pub struct Bot {
    pub process: Child,
    output: BufReader<ChildStdout>,
}

pub fn engine(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hex-engine"));
    command.env("XDG_DATA_HOME", home).env("LC_ALL", "C");
    command
}

impl Bot {
    pub fn start(command: &mut Command) -> Bot {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Bot { output: BufReader::new(process.stdout.take().unwrap()), process }
    }

    pub fn invitation(&mut self) -> String {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        assert!(line.starts_with("hex-game://"), "{:?}", self.end());
        line.trim().to_owned()
    }

    /// What it printed if it succeeds, and else its complaint.
    pub fn end(&mut self) -> Result<String, String> {
        let (mut output, mut errors) = (String::new(), String::new());
        self.output.read_to_string(&mut output).unwrap();
        self.process.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        if self.process.wait().unwrap().success() { Ok(output) } else { Err(errors) }
    }

    pub fn kill(&mut self) {
        let _ = self.process.kill();
        self.process.wait().unwrap();
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.kill();
    }
}

/// The file of the only game in this home.
pub fn game_file(home: &Path) -> Option<PathBuf> {
    Some(fs::read_dir(home.join("hex-game/friends")).ok()?.next()?.ok()?.path().join("game.json"))
}

pub fn stored(home: &Path) -> Value {
    let bytes = game_file(home).and_then(|file| fs::read(file).ok());
    bytes.map_or(Value::Null, |bytes| serde_json::from_slice(&bytes).unwrap())
}

/// The moves that are on the disk.
pub fn stored_moves(home: &Path) -> Vec<String> {
    let line = stored(home)["ledger"]["game"]["line"].as_array().cloned().unwrap_or_default();
    line.iter().map(|turn| turn["played"].as_str().unwrap().to_owned()).collect()
}
