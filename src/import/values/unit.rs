//! What a figure measures: a time, a rate or a count.

use super::figure::Value;
use super::heading::{counted, is_rate, is_timed};
use crate::import::series::Figure;
use crate::import::text::{Error, Outcome, Setting, per_time, quote, seconds_in, unit_of_heading};
use crate::results::Reason;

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
    pub(in crate::import) fn of_heading(heading: &str) -> Outcome<Option<Self>> {
        if let Some(seconds) = unit_of_heading(heading).1 {
            return Ok(Some(Self::Time(seconds)));
        }
        match per_time(heading) {
            Some((what, seconds)) if CALLS.split(' ').any(|word| word == what) => {
                Ok(Some(Self::Rate(seconds)))
            }
            _ if is_rate(heading) => Err(Error::new(format!(
                "{} is a rate, which tells the time of one call only if it counts whole calls. If \
                 it counts anything else, divide the work of one call by it yourself",
                quote(heading)
            ))
            .offering(vec![Setting::Unit("ops/s")])),
            _ if is_timed(heading) => Ok(None),
            _ => Ok(counted(heading).map(Self::Count)),
        }
    }

    /// The unit in a title such as `Sorting times in ms` or `Lookups (ops/s)`, if the `titles` name
    /// just one.
    pub(in crate::import) fn of_titles(titles: &[&str]) -> Outcome<Option<Self>> {
        let phrases = titles.iter().flat_map(|title| {
            let ends = title.match_indices([' ', ',', ';']).map(|(at, _)| at).chain([title.len()]);
            ends.take(100).map(move |end| (&title[..end], title.split(' ').count() <= 5))
        });
        let mut units = phrases.filter_map(|(phrase, is_short)| {
            let (name, unit) = unit_of_heading(phrase);
            let ending = &phrase[name.len()..];
            // `budget 10 s` is a time, `plan s` a name, and `it took minutes` a sentence.
            let is_marked = ending.contains(['(', '[']) || ending.contains("in ");
            let is_plain = is_short && ending.len() > 2 && !name.ends_with(char::is_numeric);
            unit.filter(|_| (is_marked || is_plain) && !ending.ends_with(" second"))
        });
        if let Some(seconds) = units.next() {
            return Ok(units.all(|unit| unit == seconds).then_some(Self::Time(seconds)));
        }
        // `Memory: 25 GB/s` describes the machine.
        let mut wordy = titles.iter().filter(|title| !title.contains(char::is_numeric));
        let is_counted = |title: &str| title.to_lowercase().starts_with("number of ");
        let title = wordy.find(|title| per_time(title).is_some() || is_counted(title));
        title.map_or(Ok(None), |title| Self::of_heading(title))
    }

    /// What the figures are, as the end of a sentence: `times in ms`.
    pub(in crate::import) fn describe(&self) -> String {
        let name = |seconds: f64| {
            let names = ["ps", "ns", "µs", "ms", "s", "min", "h"];
            names.into_iter().find(|name| seconds_in(name) == Some(seconds)).unwrap_or("days")
        };
        match *self {
            Self::Time(seconds) => format!("times in {}", name(seconds)),
            Self::Rate(seconds) => format!("calls per {}, inverted to give times", name(seconds)),
            Self::Count(ref what) => format!("counts of {what}"),
        }
    }

    /// The figure that is `written` in this unit, to a last digit that is worth `step`.
    pub(in crate::import) fn value(&self, written: f64, step: f64) -> Value {
        let figure = Figure::sample(self.apply(written));
        match self {
            Self::Rate(_) if written == 0.0 => Value::Gap(Reason::Rounded),
            Self::Rate(_) => Value::Figure(figure.rounded(figure.value * step / written)),
            _ => Value::Figure(figure.rounded(self.apply(step))),
        }
    }

    /// The seconds of one call, or the count, that `value` of this unit stands for.
    pub(in crate::import) fn apply(&self, value: f64) -> f64 {
        match *self {
            // Dividing by 1000 rounds once, and multiplying by 0.001 twice.
            Self::Time(unit) if unit < 1.0 => value / unit.recip().round(),
            Self::Time(unit) => value * unit,
            Self::Rate(unit) => unit / value,
            Self::Count(_) => value,
        }
    }
}
