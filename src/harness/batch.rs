//! How many calls make one sample.

use std::time::Duration;

use super::benchmark::Benchmark;

/// The shortest sample, in steps of the clock: its rounding is then below 1%.
pub(super) const MIN_TICKS: u32 = 100;
/// The inputs that a batch may hold in order to reach [`MIN_TICKS`].
const HARD_CAP_BYTES: u64 = 64 << 20;
/// The part of the budget that it may take for that, with its preparation.
const HARD_CAP_SHARE: f64 = 0.005;
/// Where it comes cheap a sample is longer, to outlast cold code and the waking of a thread.
const COMFORTABLE: Duration = Duration::from_micros(500);
/// It comes cheap while the inputs stay in cache, as one small input would…
const SOFT_CAP_BYTES: u64 = 512 << 10;
/// …and making, copying and checking them takes no longer than this.
const SOFT_CAP_WALL: Duration = Duration::from_millis(3);
const MAX_CALLS: u64 = 1 << 16;

/// The bytes of one input, which cap a batch; `None` if calls are never batched.
pub(super) fn input_bytes(benchmark: &dyn Benchmark, n: u64) -> Option<u64> {
    benchmark.batches().then(|| benchmark.input_bytes(n).unwrap_or(n.saturating_mul(8)))
}

/// The calls for a sample, given one call's seconds on the clock and in all.
pub(super) fn calls(
    timed: f64,
    wall: f64,
    bytes: Option<u64>,
    resolution: Duration,
    budget: f64,
) -> usize {
    let Some(bytes) = bytes.map(|bytes| bytes.max(1)) else { return 1 };
    let lasting = |time: Duration| (time.as_secs_f64() / timed).ceil() as u64;
    // Twice the minimum, since a call may yet get quicker as it warms up.
    let needed = lasting(resolution * 2 * MIN_TICKS).min(HARD_CAP_BYTES / bytes);
    let needed = needed.min((HARD_CAP_SHARE * budget / wall) as u64);
    let affordable = (SOFT_CAP_WALL.as_secs_f64().min(HARD_CAP_SHARE * budget) / wall) as u64;
    let comfortable = lasting(COMFORTABLE).min(SOFT_CAP_BYTES / bytes).min(affordable);
    needed.max(comfortable).clamp(1, MAX_CALLS) as usize
}

/// The most calls that go into one batch for a caller that sets the total itself.
#[cfg(feature = "criterion")]
pub(super) fn most_calls(bytes: Option<u64>) -> usize {
    bytes.map_or(1, |bytes| (SOFT_CAP_BYTES / bytes.max(1)).clamp(1, MAX_CALLS) as usize)
}
