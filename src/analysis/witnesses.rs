//! Theory, count and clock side by side.

use crate::results::{Class, Growth, Series};

/// How far a fitted power or base may lie from a class, and still bear it out.
const TOLERANCE: f64 = 0.08;

/// Whether `growth` leaves room for `class`. Without a verdict it leaves room for anything.
pub(crate) fn allows(growth: &Growth, class: Class) -> bool {
    growth.plausible.is_empty() || growth.plausible.iter().any(|&other| alike(other, class))
}

fn alike(a: Class, b: Class) -> bool {
    match (a.is_exponential(), b.is_exponential()) {
        (true, true) => {
            // A base is known in proportion to its logarithm: 10^n and 9^n are close.
            (a.base().ln() - b.base().ln()).abs()
                <= TOLERANCE * a.base().max(b.base()).ln().max(0.5)
        }
        (false, false) => {
            (a.power() - b.power()).abs() <= TOLERANCE * (a.power() / 2.0).max(1.0)
                && a.logs() == b.logs()
        }
        _ => false,
    }
}

/// Whether two verdicts have no class in common.
pub(crate) fn conflict(a: &Growth, b: &Growth) -> bool {
    !a.plausible.is_empty() && !a.plausible.iter().any(|&class| allows(b, class))
}

/// A sentence on the witnesses that contradict each other, if any do.
pub(crate) fn disagreement(series: &Series) -> Option<String> {
    let clock = &series.growth;
    let count = series.counts.as_ref().map(|counts| &counts.growth);
    match (series.expected, count) {
        (Some(theory), Some(count)) if !allows(count, theory) => Some(format!(
            "theory says {theory} but the count says {}: the code, or this kind of input, does \
             not follow the theory",
            count.classes()
        )),
        (Some(theory), _) if !allows(clock, theory) => Some(format!(
            "theory says {theory} but the clock says {}: caches, threads or the input change what \
             a step costs over these sizes",
            clock.classes()
        )),
        (None, Some(count)) if conflict(count, clock) => Some(format!(
            "the count says {} but the clock says {}: a counted step does not cost the same at \
             every size",
            count.classes(),
            clock.classes()
        )),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::Counts;

    fn verdict(class: &str) -> Growth {
        let class = class.parse().unwrap();
        Growth { best: Some(class), plausible: vec![class], ..Growth::default() }
    }

    fn heard(theory: &str, count: &str, clock: &str) -> Option<String> {
        disagreement(&Series {
            expected: theory.parse().ok(),
            counts: Some(Counts { growth: verdict(count), ..Counts::default() }),
            growth: verdict(clock),
            ..Series::default()
        })
    }

    #[test]
    fn the_witness_that_differs_is_named() {
        assert_eq!(heard("n^1.585", "n^1.585", "n^1.62"), None);
        assert!(heard("n log n", "n", "n").unwrap().contains("the count says n:"));
        assert!(heard("n", "n", "n log n").unwrap().contains("the clock says n log n:"));
        assert!(heard("", "2^n", "3^n").unwrap().starts_with("the count says 2^n but"));
    }
}
