//! Recognises a logarithm in exact counts: the count per element then rises by the same step at
//! every doubling. Times are too noisy to show this.

use super::curve::Curve;
use super::rise::excess;
use crate::results::{Class, Cost};

/// The shares of steady pairs that speak for and against a logarithm. Counts with one nearly always
/// lie above the first, and counts without one below the second.
const STEADY: f64 = 0.8;
const UNSTEADY: f64 = 0.7;

fn a_doubling_apart(curve: &Curve) -> Vec<Cost> {
    let mut costs = curve.costs.clone();
    costs.dedup_by(|later, kept| (later.n as f64) < 1.8 * kept.n as f64);
    costs
}

/// Whether the counts grow as `plain` times a logarithm. `None` if their steps do not show it.
///
/// The count added by each doubling, over what `plain` adds, is free of any start-up. A logarithm
/// raises it by the same step every time. A collector or a change of method raises it only here and
/// there, and leaves many pairs of doublings with under half of the mean rise.
pub(super) fn has_logarithm(curve: &Curve, plain: Class) -> Option<bool> {
    let costs = a_doubling_apart(curve);
    let marginal = |two: &[Cost]| {
        let added = |of: &dyn Fn(&Cost) -> f64| of(&two[1]).exp() - of(&two[0]).exp();
        let cost = added(&|cost| cost.ln_value) / added(&|cost| plain.ln_at(cost.n as f64));
        ((two[0].n as f64 * two[1].n as f64).ln(), cost)
    };
    let marginals = Vec::from_iter(costs.windows(2).map(marginal));
    let [first, _, _, _, ..] = marginals[..] else { return None };
    let slope = |a: (f64, f64), b: (f64, f64)| (b.1 - a.1) / (b.0 - a.0);
    let least = slope(first, marginals[marginals.len() - 1]).max(0.0) / 2.0;
    let pairs =
        (0..marginals.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
    let steady = pairs.clone().filter(|&(a, b)| slope(marginals[a], marginals[b]) > least).count();
    let share = steady as f64 / pairs.count() as f64;
    (share <= UNSTEADY || share > STEADY).then_some(share > STEADY)
}

/// `best` without its logarithms, if the counts may be that and a lower-order term.
///
/// A logarithm adds the same step to count ÷ n^k at every doubling. If the steps shrink instead,
/// that ratio is approaching a constant, as the comparisons of the median of medians approach about
/// 13n.
pub(super) fn without_logs(curve: &Curve, best: Class) -> Option<Class> {
    let (costs, third) = (&curve.costs, (curve.costs.len() - 1) / 3);
    let plain = Class::polynomial(best.power(), 0.0)?;
    let share = |cost: &Cost| excess(cost, plain).exp();
    let step = |a: &Cost, b: &Cost| (share(b) - share(a)) / (b.n as f64 / a.n as f64).ln();
    let early = step(curve.first(), &costs[third]);
    let late = step(&costs[costs.len() - 1 - third], curve.last());
    let dies_away = costs.len() >= 5 && early > 0.0 && late < early / 2.0;
    (curve.exact && best.logs() > 0.0 && !best.is_exponential() && dies_away).then_some(plain)
}

#[cfg(test)]
mod tests {
    use super::super::of_curve;
    use super::*;
    use crate::results::Scale;

    /// The curve of doubling sizes from 2^`first`, given the count for each element.
    fn counted(first: u32, start_up: f64, by_element: &[f64]) -> Curve {
        let count = |(k, each): (u32, &f64)| (1 << k, start_up + each * f64::from(1 << k));
        Curve::of_counts(&Vec::from_iter((first..).zip(by_element).map(count)))
    }

    #[test]
    fn only_steady_steps_are_a_logarithm_whatever_the_start_up() {
        for start_up in [0.0, 1.6e8] {
            let has_it = |each: &[f64]| has_logarithm(&counted(10, start_up, each), Class::N);
            assert_eq!(has_it(&[647.0, 656.0, 665.0, 674.0, 683.0, 691.0, 700.0]), Some(true));
            assert_eq!(has_it(&[650.0, 650.0, 650.0, 650.0, 650.0, 660.0, 700.0]), Some(false));
            assert_eq!(has_it(&[539.0, 547.0, 551.0, 553.0, 554.0, 554.5, 554.7]), Some(false));
            assert_eq!(has_it(&[647.0, 656.0, 665.0, 674.0]), None);
        }
    }

    #[test]
    fn steps_that_die_away_leave_room_for_no_logarithm() {
        let classes = |each: &[f64]| of_curve(counted(10, 0.0, each), Scale::Size).classes();
        assert_eq!(classes(&[11.78, 12.13, 12.406, 12.582, 12.77, 12.889, 12.969]), "n or n log n");
        assert_eq!(classes(&[11.453, 12.064, 12.412, 12.568, 12.747]), "n or n log n");
        assert_eq!(classes(&[11.8, 12.0, 12.2, 12.4, 12.6, 12.8, 13.0]), "n log n");
    }
}
