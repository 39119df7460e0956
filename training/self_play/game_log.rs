//! Self-play games on disk: one JSON object a line. They hold no input planes, so any later
//! network can learn from them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

/// Chances in a [`Turn`] are whole parts of this.
pub const CERTAIN: f32 = 10_000.0;

/// Cells are given by their index. Red places the first stone, and the colours alternate.
#[derive(Serialize, Deserialize)]
pub struct LoggedGame {
    pub columns: usize,
    pub rows: usize,
    /// The stones placed before the search took over.
    pub opening: Vec<u16>,
    pub turns: Vec<Turn>,
}

#[derive(Serialize, Deserialize)]
pub struct Turn {
    pub cell: u16,
    /// The search's value for the side to move; exactly 1 for the winning stone.
    pub value: f32,
    /// How far the search moved the policy.
    #[serde(default)]
    pub surprise: f32,
    pub policy: Vec<(u16, u16)>,
}

pub struct LogWriter(File);

impl LogWriter {
    pub fn open(path: &Path) -> io::Result<LogWriter> {
        let mut file = File::options().create(true).append(true).open(path)?;
        // Closes a line that a kill cut short.
        file.write_all(b"\n")?;
        Ok(LogWriter(file))
    }

    /// One write for each game lets several processes share the log.
    pub fn append(&mut self, game: &LoggedGame) -> io::Result<()> {
        let mut line = serde_json::to_vec(game)?;
        line.push(b'\n');
        self.0.write_all(&line)
    }
}

/// Follows a log as it grows.
pub struct LogReader {
    file: BufReader<File>,
    line: Vec<u8>,
}

impl LogReader {
    pub fn open(path: &Path) -> io::Result<LogReader> {
        Ok(LogReader { file: BufReader::new(File::open(path)?), line: Vec::new() })
    }

    /// The next whole game, if there is one yet. Damaged lines are passed over.
    pub fn next_game(&mut self) -> io::Result<Option<LoggedGame>> {
        loop {
            self.file.read_until(b'\n', &mut self.line)?;
            if !self.line.ends_with(b"\n") {
                return Ok(None);
            }
            if let Ok(game) = serde_json::from_slice(&std::mem::take(&mut self.line)) {
                return Ok(Some(game));
            }
        }
    }
}
