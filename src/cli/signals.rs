//! Ctrl-C and similar signals end a run after its present call, so that what was measured is kept.

#![allow(unsafe_code)]

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use libc::c_int;

use super::failure::Failure;
use crate::error::Error;
use crate::harness::interrupt;

/// What a shell reports for a program that Ctrl-C has ended.
pub(super) const INTERRUPTED_STATUS: u8 = 130;

/// The same on every Unix.
const SIGHUP: c_int = 1;
#[cfg(unix)]
const SIGNALS: [c_int; 4] = [libc::SIGINT, libc::SIGTERM, libc::SIGQUIT, SIGHUP];
#[cfg(not(unix))]
const SIGNALS: [c_int; 2] = [libc::SIGINT, libc::SIGTERM];

pub(super) fn catch() {
    for signal in SIGNALS {
        // SAFETY: the handler touches only atomics, and calls only what a handler may.
        unsafe {
            let before =
                libc::signal(signal, on_signal as extern "C" fn(c_int) as libc::sighandler_t);
            // `nohup` ignores a hang-up. A script's `&` ignores SIGINT and SIGQUIT, but may send
            // them.
            if before == libc::SIG_IGN && signal == SIGHUP {
                libc::signal(signal, libc::SIG_IGN);
            }
        }
    }
}

/// An error of running a command, with the status of Ctrl-C if that was its cause.
pub(super) fn failure(error: Error) -> Failure {
    let failure = Failure::from(error);
    if interrupt::is_requested() {
        Failure { status: INTERRUPTED_STATUS, ..failure }
    } else {
        failure
    }
}

/// A closure cannot be interrupted, so a later signal ends the process. One that follows at once
/// does not count: `timeout` sends each signal twice.
extern "C" fn on_signal(_: c_int) {
    static FIRST: AtomicI64 = AtomicI64::new(i64::MAX);
    interrupt::request();
    // SAFETY: `time` may be given a null pointer.
    #[allow(clippy::useless_conversion, reason = "time_t has 32 bits on some systems")]
    let now = i64::from(unsafe { libc::time(std::ptr::null_mut()) });
    if now.saturating_sub(FIRST.fetch_min(now, Relaxed)) > 1 {
        // SAFETY: it runs no destructor or exit handler, and every file is written whole or not at
        // all.
        unsafe { libc::_exit(INTERRUPTED_STATUS.into()) }
    }
}
