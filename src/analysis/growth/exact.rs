//! What exact counts show outright, where the model of a machine would only estimate or miss it.

use super::curve::Curve;
use crate::results::{Class, Cost};

/// The last digit of a class's name: `n^2.807`.
const DIGIT: f64 = 0.001;

/// The power of n that the last four counts follow to that digit, as Strassen's 7^k do.
pub(super) fn power(curve: &Curve) -> Option<Class> {
    let last: &[Cost; 4] = curve.costs.last_chunk().filter(|_| curve.exact)?;
    let slope = |a: &Cost, b: &Cost| (b.ln_value - a.ln_value) / (b.n as f64 / a.n as f64).ln();
    let power = slope(&last[2], &last[3]);
    let steady = last.windows(2).all(|two| (slope(&two[0], &two[1]) - power).abs() < DIGIT / 2.0);
    Class::polynomial((power / DIGIT).round() * DIGIT, 0.0).filter(|_| steady)
}

/// The shares of steady pairs that speak for and against a logarithm. Of the recorded counts, 40 of
/// the 41 with one have over 80%, and 65 of the 66 without one 70% or less.
const STEADY: f64 = 0.8;
const UNSTEADY: f64 = 0.7;

/// Whether the counts have a logarithm beside `plain`, where their steps tell.
///
/// The count added by each doubling, over what `plain` adds, is free of any start-up. A logarithm
/// raises it by the same step every time. A collector or a change of method raises it only here and
/// there, and leaves many pairs of doublings with under half of the mean rise.
pub(super) fn has_logarithm(curve: &Curve, plain: Class) -> Option<bool> {
    let mut costs = curve.costs.clone();
    costs.dedup_by(|later, kept| (later.n as f64) < 1.8 * kept.n as f64);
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
    (curve.exact && !(UNSTEADY < share && share <= STEADY)).then_some(share > STEADY)
}

/// `best` without its logarithms, if the counts may be that and a lower-order term.
///
/// A logarithm adds the same step to count ÷ n^k at every doubling. Steps that die away are a sum
/// on its way to a limit, as the median of medians' comparisons are to about 13n.
pub(super) fn without_logs(curve: &Curve, best: Class) -> Option<Class> {
    let (costs, third) = (&curve.costs, (curve.costs.len() - 1) / 3);
    let plain = Class::polynomial(best.power(), 0.0)?;
    let share = |cost: &Cost| (cost.ln_value - plain.ln_at(cost.n as f64)).exp();
    let step = |a: &Cost, b: &Cost| (share(b) - share(a)) / (b.n as f64 / a.n as f64).ln();
    let early = step(curve.first(), &costs[third]);
    let late = step(&costs[costs.len() - 1 - third], curve.last());
    let dies_away = third >= 2 && early > 0.0 && late < early / 2.0;
    (curve.exact && best.logs() > 0.0 && !best.is_exponential() && dies_away).then_some(plain)
}

#[cfg(test)]
mod tests {
    use super::super::of_curve;
    use super::*;
    use crate::results::Scale;

    fn classes(counts: impl Iterator<Item = (u64, f64)>) -> String {
        of_curve(Curve::of_counts(&Vec::from_iter(counts)), Scale::Size).classes()
    }

    #[test]
    fn a_pure_power_is_named_to_its_last_digit() {
        assert_eq!(classes((1..8).map(|k| (1 << k, 7f64.powi(k)))), "n^2.807");
    }

    #[test]
    fn steps_that_die_away_leave_room_for_no_logarithm() {
        let by_element = |costs: [f64; 7]| {
            classes((10..).zip(costs).map(|(k, cost)| (1 << k, cost * f64::from(1 << k))))
        };
        assert_eq!(
            by_element([11.78, 12.13, 12.406, 12.582, 12.77, 12.889, 12.969]),
            "n or n log n"
        );
        assert_eq!(by_element([11.8, 12.0, 12.2, 12.4, 12.6, 12.8, 13.0]), "n log n");
    }
}
