//! The `--threads` flag.

use super::failure::{Failure, Outcome};
use crate::harness::MAX_THREADS;

/// Reads one number of threads.
pub(super) fn parse(text: &str) -> Result<usize, String> {
    match text.trim().parse() {
        Ok(threads @ 1..=MAX_THREADS) => Ok(threads),
        _ => Err(format!("expected 1 to {MAX_THREADS} threads, which is the limit")),
    }
}

/// Runs `job` on a pool of `threads`, or of one thread a core.
pub(super) fn install<T: Send>(
    threads: Option<usize>,
    job: impl FnOnce() -> T + Send,
) -> Outcome<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
    Ok(pool.map_err(|error| Failure::usage(format!("cannot start threads: {error}")))?.install(job))
}
