//! `sh`, in a process group of its own.

#![allow(unsafe_code)]

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use libc::{c_int, pid_t};

use super::Usage;
use super::descendants::{self, Descendants};
use crate::harness::clock::Clock;

/// The shell's `$0`. It begins the shell's own messages with it, and no program does.
const NAME: &str = "recurve-sh";

/// The command that runs `script`. `wrapper` is a program that the shell runs under, with its
/// arguments; it may be empty.
pub(crate) fn shell(script: &str, wrapper: &[String]) -> Command {
    let mut words =
        descendants::launcher().iter().copied().chain(wrapper.iter().map(String::as_str));
    let mut shell = Command::new("sh");
    if let Some(program) = words.next() {
        shell = Command::new(program);
        shell.args(words).arg("sh");
    }
    shell.args(["-c", "--", script, NAME]).process_group(0);
    shell
}

/// Whether this line of standard error is the shell's, about a program or file that it could not
/// open. Before a `;`, that leaves no trace in the exit status.
pub(crate) fn is_complaint(line: &[u8]) -> bool {
    let says = |words: &str| memchr::memmem::find(line, words.as_bytes()).is_some();
    line.starts_with(NAME.as_bytes()) && ["not found", "No such", "denied"].into_iter().any(says)
}

/// A running command. On Linux it waits for any child of this process, so nothing else may start or
/// wait for children meanwhile. That is why tests run commands through the `recurve` executable.
pub(crate) struct ProcessTree {
    shell: pid_t,
    group: pid_t,
    descendants: Descendants,
}

impl ProcessTree {
    /// Starts a command made by [`shell`], and says when it started.
    pub(crate) fn start(mut shell: Command, clock: &dyn Clock) -> io::Result<(Self, Duration)> {
        let descendants = Descendants::from_now_on();
        let start = clock.now();
        let group = shell.spawn()?.id().try_into().map_err(io::Error::other)?;
        if descendants::launcher().is_empty() {
            return Ok((Self { shell: group, group, descendants }, start));
        }
        // The launcher's first process ends, and its second stops until we let it go on.
        wait(group, 0, &mut Usage::default())?;
        let (shell, status) = wait(-group, libc::WUNTRACED, &mut Usage::default())?;
        status.stopped_signal().ok_or_else(|| io::Error::other("its shell ended too soon"))?;
        let start = clock.now();
        signal(shell, libc::SIGCONT);
        Ok((Self { shell, group, descendants }, start))
    }

    /// Waits until the shell has ended.
    pub(crate) fn wait(&self, usage: &mut Usage) -> io::Result<ExitStatus> {
        // Adopted orphans must be collected too, or they would seem to live on.
        let whom = if descendants::launcher().is_empty() { self.shell } else { -1 };
        loop {
            let (ended, status) = wait(whom, 0, usage)?;
            if ended == self.shell {
                return Ok(status);
            }
        }
    }

    /// Ends a shell that is still running.
    pub(crate) fn kill(&self) {
        self.descendants.end_with_parent(self.group);
        signal(self.shell, libc::SIGKILL);
    }

    /// Ends what the shell left running, which would slow the next sample. After a command that
    /// ended by itself, a daemon such as a build server stays.
    pub(crate) fn end_leftovers(self, was_killed: bool, usage: &mut Usage) {
        signal(-self.group, libc::SIGKILL);
        self.descendants.end_orphans(was_killed, usage);
    }
}

/// Signals a process, or with a negative id a group. Says whether the signal was sent.
pub(super) fn signal(id: pid_t, signal: c_int) -> bool {
    // SAFETY: neither call touches memory.
    unsafe { id.abs() > 1 && id != -libc::getpgrp() && libc::kill(id, signal) == 0 }
}

/// Waits for a child as `waitpid` does, and adds what it and its own children used to `usage`.
pub(super) fn wait(id: pid_t, flags: c_int, usage: &mut Usage) -> io::Result<(pid_t, ExitStatus)> {
    // SAFETY: `rusage` is plain numbers.
    let (mut status, mut used) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    let child = loop {
        // SAFETY: both pointers are to live values of the right types.
        match unsafe { libc::wait4(id, &mut status, flags, &mut used) } {
            -1 if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => {}
            -1 => return Err(io::Error::last_os_error()),
            child => break child,
        }
    };
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    *usage.cpu.get_or_insert_default() += duration(used.ru_utime) + duration(used.ru_stime);
    usage.peak_bytes = usage.peak_bytes.max(descendants::peak_bytes(used.ru_maxrss as u64));
    Ok((child, ExitStatus::from_raw(status)))
}
