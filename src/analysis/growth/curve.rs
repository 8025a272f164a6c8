//! The data as the fit sees it: a few sizes, in order, with the logarithm of their cost.

use crate::results::{Count, Point};

/// More sizes than this are pooled. They would add time, and little else: neighbours share their
/// errors.
const MOST_SIZES: usize = 24;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub(super) n: u64,
    pub(super) ln_cost: f64,
    /// The error of `ln_cost` that its repetitions suggest; 0 if there are none.
    pub(super) scatter: f64,
}

pub(super) fn of_times(points: &[Point]) -> Vec<Sample> {
    prepared(points.iter().map(|point| {
        let (seconds, scatter) = undisturbed(point);
        let scatter = if scatter.is_finite() { scatter.max(0.0) } else { 0.0 };
        Sample { n: point.n, ln_cost: seconds.ln(), scatter }
    }))
}

/// The time of a point and the error of its logarithm. Other work slows down most of a few samples
/// too easily, so of up to five only the quicker half is heard. Of more it is the median: a low
/// quantile of many flips between the speeds of a shared core.
fn undisturbed(point: &Point) -> (f64, f64) {
    let time = point.time();
    if !(2..=5).contains(&point.samples_s.len()) {
        return (time.value, (time.high / time.low).ln() / 4.0);
    }
    let mut times = point.times().to_vec();
    times.sort_by(f64::total_cmp);
    let lowest_octile = times[0] + (times[1] - times[0]) * (times.len() - 1) as f64 / 8.0;
    (lowest_octile, (time.value / times[0]).ln() / 2.0)
}

pub(super) fn of_counts(counts: &[Count]) -> Vec<Sample> {
    let ln = |count: &Count| (count.operations as f64).ln();
    prepared(counts.iter().map(|count| Sample { n: count.n, ln_cost: ln(count), scatter: 0.0 }))
}

fn prepared(samples: impl Iterator<Item = Sample>) -> Vec<Sample> {
    let mut samples: Vec<Sample> = samples.filter(|s| s.n > 0 && s.ln_cost.is_finite()).collect();
    samples.sort_by_key(|sample| sample.n);
    let ln_n = |sample: &Sample| (sample.n as f64).ln();
    let width = match &samples[..] {
        [first, .., last] if samples.len() > MOST_SIZES => {
            (ln_n(last) - ln_n(first)) / (MOST_SIZES - 1) as f64
        }
        _ => 0.0,
    };
    let (mut pooled, mut rest) = (Vec::new(), &mut samples[..]);
    while let Some(end) = rest.first().map(|first| ln_n(first) + width) {
        let (pool, later) = rest.split_at_mut(rest.partition_point(|sample| ln_n(sample) <= end));
        pooled.push(middle(pool));
        rest = later;
    }
    pooled
}

/// The middle size with the middle cost, which on a rising curve is a point of that curve.
fn middle(pool: &mut [Sample]) -> Sample {
    let middle = pool.len() / 2;
    let n = pool[middle].n;
    Sample { n, ..*pool.select_nth_unstable_by(middle, |a, b| a.ln_cost.total_cmp(&b.ln_cost)).1 }
}
