//! `cmd`, in a job object. A job holds its processes by handle, so no reused id can mislead it.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use win32job::{ExtendedLimitInfo, Job};

use super::Usage;
use crate::harness::clock::Clock;

/// The command that runs `script`. The only wrapper is valgrind, which Windows does not have.
pub(crate) fn shell(script: &str, _wrapper: &[String]) -> Command {
    let mut shell = Command::new("cmd");
    // /D skips the user's start-up commands. /S strips the outer quotes, and only those.
    shell.args(["/D", "/S", "/C"]).raw_arg(format!("\"{script}\""));
    shell
}

/// Whether this line of standard error is the shell's, about a program that it could not find.
pub(crate) fn is_complaint(line: &[u8]) -> bool {
    memchr::memmem::find(line, b"is not recognized as an internal or external command").is_some()
}

/// A running command. One thread waits for the shell while another may close the job, which ends
/// all its processes.
pub(crate) struct ProcessTree {
    shell: Mutex<Child>,
    job: Mutex<Option<Job>>,
}

impl ProcessTree {
    /// Starts a command made by [`shell`], and says when it started.
    pub(crate) fn start(mut shell: Command, clock: &dyn Clock) -> io::Result<(Self, Duration)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let start = clock.now();
        let mut shell = shell.spawn()?;
        job.assign_process(shell.as_raw_handle() as isize).inspect_err(|_| drop(shell.kill()))?;
        Ok((Self { shell: Mutex::new(shell), job: Mutex::new(Some(job)) }, start))
    }

    pub(crate) fn wait(&self, _usage: &mut Usage) -> io::Result<ExitStatus> {
        self.shell.lock().unwrap_or_else(PoisonError::into_inner).wait()
    }

    pub(crate) fn kill(&self) {
        self.job.lock().unwrap_or_else(PoisonError::into_inner).take();
    }

    pub(crate) fn end_leftovers(self, _was_killed: bool, _usage: &mut Usage) {
        self.kill();
    }
}
