//! Starting threads at the same moment.

use std::sync::atomic::{AtomicUsize, Ordering};

/// A barrier that spins and never sleeps, so that all threads leave it together. A panic opens it,
/// so that no thread waits for ever.
pub(super) struct Barrier {
    missing: AtomicUsize,
}

/// Opens the barrier for good when it is dropped.
pub(super) struct Opener<'a>(&'a Barrier);

impl Barrier {
    pub(super) fn new(threads: usize) -> Self {
        Self { missing: AtomicUsize::new(threads) }
    }

    pub(super) fn pass(&self) {
        let _ =
            self.missing.fetch_update(Ordering::AcqRel, Ordering::Acquire, |m| m.checked_sub(1));
        while self.missing.load(Ordering::Acquire) > 0 {
            std::thread::yield_now();
        }
    }

    pub(super) fn opener(&self) -> Opener<'_> {
        Opener(self)
    }
}

impl Drop for Opener<'_> {
    fn drop(&mut self) {
        self.0.missing.store(0, Ordering::Release);
    }
}
