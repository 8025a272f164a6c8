//! The harness takes its clock as a parameter, so that tests never depend on speed.

use std::time::{Duration, Instant};

use super::cpu_time::{CpuClocks, CpuTime};

pub(crate) trait Clock: Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// The shortest time that two readings can tell apart, the cost of a reading included.
    fn resolution(&self) -> Duration;

    /// The CPU time that some threads have used, if this clock knows it.
    fn cpu_time(&self, _threads: &CpuClocks) -> Option<CpuTime> {
        None
    }

    fn since(&self, start: Duration) -> Duration {
        self.now().saturating_sub(start)
    }
}

/// The system's monotonic clock.
pub(crate) struct WallClock {
    origin: Instant,
    resolution: Duration,
}

impl WallClock {
    pub(crate) fn new() -> Self {
        let tick = |_| {
            let start = Instant::now();
            loop {
                let elapsed = start.elapsed();
                if !elapsed.is_zero() {
                    return elapsed;
                }
            }
        };
        let mut ticks: [Duration; 31] = std::array::from_fn(tick);
        ticks.sort();
        Self { origin: Instant::now(), resolution: ticks[ticks.len() / 2] }
    }
}

impl Clock for WallClock {
    fn now(&self) -> Duration {
        self.origin.elapsed()
    }

    fn resolution(&self) -> Duration {
        self.resolution
    }

    fn cpu_time(&self, threads: &CpuClocks) -> Option<CpuTime> {
        threads.now()
    }
}
