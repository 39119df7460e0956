//! Catches the processes that leave their engine's process group, as daemons and `timeout` do.

use std::fs;

use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
};

/// Makes this process adopt its orphaned descendants, and ends them when dropped.
///
/// It ends every child that this process gained in the meantime, so it is only for a program that
/// starts nothing but engines.
pub struct OrphanGuard {
    /// Children that came with the process, such as the `tee` of a shell's `> >(tee log)`.
    inherited: Vec<Pid>,
}

impl OrphanGuard {
    pub fn install() -> OrphanGuard {
        // If the kernel declines, process groups still catch all ordinary engines.
        let _ = set_child_subreaper(Some(getpid()));
        OrphanGuard { inherited: children() }
    }
}

impl Drop for OrphanGuard {
    fn drop(&mut self) {
        // Ending an orphan makes orphans of its own children.
        loop {
            let mut orphans = children();
            orphans.retain(|child| !self.inherited.contains(child));
            orphans.retain(|&orphan| kill_process(orphan, Signal::KILL).is_ok());
            orphans.retain(|&orphan| waitpid(Some(orphan), WaitOptions::empty()).is_ok());
            if orphans.is_empty() {
                return;
            }
        }
    }
}

fn children() -> Vec<Pid> {
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    let ids =
        processes.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?));
    ids.filter(|&id| parent_of(id) == Some(getpid())).collect()
}

fn parent_of(id: Pid) -> Option<Pid> {
    let status = fs::read(format!("/proc/{}/status", id.as_raw_nonzero())).ok()?;
    let status = String::from_utf8_lossy(&status);
    let parent = status.lines().find_map(|line| line.strip_prefix("PPid:"))?;
    Pid::from_raw(parent.trim().parse().ok()?)
}
