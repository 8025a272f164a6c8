//! The same tree in terms of n.

use super::amount::Amount;
use super::tree::{Problem, RecursionTree};
use crate::analysis::recurrence::algebra::Term;
use crate::analysis::recurrence::equation::{Branch, Equation, Fanout, Shrink};
use crate::analysis::recurrence::order::{Order, POWER, compare, number};

/// The terms of a level's formula that are written out.
const MAX_TERMS: usize = 3;

impl RecursionTree<'_> {
    /// The recurrence that is added up, with all the work that counts.
    pub(crate) fn recurrence(&self) -> String {
        let (read, root) = (&self.solution.recurrence, self.levels[0].0[0].1);
        match read.split_once(" + Θ(").filter(|_| self.equation().exact_work.is_some()) {
            Some((calls, _)) => format!("{calls} + {}", self.work(root)),
            None => read.clone(),
        }
    }

    /// The size of `problem` in terms of n: `n/4`.
    pub(crate) fn size(&self, Problem { halvings, .. }: Problem) -> String {
        if halvings == 0.0 {
            return "n".into();
        }
        Branch { count: 1.0, halvings }.size(self.equation().shrink)
    }

    /// The work of `problem` in terms of n: `(n/4)^2`, `3(n/2) - 1`.
    pub(crate) fn work(&self, problem: Problem) -> String {
        let (size, mut sum) = (self.size(problem), String::new());
        let terms = self.work_terms();
        for &Term { factor, order, .. } in &terms {
            let times = Amount::of(factor.abs());
            let is_alone = times == Amount::ONE && (terms.len() == 1 || !size.contains('-'));
            let order = match order.to_string() {
                _ if order.is(Order::N) && is_alone => size.clone(),
                text if size == "n" => text,
                text => text.replace('n', &format!("({size})")),
            };
            sum += if factor < 0.0 {
                " - "
            } else if sum.is_empty() {
                ""
            } else {
                " + "
            };
            sum += &multiple(times, &order);
        }
        if sum.is_empty() { "0".into() } else { sum }
    }

    /// `count` times the work of `problem`, where `count` is already text.
    pub(crate) fn work_times(&self, count: &str, problem: Problem) -> String {
        match self.work(problem) {
            work if count == "1" => work,
            work if self.work_terms().len() > 1 => format!("{count} × ({work})"),
            work => format!("{count} × {work}"),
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
        let term = |&(count, problem): &(Amount, Problem)| {
            self.work_times(&self.count(depth, count), problem)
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
    fn count(&self, depth: usize, count: Amount) -> String {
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
            _ => return count.to_string(),
        };
        match branches[0].count.powf(depth as f64) {
            1.0 => varying,
            fixed => format!("{} {varying}", Amount::of(fixed)),
        }
    }

    /// The cost of level `depth`, or of level i, if each level costs a fixed multiple of the one
    /// above. That is so if the work is a power of what the calls divide.
    pub(crate) fn geometric(&self, depth: Option<usize>) -> Option<String> {
        let Equation { fanout, shrink, branches, .. } = self.equation();
        let [Term { factor, order: work, .. }] = self.work_terms()[..] else { return None };
        let (index, times) = (*shrink as usize, Amount::of(factor));
        if *fanout != Fanout::Fixed || !work.is(Order::factor(index, work.0[index])) {
            return None;
        }
        let share = |branch: &Branch| branch.count * (-work.0[index] * branch.halvings).exp2();
        let ratio = Amount::of(branches.iter().map(share).sum());
        let first = multiple(times, &work.to_string());
        let factor = match (ratio.whole(), depth) {
            (Some(1), _) | (_, Some(0)) => return Some(first),
            (Some(_), Some(depth)) => {
                return Some(multiple(ratio.pow(depth as f64) * times, &work.to_string()));
            }
            (Some(_), None) => format!("{ratio}^i"),
            (None, Some(1)) => format!("({})", fraction(ratio)),
            (None, Some(depth)) => format!("({})^{depth}", fraction(ratio)),
            (None, None) => format!("({})^i", fraction(ratio)),
        };
        Some(match &*first {
            "1" => factor,
            _ if first.starts_with(char::is_alphabetic) => format!("{factor} {first}"),
            _ => format!("{factor} × {first}"),
        })
    }

    /// The length of the longest path from the root to a leaf, in terms of n.
    pub(crate) fn height(&self) -> String {
        let Equation { shrink, branches, .. } = self.equation();
        let halvings = branches.iter().map(|branch| branch.halvings).fold(f64::MAX, f64::min);
        let log = match &*fraction(Amount::of(halvings.exp2())) {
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

    /// The power of n in the number of leaves.
    pub(crate) fn leaf_power(&self) -> f64 {
        self.solution.leaves.0[POWER]
    }

    /// The order of the number of leaves.
    pub(crate) fn leaves(&self) -> String {
        format!("Θ({})", self.solution.leaves)
    }
}

/// `3/16`, or decimals if it is no simple fraction.
fn fraction(amount: Amount) -> String {
    match amount {
        Amount::Exact(above, below @ 2..=1000) => format!("{above}/{below}"),
        _ => amount.to_string(),
    }
}

/// `3n`, `(1/2) n^2`, `3 × 2^n`: `times` the text of an order.
fn multiple(times: Amount, order: &str) -> String {
    match fraction(times) {
        times if order == "1" => times,
        times if times == "1" => order.into(),
        times if order.starts_with(|c: char| c.is_ascii_digit()) => format!("{times} × {order}"),
        times if times.contains('/') => format!("({times}) {order}"),
        times if order.starts_with(['n', '(']) => format!("{times}{order}"),
        times => format!("{times} {order}"),
    }
}
