//! Ending a run early, and keeping what it has measured.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// Asks every run in this process to end after its present call. A signal handler may call it.
#[cfg(feature = "cli")]
pub(crate) fn request() {
    REQUESTED.store(true, Relaxed);
}

pub(crate) fn is_requested() -> bool {
    REQUESTED.load(Relaxed)
}
