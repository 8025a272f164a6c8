//! Takes the time spent waiting for a core out of the samples of a busy machine.
//!
//! A scheduler lets a short call run at once, and makes a long one take turns with other programs.
//! By the wall clock that looks like a jump in the cost of each element. CPU time has no such jump.

use crate::results::{Measurement, Series, Timed};

/// A call may wait this much longer than the run's own checks did, which are short.
const LEEWAY: f64 = 2.0;

/// Whether the times of `series` are to be its CPU times. That needs code which runs on one thread
/// and does not sleep, so its wall time may exceed its CPU time by no more than waiting explains.
pub(crate) fn goes_by_cpu_time(measurement: &Measurement, series: &Series) -> bool {
    let Some(share) = measurement.waiting_share.filter(|&share| share >= Measurement::BUSY) else {
        return false;
    };
    let computes = series.points.last().is_some_and(|last| {
        last.cpu_s.is_some_and(|cpu| last.median_s * (1.0 - share) <= LEEWAY * cpu)
    });
    // A speed-up needs the wall time on both sides. And the CPU time of a program that times
    // itself covers more than its own time does.
    let is_compared = measurement.series.iter().any(|other| {
        measurement.baseline_of(other).is_some_and(|baseline| std::ptr::eq(baseline, series))
    });
    computes
        && series.threads == 1
        && !is_compared
        && series.timed != Some(Timed::ByItself)
        && series.points.iter().all(|point| point.cpu_samples_s.len() == point.samples_s.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::derive;
    use crate::results::{Class, Point};

    /// A run whose calls of size n take `times(n)` seconds: by the wall clock, and of CPU time.
    fn derived(waiting_share: f64, times: fn(f64) -> (f64, f64)) -> Series {
        let point = |n: u64| Point {
            n,
            samples_s: vec![times(n as f64).0; 9],
            cpu_samples_s: vec![times(n as f64).1; 9],
            speed_probes_ns: vec![10_000; 9],
            ..Point::default()
        };
        let points = (10..21).map(|power| point(1 << power)).collect();
        let series = vec![Series { threads: 1, points, ..Series::default() }];
        let waiting_share = Some(waiting_share);
        let mut measurement = Measurement { series, waiting_share, ..Measurement::default() };
        derive(&mut measurement);
        measurement.series.remove(0)
    }

    #[test]
    fn waiting_for_a_core_is_no_cliff() {
        let times = |n: f64| {
            let cpu = 3e-9 * n * n.log2();
            (if cpu > 3e-3 { 2.5 * cpu } else { cpu }, cpu)
        };
        let series = derived(0.5, times);
        assert!(series.points.iter().all(|point| Some(point.time().value) == point.cpu_s));
        assert_eq!(series.verdict.best, Some(Class::N_LOG_N));
        assert!(derived(0.01, times).points.iter().all(|p| p.time().value == p.median_s));
    }

    #[test]
    fn a_sleep_counts_on_a_busy_machine_too() {
        let series = derived(0.5, |n| (1e-3 + 1e-7 * n, 1e-3));
        assert!(series.points.iter().all(|point| point.time().value == point.median_s));
    }
}
