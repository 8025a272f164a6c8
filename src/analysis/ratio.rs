//! One series' time over another's.

use std::collections::HashMap;

use super::machine_speed::common_error;
use super::stats::estimate;
use crate::results::{Estimate, Measurement, Point, Series};

impl Series {
    /// How many times faster this series is than `other` at size `n`, if both have that size. The
    /// value is one [time](Point::time) divided by the other. The interval comes from the samples
    /// of the same rounds, which cancels the luck of the input and slow changes of the machine's
    /// speed.
    pub fn speedup_over(&self, other: &Series, n: u64) -> Option<Estimate> {
        let (above, below) = (other.at(n)?, self.at(n)?);
        let follows = |a: &Series, b: &Series| a.baseline.as_ref() == Some(&b.variant);
        let paired = match follows(self, other) || follows(other, self) {
            // They share one correction for the machine's speed, and so its error.
            true => within(above, below, (common_error(above) - common_error(below)).abs()),
            false => ratio(above, below),
        }?;
        let value = above.time().value / below.time().value;
        // Where the two estimates differ, the interval grows to cover both.
        let shift = value / paired.value;
        let (low, high) = (paired.low * shift.min(1.0), paired.high * shift.max(1.0));
        (low > 0.0 && high.is_finite() && shift.is_finite()).then_some(Estimate {
            value,
            low,
            high,
        })
    }

    /// The speed-up over `other` at every size that they share.
    pub(crate) fn speedups_over(&self, other: &Series) -> Vec<(u64, Estimate)> {
        self.points.iter().filter_map(|p| Some((p.n, self.speedup_over(other, p.n)?))).collect()
    }

    /// The speed-up over `other` at the largest size that they share.
    pub(crate) fn last_speedup_over(&self, other: &Series) -> Option<(u64, Estimate)> {
        self.points.iter().rev().find_map(|p| Some((p.n, self.speedup_over(other, p.n)?)))
    }
}

impl Measurement {
    /// The series that `series` is the parallel form of.
    pub(crate) fn baseline_of(&self, series: &Series) -> Option<&Series> {
        let name = series.baseline.as_ref()?;
        let candidates = self.series.iter().filter(|other| other.variant == *name);
        let fewest_threads = candidates.min_by_key(|other| other.threads)?;
        (series.variant != *name || series.threads != fewest_threads.threads)
            .then_some(fewest_threads)
    }
}

/// The time of `above` over the time of `below`: the median of their ratios within a round.
pub(crate) fn ratio(above: &Point, below: &Point) -> Option<Estimate> {
    within(above, below, common_error(above).hypot(common_error(below)))
}

/// That ratio, where the correction for the machine's speed may have moved all of its samples alike
/// by `error`.
fn within(above: &Point, below: &Point, error: f64) -> Option<Estimate> {
    let by_round: HashMap<u32, f64> =
        below.rounds.iter().copied().zip(below.times().iter().copied()).collect();
    let samples = above.rounds.iter().zip(above.times());
    let paired = samples.filter_map(|(round, time)| Some(time / by_round.get(round)?));
    let widened = |ratio: Estimate| {
        let more = |side: f64| (side.ln().hypot(error) - side.ln()).exp();
        let (low, high) = (
            ratio.low / more(ratio.value / ratio.low),
            ratio.high * more(ratio.high / ratio.value),
        );
        Estimate { low, high, ..ratio }
    };
    let (above, below) = (above.time(), below.time());
    let unpaired = Estimate {
        value: above.value / below.value,
        low: above.low / below.high,
        high: above.high / below.low,
    };
    let found = estimate(paired.filter(|ratio| ratio.is_finite())).map_or(unpaired, widened);
    (found.low > 0.0 && found.high.is_finite()).then_some(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairing_cancels_what_a_round_has_in_common() {
        let point = |factor: f64| Point {
            samples_s: (1..=9).map(|round| factor * f64::from(round)).collect(),
            rounds: (1..=9).collect(),
            ..Point::default()
        };
        let found = ratio(&point(3.0), &point(1.5)).unwrap();
        assert_eq!((found.low, found.value, found.high), (2.0, 2.0, 2.0));
    }

    #[test]
    fn a_speedup_is_the_ratio_of_the_two_times_whatever_the_pairs_say() {
        let mut random = crate::seeded::Seeded::new(1);
        for _ in 0..50 {
            let mut series = || {
                let samples_s = (0..9).map(|_| 1.0 + random.below(100) as f64 / 50.0).collect();
                let point = Point { n: 1, samples_s, rounds: (0..9).collect(), ..Point::default() };
                Series { points: vec![point], ..Series::default() }
            };
            let mut both = Measurement { series: vec![series(), series()], ..Default::default() };
            crate::analysis::derive(&mut both);
            let [a, b] = [0, 1].map(|place| &both.series[place]);
            let (found, paired) =
                (a.speedup_over(b, 1).unwrap(), ratio(&b.points[0], &a.points[0]));
            assert_eq!(found.value, b.points[0].median_s / a.points[0].median_s);
            assert!(
                [found.value, paired.unwrap().value]
                    .iter()
                    .all(|v| (found.low..=found.high).contains(v))
            );
        }
    }

    #[test]
    fn unpaired_points_get_the_widest_interval_and_zeros_none() {
        let point = |low_s, median_s, high_s| Point { low_s, median_s, high_s, ..Point::default() };
        let found = ratio(&point(6.0, 8.0, 10.0), &point(1.0, 2.0, 3.0)).unwrap();
        assert_eq!((found.low, found.value, found.high), (2.0, 4.0, 10.0));
        assert_eq!(ratio(&point(1.0, 1.0, 1.0), &point(0.0, 0.0, 0.0)), None);
    }
}
