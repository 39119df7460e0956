//! Starts and ends an engine's process.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use crate::engine::Limit;

/// A program and its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandLine(Vec<String>);

impl CommandLine {
    /// Splits at spaces, honouring quotes and backslashes. No shell runs, so nothing is expanded.
    /// `None` if there is no word or a quote is left open.
    pub fn parse(text: &str) -> Option<CommandLine> {
        shlex::split(text).filter(|words| !words.is_empty()).map(CommandLine)
    }

    pub fn program(&self) -> &str {
        &self.0[0]
    }
}

/// A child that leads a process group, so that whatever it starts ends with it.
pub(super) struct Process(Child);

pub(super) struct Pipes {
    pub input: ChildStdin,
    pub output: ChildStdout,
    pub errors: ChildStderr,
}

impl Process {
    /// None of the pipes ever blocks.
    pub fn start(line: &CommandLine) -> io::Result<(Process, Pipes)> {
        let mut command = Command::new(line.program());
        command.args(&line.0[1..]).process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = Process(command.spawn()?);
        let child = &mut process.0;
        let (Some(input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three streams are piped");
        };
        rustix::io::ioctl_fionbio(&input, true)?;
        rustix::io::ioctl_fionbio(&output, true)?;
        rustix::io::ioctl_fionbio(&errors, true)?;
        Ok((process, Pipes { input, output, errors }))
    }

    /// Once it has ended: its exit status, or minus the signal that killed it.
    pub fn exit(&self) -> Option<i32> {
        // Left unreaped, it keeps its id from being given to a group that `drop` must not kill.
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = waitid(WaitId::Pid(Pid::from_child(&self.0)), options).ok()??;
        status.exit_status().or(status.terminating_signal().map(|signal| -signal))
    }

    pub fn await_exit(&self, patience: Duration) -> Option<i32> {
        let limit = Limit::after(patience);
        while self.exit().is_none() && !limit.is_reached() {
            thread::sleep(Duration::from_millis(2));
        }
        self.exit()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Each of these fails only if its work is done already.
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
