//! The recursion tree of a solved recurrence: each level's cost as a formula, and for one n.

use super::equation::{Branch, Equation, Fanout, Shrink};
use super::error::SolveError;
use super::order::{Order, POWER, compare, number};
use super::theorem::Solution;

/// The most distinct sizes, summed over the levels, that are added up: some milliseconds' work.
const MAX_SIZES: usize = 100_000;

/// The terms of a level's formula that are written out.
const MAX_TERMS: usize = 3;

/// The tree for one n. Constant factors are 1, and so is the cost of a leaf.
pub(crate) struct RecursionTree<'a> {
    solution: &'a Solution,
    pub(crate) n: f64,
    pub(crate) levels: Vec<Level>,
}

/// A call, known by how often its size has been halved in the sense of [`Branch`].
#[derive(Clone, Copy)]
pub(crate) struct Problem {
    halvings: f64,
    pub(crate) size: f64,
    pub(crate) is_leaf: bool,
    /// Without the calls that it makes.
    pub(crate) cost: f64,
}

/// How many calls there are of each size, from the largest down.
pub(crate) struct Level(pub(crate) Vec<(f64, Problem)>);

impl Level {
    pub(crate) fn calls(&self) -> f64 {
        self.0.iter().map(|(count, _)| count).sum()
    }

    pub(crate) fn cost(&self) -> f64 {
        self.0.iter().map(|(count, problem)| count * problem.cost).sum()
    }
}

impl<'a> RecursionTree<'a> {
    /// The tree for `n`, or for one that makes the shortest path three or four calls long.
    pub(crate) fn new(solution: &'a Solution, n: Option<f64>) -> Result<Self, SolveError> {
        if let Some(n) = n {
            return Self::unroll(solution, n);
        }
        let Equation { shrink, branches, fanout, .. } = &solution.equation;
        let steepest = branches.iter().map(|branch| branch.halvings).fold(0.0, f64::max);
        let calls: f64 = branches.iter().map(|branch| branch.count).sum();
        // Unequal subtractions end so far apart that four steps would give too wide a tree.
        let is_even =
            *fanout == Fanout::Fixed && (branches.len() == 1 || *shrink == Shrink::Divide);
        let most = if calls <= 2.0 && is_even { 4 } else { 3 };
        let after = |steps: u32| {
            let halvings = f64::from(steps) * steepest;
            let n = match shrink {
                Shrink::Subtract => 1.0 + halvings,
                Shrink::Divide => halvings.exp2().max(8.0),
                Shrink::Root => halvings.exp2().exp2(),
            };
            Self::unroll(solution, n.round().max(2.0))
        };
        // Fewer steps keep an exponential cost in range.
        (1..most).rev().fold(after(most), |tree, steps| tree.or_else(|_| after(steps)))
    }

    fn unroll(solution: &'a Solution, n: f64) -> Result<Self, SolveError> {
        let too_large = |limit: &str| {
            SolveError::new(format!(
                "for n = {} the tree is beyond the limit of {limit}",
                amount(n)
            ))
        };
        let mut tree = Self { solution, n, levels: Vec::new() };
        let (mut level, mut sizes) = (vec![(1.0, tree.problem(0.0))], 0);
        while !level.is_empty() {
            sizes += level.len();
            if sizes > MAX_SIZES {
                return Err(too_large(&format!("{MAX_SIZES} different calls")));
            }
            let mut below = Vec::new();
            for &(count, problem) in &level {
                below.extend(tree.calls(problem).map(|(each, call)| (count * each, call)));
            }
            below.sort_by(|a, b| a.1.halvings.total_cmp(&b.1.halvings));
            let same = below.chunk_by(|a, b| compare(a.1.halvings, b.1.halvings).is_eq());
            let below = same.map(|same| (same.iter().map(|call| call.0).sum(), same[0].1));
            tree.levels.push(Level(std::mem::replace(&mut level, below.collect())));
        }
        if tree.total().is_finite() && n.is_finite() { Ok(tree) } else { Err(too_large("1e308")) }
    }

    fn equation(&self) -> &'a Equation {
        &self.solution.equation
    }

    /// Up to this size a call is a leaf. Roots never get down to 1.
    pub(crate) fn base(&self) -> f64 {
        if self.equation().shrink == Shrink::Root { 2.0 } else { 1.0 }
    }

    pub(crate) fn total(&self) -> f64 {
        self.levels.iter().map(Level::cost).sum()
    }

    fn problem(&self, halvings: f64) -> Problem {
        let exact = match self.equation().shrink {
            Shrink::Subtract => self.n - halvings,
            Shrink::Divide => self.n / halvings.exp2(),
            Shrink::Root => self.n.powf((-halvings).exp2()),
        };
        let size = nearly_whole(exact).unwrap_or(exact);
        let is_leaf = size <= self.base();
        let work = self.equation().work.map_or(0.0, |work| evaluate(work, size));
        Problem { halvings, size, is_leaf, cost: if is_leaf { 1.0 } else { work } }
    }

    /// The calls that `problem` makes, and how often it makes each.
    pub(crate) fn calls(&self, problem: Problem) -> impl Iterator<Item = (f64, Problem)> {
        let factor = match self.equation().fanout {
            Fanout::Fixed => 1.0,
            Fanout::Linear(shift) => problem.size + shift,
            Fanout::Power(power) => problem.size.powf(power),
        };
        let branches = self.equation().branches.iter();
        branches.filter(move |_| !problem.is_leaf && factor > 0.0).map(move |branch| {
            (branch.count * factor, self.problem(problem.halvings + branch.halvings))
        })
    }

    /// The size of `problem` in terms of n: `n/4`.
    pub(crate) fn size(&self, Problem { halvings, .. }: Problem) -> String {
        if halvings == 0.0 {
            return "n".into();
        }
        Branch { count: 1.0, halvings }.size(self.equation().shrink)
    }

    /// The work of `problem` in terms of n: `(n/4)^2`.
    pub(crate) fn work(&self, problem: Problem) -> String {
        let size = self.size(problem);
        match self.equation().work {
            None => "0".into(),
            Some(work) if work.is(Order::N) => size,
            Some(work) if size == "n" => work.to_string(),
            Some(work) => work.to_string().replace('n', &format!("({size})")),
        }
    }

    /// The cost of level `depth` in terms of n, for an n so large that no call on it is a leaf.
    /// `None` if some are leaves in this tree.
    pub(crate) fn formula(&self, depth: usize) -> Option<String> {
        if self.levels[..=depth].iter().flat_map(|level| &level.0).any(|call| call.1.is_leaf) {
            return None;
        }
        if self.equation().work.is_none() {
            return Some("0".into());
        }
        let sizes = &self.levels[depth].0;
        let term = |&(count, problem): &(f64, Problem)| match self.count(depth, count) {
            count if count == "1" => self.work(problem),
            count => format!("{count} × {}", self.work(problem)),
        };
        let mut terms = Vec::from_iter(sizes.iter().take(MAX_TERMS).map(term));
        terms.extend((sizes.len() > MAX_TERMS).then(|| "…".into()));
        let sum = terms.join(" + ");
        Some(match self.geometric(Some(depth)) {
            Some(simpler) if simpler != sum && depth > 0 => format!("{sum} = {simpler}"),
            _ => sum,
        })
    }

    /// The `count` calls on level `depth`, in terms of n where they depend on it.
    fn count(&self, depth: usize, count: f64) -> String {
        let Equation { fanout, branches, .. } = self.equation();
        let steps = (0..depth).map(|step| step as f64);
        let varying = match *fanout {
            Fanout::Linear(shift) if depth > 0 => steps
                .map(|step| match shift - step {
                    0.0 => "n".into(),
                    shift => format!("(n{}{})", if shift > 0.0 { "+" } else { "" }, number(shift)),
                })
                .collect(),
            Fanout::Power(power) if depth > 0 => {
                let roots: f64 = steps.map(|step| (-step * branches[0].halvings).exp2()).sum();
                Order::factor(POWER, power * roots).to_string()
            }
            _ => return amount(count),
        };
        match branches[0].count.powf(depth as f64) {
            1.0 => varying,
            fixed => format!("{} {varying}", amount(fixed)),
        }
    }

    /// The cost of level `depth`, or of level i, if each level costs a fixed multiple of the one
    /// above. That is so if the work is a power of what the calls divide.
    pub(crate) fn geometric(&self, depth: Option<usize>) -> Option<String> {
        let Equation { fanout, shrink, branches, work } = self.equation();
        let (work, index) = ((*work)?, *shrink as usize);
        if *fanout != Fanout::Fixed || !work.is(Order::factor(index, work.0[index])) {
            return None;
        }
        let share = |branch: &Branch| branch.count * (-work.0[index] * branch.halvings).exp2();
        let ratio: f64 = branches.iter().map(share).sum();
        let factor = match (nearly_whole(ratio), depth) {
            (Some(1.0), _) | (_, Some(0)) => return Some(work.to_string()),
            (Some(ratio), Some(depth)) => amount(ratio.powf(depth as f64)),
            (Some(ratio), None) => format!("{}^i", amount(ratio)),
            (None, Some(1)) => format!("({})", fraction(ratio)),
            (None, Some(depth)) => format!("({})^{depth}", fraction(ratio)),
            (None, None) => format!("({})^i", fraction(ratio)),
        };
        Some(if work.is(Order::ONE) { factor } else { format!("{factor} {work}") })
    }

    /// The length of the longest path from the root to a leaf, in terms of n.
    pub(crate) fn height(&self) -> String {
        let Equation { shrink, branches, .. } = self.equation();
        let halvings = branches.iter().map(|branch| branch.halvings).fold(f64::MAX, f64::min);
        let log = match &*fraction(halvings.exp2()) {
            "2" => "log".into(),
            base if base.contains('/') => format!("log_({base})"),
            base => format!("log_{base}"),
        };
        match shrink {
            Shrink::Subtract if compare(halvings, 1.0).is_eq() => "n".into(),
            Shrink::Subtract => format!("n/{}", number(halvings)),
            Shrink::Divide => format!("{log} n"),
            Shrink::Root => format!("{log} log n"),
        }
    }

    /// The order of the number of leaves.
    pub(crate) fn leaves(&self) -> String {
        format!("Θ({})", self.solution.leaves)
    }
}

/// `work` at `size`. Logarithms are to base 2, and at least 1.
fn evaluate(Order([factorials, doublings, power, logs, log_logs]): Order, size: f64) -> f64 {
    // 171! is already infinite.
    let factors = (0..171).map(|step| size - f64::from(step)).take_while(|&factor| factor > 1.0);
    let log = size.log2().max(1.0);
    factors.product::<f64>().powf(factorials)
        * (doublings * size).exp2()
        * size.powf(power)
        * log.powf(logs)
        * log.log2().max(1.0).powf(log_logs)
}

/// The whole number that `value` is but for rounding.
fn nearly_whole(value: f64) -> Option<f64> {
    let whole = value.round();
    (whole != 0.0 && compare(value / whole, 1.0).is_eq()).then_some(whole)
}

/// `3/16`, or decimals if no denominator below 1,000 serves.
fn fraction(value: f64) -> String {
    let whole = |below: u32| Some((nearly_whole(value * f64::from(below))?, below));
    match (1..1000).find_map(whole) {
        Some((above, 1)) => amount(above),
        Some((above, below)) => format!("{}/{below}", amount(above)),
        None => amount(value),
    }
}

/// A count or a cost, to at most three decimals, or with an exponent if it is huge.
pub(crate) fn amount(value: f64) -> String {
    if value.abs() < 1e12 { number(value) } else { format!("{value:.3e}") }
}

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
