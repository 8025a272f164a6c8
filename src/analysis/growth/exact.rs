//! Exact counts can show their power of n directly. The statistical model, which expects noise,
//! would only estimate it.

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

#[cfg(test)]
mod tests {
    use super::super::of_curve;
    use super::*;
    use crate::results::Scale;

    #[test]
    fn a_pure_power_is_named_to_its_last_digit() {
        let counts = Vec::from_iter((1..8).map(|k| (1 << k, 7f64.powi(k))));
        assert_eq!(of_curve(Curve::of_counts(&counts), Scale::Size).classes(), "n^2.807");
    }
}
