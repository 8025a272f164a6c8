//! A shell and all the processes that it starts: how to start them, wait for them and end them.

#[cfg(target_os = "linux")]
#[path = "linux.rs"]
mod descendants;
#[cfg(all(unix, not(target_os = "linux")))]
#[path = "bsd.rs"]
mod descendants;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::time::Duration;

#[cfg(unix)]
pub(super) use unix::{ProcessTree, is_complaint, shell};
#[cfg(windows)]
pub(super) use windows::{ProcessTree, is_complaint, shell};

/// What the processes of one command used, as far as the system tells.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    /// User and system time, over all threads and processes.
    pub(super) cpu: Option<Duration>,
    /// The peak resident size of the largest process.
    pub(super) peak_bytes: Option<u64>,
}
