//! The recursion tree of a solved recurrence: each level's cost for one n, and as a formula.

mod formula;
mod tree;

pub(crate) use tree::{Problem, RecursionTree, amount};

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
            let tree = RecursionTree::new(&solution, Some(n)).unwrap();
            let (sum, truth) = (tree.total(), direct(n, tree.base(), unfold));
            assert!((sum / truth - 1.0).abs() < 1e-9, "{text}: {sum}, not {truth}");
        }
    }

    #[test]
    fn a_level_reads_as_in_a_textbook() {
        for (text, second_level) in [
            ("2T(n/2) + n", "4 × n/4 = n"),
            ("3T(n/4) + n^2", "9 × (n/16)^2 = (3/16)^2 n^2"),
            ("2T(n/2) + n log n", "4 × (n/4) log (n/4)"),
            ("T(n/3) + T(2n/3) + n", "4n/9 + 2 × 2n/9 + n/9 = n"),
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
