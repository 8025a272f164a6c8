//! A verdict on growth, as plain data.

use std::fmt;

use serde::Serialize;

use super::{Class, Doubt, Scale};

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
    /// The first and last size of the longest range without a cliff or much overhead.
    #[serde(rename = "clean", skip_serializing_if = "Option::is_none")]
    pub(crate) fitted_range: Option<(u64, u64)>,
    /// The first size after each sudden, lasting rise in the cost of an operation.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) cliffs: Vec<u64>,
    /// The seconds that a call takes whatever its size, where they hide the small sizes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) overhead_s: Option<f64>,
    /// What to measure for a sharper verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<String>,
    /// The reason that `advice` puts into words.
    #[serde(skip)]
    pub(crate) doubt: Option<Doubt>,
    /// The plausible class whose power or base was fitted, and so is known only to its interval.
    #[serde(skip)]
    pub(crate) fitted: Option<Class>,
    /// The costs that the verdict was fitted to, by increasing size.
    #[serde(skip)]
    pub(crate) costs: Vec<Cost>,
    #[serde(skip)]
    pub(crate) scale: Scale,
}

/// A time or a count at one size, as it is fitted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cost {
    pub(crate) n: u64,
    pub(crate) ln_value: f64,
    /// The standard error of `ln_value`, as far as it is known.
    pub(crate) error: f64,
}

impl Growth {
    /// The verdict without its advice: `n or n log n`.
    pub(crate) fn classes(&self) -> String {
        alternatives(&self.plausible)
    }
}

/// `1, log n or sqrt n`.
pub(super) fn alternatives(classes: &[Class]) -> String {
    let names: Vec<String> = classes.iter().map(Class::to_string).collect();
    match names.as_slice() {
        [] => "can't tell".into(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} or {last}", others.join(", ")),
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
}
