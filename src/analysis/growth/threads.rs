//! How threads hide growth. They give more speed-up at larger sizes, so the times can rise less
//! than the work does, by a factor of up to the number of threads.

use super::{advice, verdict};
use crate::results::{Class, Doubt, Growth, Quantity, Series};

/// Widens the interval of a search's branching factor upwards.
pub(super) fn widen_factor(growth: &mut Growth, threads: usize) {
    if let (Some(high), [first, .., before_last, _]) = (&mut growth.base_high, &growth.costs[..]) {
        let plies = (before_last.n - first.n).saturating_sub(1).max(1);
        *high *= (threads.max(1) as f64).powf(1.0 / plies as f64);
    }
}

/// The growth of the times of `series` with a further class, if its threads may have hidden one.
pub(in crate::analysis) fn widened(series: &Series, baseline: Option<&Series>) -> Option<Growth> {
    if series.threads <= 1 {
        return None;
    }
    let class = hidden(series, baseline)?;
    let mut growth = series.growth.clone();
    growth.plausible.push(class);
    growth.doubt.get_or_insert(Doubt::ThreadsMayHideGrowth);
    Some(advice::put_into_words(growth, series, Quantity::Time))
}

/// The class of the sequential `baseline`, unless the speed-up is more than threads can give.
/// Without a baseline, the next class up, if it differs from the verdict by no more than that.
fn hidden(series: &Series, baseline: Option<&Series>) -> Option<Class> {
    let (growth, threads) = (&series.growth, series.threads as f64);
    let &top = growth.plausible.last()?;
    if let Some(baseline) = baseline {
        let (_, speedup) = series.last_speedup_over(baseline)?;
        let class = baseline.growth.best.filter(|_| baseline.growth.fitted.is_none())?;
        return (class > top && speedup.low <= threads).then_some(class);
    }
    let (first, last) = (growth.costs.first()?.n as f64, growth.costs.last()?.n as f64);
    let rise = |class: Class| class.ln_at(last) - class.ln_at(first);
    let next = verdict::common().find(|&class| class > top)?;
    (growth.fitted.is_none() && rise(next) - rise(top) <= threads.ln()).then_some(next)
}

#[cfg(test)]
mod tests {
    use super::super::branching;
    use super::super::calibration::point;
    use super::*;
    use crate::results::{Cost, Measurement};

    /// A series at 2^10 to 2^`last` elements, given the nanoseconds for each.
    fn series(threads: usize, last: u32, each: impl Fn(f64) -> f64) -> Series {
        let size = |n: u64| point(n, vec![1e-9 * each(n as f64) * n as f64; 3]);
        Series {
            variant: threads.to_string(),
            threads,
            baseline: (threads > 1).then(|| "1".into()),
            points: (10..=last).map(|k| size(1 << k)).collect(),
            ..Series::default()
        }
    }

    fn first_verdict(series: Vec<Series>) -> String {
        let mut all = Measurement { series, ..Measurement::default() };
        crate::analysis::derive(&mut all);
        all.series[0].growth.classes()
    }

    #[test]
    fn a_baselines_class_stays_on_the_list_as_far_as_threads_explain_the_speed_up() {
        let beside_a_sort =
            |each: f64| first_verdict(vec![series(2, 22, |_| each), series(1, 22, f64::log2)]);
        assert_eq!([15.0, 5.0].map(beside_a_sort), ["n or n log n", "n"]);
        assert_eq!(first_verdict(vec![series(8, 22, |_| 5.0), series(1, 22, |_| 30.0)]), "n");
    }

    #[test]
    fn without_a_baseline_the_sizes_must_part_two_classes_by_more_than_the_threads() {
        let alone = |(threads, last)| first_verdict(vec![series(threads, last, |_| 15.0)]);
        assert_eq!(
            [(1, 18), (2, 18), (2, 22), (4, 22)].map(alone),
            ["n", "n or n log n", "n", "n or n log n"]
        );
    }

    #[test]
    fn threads_that_join_in_leave_the_true_factor_in_the_interval() {
        let gains = [1.0, 1.0, 1.4, 2.0, 2.8, 4.0, 4.0];
        let cost = |(n, gain): (u64, f64)| Cost {
            n,
            ln_value: (10_f64.powi(n as i32) / gain).ln(),
            error: 0.0,
        };
        let high = |threads| {
            let mut growth = branching::of((2..).zip(gains).map(cost).collect());
            widen_factor(&mut growth, threads);
            growth.base_high.unwrap()
        };
        assert!(high(1) < 9.0 && (10.0..12.0).contains(&high(4)), "{} {}", high(1), high(4));
    }
}
