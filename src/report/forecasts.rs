//! Forecasts in words.

use std::fmt;

use crate::analysis::forecast::Forecaster;
use crate::results::{LargestWithin, Limit, Measurement, NoForecast, Quantity, Series};
use crate::units::{self, size, three_digits};

/// The answers to the questions that were asked of `measurement`, a sentence for each series.
pub(super) fn answers(measurement: &Measurement) -> Vec<String> {
    let mut sentences = Vec::new();
    for &n in &measurement.questions.sizes {
        sentences.extend(measurement.contenders().map(|series| at(measurement, series, n)));
    }
    if let Some(limit) = measurement.questions.limit {
        sentences.extend(measurement.contenders().map(|series| within(measurement, series, limit)));
    }
    sentences
}

/// The size that a card forecasts by default: ten times the largest or, for exponential growth, one
/// that costs about as much more.
#[cfg(feature = "plots")]
pub(super) fn next_size(measurement: &Measurement, series: &Series) -> Option<u64> {
    let largest = series.points.last()?.n;
    match measurement.scale() {
        crate::results::Scale::Depth => largest.checked_add(2),
        _ if measurement.is_exponential() => largest.checked_add(10),
        _ => largest.checked_mul(10),
    }
}

/// What `series` will take at size `n`, or why that cannot be said.
pub(super) fn at(measurement: &Measurement, series: &Series, n: u64) -> String {
    let name = measurement.label(series);
    let memory = memory_at(series, n);
    let time = match Forecaster::of(series, Quantity::Time).and_then(|times| times.at(n)) {
        Ok(time) => [time.value, time.low, time.high],
        Err(why) => {
            let n = size(n);
            return format!(
                "{name} has no forecast of its time at n = {n}, because {why}.{memory}"
            );
        }
    };
    let cost = match series.points.last().filter(|_| series.unit_unknown) {
        Some(last) => {
            let [value, low, high] = time.map(|time| three_digits(time / last.time().value));
            let last = size(last.n);
            format!("{value}× as long as at n = {last} (90% sure: {low}× to {high}×)")
        }
        None => {
            let [value, low, high] = time.map(duration);
            format!("{value} (90% sure: {low} to {high})")
        }
    };
    format!("At n = {}, {name} will take about {cost}.{memory}", size(n))
}

/// A further sentence on the memory, or nothing if that has no forecast.
fn memory_at(series: &Series, n: u64) -> String {
    match Forecaster::of(series, Quantity::Memory).and_then(|memory| memory.at(n)) {
        Ok(memory) if memory.high < 1.1 * memory.low => {
            format!(" It will need about {} of memory.", bytes(memory.value))
        }
        Ok(memory) if memory.value > 0.0 => {
            let [value, low, high] = [memory.value, memory.low, memory.high].map(bytes);
            format!(" It will need about {value} of memory ({low} to {high}).")
        }
        _ => String::new(),
    }
}

fn within(measurement: &Measurement, series: &Series, limit: Limit) -> String {
    let name = measurement.label(series);
    let amount = match limit {
        Limit::Seconds(seconds) => duration(seconds),
        // These were typed in powers of ten.
        Limit::Bytes(amount) if amount % 1000 == 0 && amount % (1 << 20) != 0 => {
            let count = units::count(amount as f64);
            let number = count.trim_end_matches(char::is_alphabetic);
            format!("{number} {}B", &count[number.len()..])
        }
        Limit::Bytes(amount) => units::bytes(amount),
    };
    // A limit is exact, so `1.00 minutes` is `1 minute`.
    let amount = match amount.split_once(' ').unwrap_or_default() {
        ("1.00", unit) if unit.len() > 3 => format!("1 {}", units::singular(unit)),
        (number, unit) => format!("{} {unit}", units::trim_zeros(number)),
    };
    match series.largest_within_limit(limit) {
        Err(why) => {
            let why = match (why, limit) {
                (NoForecast::NotMeasured, Limit::Bytes(_)) => "no memory was measured".into(),
                _ => why.to_string(),
            };
            format!("It is not known how far {name} stays within {amount}, because {why}.")
        }
        Ok(LargestWithin { n: 0, .. }) => format!("{name} needs more than {amount} at any size."),
        Ok(LargestWithin { n: u64::MAX, .. }) => {
            format!("{name} stays within {amount} at any size.")
        }
        Ok(LargestWithin { n, low, high }) => {
            let [n, low, high] = [n, low, high].map(rounded_size);
            format!("{name} stays within {amount} up to about n = {n} (90% sure: {low} to {high}).")
        }
    }
}

/// `n` cut to three significant digits.
fn rounded_size(n: u64) -> String {
    size(n - n % 10_u64.pow(n.max(1).ilog10().saturating_sub(2)))
}

fn bytes(amount: f64) -> String {
    if amount < 1e15 { units::bytes(amount.round() as u64) } else { format!("{amount:.1e} bytes") }
}

/// A time of any length: `4.10 ms`, `3.20 hours`, `585 years`.
pub(super) fn duration(seconds: f64) -> String {
    const YEAR: f64 = 365.25 * 86_400.0;
    const UNITS: [(f64, &str); 6] = [
        (1e9 * YEAR, "billion years"),
        (1e6 * YEAR, "million years"),
        (YEAR, "years"),
        (86_400.0, "days"),
        (3600.0, "hours"),
        (60.0, "minutes"),
    ];
    match UNITS.into_iter().find(|&(unit, _)| seconds >= unit) {
        Some(_) if seconds >= 1e12 * YEAR => format!("{:.1e} years", seconds / YEAR),
        Some((unit, name)) if seconds >= 1000.0 * unit => {
            format!("{} {name}", rounded_size((seconds / unit) as u64))
        }
        Some((unit, name)) => format!("{} {name}", three_digits(seconds / unit)),
        None => units::seconds(seconds),
    }
}

impl fmt::Display for NoForecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotMeasured => "it was not measured",
            Self::WorkNotSeen => "a fixed cost, such as start-up, hides the growth at these sizes",
            Self::TooFewSizes => "it was measured at fewer than three sizes",
            Self::NoTrend => "its figures do not follow any one curve",
            Self::TooFar => "the measured sizes say too little about sizes so far from them",
            Self::UnitUnknown => "the unit of its times is not known (name it with --unit)",
        })
    }
}

impl std::error::Error for NoForecast {}

#[cfg(test)]
mod tests {
    #[test]
    fn long_times_are_given_in_the_unit_that_suits_them() {
        let words = [0.5, 90.0, 9000.0, 1.8446e10, 4e11, 1.8446e19, 1e40].map(super::duration);
        let expected = "500 ms, 1.50 minutes, 2.50 hours, 585 years, 12,600 years, \
                        585 billion years, 3.2e32 years";
        assert_eq!(words.join(", "), expected);
    }
}
