//! On macOS and the BSDs, a command's processes are found by their groups and their parents.

use std::process::Command;

use libc::pid_t;

use super::Usage;
use super::unix::signal;

/// The words to put before a command.
pub(super) fn launcher() -> &'static [&'static str] {
    &[]
}

/// macOS gives a new program a new count, in bytes. Elsewhere it may include recurve's own memory.
pub(super) fn peak_bytes(ru_maxrss: u64) -> Option<u64> {
    cfg!(target_os = "macos").then_some(ru_maxrss)
}

pub(super) struct Descendants;

struct Process {
    id: pid_t,
    parent: pid_t,
    group: pid_t,
}

impl Descendants {
    pub(super) fn from_now_on() -> Self {
        Self
    }

    /// GNU `timeout` and shells with job control put their children in new groups, which only the
    /// line of parents leads to.
    pub(super) fn end_with_parent(&self, group: pid_t) {
        // Stopped, it can start nothing that the list would miss.
        signal(-group, libc::SIGSTOP);
        let (mut members, mut others): (Vec<_>, Vec<_>) =
            processes().into_iter().partition(|process| process.group == group);
        while let Some(member) = members.pop() {
            signal(-member.group, libc::SIGKILL);
            members.extend(others.extract_if(.., |other| other.parent == member.id));
        }
    }

    /// The system adopts orphans here, so those that left the group cannot be found.
    pub(super) fn end_orphans(self, _daemons_too: bool, _usage: &mut Usage) {}
}

fn processes() -> Vec<Process> {
    let listing = Command::new("ps").args(["-A", "-opid=", "-oppid=", "-opgid="]).output();
    let listing = listing.map(|listing| listing.stdout).unwrap_or_default();
    let parse = |line: &str| {
        let mut numbers = line.split_whitespace();
        let mut next = || numbers.next()?.parse().ok();
        Some(Process { id: next()?, parent: next()?, group: next()? })
    };
    String::from_utf8_lossy(&listing).lines().filter_map(parse).collect()
}
