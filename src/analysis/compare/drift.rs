//! The ratio of two runs' times, allowing for the machine's drift between them.
//!
//! On a shared machine a neighbour can slow everything by half for seconds on end, far more than
//! the scatter within a run shows. So like is compared with like: each sample is matched with the
//! other run's that was taken at the nearest pace.

use super::ratios::{Families, Method, Ratios, Scope};
use crate::analysis::stats::{estimate, median};
use crate::results::{Estimate, Point, Quantity, Series};

/// The drift that is left after matching, such as that of memory layout, as the log of a ratio.
/// docs/figures.md has the runs that it was checked on.
const DRIFT: f64 = 0.06;
/// The drift that is allowed for where there are no paces to match.
const UNPACED_DRIFT: f64 = 0.09;
/// Paces this close, as the log of a ratio, are the same.
const SAME_PACE: f64 = 0.03;
/// The most that code was seen to slow with the pace: Kadane's loop, as its 1.5th power.
const SENSITIVITY: f64 = 1.5;
/// With fewer pairs, their scatter says too little, and the points' own intervals count too.
const ENOUGH_PAIRS: usize = 6;

/// The log of a new time over an old one, and how far pace could have moved it.
#[derive(Clone, Copy)]
struct Pair {
    ln_ratio: Estimate,
    /// Half the interval of the two points, as the log of a ratio.
    doubt: f64,
    /// How far the two points' samples differ at like pace, as the log of a ratio.
    scatter: Option<f64>,
}

pub(super) fn ratios(old: &Series, new: &Series, among: Families) -> Option<Ratios> {
    let shared = new.points.iter().filter_map(|new| Some((new.n, pairs(old.at(new.n)?, new))));
    let kind = (Quantity::Time, "seconds", Method::Apart);
    Ratios::pool(kind, &shared.collect::<Vec<_>>(), &|scope, pairs| {
        ln_ratio(pairs, scope, among.widening(scope))
    })
}

/// Half the 95% interval of two points' ratio, by their own intervals, as the log of a ratio.
pub(super) fn doubt(old: &Point, new: &Point) -> f64 {
    let spread = |point: &Point| (point.time().high / point.time().low).ln() / 2.0;
    Some(spread(old).hypot(spread(new))).filter(|doubt| doubt.is_finite()).unwrap_or(0.0)
}

/// The samples of one size that are each other's nearest in pace; or, without paces, the medians.
fn pairs(old: &Point, new: &Point) -> Vec<Pair> {
    let doubt = doubt(old, new);
    let pair = |ratio: f64, slower_pace: f64, scatter: Option<f64>| {
        let value = ratio.ln();
        let [down, up] =
            [slower_pace, -slower_pace].map(|gap| SENSITIVITY * (gap - SAME_PACE).max(0.0));
        let ln_ratio = Estimate { value, low: value - down, high: value + up };
        value.is_finite().then_some(Pair { ln_ratio, doubt, scatter })
    };
    let (before, after) = (paced(old), paced(new));
    if before.is_empty() || after.is_empty() {
        return Vec::from_iter(pair(new.median_s / old.median_s, 0.0, None));
    }
    let steps =
        before.windows(2).chain(after.windows(2)).map(|two| (two[1].1 / two[0].1).ln().abs());
    let scatter = median(steps.filter(|step| step.is_finite()));
    let mutual = after.iter().enumerate().filter_map(|(place, &(pace, time))| {
        let (old_pace, old_time) = before[nearest(&before, pace)];
        pair(time / old_time, pace - old_pace, scatter)
            .filter(|_| nearest(&after, old_pace) == place)
    });
    mutual.collect()
}

/// The log of each sample's pace, with its time, by increasing pace.
fn paced(point: &Point) -> Vec<(f64, f64)> {
    let samples = point.paces_ns.iter().zip(&point.samples_s).filter(|(pace, _)| **pace > 0);
    let mut samples: Vec<(f64, f64)> =
        samples.map(|(&p, &time)| (f64::from(p).ln(), time)).collect();
    samples.sort_by(|a, b| a.0.total_cmp(&b.0));
    samples
}

/// The first of the samples that are nearest to `pace`.
fn nearest(samples: &[(f64, f64)], pace: f64) -> usize {
    let first_from = |pace: f64| samples.partition_point(|sample| sample.0 < pace);
    let above = first_from(pace).min(samples.len() - 1);
    let below = above.saturating_sub(1);
    let distance = |place: usize| (samples[place].0 - pace).abs();
    first_from(samples[if distance(below) <= distance(above) { below } else { above }].0)
}

/// Pace does not show a neighbour's use of the memory or of another core. Code that feels those
/// scatters within a run, and drifts between runs by about as much: twice as much at some sizes,
/// where nothing averages out.
fn drift(pairs: &[Pair], scope: Scope) -> f64 {
    let times = if scope == Scope::Whole { 1.0 } else { 2.0 };
    let scatter = median(pairs.iter().filter_map(|pair| pair.scatter));
    scatter.map_or(UNPACED_DRIFT, |scatter| DRIFT.hypot(times * scatter))
}

fn ln_ratio(pairs: &[Pair], scope: Scope, widening: f64) -> Option<Estimate> {
    let over = |part: fn(&Pair) -> f64| estimate(pairs.iter().map(part));
    let (low, high) = (over(|pair| pair.ln_ratio.low)?, over(|pair| pair.ln_ratio.high)?);
    let own = median(pairs.iter().map(|pair| pair.doubt)).filter(|_| pairs.len() < ENOUGH_PAIRS);
    let floor = drift(pairs, scope).hypot(own.unwrap_or(0.0) / (pairs.len() as f64).sqrt());
    Some(Estimate {
        value: over(|pair| pair.ln_ratio.value)?.value,
        low: low.value - widening * floor.hypot(low.value - low.low),
        high: high.value + widening * floor.hypot(high.high - high.value),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ratio(old: &Point, new: &Point, scope: Scope) -> Estimate {
        let Estimate { value, low, high } = ln_ratio(&pairs(old, new), scope, 1.0).unwrap();
        Estimate { value: value.exp(), low: low.exp(), high: high.exp() }
    }

    /// Twelve samples of `time`, of which `slowed` are taken while a neighbour costs 45%.
    fn point(time: f64, slowed: u32) -> Point {
        let pace = |i: u32| if i < slowed { 14_500 } else { 10_000 } + 20 * i % 90;
        let paces_ns = Vec::from_iter((0..12).map(pace));
        let samples_s = paces_ns.iter().map(|&pace| time * f64::from(pace) / 1e4).collect();
        Point { paces_ns, samples_s, ..Point::default() }
    }

    #[test]
    fn a_neighbour_is_no_slowdown_and_hides_none() {
        let between = |old: Point, new: Point| ratio(&old, &new, Scope::Whole);
        let same = between(point(1.0, 2), point(1.0, 10));
        assert!((same.value - 1.0).abs() < 0.01 && same.high < 1.11, "{same:?}");
        let slower = between(point(1.0, 10), point(1.3, 2));
        assert!((slower.value - 1.3).abs() < 0.01 && slower.low > 1.15, "{slower:?}");
        let unlike = between(point(1.0, 0), point(1.0, 12));
        assert!(unlike.value > 1.4 && unlike.low < 1.0, "{unlike:?}");
    }

    #[test]
    fn paces_on_one_side_alone_do_not_narrow_the_interval() {
        let summed = |point: Point| Point { median_s: 1.0, low_s: 1.0, high_s: 1.0, ..point };
        let (measured, imported) = (summed(point(1.0, 0)), summed(Point::default()));
        for (old, new) in [(&measured, &imported), (&imported, &measured), (&imported, &imported)] {
            let high = ratio(old, new, Scope::Whole).high;
            assert!((high.ln() - 0.09).abs() < 1e-9, "{high}");
        }
    }

    #[test]
    fn a_scattered_series_needs_a_larger_slowdown_than_a_steady_one() {
        // As a scan of memory varies while the pace stays the same.
        let scattered = |factor: f64| {
            let times = [87.0, 125.0, 221.0, 144.0, 168.0, 218.0, 262.0, 130.0, 190.0];
            let samples_s = times.iter().map(|time| time * factor).collect();
            Point { paces_ns: Vec::from_iter(10_000..10_009), samples_s, ..Point::default() }
        };
        for scope in [Scope::Whole, Scope::Largest] {
            let at_least = |old: Point, new: Point| ratio(&old, &new, scope).low;
            assert!(at_least(scattered(1.0), scattered(1.3)) < 1.0);
            assert!(at_least(scattered(1.0), scattered(3.0)) > 1.1);
            assert!(at_least(point(1.0, 2), point(1.3, 2)) > 1.2);
        }
    }
}
