//! Which value of a parameter is the best, and which are as good.

use super::ratio::ratio;
use super::stats::estimate;
use crate::results::tuning::{Baseline, Candidate};
use crate::results::{Estimate, Measurement, Point, Series};

/// A smaller difference is not worth a change: the layout of the code alone moves times as much.
pub(crate) const NOTICEABLE: f64 = 1.02;
/// A value whose median is this much above the best's is not called as good, however noisy it is.
const CLEARLY_SLOWER: f64 = 1.1;
/// With fewer samples, an interval is little more than their range, and the best value may still
/// change.
const FEWEST_TO_STOP: usize = 15;

/// Whether a variant of this name stands for a value. The only other one is the sequential
/// baseline.
pub(crate) fn is_value(name: &str) -> bool {
    name.parse::<f64>().is_ok()
}

/// The sequential baseline, if there is one, against the `best` value.
pub(crate) fn baseline(measurement: &Measurement, best: &Candidate) -> Option<Baseline> {
    let series = measurement.series.iter().find(|series| !is_value(&series.variant))?;
    let [own, quickest] =
        [series, &measurement.series[best.series]].map(|s| plain(s.points.first()?));
    let (own, quickest) = (own?, quickest?);
    let slowdown = ratio(&own, &quickest)?;
    Some(Baseline {
        name: series.variant.clone(),
        samples: own.samples_s.len(),
        slowdown,
        time_s: best.time_s * slowdown.value,
        is_beaten: slowdown.low > NOTICEABLE,
    })
}

/// The values that have a time, and the place of the best among them. `None` if there are none.
pub(crate) fn rank(measurement: &Measurement) -> Option<(Vec<Candidate>, usize)> {
    let timed = |(place, series): (usize, &Series)| Some((place, plain(series.points.first()?)?));
    let values = measurement.series.iter().enumerate().filter(|(_, s)| is_value(&s.variant));
    let (places, points): (Vec<usize>, Vec<Point>) = values.filter_map(timed).unzip();
    let slowdown = |of: usize, over: usize| {
        let value = points[of].median_s / points[over].median_s;
        ratio(&points[of], &points[over]).unwrap_or(Estimate { value, low: value, high: value })
    };
    let least =
        |by: &dyn Fn(usize) -> f64| (0..points.len()).min_by(|&a, &b| by(a).total_cmp(&by(b)));
    // Comparing values in pairs of samples is more precise than comparing medians. But the pairs
    // may form a cycle, so the number of changes of the best value is limited.
    let mut best = least(&|place| points[place].median_s)?;
    for _ in 0..3 {
        best = least(&|place| slowdown(place, best).value)?;
    }
    let candidate = |(place, series): (usize, usize)| {
        let label = measurement.series[series].variant.clone();
        let slowdown = slowdown(place, best);
        Candidate {
            series,
            value: label.parse().unwrap_or(f64::NAN),
            label,
            samples: points[place].samples_s.len(),
            slowdown,
            time_s: points[best].median_s * slowdown.value,
            as_good: slowdown.low <= NOTICEABLE && slowdown.value <= CLEARLY_SLOWER,
        }
    };
    Some((places.into_iter().enumerate().map(candidate).collect(), best))
}

/// The samples as they were taken. The correction for the machine's speed is fitted to each series
/// apart, and its error would be larger than the differences between neighbouring values.
fn plain(point: &Point) -> Option<Point> {
    let time = estimate(point.samples_s.iter().copied()).filter(|time| time.value > 0.0)?;
    Some(Point {
        samples_s: point.samples_s.clone(),
        rounds: point.rounds.clone(),
        median_s: time.value,
        low_s: time.low,
        high_s: time.high,
        ..Point::default()
    })
}

/// For each series, whether it needs no more samples. Sampling stops at once for all that may be
/// the best and for the baseline, so that any of them can be paired with any other.
pub(crate) fn settled(so_far: &Measurement) -> Vec<bool> {
    let candidates = rank(so_far).map(|(candidates, _)| candidates).unwrap_or_default();
    let may_be_best =
        |c: &&Candidate| c.samples < FEWEST_TO_STOP || c.slowdown.low <= CLEARLY_SLOWER;
    let is_in_doubt = |c: &Candidate| {
        let straddles = |bound: f64| (c.slowdown.low..c.slowdown.high).contains(&bound);
        c.samples < FEWEST_TO_STOP || straddles(NOTICEABLE) || straddles(1.0 / NOTICEABLE)
    };
    let mut settled = vec![true; so_far.series.len()];
    if candidates.iter().any(is_in_doubt) {
        candidates.iter().filter(may_be_best).for_each(|c| settled[c.series] = false);
        let baseline = so_far.series.iter().position(|series| !is_value(&series.variant));
        baseline.into_iter().for_each(|place| settled[place] = false);
    }
    settled
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded::Seeded;

    /// Every round has a speed of its own, within a factor of three, and every sample some `noise`.
    fn measured(times: &[f64], noise: f64) -> Measurement {
        let mut random = Seeded::new(1);
        let mut share = || random.below(1000) as f64 / 1000.0;
        let speeds: Vec<f64> = (0..21).map(|_| 1.0 + 2.0 * share()).collect();
        let series = |(place, time): (usize, &f64)| {
            let samples_s =
                speeds.iter().map(|speed| time * speed * (1.0 + noise * share())).collect();
            let point = Point { n: 100, samples_s, rounds: (1..=21).collect(), ..Point::default() };
            let points = if time.is_finite() { vec![point] } else { Vec::new() };
            Series { variant: (1 << place).to_string(), threads: 1, points, ..Series::default() }
        };
        let series = times.iter().enumerate().map(series).collect();
        Measurement { series, ..Measurement::default() }
    }

    fn best_and_as_good(measurement: &Measurement) -> (f64, Vec<f64>) {
        let (candidates, best) = rank(measurement).unwrap();
        (candidates[best].value, candidates.iter().filter(|c| c.as_good).map(|c| c.value).collect())
    }

    #[test]
    fn the_floor_of_the_curve_is_found_through_a_changing_speed() {
        let measurement = measured(&[f64::NAN, 1.5, 1.01, 1.0, 1.04, 2.0], 0.004);
        assert_eq!(best_and_as_good(&measurement), (8.0, vec![4.0, 8.0]));
        assert_eq!(settled(&measurement), [true; 6]);
    }

    #[test]
    fn noise_widens_the_floor_and_keeps_it_in_the_rounds() {
        let measurement = measured(&[3.0, 1.01, 1.0, 1.01, 3.0], 0.2);
        assert_eq!(best_and_as_good(&measurement).1, [2.0, 4.0, 8.0]);
        assert_eq!(settled(&measurement), [true, false, false, false, true]);
    }

    #[test]
    fn one_lucky_sample_does_not_make_a_slow_value_as_good() {
        let mut measurement = measured(&[1.0, 1.2], 0.0);
        let point = &mut measurement.series[1].points[0];
        point.samples_s.truncate(6);
        point.samples_s[0] /= 2.0;
        assert_eq!(best_and_as_good(&measurement), (1.0, vec![1.0]));
    }

    #[test]
    fn the_baseline_is_no_candidate_and_is_beaten_only_by_a_clear_gain() {
        for (sequential, is_beaten) in [(0.5, false), (1.0, false), (1.8, true)] {
            let mut measurement = measured(&[1.0, 1.5, sequential], 0.01);
            measurement.series[2].variant = "textbook".into();
            let (candidates, best) = rank(&measurement).unwrap();
            assert_eq!((candidates.len(), best), (2, 0));
            assert_eq!(baseline(&measurement, &candidates[0]).unwrap().is_beaten, is_beaten);
        }
    }

    #[test]
    fn without_times_there_is_no_best() {
        assert!(rank(&measured(&[f64::NAN], 0.0)).is_none());
    }
}
