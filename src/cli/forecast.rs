//! The flags that ask for forecasts, which `run`, `time`, `fit` and `report` share.

use super::sizes::Sizes;
use crate::analysis::forecast;
use crate::results::{Limit, Measurement, Questions};
use crate::suite::Steps;
use crate::units;

/// Each size adds a sentence for each series.
const MOST_SIZES: usize = 64;

#[derive(clap::Args)]
pub(super) struct Forecasts {
    /// Say what these sizes will cost, with a 90% interval: 10^9, or 1M,1G
    #[arg(long, value_name = "SIZES", value_parser = sizes)]
    forecast: Option<Sizes>,
    /// Say which size is the largest that keeps within this time or memory: 1s, 10min, 1GB
    #[arg(long, value_name = "LIMIT", value_parser = limit)]
    largest_within: Option<Limit>,
}

fn sizes(text: &str) -> Result<Sizes, String> {
    let sizes = text.parse()?;
    expanded(&sizes, Steps::Doubling).ok_or(format!("the limit is {MOST_SIZES} sizes"))?;
    Ok(sizes)
}

fn expanded(sizes: &Sizes, steps: Steps) -> Option<Vec<u64>> {
    sizes.expand(steps).ok().filter(|sizes| sizes.len() <= MOST_SIZES)
}

fn limit(text: &str) -> Result<Limit, String> {
    const BYTES: [(&str, f64); 5] =
        [("b", 0.0), ("kb", 1.0), ("mb", 2.0), ("gb", 3.0), ("tb", 4.0)];
    const LONG_TIMES: [(&str, f64); 4] =
        [("d", 86_400.0), ("day", 86_400.0), ("week", 604_800.0), ("year", 31_557_600.0)];
    let text = text.trim().to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = &text[number.len()..];
    let find = |units: &[(&str, f64)], name: &str| Some(units.iter().find(|u| u.0 == name)?.1);
    let seconds = units::seconds_in(unit).or(find(&LONG_TIMES, unit.trim_end_matches('s')));
    let kilo: f64 = if unit.ends_with("ib") { 1024.0 } else { 1000.0 };
    let bytes = find(&BYTES, &unit.replace("ib", "b")).map(|power| kilo.powf(power));
    let value = number.trim().parse().ok().filter(|value: &f64| (1e-12..1e18).contains(value));
    match (value, seconds, bytes) {
        (Some(value), Some(unit), _) => Ok(Limit::Seconds(value * unit)),
        (Some(value), _, Some(unit)) => Ok(Limit::Bytes((value * unit) as u64)),
        _ => Err("expected a time or an amount of memory, such as 1s, 10min, 2days or 1GB".into()),
    }
}

impl Forecasts {
    /// Answers the questions, if there are any, in place of those that were saved.
    pub(super) fn answer(&self, measurement: &mut Measurement) {
        let sizes = self.forecast.as_ref().and_then(|sizes| {
            // A range of disks or plies goes by ones, unless that would be too many.
            let by_one = expanded(sizes, Steps::ByOne).filter(|_| measurement.is_exponential());
            by_one.or_else(|| expanded(sizes, Steps::Doubling))
        });
        let questions = Questions { sizes: sizes.unwrap_or_default(), limit: self.largest_within };
        if !questions.is_empty() {
            measurement.questions = questions;
            forecast::answer(measurement);
        }
    }
}
