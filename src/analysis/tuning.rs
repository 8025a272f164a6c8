//! Which value of a parameter is the best, and which are as good.

use super::ratio::ratio;
use super::stats::estimate;
use crate::results::tuning::Candidate;
use crate::results::{Estimate, Measurement, Point, Series};

/// A smaller difference is not worth a change: the layout of the code alone moves times as much.
pub(crate) const NOTICEABLE: f64 = 1.02;
/// A value whose median is this much above the best's is not called as good, however noisy it is.
const OUT_OF_THE_RACE: f64 = 1.1;
/// With fewer samples, an interval is little more than their range, and the best may yet change.
const FEWEST_TO_REST: usize = 15;

/// The values that have a time, and the place of the best among them. `None` if there are none.
pub(crate) fn rank(measurement: &Measurement) -> Option<(Vec<Candidate>, usize)> {
    let timed = |(place, series): (usize, &Series)| Some((place, plain(series.points.first()?)?));
    let (places, points): (Vec<usize>, Vec<Point>) =
        measurement.series.iter().enumerate().filter_map(timed).unzip();
    let slowdown = |of: usize, over: usize| {
        let value = points[of].median_s / points[over].median_s;
        ratio(&points[of], &points[over]).unwrap_or(Estimate { value, low: value, high: value })
    };
    let least =
        |by: &dyn Fn(usize) -> f64| (0..points.len()).min_by(|&a, &b| by(a).total_cmp(&by(b)));
    // Pairs are the better judge, but need not put all values in one order: hence a bound on hops.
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
            as_good: slowdown.low <= NOTICEABLE && slowdown.value <= OUT_OF_THE_RACE,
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

/// For each series, whether it needs no more samples. Those in the race rest only all together, so
/// that any of them can be paired with any other.
pub(crate) fn settled(so_far: &Measurement) -> Vec<bool> {
    let candidates = rank(so_far).map(|(candidates, _)| candidates).unwrap_or_default();
    let is_in_race =
        |c: &&Candidate| c.samples < FEWEST_TO_REST || c.slowdown.low <= OUT_OF_THE_RACE;
    let is_in_doubt = |c: &Candidate| {
        let straddles = |bound: f64| (c.slowdown.low..c.slowdown.high).contains(&bound);
        c.samples < FEWEST_TO_REST || straddles(NOTICEABLE) || straddles(1.0 / NOTICEABLE)
    };
    let mut settled = vec![true; so_far.series.len()];
    if candidates.iter().any(is_in_doubt) {
        candidates.iter().filter(is_in_race).for_each(|c| settled[c.series] = false);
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
    fn without_times_there_is_no_best() {
        assert!(rank(&measured(&[f64::NAN], 0.0)).is_none());
    }
}
