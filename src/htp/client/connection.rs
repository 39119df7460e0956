//! Commands out and replies in, with bounded time and memory whatever the engine does.

use std::io::{self, ErrorKind, Read, Write};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::fault::{Fault, FaultKind, WORDS_LENGTH};
use super::process::{CommandLine, Pipes, Process};
use crate::engine::{Limit, StopFlag};

/// The most bytes that may answer one command, on standard output and on standard error.
const MAX_OUTPUT: usize = 1 << 20;
const MAX_ERRORS: usize = 64 << 20;
/// How often a wait looks at its limit and at the process.
const GLANCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };
/// Stray output counts as garbage once it has paused for this long: until then it may be a flood.
const LULL: Duration = Duration::from_secs(1);
/// How long an engine gets to end by itself.
const FAREWELL: Duration = Duration::from_millis(500);

pub(super) struct Connection {
    process: Process,
    pipes: Pipes,
    /// Output that is not yet part of a returned reply.
    received: Vec<u8>,
    /// The end of standard error.
    error_tail: Vec<u8>,
    errors_are_open: bool,
    is_in_step: bool,
    /// Once raised, asks the engine to answer the pending command now.
    pub hurry: Option<StopFlag>,
}

impl Connection {
    pub fn open(line: &CommandLine) -> io::Result<Connection> {
        let (process, pipes) = Process::start(line)?;
        Ok(Connection {
            process,
            pipes,
            received: Vec::new(),
            error_tail: Vec::new(),
            errors_are_open: true,
            is_in_step: true,
            hurry: None,
        })
    }

    pub fn exchange(&mut self, command: &str, limit: &Limit) -> Result<String, Fault> {
        let line = command.replace(['\n', '\r'], " ") + "\n";
        let outcome = self.await_reply(line.as_bytes(), limit);
        self.is_in_step = outcome.is_ok();
        let reply = outcome.map_err(|kind| self.describe(kind, command))?;
        // After the mark comes the command's id, if the user gave it one.
        let text = reply[1..].trim_start_matches(|c: char| c.is_ascii_digit()).trim();
        if reply.starts_with('=') {
            Ok(text.into())
        } else {
            Err(Fault::new(FaultKind::Refusal, command, text))
        }
    }

    /// Sends a command whose reply goes on until the next line of input, and passes on each of its
    /// lines until `stop` is raised. The engine has `patience` for each line.
    pub fn stream(
        &mut self,
        command: &str,
        (stop, patience): (&StopFlag, Duration),
        mut read_line: impl FnMut(&str),
    ) -> Result<(), Fault> {
        self.is_in_step = false;
        let (mut limit, mut has_begun, mut is_ending) = (Limit::after(patience), false, false);
        let mut fault = self
            .pipes
            .input
            .write_all(format!("{command}\n").as_bytes())
            .err()
            .map(|_| FaultKind::Crash);
        while fault.is_none() {
            if !is_ending && stop.is_raised() {
                (is_ending, limit) =
                    (self.pipes.input.write_all(b"\n").is_ok(), Limit::after(FAREWELL));
            }
            self.await_data();
            self.read_errors();
            let arrived = read_some(&mut self.pipes.output, &mut self.received);
            while let Some(end) = self.received.iter().position(|&byte| byte == b'\n') {
                let line = String::from_utf8_lossy(&self.received[..end]).into_owned();
                self.received.drain(..=end);
                if let Some(words) = line.strip_prefix('?') {
                    return Err(Fault::new(FaultKind::Refusal, command, words));
                }
                if has_begun && line.is_empty() {
                    self.is_in_step = true;
                    return Ok(());
                }
                has_begun |= line.starts_with('=');
                if !is_ending {
                    limit = Limit::after(patience);
                    read_line(&line);
                }
            }
            fault = match arrived {
                None => Some(FaultKind::Crash),
                Some(_) if self.received.len() > MAX_OUTPUT => Some(FaultKind::Flood),
                Some(_) => limit.is_reached().then_some(FaultKind::Hang),
            };
        }
        Err(self.describe(fault.unwrap_or(FaultKind::Crash), command))
    }

    /// The next block of output that starts with `=` or `?`.
    fn await_reply(&mut self, mut unsent: &[u8], limit: &Limit) -> Result<String, FaultKind> {
        let (mut output_bytes, mut error_bytes) = (0, 0);
        let mut lull = limit.at_most(LULL);
        loop {
            if unsent.is_empty() && self.hurry.take_if(|hurry| hurry.is_raised()).is_some() {
                unsent = b"# interrupt\n";
            }
            match self.pipes.input.write(unsent) {
                Ok(sent) => unsent = &unsent[sent..],
                Err(error) if is_temporary(&error) => {}
                Err(_) => return Err(FaultKind::Crash),
            }
            self.await_data();
            // Asked before reading, so that a reply given with the last breath still counts.
            let has_ended = self.process.exit().is_some();
            error_bytes += self.read_errors();
            let arrived = read_some(&mut self.pipes.output, &mut self.received);
            output_bytes += arrived.unwrap_or(0);
            if output_bytes.max(self.received.len()) > MAX_OUTPUT || error_bytes > MAX_ERRORS {
                return Err(FaultKind::Flood);
            }
            if let Some(reply) = take_reply(&mut self.received) {
                return Ok(reply);
            }
            match arrived {
                None => return Err(FaultKind::Crash),
                Some(0) if has_ended => return Err(FaultKind::Crash),
                Some(0) => {}
                Some(_) => lull = limit.at_most(LULL),
            }
            if lull.is_reached() && starts_with_garbage(&self.received) {
                return Err(FaultKind::Garbage);
            }
            if limit.is_reached() {
                return Err(FaultKind::Hang);
            }
        }
    }

    fn await_data(&self) {
        let mut pipes = [
            PollFd::new(&self.pipes.output, PollFlags::IN),
            PollFd::new(&self.pipes.errors, PollFlags::IN),
        ];
        // A signal only ends the wait early.
        let _ = poll(&mut pipes[..1 + usize::from(self.errors_are_open)], Some(&GLANCE));
    }

    fn read_errors(&mut self) -> usize {
        let arrived = read_some(&mut self.pipes.errors, &mut self.error_tail);
        self.errors_are_open = arrived.is_some();
        self.error_tail.drain(..self.error_tail.len().saturating_sub(WORDS_LENGTH));
        arrived.unwrap_or(0)
    }

    /// The end of standard error, from the start of a line where that is possible.
    fn last_error_lines(&self) -> &[u8] {
        let tail = self.error_tail.trim_ascii_end();
        let was_cut = self.error_tail.len() == WORDS_LENGTH;
        let first_break = tail.iter().position(|&byte| byte == b'\n').filter(|_| was_cut);
        &tail[first_break.unwrap_or(0)..]
    }

    fn describe(&mut self, kind: FaultKind, command: &str) -> Fault {
        let exit = if kind == FaultKind::Crash { self.process.await_exit(FAREWELL) } else { None };
        self.read_errors();
        let is_silent = matches!(kind, FaultKind::Crash | FaultKind::Hang);
        let words = if self.received.is_empty() || (is_silent && !self.error_tail.is_empty()) {
            self.last_error_lines()
        } else {
            &self.received
        };
        Fault { exit, ..Fault::new(kind, command, &String::from_utf8_lossy(words)) }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if self.is_in_step && self.pipes.input.write_all(b"quit\n").is_ok() {
            self.process.await_exit(FAREWELL);
        }
    }
}

/// Appends what has arrived, less carriage returns, and counts it. `None` once the pipe is closed.
fn read_some(pipe: &mut impl Read, buffer: &mut Vec<u8>) -> Option<usize> {
    let mut chunk = [0; 1 << 16];
    match pipe.read(&mut chunk) {
        Ok(0) => None,
        Ok(count) => {
            buffer.extend(chunk[..count].iter().filter(|&&byte| byte != b'\r'));
            Some(count)
        }
        Err(error) => is_temporary(&error).then_some(0),
    }
}

fn is_temporary(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

const GRAPHICS: &[u8] = b"gogui-gfx:";

/// Removes and returns the first reply, passing over blank lines and blocks of live graphics.
fn take_reply(received: &mut Vec<u8>) -> Option<String> {
    loop {
        received.drain(..received.len() - received.trim_ascii_start().len());
        let is_reply = matches!(received.first()?, b'=' | b'?');
        if !is_reply && !received.starts_with(GRAPHICS) {
            return None;
        }
        let length = received.windows(2).position(|pair| pair == b"\n\n")?;
        let block: Vec<u8> = received.drain(..length + 2).collect();
        if is_reply {
            return Some(String::from_utf8_lossy(&block).into_owned());
        }
    }
}

fn starts_with_garbage(received: &[u8]) -> bool {
    received.contains(&b'\n')
        && !matches!(received[0], b'=' | b'?')
        && !received.starts_with(GRAPHICS)
}
