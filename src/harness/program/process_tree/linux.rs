//! On Linux, recurve adopts every process of a command whose parent has ended. So none can escape.

#![allow(unsafe_code)]

use std::sync::LazyLock;

use libc::pid_t;

use super::Usage;
use super::unix::{signal, wait};

/// False under some emulators.
static ADOPTS_ORPHANS: LazyLock<bool> = LazyLock::new(|| {
    // SAFETY: it sets a flag of this process, and touches no memory.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) == 0 }
});

/// The words to put before a command.
///
/// A process's peak memory includes what it held before its `exec`, which for a child of ours is
/// all of recurve's. So a small shell forks the process that runs the command. That process kills
/// the small shell, in order to become our child, and stops until the clock has been started.
pub(super) fn launcher() -> &'static [&'static str] {
    const SCRIPT: &str = r#"(kill -s KILL $$; kill -s STOP 0; exec "$@"); :"#;
    if *ADOPTS_ORPHANS { &["sh", "-c", SCRIPT, "sh"] } else { &[] }
}

pub(super) fn peak_bytes(ru_maxrss: u64) -> Option<u64> {
    ADOPTS_ORPHANS.then_some(ru_maxrss * 1024)
}

pub(super) struct Descendants {
    /// Children that are no part of this command, such as the daemon of an earlier one.
    earlier: Vec<pid_t>,
}

impl Descendants {
    pub(super) fn from_now_on() -> Self {
        Self { earlier: children() }
    }

    /// Whatever is outside the group will be an orphan, and is ended as one.
    pub(super) fn end_with_parent(&self, group: pid_t) {
        signal(-group, libc::SIGKILL);
    }

    /// Ends one generation after the other. A daemon is a process that has left our session.
    pub(super) fn end_orphans(self, daemons_too: bool, usage: &mut Usage) {
        // SAFETY: `getsid` touches no memory.
        let is_daemon = |id| unsafe { libc::getsid(id) != libc::getsid(0) };
        loop {
            let mut orphans = children();
            orphans.retain(|&id| !self.earlier.contains(&id) && (daemons_too || !is_daemon(id)));
            orphans.retain(|&id| signal(id, libc::SIGKILL));
            if orphans.is_empty() {
                return;
            }
            for id in orphans {
                let _ = wait(id, 0, usage);
            }
        }
    }
}

/// The children of this process. Mostly there are none, which one system call can tell.
fn children() -> Vec<pid_t> {
    let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
    // SAFETY: `siginfo_t` is plain numbers, and the call writes only to it.
    if unsafe { libc::waitid(libc::P_ALL, 0, &mut std::mem::zeroed(), flags) } != 0 {
        return Vec::new();
    }
    let us = std::process::id().to_string();
    let if_ours = |entry: std::fs::DirEntry| {
        let id = entry.file_name().to_str()?.parse().ok()?;
        // `id (name) state parent …`, where the name may hold anything.
        let stat = std::fs::read(entry.path().join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        (stat.rsplit_once(')')?.1.split_whitespace().nth(1)? == us).then_some(id)
    };
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(if_ours).collect()
}
