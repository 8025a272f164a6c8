//! Holding a comparison to a limit. The exit status and every word of the report come from here,
//! so they cannot disagree.

use serde::Serialize;

use super::comparison::{Change, Comparison};
use super::ratios::{Method, Ratios, Scope};
use crate::results::{Estimate, Quantity};

/// Beside exact instructions, the clock is only there for what they miss, such as waiting for
/// memory. The mere layout of code moves it by more than the limits that instructions can hold.
const CLOCK_BESIDE_INSTRUCTIONS: f64 = 10.0;
/// Rounding must not take a count that is exactly at the limit over it.
const ROUNDING: f64 = 1e-12;

/// The outcome of a gate, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Gate {
    Passed,
    Undecided,
    Failed,
}

/// The ratios of one quantity that keep a series from passing.
pub(crate) struct Finding<'a> {
    pub(crate) ratios: &'a Ratios,
    pub(crate) gate: Gate,
    /// The widest scope first, and never none.
    pub(crate) scopes: Vec<(Scope, Estimate)>,
}

impl Finding<'_> {
    /// The ratio to quote: the whole, unless some size is far worse or the whole passes.
    pub(crate) fn worst(&self) -> (Scope, Estimate) {
        let weight = |&(scope, ratio): &(Scope, Estimate)| match scope {
            Scope::Whole => ratio.value.ln().abs() * 2.0,
            Scope::Largest => 0.0,
            Scope::Size(_) => ratio.value.ln(),
        };
        let heavier = |best, next| if weight(&next) > weight(&best) { next } else { best };
        self.scopes.iter().copied().fold(self.scopes[0], heavier)
    }
}

impl Comparison {
    /// Whether it passes the gate of [`fail_over`](Self::fail_over): no rise is clearly over the
    /// limit, no run fails that used to work, and the data suffice to say so. Without a limit, any
    /// clear rise is one too many.
    pub fn passes(&self) -> bool {
        self.held_to(self.fail_over.unwrap_or(0.0)) == Gate::Passed
    }

    /// The outcome that an exit status reports. Without a limit there is nothing to fail.
    pub(crate) fn gate(&self) -> Gate {
        self.fail_over.map_or(Gate::Passed, |percent| self.held_to(percent))
    }

    fn held_to(&self, percent: f64) -> Gate {
        let findings = self.series.iter().flat_map(|change| change.findings(percent));
        let worst = findings.map(|finding| finding.gate).max().unwrap_or(Gate::Passed);
        if !self.broken.is_empty() {
            Gate::Failed
        } else if self.series.is_empty() || !self.unlike.is_empty() || percent.is_nan() {
            worst.max(Gate::Undecided)
        } else {
            worst
        }
    }
}

impl Change {
    /// For each quantity that does not pass, its worst ratios.
    pub(crate) fn findings(&self, percent: f64) -> Vec<Finding<'_>> {
        let findings = self.ratios.iter().filter_map(|ratios| {
            let limit = 1.0 + self.limit_for(ratios, percent) / 100.0 + ROUNDING;
            let judged = |&(scope, ratio): &(Scope, Estimate)| judge(ratios, scope, ratio, limit);
            let gate = ratios.scopes().map(|scope| judged(&scope)).max()?;
            let scopes = ratios.scopes().filter(|scope| judged(scope) == gate).collect();
            (gate != Gate::Passed).then_some(Finding { ratios, gate, scopes })
        });
        findings.collect()
    }

    /// The percentage that `ratios` is held to under a gate of `percent`.
    pub(crate) fn limit_for(&self, ratios: &Ratios, percent: f64) -> f64 {
        let counted = self.of(Quantity::Instructions).is_some_and(|r| r.method == Method::Exact);
        if ratios.quantity.is_exact() { percent } else { clock_limit(percent, counted) }
    }
}

pub(crate) fn clock_limit(percent: f64, beside_instructions: bool) -> f64 {
    if beside_instructions { percent.max(CLOCK_BESIDE_INSTRUCTIONS) } else { percent }
}

/// A ratio fails if all of its interval is over the limit. To pass it need not lie wholly under
/// it, which unchanged code on a shared machine seldom would; but it must not look bad either.
fn judge(ratios: &Ratios, scope: Scope, ratio: Estimate, limit: f64) -> Gate {
    let Estimate { value, low, high } = ratio;
    let looks_bad = match (ratios.method, scope) {
        (Method::Exact | Method::Sampled, _) => false,
        // It is surely slower, and probably too much so; or a large slowdown could hide in it.
        (Method::InTurns, Scope::Whole) => low > 1.0 && value > limit || high > 1.25 * limit,
        // Further than unchanged code was seen to stray: 1.3× as a whole, and 1.9× at one size.
        (Method::InTurns, _) => value > 1.5 * limit,
        (Method::Apart, Scope::Whole) => value > 2.0 * limit,
        (Method::Apart, _) => value > 4.0 * limit,
    };
    match low > limit {
        true => Gate::Failed,
        false if looks_bad => Gate::Undecided,
        false => Gate::Passed,
    }
}

/// Reads the value of `--fail-over`.
#[cfg(any(feature = "cli", feature = "criterion"))]
pub(crate) fn percent(text: &str) -> Result<f64, String> {
    let number = text.trim().trim_end_matches('%').trim_end();
    match number.parse::<f64>() {
        Ok(value) if value > 0.0 && value < 1.0 && !text.contains('%') => {
            Err(format!("write {number}% or {}%", value * 100.0))
        }
        Ok(value) if value >= 0.0 && value.is_finite() => Ok(value),
        _ => Err("expected a percentage such as 10%".into()),
    }
}
