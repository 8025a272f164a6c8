//! A verdict on growth, as plain data.

use std::fmt;

use serde::Serialize;

use super::Class;

/// How a series grows. `Display` gives the verdict in plain words.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Growth {
    /// The class that the data support best; `None` if they cannot tell.
    pub best: Option<Class>,
    /// Every class that the data cannot rule out, slowest-growing first; empty if they cannot tell.
    pub plausible: Vec<Class>,
    /// The k of the nearest `n^k`: a little over 1 for `n log n`. `None` for exponential growth.
    pub exponent: Option<f64>,
    /// The lower end of the exponent's 95% interval.
    pub exponent_low: Option<f64>,
    /// The upper end of the exponent's 95% interval.
    pub exponent_high: Option<f64>,
    /// The b of the nearest `b^n`, where the best class is exponential.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<f64>,
    /// The lower end of the base's 95% interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base_low: Option<f64>,
    /// The upper end of the base's 95% interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base_high: Option<f64>,
    /// The first and last size of the longest range that neither a cliff nor the overhead bends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) clean: Option<(u64, u64)>,
    /// The first size after each sudden, lasting rise in the cost of an operation.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) cliffs: Vec<u64>,
    /// The seconds that a call takes whatever its size, where they hide the small sizes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) overhead_s: Option<f64>,
    /// What to measure for a sharper verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) advice: Option<String>,
}

impl Growth {
    /// Whether growth is within `bound`: true if every plausible class is, false if none is, and
    /// `None` if the data cannot decide.
    ///
    /// A fitted power or base is an estimate, so `n^1.59` does not refute a bound of `n^1.585`
    /// that lies in its interval.
    ///
    /// ```
    /// use recurve::{Class, Growth};
    ///
    /// let mut growth = Growth::default();
    /// growth.plausible = vec![Class::N, Class::N_LOG_N];
    /// assert_eq!(growth.at_most(Class::N_LOG_N), Some(true));
    /// assert_eq!(growth.at_most(Class::N), None);
    /// assert_eq!(growth.at_most(Class::LOG_N), Some(false));
    /// ```
    pub fn at_most(&self, bound: Class) -> Option<bool> {
        let (&least, &most) = (self.plausible.iter().min()?, self.plausible.iter().max()?);
        if most <= bound { Some(true) } else { (self.lower_end(least) > bound).then_some(false) }
    }

    /// The slowest growth that `class` may stand for.
    fn lower_end(&self, class: Class) -> Class {
        let fitted = |value: f64| (2.0 * value).fract() != 0.0;
        let low = if fitted(class.base()) {
            self.base_low.and_then(Class::exponential)
        } else if fitted(class.power()) {
            self.exponent_low.and_then(|power| Class::polynomial(power, 0.0))
        } else {
            None
        };
        low.map_or(class, |low| low.min(class))
    }

    /// The verdict without its advice: `n or n log n`.
    pub(crate) fn classes(&self) -> String {
        let names: Vec<String> = self.plausible.iter().map(Class::to_string).collect();
        match names.as_slice() {
            [] => "can't tell".into(),
            [only] => only.clone(),
            [others @ .., last] => format!("{} or {last}", others.join(", ")),
        }
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.advice {
            Some(advice) => f.pad(&format!("{}: {advice}", self.classes())),
            None => f.pad(&self.classes()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(plausible: &[&str]) -> Growth {
        let plausible = plausible.iter().map(|class| class.parse().unwrap()).collect();
        Growth { plausible, ..Growth::default() }
    }

    #[test]
    fn verdicts_are_plain_words() {
        assert_eq!(of(&[]).to_string(), "can't tell");
        assert_eq!(of(&["1", "log n", "sqrt n"]).to_string(), "1, log n or sqrt n");
        let growth = Growth { advice: Some("measure more".into()), ..of(&["n", "n log n"]) };
        assert_eq!(growth.to_string(), "n or n log n: measure more");
    }

    #[test]
    fn no_verdict_decides_no_bound() {
        assert_eq!(of(&[]).at_most(Class::TWO_TO_THE_N), None);
    }

    #[test]
    fn a_fitted_power_refutes_only_bounds_below_its_interval() {
        let growth = Growth { exponent_low: Some(1.55), ..of(&["n^1.59"]) };
        let answers = ["n^1.5", "n^1.585", "n^1.6"].map(|b| growth.at_most(b.parse().unwrap()));
        assert_eq!(answers, [Some(false), None, Some(true)]);
        let growth = Growth { exponent_low: Some(1.9), ..of(&["n^2"]) };
        assert_eq!(growth.at_most("n^1.95".parse().unwrap()), Some(false));
    }
}
