//! A shell, and all the processes that come of it: how to start them so that they can be ended.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub(super) use unix::{ProcessTree, complaint, shell};
#[cfg(windows)]
pub(super) use windows::{ProcessTree, complaint, shell};
