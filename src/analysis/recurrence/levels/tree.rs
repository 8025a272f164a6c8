//! The tree for one n, level by level, in numbers.

use crate::analysis::recurrence::equation::{Equation, Fanout, Shrink};
use crate::analysis::recurrence::error::SolveError;
use crate::analysis::recurrence::order::{Order, compare, number};
use crate::analysis::recurrence::theorem::Solution;

/// The most distinct sizes, summed over the levels, that are added up: ten times what is drawn.
const MAX_SIZES: usize = 10_000;

/// The tree for one n. Constant factors are 1, and so is the cost of a leaf.
pub(crate) struct RecursionTree<'a> {
    pub(super) solution: &'a Solution,
    pub(crate) n: f64,
    pub(crate) levels: Vec<Level>,
}

/// A call, known by how often its size has been halved in the sense of a `Branch`.
#[derive(Clone, Copy)]
pub(crate) struct Problem {
    pub(super) halvings: f64,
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
            let mut below: Vec<(f64, Problem)> = Vec::new();
            for &(count, problem) in &level {
                for (each, call) in tree.calls(problem) {
                    match below.binary_search_by(|known| compare(known.1.halvings, call.halvings)) {
                        Ok(same) => below[same].0 += count * each,
                        Err(place) => below.insert(place, (count * each, call)),
                    }
                }
            }
            tree.levels.push(Level(std::mem::replace(&mut level, below)));
        }
        if tree.total().is_finite() && n.is_finite() { Ok(tree) } else { Err(too_large("1e308")) }
    }

    pub(super) fn equation(&self) -> &'a Equation {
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
pub(super) fn nearly_whole(value: f64) -> Option<f64> {
    let whole = value.round();
    (whole != 0.0 && compare(value / whole, 1.0).is_eq()).then_some(whole)
}

/// A count or a cost, to at most three decimals, or with an exponent if it is huge.
pub(crate) fn amount(value: f64) -> String {
    if value.abs() < 1e12 { number(value) } else { format!("{value:.3e}") }
}
