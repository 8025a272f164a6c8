use super::*;
use crate::analysis::derive;
use crate::results::{Count, Counts, Measurement, Point};

/// A series of `microseconds` from 1,000 to 1,024,000, each size a little off.
fn timed(microseconds: impl Fn(f64) -> f64) -> Series {
    let point = |k: u32| {
        let n = 1000 << k;
        let sample =
            |i: u32| 1e-6 * microseconds(n as f64) * (1.0 + f64::from((k + i) * 7 % 5) / 400.0);
        Point { n, samples_s: (0..7).map(sample).collect(), ..Point::default() }
    };
    Series { points: (0..=10).map(point).collect(), threads: 1, ..Series::default() }
}

fn counted(series: Series, operations: fn(f64) -> f64) -> Series {
    let count =
        |k: u32| Count { n: 1000 << k, operations: operations(f64::from(1000 << k)) as u64 };
    let counts = Counts { points: (0..=10).map(count).collect(), ..Counts::default() };
    Series { counts: Some(counts), ..series }
}

fn derived(series: Series) -> Series {
    let mut measurement = Measurement { series: vec![series], ..Measurement::default() };
    derive(&mut measurement);
    measurement.series.remove(0)
}

fn reason(series: &Series, bound: &str) -> Option<String> {
    match judge(series, bound.parse().unwrap()) {
        Judgement::Holds => None,
        Judgement::Exceeded(why) | Judgement::Undecided(why) => Some(why),
    }
}

#[test]
fn a_late_blow_up_never_passes_and_its_sizes_are_named() {
    for knee in [16e3, 64e3, 128e3, 256e3, 512e3] {
        let series = derived(timed(|n| 0.1 * n * (n / knee).max(1.0)));
        for bound in [Class::N, Class::N_LOG_N] {
            assert_ne!(series.growth.at_most(bound), Some(true), "{knee}");
            let why = reason(&series, &bound.to_string()).unwrap();
            assert!(why.contains(&crate::units::size(1_024_000)), "{knee}: {why}");
        }
        assert_eq!(reason(&series, "n^2"), None, "{knee}");
    }
}

#[test]
fn a_blow_up_at_the_last_of_many_sizes_is_not_pooled_away() {
    for sizes in [30, 100, 1000] {
        let point = |k: u64| {
            let seconds = 1.013e-5 * k as f64 * if k == sizes { 1000.0 } else { 1.0 };
            Point { n: 1000 * k, samples_s: vec![seconds], ..Point::default() }
        };
        let series = Series { points: (1..=sizes).map(point).collect(), ..Series::default() };
        assert!(reason(&derived(series), "n").is_some(), "{sizes} sizes");
    }
}

#[test]
fn a_cliff_passes_only_if_a_cache_could_cause_it_and_it_levels_off() {
    let cliff =
        |at: f64, factor: f64| derived(timed(|n| 0.01 * n * if n > at { factor } else { 1.0 }));
    for factor in [1.5, 3.0, 8.0] {
        assert_eq!(reason(&cliff(1e5, factor), "n"), None, "{factor}");
    }
    for (at, factor) in [(1e6, 1000.0), (1e6, 3.0), (1e5, 1000.0), (1e4, 60.0)] {
        let series = cliff(at, factor);
        assert!(reason(&series, "n").is_some(), "{factor} at {at}");
        assert_ne!(series.growth.at_most(Class::N), Some(true));
    }
}

#[test]
fn a_series_that_failed_or_is_empty_is_undecided_unless_it_exceeds() {
    let gaps = vec![crate::results::Gap::new(2_000_000, crate::results::Reason::TimedOut)];
    let failed = derived(Series { gaps, ..timed(|n| 0.1 * n) });
    assert!(
        matches!(judge(&failed, Class::N), Judgement::Undecided(why) if why.contains("2,000,000"))
    );
    assert!(matches!(judge(&failed, Class::LOG_N), Judgement::Exceeded(_)));
    assert!(matches!(judge(&derived(Series::default()), Class::N), Judgement::Undecided(_)));
}

#[test]
fn the_worse_of_count_and_clock_decides() {
    let exceeds = |series, bound| matches!(judge(&derived(series), bound), Judgement::Exceeded(_));
    let sort = || timed(|n| 0.005 * n * n.log2());
    assert!(exceeds(counted(sort(), |n| n * n.log2().powi(2)), Class::N_LOG_N));
    assert!(exceeds(counted(timed(|n| 1e-3 * n * n), |n| n), Class::N_LOG_N));
    assert!(exceeds(counted(Series::default(), |n| n * n), Class::N_LOG_N));
    assert_eq!(reason(&derived(counted(sort(), |n| n * n.log2())), "n log n"), None);
    assert_eq!(reason(&derived(counted(Series::default(), |n| 3.0 * n)), "n"), None);
}

#[test]
fn a_fitted_power_refutes_only_bounds_below_its_interval() {
    let of = |class: &str| Growth { plausible: vec![class.parse().unwrap()], ..Growth::default() };
    let growth = Growth { exponent_low: Some(1.55), fitted: "n^1.59".parse().ok(), ..of("n^1.59") };
    let answers = ["n^1.5", "n^1.585", "n^1.6"].map(|b| growth.at_most(b.parse().unwrap()));
    assert_eq!(answers, [Some(false), None, Some(true)]);
    let growth = Growth { exponent_low: Some(1.9), ..of("n^2") };
    assert_eq!(growth.at_most("n^1.95".parse().unwrap()), Some(false));
    assert_eq!(Growth::default().at_most(Class::TWO_TO_THE_N), None);
}
