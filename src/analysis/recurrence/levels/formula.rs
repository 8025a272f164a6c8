//! The same tree in terms of n.

use super::tree::{Problem, RecursionTree, amount, nearly_whole};
use crate::analysis::recurrence::equation::{Branch, Equation, Fanout, Shrink};
use crate::analysis::recurrence::order::{Order, POWER, compare, number};

/// The terms of a level's formula that are written out.
const MAX_TERMS: usize = 3;

impl RecursionTree<'_> {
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

/// `3/16`, or decimals if no denominator below 1,000 serves.
fn fraction(value: f64) -> String {
    let whole = |below: u32| Some((nearly_whole(value * f64::from(below))?, below));
    match (1..1000).find_map(whole) {
        Some((above, 1)) => amount(above),
        Some((above, below)) => format!("{}/{below}", amount(above)),
        None => amount(value),
    }
}
