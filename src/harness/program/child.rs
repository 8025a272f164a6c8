//! One shell command, timed from its start to its exit, and ended with its children if need be.

#![allow(unsafe_code)]

use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use super::output::Output;
use crate::harness::clock::Clock;

/// How often the timeout and Ctrl-C are looked at. The exit itself is not polled.
const WATCH: Duration = Duration::from_millis(20);
/// A process that left the group may hold a pipe open for ever.
const DRAIN: Duration = Duration::from_secs(1);

pub(super) struct Limits {
    pub(super) timeout: Duration,
    pub(super) hash_output: bool,
}

pub(super) enum End {
    Exited(ExitStatus),
    TimedOut,
    Interrupted,
}

pub(super) struct Report {
    pub(super) end: End,
    pub(super) elapsed: Duration,
    pub(super) stdout: Output,
    pub(super) stderr: Output,
}

pub(super) fn run(
    command: &str,
    stdin: Stdio,
    stdout: Stdio,
    limits: Limits,
    clock: &dyn Clock,
) -> io::Result<Report> {
    let mut shell = shell(command);
    shell.stdin(stdin).stdout(stdout).stderr(Stdio::piped());
    let start = clock.now();
    let mut child = shell.spawn()?;
    let id = child.id();
    let stdout = drain(child.stdout.take(), limits.hash_output);
    let stderr = drain(child.stderr.take(), false);
    let (end, elapsed) = thread::scope(|scope| {
        let (exit, exited) = mpsc::channel();
        scope.spawn(move || exit.send((child.wait(), clock.since(start))));
        let ended = loop {
            match exited.recv_timeout(WATCH) {
                Ok((status, elapsed)) => break status.map(|status| (End::Exited(status), elapsed)),
                Err(_) if crate::harness::interrupt::is_requested() => {
                    break Ok((End::Interrupted, clock.since(start)));
                }
                Err(_) if clock.since(start) >= limits.timeout => {
                    break Ok((End::TimedOut, clock.since(start)));
                }
                Err(_) => {}
            }
        };
        // After a normal exit too: what runs on in the background would slow the next sample.
        end_family(id);
        ended
    })?;
    let end = if crate::harness::interrupt::is_requested() { End::Interrupted } else { end };
    let collect = |output: Receiver<Output>| output.recv_timeout(DRAIN).unwrap_or_default();
    Ok(Report { end, elapsed, stdout: collect(stdout), stderr: collect(stderr) })
}

fn drain(pipe: Option<impl Read + Send + 'static>, hash: bool) -> Receiver<Output> {
    let (done, output) = mpsc::channel();
    if let Some(pipe) = pipe {
        thread::spawn(move || done.send(Output::read(pipe, hash)));
    }
    output
}

#[cfg(unix)]
fn shell(command: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("sh");
    shell.args(["-c", "--", command]).process_group(0);
    shell
}

#[cfg(unix)]
fn end_family(leader: u32) {
    if let Ok(group @ 2..) = libc::pid_t::try_from(leader) {
        // SAFETY: `killpg` touches no memory. The group is the one that `shell` made for the child.
        unsafe { libc::killpg(group, libc::SIGKILL) };
    }
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.arg("/C").raw_arg(command);
    shell
}

#[cfg(windows)]
fn end_family(leader: u32) {
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &leader.to_string()]).output();
}
