//! `cmd`, in a job object. A job holds its processes by handle, so no reused id can mislead it.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};

use win32job::{ExtendedLimitInfo, Job};

/// The program and arguments that run `script`. `start` makes a command of the program.
pub(crate) fn shell(script: &str, start: &dyn Fn(&str) -> Command) -> Command {
    let mut shell = start("cmd");
    // /D skips the user's start-up commands. /S strips the outer quotes, and only those.
    shell.args(["/D", "/S", "/C"]).raw_arg(format!("\"{script}\""));
    shell
}

/// Whether this line of standard error is the shell's, about a program that it could not find.
pub(crate) fn complaint(line: &[u8]) -> bool {
    memchr::memmem::find(line, b"is not recognized as an internal or external command").is_some()
}

/// Closing the job ends its processes.
pub(crate) struct ProcessTree(Job);

impl ProcessTree {
    pub(crate) fn of(shell: &Child) -> io::Result<Self> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        job.assign_process(shell.as_raw_handle() as isize)?;
        Ok(Self(job))
    }

    pub(crate) fn end_leftovers(self) {
        drop(self.0);
    }

    pub(crate) fn end_all(self) {
        drop(self.0);
    }
}
