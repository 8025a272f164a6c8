//! Times at the machine's undisturbed speed.
//!
//! Each sample comes with its pace: the time of a fixed loop around it. A neighbour that slows the
//! loop by a factor f slows a given piece of code by about f^s, where the sensitivity s is near 1
//! for arithmetic, less for code that waits for memory, and 0 for code that sleeps. It is estimated
//! for each series from samples of one size at different paces, and then divided out.

use super::stats::{estimate, median, quantile};
use crate::results::{Measurement, Point, Series};

/// The undisturbed pace is this quantile of all. The least may be a moment of turbo, and a shared
/// Skylake was undisturbed for only 3% of one experiment.
const UNDISTURBED: f64 = 0.01;

/// Undisturbed paces lie within 1% of each other on a Skylake, and within 3% on a Zen 3.
const SAME_PACE: f64 = 0.03;

/// A pace is clearly another from this gap on, as the log of a ratio.
const CLEAR_GAP: f64 = 0.15;

/// A machine is quiet while less than this share of its samples is clearly disturbed: too few to
/// move a median.
const QUIET_SHARE: f64 = 0.1;

/// Fewer pairs of samples give no sensitivity.
const FEWEST_PAIRS: usize = 6;

/// The samples of one size that are paired. More add little but time.
const MOST_PAIRED: usize = 24;

/// Code was seen to slow as the 1.5th power of the pace at most. Below the lower end, only the
/// start of a process feels it.
const SENSITIVITIES: std::ops::RangeInclusive<f64> = 0.12..=1.5;

/// A size waits if its samples scatter by less than this part of what the pace would cause.
const WAITING_SCATTER: f64 = 0.2;

/// Fewer samples than this may agree by chance.
const FEWEST_WAITING: usize = 5;

/// A sample, in logarithms.
#[derive(Clone, Copy)]
struct Paced {
    /// How much slower than undisturbed its pace was.
    disturbance: f64,
    time: f64,
}

#[derive(Clone, Copy, Default)]
struct Sensitivity {
    value: f64,
    /// Half of its 95% interval.
    margin: f64,
}

/// Fills in the adjusted times of every point that has paces. The medians are filled in already.
pub(super) fn adjust(measurement: &mut Measurement) {
    let undisturbed = undisturbed_pace(measurement);
    let paced = |point: &Point| undisturbed.map_or_else(Vec::new, |pace| paced(point, pace));
    for series in &mut measurement.series {
        let Series { points, copies, .. } = series;
        let sizes: Vec<Vec<Paced>> = points.iter().map(paced).collect();
        let sensitivity = sensitivity(&sizes).unwrap_or_default();
        // A size that shows neither way does as the one before it.
        let mut waiting = false;
        for (point, samples) in points.iter_mut().zip(&sizes) {
            waiting = waits(samples, sensitivity.value).unwrap_or(waiting);
            correct(point, samples, if waiting { Sensitivity::default() } else { sensitivity });
        }
        if let Some(copies) = copies {
            correct(copies, &paced(copies), sensitivity);
        }
    }
}

fn has_paces(point: &Point) -> bool {
    !point.paces_ns.is_empty()
        && point.paces_ns.len() == point.samples_s.len()
        && !point.paces_ns.contains(&0)
}

/// The log of the pace that times are corrected to; `None` if the machine was quiet.
fn undisturbed_pace(measurement: &Measurement) -> Option<f64> {
    let points = measurement.series.iter().flat_map(|series| &series.points);
    let paces = points.filter(|point| has_paces(point)).flat_map(|point| &point.paces_ns);
    let paces: Vec<f64> = paces.map(|&pace| f64::from(pace).ln()).collect();
    // A short experiment may never meet the speed that those before it have seen.
    let seen =
        measurement.undisturbed_pace_ns.filter(|&pace| pace > 0).map(|pace| f64::from(pace).ln());
    let own = quantile(&paces, UNDISTURBED)?;
    let undisturbed = seen.filter(|&seen| seen < own - CLEAR_GAP).unwrap_or(own);
    let disturbed = paces.iter().filter(|&&pace| pace > undisturbed + CLEAR_GAP).count();
    (disturbed as f64 >= QUIET_SHARE * paces.len() as f64).then_some(undisturbed)
}

fn paced(point: &Point, undisturbed: f64) -> Vec<Paced> {
    let sample = |(&pace, time): (&u32, &f64)| Paced {
        disturbance: (f64::from(pace).ln() - undisturbed - SAME_PACE).max(0.0),
        time: time.ln(),
    };
    point.paces_ns.iter().zip(&point.samples_s).filter(|_| has_paces(point)).map(sample).collect()
}

/// The weighted median of the slopes between samples of one size (Theil and Sen's estimator), if
/// the time clearly rises with the pace.
///
/// A pace is only a glimpse of the machine before and after a sample, and that error flattens the
/// slopes of narrow gaps most. So a slope weighs as its gap to the fourth power: two Skylake runs
/// then agreed within 10% at 65% of all points, against 57% with equal weights.
fn sensitivity(sizes: &[Vec<Paced>]) -> Option<Sensitivity> {
    let (mut slopes, mut samples) = (Vec::new(), 0);
    for size in sizes {
        let chosen = size.iter().step_by(size.len().div_ceil(MOST_PAIRED).max(1));
        samples += chosen.len();
        for (quick, slow) in chosen.clone().flat_map(|a| chosen.clone().map(move |b| (a, b))) {
            let gap = slow.disturbance - quick.disturbance;
            let slope = (slow.time - quick.time) / gap;
            if gap > CLEAR_GAP && slope.is_finite() {
                slopes.push((slope, gap.powi(4)));
            }
        }
    }
    slopes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let total: f64 = slopes.iter().map(|(_, weight)| weight).sum();
    let at = |share: f64| {
        let mut left = share * total;
        let reached = slopes.iter().find(|(_, weight)| {
            left -= weight;
            left <= 0.0
        });
        reached.map(|&(slope, _)| slope)
    };
    let (lower, value, upper) = (at(0.3)?, at(0.5)?, at(0.7)?);
    // Those quantiles are a standard deviation apart. Pairs share their samples, and few samples
    // lie at the ends of wide gaps, so only one in eight counts as a pair of its own.
    let independent = (samples as f64 / 8.0).min(slopes.len() as f64);
    let margin = 2.5 * (upper - lower) / independent.sqrt();
    (slopes.len() >= FEWEST_PAIRS && lower > 0.0 && value >= *SENSITIVITIES.start())
        .then(|| Sensitivity { value: value.min(*SENSITIVITIES.end()), margin })
}

/// Whether this size's time ignores the pace, though the series' does not: a program may start up
/// at small sizes and sleep at large ones. `None` if the paces are too alike to tell.
fn waits(samples: &[Paced], sensitivity: f64) -> Option<bool> {
    let range = |part: fn(&Paced) -> f64| {
        let values: Vec<f64> = samples.iter().map(part).collect();
        Some(quantile(&values, 0.85)? - quantile(&values, 0.15)?)
    };
    let (paces, times) = (range(|sample| sample.disturbance)?, range(|sample| sample.time)?);
    (samples.len() >= FEWEST_WAITING && paces > CLEAR_GAP)
        .then_some(times < WAITING_SCATTER * sensitivity * paces)
}

fn correct(point: &mut Point, samples: &[Paced], sensitivity: Sensitivity) {
    if !has_paces(point) {
        return;
    }
    point.adjusted_samples_s.clone_from(&point.samples_s);
    for (time, sample) in point.adjusted_samples_s.iter_mut().zip(samples) {
        *time *= (-sensitivity.value * sample.disturbance).exp();
    }
    let Some(time) = estimate(point.adjusted_samples_s.iter().copied()) else { return };
    let usual = median(samples.iter().map(|sample| sample.disturbance)).unwrap_or(0.0);
    let doubt = time.value * (1.0 - (-sensitivity.margin * usual).exp());
    let beyond = |side: f64| side.hypot(doubt) - side;
    point.adjusted_s = Some(time.value);
    point.adjusted_low_s = Some((time.low - beyond(time.value - time.low)).max(time.low / 2.0));
    point.adjusted_high_s = Some(time.high + beyond(time.high - time.value));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::derive;
    use crate::seeded::Seeded;

    /// Ten sizes of `seconds(n, slowdown)` with 2% of noise. The machine is twice as slow for the
    /// percentage of samples that `disturbed` gives for n.
    fn measured(disturbed: fn(u64) -> usize, seconds: fn(f64, f64) -> f64) -> Vec<Point> {
        let mut random = Seeded::new(1);
        let point = |n: u64| {
            let mut point = Point { n, ..Point::default() };
            for _ in 0..21 {
                let slowdown = if random.below(100) < disturbed(n) { 2.0 } else { 1.0 };
                let noise = 1.0 + random.below(200) as f64 / 1e4;
                point.samples_s.push(seconds(n as f64, slowdown) * noise);
                point.paces_ns.push((1e4 * slowdown) as u32 + random.below(200) as u32);
            }
            point
        };
        let series =
            Series { points: (0..10).map(|k| 1 << k).map(point).collect(), ..Series::default() };
        let mut measurement = Measurement { series: vec![series], ..Measurement::default() };
        derive(&mut measurement);
        measurement.series.remove(0).points
    }

    fn is_untouched(point: &Point) -> bool {
        let time = point.time();
        point.adjusted_s.is_some()
            && point.times() == point.samples_s
            && (time.low, time.value, time.high) == (point.low_s, point.median_s, point.high_s)
    }

    #[test]
    fn a_neighbour_is_divided_out_even_at_sizes_that_never_ran_without_it() {
        let points = measured(|n| if n > 100 { 100 } else { 60 }, |n, slow| n * slow.powf(0.7));
        for point in &points {
            let time = point.time();
            assert!((time.value / point.n as f64 - 1.01).abs() < 0.02, "{point:?}");
            assert!(time.low < time.value && time.value < time.high && time.high < 1.05 * time.low);
        }
        assert!(points[9].median_s > 1.6 * 512.0);
    }

    #[test]
    fn nothing_is_corrected_on_a_quiet_machine_or_for_a_sleeper() {
        assert!(measured(|_| 0, |n, slow| n * slow).iter().all(is_untouched));
        assert!(measured(|_| 4, |n, slow| n * slow).iter().all(is_untouched));
        assert!(measured(|_| 60, |n, _| n).iter().all(is_untouched));
    }

    #[test]
    fn a_sleep_is_left_alone_where_the_start_up_before_it_is_corrected() {
        let points = measured(|_| 60, |n, slow| if n < 100.0 { slow } else { n + slow });
        assert!(points[..7].iter().all(|point| point.time().value < 1.05));
        assert!(points[7..].iter().all(is_untouched));
    }

    #[test]
    fn paces_that_do_not_match_the_samples_are_ignored() {
        for paces_ns in [vec![], vec![0, 0], vec![5]] {
            let points = vec![Point { paces_ns, samples_s: vec![1.0, 2.0], ..Point::default() }];
            let series = vec![Series { points, ..Series::default() }];
            let mut measurement = Measurement { series, ..Measurement::default() };
            derive(&mut measurement);
            assert_eq!(measurement.series[0].points[0].adjusted_s, None);
        }
    }
}
