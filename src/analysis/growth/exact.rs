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
