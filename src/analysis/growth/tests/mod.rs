mod counts;
mod doubtful;

use super::calibration::{is_right, point};
use super::curve::Curve;
use super::of_curve;
use crate::results::{Class, Growth, Point, Quantity, Scale, Series};
use crate::seeded::Seeded;

fn of_times(points: &[Point]) -> Growth {
    let series = Series { points: points.to_vec(), ..Series::default() };
    super::of(&series, Quantity::Time, Scale::Size)
}

fn doubling(from: u32, to: u32) -> Vec<u64> {
    (from..=to).map(|k| 1 << k).collect()
}

fn evenly(step: u64, count: u64) -> Vec<u64> {
    (1..=count).map(|k| k * step).collect()
}

fn class(text: &str) -> Class {
    text.parse().unwrap()
}

/// A number between 0 and 1.
fn uniform(random: &mut Seeded) -> f64 {
    random.below(1 << 30) as f64 / f64::from(1 << 30)
}

/// The verdict on three samples a size of `nanoseconds`, each up to 4% slow.
fn timed(sizes: &[u64], nanoseconds: impl Fn(f64) -> f64) -> Growth {
    let mut random = Seeded::new(1);
    let mut sample = |n| 1e-9 * nanoseconds(n as f64) * (1.0 + 0.04 * uniform(&mut random));
    of_times(
        &sizes.iter().map(|&n| point(n, (0..3).map(|_| sample(n)).collect())).collect::<Vec<_>>(),
    )
}

#[test]
fn a_calm_series_of_any_class_gets_that_class_alone() {
    let polynomials = "1, log n, log^2 n, sqrt n, n^0.75, n, n log n, n log^2 n, n^1.2, n^1.585, n^2, \
                       n^2 log n, n^2.807, n^3, n^4";
    let polynomials = polynomials.split(", ").map(|name| (name, doubling(6, 20)));
    let exponentials = ["1.3^n", "1.618^n", "2^n", "3^n", "5^n"].map(|name| (name, evenly(2, 12)));
    for (name, sizes) in polynomials.chain(exponentials) {
        let growth = timed(&sizes, |n| 5.0 * class(name).ln_at(n).exp());
        assert!(
            matches!(growth.plausible[..], [only] if is_right(only, class(name))),
            "{name}: {growth}"
        );
        assert_eq!(growth.fitted_range, Some((sizes[0], sizes[sizes.len() - 1])), "{name}");
        assert!(growth.cliffs.is_empty() && growth.overhead_s.is_none(), "{name}: {growth:?}");
    }
}

#[test]
fn the_interval_holds_the_exponent_or_the_base() {
    let karatsuba = timed(&doubling(6, 15), |n| n.powf(1.585));
    let (low, high) = (karatsuba.exponent_low.unwrap(), karatsuba.exponent_high.unwrap());
    assert!(1.5 < low && low < 1.585 && 1.585 < high && high < 1.67, "{karatsuba:?}");
    let hanoi = timed(&evenly(1, 24)[7..], f64::exp2);
    let (low, high) = (hanoi.base_low.unwrap(), hanoi.base_high.unwrap());
    assert!(1.9 < low && low < 2.0 && 2.0 < high && high < 2.1, "{hanoi:?}");
}

#[test]
fn the_exponent_is_the_same_whether_n_counts_words_or_bits() {
    let exponent = |per_word: u64| {
        let words = |n: f64| n / per_word as f64;
        timed(&evenly(1500 * per_word, 8), |n| 20.0 * words(n).powf(1.585)).exponent.unwrap()
    };
    let (words, bits) = (exponent(1), exponent(64));
    assert!((words - 1.585).abs() < 0.03 && (bits - words).abs() < 0.002, "{words}, {bits}");
}

#[test]
fn start_up_does_not_bend_the_verdict() {
    for start_up in [1e6, 15e6, 50e6] {
        for (name, sizes) in [
            ("n", doubling(10, 22)),
            ("n log n", doubling(10, 22)),
            ("n^2", doubling(6, 14)),
            ("n^2", evenly(2000, 10)),
            ("2^n", evenly(2, 14)),
        ] {
            let ln_last = class(name).ln_at(sizes[sizes.len() - 1] as f64);
            let growth = timed(&sizes, |n| start_up + 2e9 * (class(name).ln_at(n) - ln_last).exp());
            assert_eq!(growth.best, Some(class(name)), "{start_up}: {growth}");
            if sizes[0] != 2000 && start_up > 1e6 {
                let found = growth.overhead_s.unwrap() * 1e9;
                assert!((found / start_up - 1.0).abs() < 0.2, "{name}: {found} for {start_up}");
                assert!(growth.fitted_range.unwrap().0 > sizes[2], "{growth:?}");
            }
        }
    }
}

#[test]
fn a_cliff_is_marked_and_a_grain_is_not() {
    let growth = timed(&doubling(10, 24), |n| n * if n > 3e6 { 8.0 } else { 2.0 });
    assert_eq!((growth.plausible, growth.cliffs), (vec![Class::N], vec![1 << 22]));
    assert_eq!(growth.fitted_range, Some((1 << 10, 1 << 21)));

    let growth = timed(&doubling(8, 22), |n| n * n.log2() * if n > 5e3 { 2.0 } else { 4.0 });
    assert_eq!((growth.plausible, growth.cliffs), (vec![Class::N_LOG_N], vec![]));
    assert_eq!(growth.fitted_range, Some((1 << 13, 1 << 22)));
}

#[test]
fn threads_that_join_in_one_by_one_do_not_hide_a_logarithm() {
    let at = |n: u64| {
        let threads = (n as f64 / 4096.0).clamp(1.0, 8.0);
        point(n, vec![5e-9 * Class::N_LOG_N.ln_at(n as f64).exp() / threads])
    };
    let points: Vec<Point> = doubling(8, 22).into_iter().map(at).collect();
    assert_eq!(of_curve(Curve::of_times(&points, true), Scale::Size).plausible, [Class::N_LOG_N]);
}

#[test]
fn a_flat_series_that_may_be_all_start_up_says_so() {
    assert_eq!(timed(&doubling(4, 14), |_| 50.0).to_string(), "1");
    let verdict = timed(&doubling(4, 14), |n| 50e6 + n).to_string();
    assert!(verdict.starts_with("1: start-up may hide the work"), "{verdict}");
}

#[test]
fn one_wild_size_changes_nothing() {
    for wild in [256.0, 16_384.0, 1_048_576.0] {
        let growth = timed(&doubling(8, 20), |n| 20.0 * n * if n == wild { 40.0 } else { 1.0 });
        assert_eq!(growth.plausible, [Class::N], "{wild}");
    }
}

#[test]
fn a_narrow_range_asks_for_a_wider_one() {
    let verdict = timed(&evenly(100_000, 8)[3..], |n| 30.0 * n).to_string();
    assert!(
        verdict.starts_with("n or n log n: more than one class fits, so measure a range"),
        "{verdict}"
    );
    assert_eq!(timed(&[1000, 1001, 1002, 1003, 1004], |n| 30.0 * n).best, None);
}

#[test]
fn too_few_sizes_cannot_tell() {
    for count in 0..4 {
        let growth = timed(&doubling(10, 20)[..count], |n| n);
        assert!(growth.to_string().starts_with("can't tell"), "{growth}");
        assert_eq!(growth.at_most(Class::N_CUBED), None);
    }
}

#[test]
fn any_numbers_give_a_sound_verdict() {
    let sizes = [0, 1, 2, 3, 10, 1000, 1 << 40, u64::MAX - 2, u64::MAX - 1, u64::MAX];
    let times =
        [0.0, -1.0, f64::NAN, f64::INFINITY, 1e-300, 1e-9, 1e-3, 1e-3, 1.0, 1.0, 2.0, 1e300];
    let mut random = Seeded::new(3);
    for _ in 0..400 {
        let count = random.below(12);
        let mut any = |_| Point {
            n: sizes[random.below(sizes.len())],
            median_s: times[random.below(times.len())],
            ..Point::default()
        };
        let growth = of_times(&(0..count).map(&mut any).collect::<Vec<_>>());
        assert_eq!(growth.best.is_some(), !growth.plausible.is_empty());
        assert!(growth.best.is_none_or(|best| growth.plausible.contains(&best)));
        assert!(growth.exponent_low <= growth.exponent && growth.exponent <= growth.exponent_high);
        assert!(growth.base_low <= growth.base && growth.base <= growth.base_high);
    }
}

#[test]
fn a_million_sizes_are_pooled() {
    let at = |n: u64| Point { n, median_s: 1e-6 + 1e-9 * (n * n) as f64, ..Point::default() };
    let growth = of_times(&(0..1_000_000).map(at).collect::<Vec<_>>());
    assert_eq!(growth.plausible, [Class::N_SQUARED]);
}

#[test]
fn beside_a_busy_core_linear_and_quadratic_stay_apart() {
    let mut random = Seeded::new(4);
    for run in 0..100 {
        let (sizes, power) = (doubling(8, 14 + run % 5), 1 + run as i32 % 2);
        // A shared core runs at one of two speeds, and a long sample loses time slices.
        let mut sample = |n: u64| {
            let time = 2e-9 * (n as f64).powi(power) * [1.0, 1.0, 1.6][random.below(3)];
            time * if uniform(&mut random) < (time / 4e-3).clamp(0.1, 0.7) { 2.0 } else { 1.0 }
        };
        let at = |&n: &u64| point(n, (0..5).map(|_| sample(n)).collect());
        let growth = of_times(&sizes.iter().map(at).collect::<Vec<_>>());
        assert_eq!(growth.at_most(Class::N_LOG_N), Some(power == 1), "run {run}: {growth}");
    }
}
