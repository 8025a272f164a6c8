//! Exact counts.

use super::*;

fn counted(sizes: &[u64], operations: impl Fn(f64) -> f64) -> String {
    let counts = Vec::from_iter(sizes.iter().map(|&n| (n, operations(n as f64).round())));
    of_curve(Curve::of_counts(&counts), Scale::Size).to_string()
}

#[test]
fn counts_see_through_lower_order_terms() {
    for sizes in [doubling(8, 22), doubling(4, 12), doubling(10, 15), evenly(1000, 10)] {
        assert_eq!(counted(&sizes, |n| n * n.log2() - 1.25 * n + 2.0), "n log n");
        assert_eq!(counted(&sizes, |n| n * n.log2() + 3.0 * n), "n log n");
        assert_eq!(counted(&sizes, |n| 4.0 * (n - 1.0)), "n");
        assert_eq!(counted(&sizes, |n| n * (n + 1.0) / 2.0), "n^2");
        assert_eq!(counted(&sizes, |n| n * n + 20.0 * n), "n^2");
        assert_eq!(counted(&sizes, |n| n.powf(3.0_f64.log2())), "n^1.585");
        assert_eq!(counted(&sizes, |n| n.log2().floor() + 1.0), "log n");
        assert_eq!(counted(&sizes, |_| 7.0), "1");
    }
    assert_eq!(counted(&evenly(1, 24), |n| n.exp2() - 1.0), "2^n");
    assert_eq!(counted(&evenly(1, 64), |n| n.exp2() - 1.0), "2^n");
    assert_eq!(counted(&evenly(1, 30)[9..], |n| 1.618_034_f64.powf(n)), "1.618^n");
}

#[test]
fn counts_of_game_trees_have_their_classes() {
    let best_order =
        |n: f64| (n.log2() / 2.0).ceil().exp2() + (n.log2() / 2.0).floor().exp2() - 1.0;
    assert_eq!(counted(&doubling(8, 22), best_order), "sqrt n");
    assert_eq!(counted(&doubling(4, 12), best_order), "sqrt n");
    let reversi = [4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288];
    let base = class(&counted(&evenly(1, 9), |n| f64::from(reversi[n as usize - 1]))).base();
    assert!((5.5..7.8).contains(&base), "{base}");
}

#[test]
fn a_start_up_hides_nothing_from_a_count() {
    for start_up in [2e5, 2e6, 160e6] {
        let sizes = doubling(10, 17);
        assert_eq!(counted(&sizes, |n| start_up + 400.0 * n), "n");
        assert_eq!(counted(&sizes, |n| start_up + 3.0 * n), "n");
        assert_eq!(counted(&sizes, |n| start_up + n * (560.0 + 9.0 * n.log2())), "n log n");
        assert_eq!(counted(&sizes, |n| start_up + 5.0 * n * n.log2().powi(2)), "n log^2 n");
        assert_eq!(counted(&sizes, |n| start_up + 100.0 * n + n * n), "n^2");
        assert_eq!(counted(&sizes, |n| start_up * (1.0 + 2e-4 * n.sqrt())), "sqrt n");
        assert_eq!(counted(&sizes, |n| start_up * (1.0 + 5e-4 * n.log2())), "log n");
        assert_eq!(counted(&sizes, |_| start_up), "1");
        assert_eq!(counted(&evenly(2, 10), |n| start_up + 30.0 * n.exp2()), "2^n");
    }
}

#[test]
fn a_negative_lower_order_term_leaves_the_power_of_a_recursion() {
    for (power, lower) in [(3_f64.log2(), 1.0), (7_f64.log2(), 2.0)] {
        let found = counted(&doubling(5, 12), |n| 7.0 * n.powf(power) - 6.0 * n.powf(lower));
        assert!((class(&found).power() - power).abs() < 0.02, "{found}");
    }
}

#[test]
fn a_staircase_has_the_class_of_its_doubling_sizes_or_none() {
    let levels = |n: f64| n.log2().ceil();
    let padded = |n: f64| levels(n).exp2() * levels(n);
    for sizes in [evenly(10_000, 20), evenly(1000, 50), evenly(1024, 16), evenly(100, 100)] {
        assert_eq!(counted(&sizes, padded), "n log n");
        assert_eq!(counted(&sizes, |n| n * levels(n)), "n log n");
        assert_eq!(counted(&sizes, |n| n.log2().floor() + 1.0), "log n");
        assert_eq!(counted(&sizes, |n| 7_f64.powf(levels(n))), "n^2.807");
        assert!(timed(&sizes, |n| 2.0 * padded(n)).plausible.contains(&Class::N_LOG_N));
    }
    let undecided = timed(&evenly(10_000, 20)[4..], padded).to_string();
    assert!(undecided.starts_with("can't tell: the time jumps at each power"), "{undecided}");
}
