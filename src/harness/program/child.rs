//! One shell command, timed from its start to its exit, and ended with its children if need be.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::output::{Listener, Output};
use super::process_tree::ProcessTree;
use crate::harness::clock::Clock;
use crate::harness::interrupt;
use crate::harness::machine_speed::probe;

/// How often the timeout and Ctrl-C are looked at. The exit itself is not polled.
const WATCH: Duration = Duration::from_millis(20);

/// What becomes of standard output.
pub(super) enum Stdout {
    File(std::fs::File),
    Read { hash: bool },
}

pub(super) enum End {
    Exited(ExitStatus),
    TimedOut,
    Interrupted,
}

pub(super) struct Report {
    pub(super) end: End,
    pub(super) elapsed: Duration,
    /// How quickly the machine ran as the command ended.
    pub(super) probe: Duration,
    pub(super) stdout: Output,
    pub(super) stderr: Output,
}

pub(super) fn run(
    mut shell: Command,
    stdout: Stdout,
    timeout: Duration,
    clock: &dyn Clock,
) -> io::Result<Report> {
    let stderr = Listener::start(false)?;
    shell.stderr(stderr.pipe()?);
    let stdout = match stdout {
        Stdout::File(file) => {
            shell.stdout(file);
            None
        }
        Stdout::Read { hash } => {
            let listener = Listener::start(hash)?;
            shell.stdout(listener.pipe()?);
            Some(listener)
        }
    };
    let start = clock.now();
    let (end, elapsed, probe) = watch(shell.spawn()?, start, timeout, clock)?;
    let stdout = stdout.map(Listener::finish).transpose()?.unwrap_or_default();
    Ok(Report { end, elapsed, probe, stdout, stderr: stderr.finish()? })
}

/// Waits for the exit, and gives the time until then and the speed probe.
///
/// Each core has a speed probe of its own. A new process goes to an idle core, so the speed probe before it starts
/// is another core's; but the thread that waits for it tends to wake where it ended. On two cores
/// that held for 94% and 97% of 1,300 runs, and the speed probe after correlated with the time by 0.48,
/// against 0.18 for the mean of both. So this thread waits, and takes the speed probe before all else.
fn watch(
    mut child: Child,
    start: Duration,
    timeout: Duration,
    clock: &dyn Clock,
) -> io::Result<(End, Duration, Duration)> {
    let processes = ProcessTree::of(&child).inspect_err(|_| drop(child.kill()))?;
    thread::scope(|scope| {
        let (running, exit) = mpsc::channel::<()>();
        let timed_out = scope.spawn(move || {
            // Counted in ticks, so that the time in which recurve is suspended is no hang.
            let mut waited = Duration::ZERO;
            while exit.recv_timeout(WATCH) == Err(mpsc::RecvTimeoutError::Timeout) {
                waited += WATCH;
                if interrupt::is_requested() || waited >= timeout {
                    processes.end_all();
                    return true;
                }
            }
            processes.end_leftovers();
            false
        });
        let (status, elapsed) = (child.wait(), clock.since(start));
        let probe = probe(clock);
        drop(running);
        let end = match timed_out.join() {
            _ if interrupt::is_requested() => End::Interrupted,
            Ok(false) => End::Exited(status?),
            _ => End::TimedOut,
        };
        Ok((end, elapsed, probe))
    })
}
