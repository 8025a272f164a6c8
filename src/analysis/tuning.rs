//! Which value of a parameter is the best, and which are as good.

use super::ratio::ratio;
use crate::results::tuning::Candidate;
use crate::results::{Estimate, Measurement, Point};

/// A smaller difference does not outlast a rebuild: the layout of the code alone moves times as much.
pub(crate) const NOTICEABLE: f64 = 1.02;
/// A value that is surely this much slower than the best will not overtake it.
const OUT_OF_THE_RACE: f64 = 1.1;

/// The values that have a time, and the place of the best among them. `None` if there are none.
pub(crate) fn rank(measurement: &Measurement) -> Option<(Vec<Candidate>, usize)> {
    let timed = measurement.series.iter().enumerate().filter_map(|(place, series)| {
        Some((place, series.points.first().filter(|point| point.time().value > 0.0)?))
    });
    let timed: Vec<(usize, &Point)> = timed.collect();
    let slowdown = |of: usize, over: usize| {
        let unknown = Estimate { value: 1.0, low: 0.0, high: f64::MAX };
        ratio(timed[of].1, timed[over].1).unwrap_or(unknown)
    };
    let least =
        |by: &dyn Fn(usize) -> f64| (0..timed.len()).min_by(|&a, &b| by(a).total_cmp(&by(b)));
    // Pairs are the better judge, but need not put all values in one order: hence a bound on the hops.
    let mut best = least(&|place| timed[place].1.time().value)?;
    for _ in 0..3 {
        best = least(&|place| slowdown(place, best).value)?;
    }
    let candidate = |(place, &(series, point)): (usize, &(usize, &Point))| {
        let label = measurement.series[series].variant.clone();
        let slowdown = slowdown(place, best);
        Candidate {
            series,
            value: label.parse().unwrap_or(f64::NAN),
            label,
            samples: point.samples_s.len(),
            slowdown,
            time_s: timed[best].1.time().value * slowdown.value,
            as_good: slowdown.low <= NOTICEABLE,
        }
    };
    Some((timed.iter().enumerate().map(candidate).collect(), best))
}

/// Whether more samples could still show that a value which counts as good is not.
pub(crate) fn is_in_doubt(candidate: &Candidate) -> bool {
    candidate.as_good && candidate.slowdown.high > NOTICEABLE
}

/// For each series, whether it needs no more samples. Those in the race rest only all together, so
/// that any of them can be paired with any other.
pub(crate) fn settled(so_far: &Measurement) -> Vec<bool> {
    let candidates = rank(so_far).map(|(candidates, _)| candidates).unwrap_or_default();
    let mut settled = vec![true; so_far.series.len()];
    if candidates.iter().any(|c| is_in_doubt(c) || c.as_good && c.slowdown.low < 1.0 / NOTICEABLE) {
        for candidate in candidates.iter().filter(|c| c.slowdown.low <= OUT_OF_THE_RACE) {
            settled[candidate.series] = false;
        }
    }
    settled
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::Series;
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
        let mut measurement = Measurement { series, ..Measurement::default() };
        crate::analysis::derive(&mut measurement);
        measurement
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
        let measurement = measured(&[3.0, 1.02, 1.0, 1.02, 3.0], 0.5);
        assert_eq!(best_and_as_good(&measurement).1, [2.0, 4.0, 8.0]);
        assert_eq!(settled(&measurement), [true, false, false, false, true]);
    }

    #[test]
    fn without_times_there_is_no_best() {
        assert!(rank(&measured(&[f64::NAN], 0.0)).is_none());
    }
}
