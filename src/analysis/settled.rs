//! Whether more samples of a series would change what is said about it.

use crate::results::{Estimate, Measurement, Point, Series};

/// The fewest samples whose median has a 95% interval.
const FEWEST_SAMPLES: usize = 6;

/// The widest interval that counts as settled, as its upper end over its lower end. The first limit
/// holds for most sizes, and the second for every size. Two runs whose times are known this well
/// agree within 10% at nine points in ten.
const USUAL_SPAN: f64 = 1.08;
const WIDEST_SPAN: f64 = 1.16;

/// While several classes fit, sampling goes on until the intervals are this narrow. What
/// uncertainty is left then comes from caches and lower-order terms, and more samples do not remove
/// it.
const UNDECIDED_SPAN: f64 = 1.03;

/// Whether the verdict, the times and the speed-ups of `series` are firm enough to stop sampling
/// it. `measurement` holds it, and has been [derived](super::derive).
pub(crate) fn is_settled(measurement: &Measurement, series: &Series) -> bool {
    let times: Vec<Estimate> = series.points.iter().map(Point::time).collect();
    let usual = if series.growth.plausible.len() > 1 { UNDECIDED_SPAN } else { USUAL_SPAN };
    // A speed-up needs samples of both series in the same rounds, so neither stops alone.
    let is_baseline = |other: &&Series| {
        measurement.baseline_of(other).is_some_and(|baseline| std::ptr::eq(baseline, series))
    };
    let mut baselines =
        measurement.series.iter().filter(is_baseline).chain(measurement.baseline_of(series));
    let firm_against = |baseline: &Series| {
        let ratios = series.speedups_over(baseline).into_iter().map(|(_, ratio)| ratio);
        are_firm(&Vec::from_iter(ratios), USUAL_SPAN)
    };
    series.points.iter().all(|point| point.samples_s.len() >= FEWEST_SAMPLES)
        && are_firm(&times, usual)
        && baselines.all(firm_against)
}

fn are_firm(estimates: &[Estimate], usual: f64) -> bool {
    let wider = |span: f64| estimates.iter().filter(|e| e.high > span * e.low).count();
    wider(WIDEST_SPAN) == 0 && 4 * wider(usual) <= estimates.len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::derive;

    /// A quadratic series whose samples of one size spread evenly over `noise`.
    fn series(variant: &str, samples: u32, noise: f64) -> Series {
        let point = |n: u64| {
            let off = |i: u32| 1.0 + noise * f64::from(i) / f64::from(samples);
            let samples_s = (0..samples).map(|i| 1e-9 * (n * n) as f64 * off(i)).collect();
            Point { n, samples_s, rounds: (0..samples).collect(), ..Point::default() }
        };
        let points = (6..14).map(|k| point(1 << k)).collect();
        Series { variant: variant.into(), threads: 1, points, ..Series::default() }
    }

    fn settled(series: Vec<Series>) -> Vec<bool> {
        let mut all = Measurement { series, ..Measurement::default() };
        derive(&mut all);
        all.series.iter().map(|series| is_settled(&all, series)).collect()
    }

    #[test]
    fn noise_takes_more_samples_to_settle() {
        let cases = [(5, 0.0), (6, 0.02), (10, 0.3), (200, 0.3)];
        let all = cases.map(|(samples, noise)| series("a", samples, noise));
        assert_eq!(settled(all.into()), [false, true, false, true]);
    }

    #[test]
    fn a_steady_baseline_waits_for_its_noisy_parallel_series() {
        let baseline =
            |noise| Series { baseline: Some("a".into()), threads: 2, ..series("b", 10, noise) };
        assert_eq!(settled(vec![series("a", 10, 0.01), baseline(0.5)]), [false, false]);
        assert_eq!(settled(vec![series("a", 10, 0.01), baseline(0.02)]), [true, true]);
    }
}
