//! The recursion tree of a solved recurrence: each level's cost for one n, and as a formula.

mod amount;
mod formula;
mod tree;

pub(crate) use amount::Amount;
pub(crate) use tree::{Approximation, Problem, RecursionTree};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::recurrence::solve;

    #[test]
    fn the_levels_add_up_to_the_recurrence_itself() {
        type Unfold = fn(f64, &dyn Fn(f64) -> f64) -> f64;
        fn direct(n: f64, base: f64, unfold: Unfold) -> f64 {
            if n <= base + 1e-9 { 1.0 } else { unfold(n, &|size| direct(size, base, unfold)) }
        }
        let cases: [(&str, f64, Unfold); 9] = [
            ("2T(n/2) + n", 1024.0, |n, t| 2.0 * t(n / 2.0) + n),
            ("7T(n/2) + n^2", 100.0, |n, t| 7.0 * t(n / 2.0) + n * n),
            ("3T(n/3) + n log n", 243.0, |n, t| 3.0 * t(n / 3.0) + n * n.log2()),
            ("T(n/5) + T(7n/10) + n", 500.0, |n, t| t(n / 5.0) + t(0.7 * n) + n),
            ("T(n-1) + T(n-2)", 15.0, |n, t| t(n - 1.0) + t(n - 2.0)),
            ("T(n-1) + 2^n", 20.0, |n, t| t(n - 1.0) + n.exp2()),
            ("n T(n-1) + 1", 9.0, |n, t| n * t(n - 1.0) + 1.0),
            ("2T(sqrt n) + log n", 65536.0, |n, t| 2.0 * t(n.sqrt()) + n.log2()),
            ("sqrt(n) T(sqrt n) + n", 256.0, |n, t| n.sqrt() * t(n.sqrt()) + n),
        ];
        for (text, n, unfold) in cases {
            let solution = solve(text).unwrap();
            let tree = RecursionTree::new(&solution, Some(n as u64)).unwrap();
            let (sum, truth) = (tree.total().value(), direct(n, tree.base().value(), unfold));
            assert!((sum / truth - 1.0).abs() < 1e-9, "{text}: {sum}, not {truth}");
        }
    }

    #[test]
    fn the_sum_is_t_of_n_with_its_factors_and_base_cases() {
        for (text, n, value) in [
            ("2T(n/2) + 3n, T(1) = 1", 16, 208),
            ("2T(n/2) + n, T(1) = 0", 16, 64),
            ("T(n) = T(⌊n/2⌋) + T(⌈n/2⌉) + n - 1; T(1) = 0", 16, 49),
            ("T(n) = 5 if n <= 2, T(n) = 2T(n/2) + n otherwise", 16, 88),
            ("T(n) = 2T(n/2) + 2 for n > 2, T(2) = 1", 16, 22),
            ("F(n) = F(n-1) + F(n-2), F(0) = 0, F(1) = 1", 90, 2_880_067_194_370_816_120),
            ("F(n) = n if n < 2; F(n) = F(n-1) + F(n-2)", 10, 55),
            ("a_{n+1} = 2a_n + 1, a_0 = 0", 100, (1 << 100) - 1),
            ("T(n-1) + n(n-1)/2, T(0) = T(1) = 0", 10, 165),
            ("n T(n-1), T(0) = 1", 25, (1..=25).product()),
            ("3T(n/3) + n log_3 n, T(1) = 0", 81, 810),
            ("7T(n/2) + 18(n/2)^2, T(1) = 1", 1 << 40, 7 * 7_i128.pow(40) - (6 << 80)),
            ("T(n-1) + 2^(n-1), T(1) = 1", 70, (1 << 70) - 1),
        ] {
            let solution = solve(text).unwrap();
            let tree = RecursionTree::new(&solution, Some(n)).unwrap();
            assert_eq!((tree.total().whole(), tree.approximation()), (Some(value), None), "{text}");
        }
    }

    #[test]
    fn a_sum_that_may_differ_from_t_of_n_is_known_as_such() {
        for (text, n) in [
            ("2T(n/2) + cn", 16),
            ("2T(n/2) + Θ(n)", 16),
            ("T(n) <= 2T(n/2) + n", 16),
            ("2T(n/2 + 1) + n", 16),
            ("2T(n/2) + n", 10),
            ("2T(n/2) + n", (1 << 40) + 1),
            ("T(n-1) + floor(n/2)", 4),
            ("T(n+1) = T(n) + n", 4),
            ("T(n-1) + T(n-2), T(1) = 1", 5),
            ("2T(n/2) + n, T(1) = c", 16),
            ("T(n/2) + n/log(log n)", 16),
            ("T(n/b) + 1", 16),
        ] {
            let solution = solve(text).unwrap();
            let tree = RecursionTree::new(&solution, Some(n)).unwrap();
            assert!(tree.approximation().is_some(), "{text}");
        }
    }

    #[test]
    fn a_level_reads_as_in_a_textbook() {
        for (text, second_level) in [
            ("2T(n/2) + n", "4 × n/4 = n"),
            ("3T(n/4) + n^2", "9 × (n/16)^2 = (3/16)^2 n^2"),
            ("2T(n/2) + n log n", "4 × (n/4) log (n/4)"),
            ("T(n/3) + T(2n/3) + n", "4n/9 + 2 × 2n/9 + n/9 = n"),
            ("2T(n/2) + 3n", "4 × 3(n/4) = 3n"),
            ("2T(n/2) + n - 1", "4 × (n/4 - 1)"),
            ("2T(n-1) + 1", "4 × 1 = 4"),
            ("T(n-1) + n", "n-2"),
            ("n T(n-1) + 1", "n(n-1) × 1"),
            ("sqrt(n) T(sqrt n) + n", "n^0.75 × n^0.25"),
        ] {
            let solution = solve(text).unwrap();
            let tree = RecursionTree::new(&solution, None).unwrap();
            assert_eq!(tree.formula(2).as_deref(), Some(second_level));
        }
    }
}
