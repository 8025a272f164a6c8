//! The tree for one n, level by level, in numbers.

use super::amount::Amount;
use crate::analysis::recurrence::algebra::Term;
use crate::analysis::recurrence::equation::{Branch, Equation, Fanout, Shrink};
use crate::analysis::recurrence::error::SolveError;
use crate::analysis::recurrence::order::{Order, compare};
use crate::analysis::recurrence::theorem::Solution;

/// The most distinct sizes, summed over the levels, that are added up: ten times what is drawn.
const MAX_SIZES: usize = 10_000;

/// The tree for one n, with the factors and the base cases that the recurrence gives.
pub(crate) struct RecursionTree<'a> {
    pub(super) solution: &'a Solution,
    pub(crate) n: Amount,
    pub(crate) levels: Vec<Level>,
}

/// A call, known by how often its size has been halved in the sense of a `Branch`.
#[derive(Clone, Copy)]
pub(crate) struct Problem {
    pub(super) halvings: f64,
    pub(crate) size: Amount,
    pub(crate) is_leaf: bool,
    /// Without the calls that it makes.
    pub(crate) cost: Amount,
    approximation: Option<Approximation>,
}

/// Why the sum of the levels may differ from T(n).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Approximation {
    UpperBound,
    /// Only the largest term of the work counts, with a factor of 1.
    UnknownFactor,
    /// The calls or the work were simplified.
    Simplified,
    FractionalSize(Amount),
    /// No base case is known for this size.
    MissingBaseCase(Amount),
    /// A logarithm of 0 in the work was taken as 1.
    UndefinedWork(Amount),
}

/// How many calls there are of each size, from the largest down.
pub(crate) struct Level(pub(crate) Vec<(Amount, Problem)>);

impl Level {
    pub(crate) fn calls(&self) -> Amount {
        self.0.iter().map(|&(count, _)| count).sum()
    }

    pub(crate) fn cost(&self) -> Amount {
        self.0.iter().map(|&(count, problem)| count * problem.cost).sum()
    }
}

impl<'a> RecursionTree<'a> {
    /// The tree for `n`, or for one that makes the shortest path three or four calls long.
    pub(crate) fn new(solution: &'a Solution, n: Option<u64>) -> Result<Self, SolveError> {
        if let Some(n) = n {
            return Self::unroll(solution, n.into());
        }
        let Equation { shrink, branches, fanout, .. } = &solution.equation;
        let steepest = branches.iter().map(|branch| branch.halvings).fold(0.0, f64::max);
        let calls: f64 = branches.iter().map(|branch| branch.count).sum();
        // Unequal subtractions end so far apart that four steps would give too wide a tree.
        let is_even =
            *fanout == Fanout::Fixed && (branches.len() == 1 || *shrink == Shrink::Divide);
        let (most, base) = (if calls <= 2.0 && is_even { 4 } else { 3 }, largest_leaf(solution));
        let after = |steps: u32| {
            let halvings = f64::from(steps) * steepest;
            let n = match shrink {
                Shrink::Subtract => base + halvings,
                Shrink::Divide => base * halvings.exp2().max(8.0),
                Shrink::Root => base.powf(halvings.exp2()),
            };
            Self::unroll(solution, Amount::of(n.round().max(2.0)))
        };
        // Fewer steps keep an exponential cost in range.
        (1..most).rev().fold(after(most), |tree, steps| tree.or_else(|_| after(steps)))
    }

    fn unroll(solution: &'a Solution, n: Amount) -> Result<Self, SolveError> {
        let too_large = |limit: &str| {
            SolveError::new(format!("for n = {n} the tree is beyond the limit of {limit}"))
        };
        let mut tree = Self { solution, n, levels: Vec::new() };
        let (mut level, mut sizes) = (vec![(Amount::ONE, tree.problem(0.0, n))], 0);
        while !level.is_empty() {
            sizes += level.len();
            if sizes > MAX_SIZES {
                return Err(too_large(&format!("{MAX_SIZES} different calls")));
            }
            let mut below: Vec<(Amount, Problem)> = Vec::new();
            for &(count, problem) in &level {
                for (each, call) in tree.calls(problem) {
                    match below.binary_search_by(|known| compare(known.1.halvings, call.halvings)) {
                        Ok(same) => below[same].0 = below[same].0 + count * each,
                        Err(place) => below.insert(place, (count * each, call)),
                    }
                }
            }
            tree.levels.push(Level(std::mem::replace(&mut level, below)));
        }
        let is_finite = tree.total().value().is_finite() && n.value().is_finite();
        if is_finite { Ok(tree) } else { Err(too_large("1e308")) }
    }

    pub(super) fn equation(&self) -> &'a Equation {
        &self.solution.equation
    }

    /// Up to this size a call is a leaf.
    pub(crate) fn base(&self) -> Amount {
        Amount::of(largest_leaf(self.solution))
    }

    /// Whether the recurrence has no base case, so that each leaf is taken to cost 1.
    pub(crate) fn assumes_base_case(&self) -> bool {
        self.solution.base_cases.is_empty()
    }

    pub(crate) fn total(&self) -> Amount {
        self.levels.iter().map(Level::cost).sum()
    }

    /// `None` if the [`total`](Self::total) is T(n) itself.
    pub(crate) fn approximation(&self) -> Option<Approximation> {
        let Solution { equation, base_cases, is_bound, rounds_work, .. } = self.solution;
        let mut problems = self.levels.iter().flat_map(|level| &level.0);
        if equation.exact_work.is_none() {
            Some(Approximation::UnknownFactor)
        } else if *is_bound {
            Some(Approximation::UpperBound)
        } else if !equation.has_exact_calls || *rounds_work || base_cases.has_unread {
            Some(Approximation::Simplified)
        } else {
            problems.find_map(|(_, problem)| problem.approximation)
        }
    }

    /// The terms of the work that are added up.
    pub(super) fn work_terms(&self) -> Vec<Term> {
        let Equation { exact_work, work, .. } = self.equation();
        let leading =
            || Vec::from_iter(work.map(|order| Term { factor: 1.0, order, exact: false }));
        exact_work.clone().unwrap_or_else(leading)
    }

    fn problem(&self, halvings: f64, size: Amount) -> Problem {
        let is_leaf = compare(size.value(), largest_leaf(self.solution)).is_le();
        let sum = |terms: &[Term], least_log| -> Amount {
            terms.iter().map(|&term| evaluate(term, size, least_log)).sum()
        };
        let (cost, doubt) = match self.solution.base_cases.nearest(size.value()) {
            None if is_leaf => (Amount::ONE, None),
            Some((cost, is_covered)) if is_leaf => {
                let is_known = is_covered && cost.iter().all(|term| term.exact);
                (sum(cost, 1.0), (!is_known).then_some(Approximation::MissingBaseCase(size)))
            }
            _ if self.equation().exact_work.is_none() || size.whole().is_none() => {
                (sum(&self.work_terms(), 1.0), None)
            }
            _ => match sum(&self.work_terms(), f64::NEG_INFINITY) {
                cost if cost.value().is_finite() => (cost, None),
                _ => (sum(&self.work_terms(), 1.0), Some(Approximation::UndefinedWork(size))),
            },
        };
        let fractional = size.whole().is_none().then_some(Approximation::FractionalSize(size));
        Problem { halvings, size, is_leaf, cost, approximation: fractional.or(doubt) }
    }

    /// The calls that `problem` makes, and how often it makes each.
    pub(crate) fn calls(&self, problem: Problem) -> impl Iterator<Item = (Amount, Problem)> {
        let factor = match self.equation().fanout {
            Fanout::Fixed => Amount::ONE,
            Fanout::Linear(shift) => problem.size + Amount::of(shift),
            Fanout::Power(power) => problem.size.pow(power),
        };
        let call = move |&Branch { count, halvings }: &Branch| {
            let size = match self.equation().shrink {
                Shrink::Subtract => problem.size + Amount::of(-halvings),
                Shrink::Divide => problem.size * Amount::of(halvings.exp2()).pow(-1.0),
                Shrink::Root => problem.size.pow((-halvings).exp2()),
            };
            (Amount::of(count) * factor, self.problem(problem.halvings + halvings, size))
        };
        let branches = self.equation().branches.iter();
        branches.filter(move |_| !problem.is_leaf && factor.value() > 0.0).map(call)
    }
}

/// Division never gets down to 0, nor do roots to 1, whatever the base cases say.
fn largest_leaf(solution: &Solution) -> f64 {
    let given = solution.base_cases.largest().unwrap_or(1.0);
    match solution.equation.shrink {
        Shrink::Subtract => given,
        Shrink::Divide => given.max(1.0),
        Shrink::Root => given.max(2.0),
    }
}

/// `term` at `size`. Logarithms are to base 2, and at least `least_log`.
fn evaluate(Term { factor, order, .. }: Term, size: Amount, least_log: f64) -> Amount {
    let Order([factorials, doublings, power, logs, log_logs]) = order;
    let log = size.value().log2().max(least_log);
    // The factor goes with the logarithms, since it holds their base: log_3 81 is whole.
    let mut product =
        Amount::of(factor * log.powf(logs) * log.log2().max(least_log).powf(log_logs))
            * size.pow(power);
    if doublings != 0.0 {
        product = product * Amount::of(doublings.exp2()).pow(size.value());
    }
    if factorials != 0.0 {
        // 171! is already infinite.
        let factors = (0..171).map(|step| size + Amount::of(-f64::from(step)));
        let factors = factors.take_while(|factor| factor.value() > 1.0);
        product = product * factors.fold(Amount::ONE, |all, factor| all * factor).pow(factorials);
    }
    product
}
