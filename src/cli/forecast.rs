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
    /// Say which size is the largest that keeps within this time: 1s, 10min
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
    Ok(Limit::Seconds(units::parse_duration(text)?.as_secs_f64()))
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
