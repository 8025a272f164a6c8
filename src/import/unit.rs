//! What a figure measures: a time, a rate or a count.

use super::text::{per_time, quote, seconds_in, unit_of_heading};
use super::vocabulary::{counted, is_rate, speaks_of_time};

/// What a rate must count for its inverse to be the time of one call.
const CALLS: &str = "op ops operations call calls it its iter iters iterations run runs req reqs \
                     requests queries executions invocations";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Unit {
    /// This many seconds.
    Time(f64),
    /// Calls in this many seconds.
    Rate(f64),
    /// What is counted, in the plural.
    Count(String),
}

impl Unit {
    /// The unit that is spelled `ms`, `us/op`, `ops/s` or `count`.
    pub(crate) fn named(text: &str) -> Option<Self> {
        match seconds_in(text.strip_suffix("/op").unwrap_or(text)) {
            Some(seconds) => Some(Self::Time(seconds)),
            None if text == "count" => Some(Self::Count("operations".into())),
            None if text.contains(char::is_numeric) => None,
            None => Self::of_heading(text).ok()?,
        }
    }

    /// The unit that `heading` states, or why figures under it cannot be used.
    pub(super) fn of_heading(heading: &str) -> Result<Option<Self>, String> {
        if let Some(seconds) = unit_of_heading(heading).1 {
            return Ok(Some(Self::Time(seconds)));
        }
        match per_time(heading) {
            Some((what, seconds)) if CALLS.split(' ').any(|word| word == what) => {
                Ok(Some(Self::Rate(seconds)))
            }
            _ if is_rate(heading) => Err(format!(
                "{} is a rate, and does not tell the time of one call: give --unit ops/s if it \
                 counts whole calls, or else divide the work of a call by it",
                quote(heading)
            )),
            _ if speaks_of_time(heading) => Ok(None),
            _ => Ok(counted(heading).map(Self::Count)),
        }
    }

    /// The seconds of one call, or the count, that `value` of this unit stands for.
    pub(super) fn apply(&self, value: f64) -> f64 {
        match *self {
            // Dividing by 1000 rounds once, and multiplying by 0.001 twice.
            Self::Time(unit) if unit < 1.0 => value / unit.recip().round(),
            Self::Time(unit) => value * unit,
            Self::Rate(unit) => unit / value,
            Self::Count(_) => value,
        }
    }
}
