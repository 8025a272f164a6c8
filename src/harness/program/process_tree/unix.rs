//! `sh`, in a process group of its own.

#![allow(unsafe_code)]

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use libc::pid_t;

/// The shell's `$0`. It begins the shell's own messages with it, and no program does.
const NAME: &str = "recurve-sh";

/// The program and arguments that run `script`. `start` makes a command of the program.
pub(crate) fn shell(script: &str, start: &dyn Fn(&str) -> Command) -> Command {
    let mut shell = start("sh");
    shell.args(["-c", "--", script, NAME]).process_group(0);
    shell
}

/// Whether this line of standard error is the shell's, about a program or file that it could not
/// open. Before a `|` or a `;`, that leaves no trace in the exit status.
pub(crate) fn complaint(line: &[u8]) -> bool {
    let says = |words: &str| memchr::memmem::find(line, words.as_bytes()).is_some();
    line.starts_with(NAME.as_bytes()) && ["not found", "No such", "denied"].into_iter().any(says)
}

pub(crate) struct ProcessTree {
    group: pid_t,
}

#[derive(Clone, Copy)]
struct Process {
    id: pid_t,
    parent: pid_t,
    group: pid_t,
}

impl ProcessTree {
    pub(crate) fn of(shell: &Child) -> io::Result<Self> {
        Ok(Self { group: shell.id().try_into().map_err(io::Error::other)? })
    }

    /// Ends what a finished command left running, which would slow the next sample. A daemon that
    /// has detached itself, such as a build server, stays.
    pub(crate) fn end_leftovers(self) {
        signal(self.group, libc::SIGKILL);
    }

    /// Ends a command that is still running. GNU `timeout` and shells with job control put their
    /// children in new groups, which only the line of parents leads to.
    pub(crate) fn end_all(self) {
        // Stopped, it can start nothing that the list would miss.
        signal(self.group, libc::SIGSTOP);
        let (mut members, mut others): (Vec<_>, Vec<_>) =
            processes().into_iter().partition(|process| process.group == self.group);
        while let Some(member) = members.pop() {
            signal(member.group, libc::SIGKILL);
            members.extend(others.extract_if(.., |other| other.parent == member.id));
        }
        self.end_leftovers();
    }
}

fn signal(group: pid_t, signal: libc::c_int) {
    // SAFETY: neither call touches memory.
    unsafe {
        if group > 1 && group != libc::getpgrp() {
            libc::killpg(group, signal);
        }
    }
}

impl Process {
    fn parse<'a>(mut numbers: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut next = || numbers.next()?.parse().ok();
        Some(Self { id: next()?, parent: next()?, group: next()? })
    }
}

/// Containers often lack `ps`.
#[cfg(target_os = "linux")]
fn processes() -> Vec<Process> {
    let read = |entry: std::fs::DirEntry| {
        // `id (name) state parent group …`, where the name may hold anything.
        let stat = std::fs::read(entry.path().join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let (id, rest) = (stat.split_once(' ')?.0, stat.rsplit_once(')')?.1);
        Process::parse([id].into_iter().chain(rest.split_whitespace().skip(1)))
    };
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(read).collect()
}

#[cfg(not(target_os = "linux"))]
fn processes() -> Vec<Process> {
    let listing = Command::new("ps").args(["-A", "-opid=", "-oppid=", "-opgid="]).output();
    let listing = listing.map(|listing| listing.stdout).unwrap_or_default();
    let lines = String::from_utf8_lossy(&listing);
    lines.lines().filter_map(|line| Process::parse(line.split_whitespace())).collect()
}
