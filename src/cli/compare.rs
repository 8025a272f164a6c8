//! `recurve compare`.

use std::path::{Path, PathBuf};

use super::failure::{Failure, Outcome};
use super::{fit, output};
use crate::analysis::compare::{Change, compare};
use crate::import;
use crate::{Results, report};

/// Say what got slower between two runs, and what grows differently
///
/// A ratio's interval allows for the drift between runs, so a change of less than about 10% is
/// never certain.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  recurve compare plots/history plots      the last run against the one before
  recurve compare main.json branch.json --fail-over 10%")]
pub(super) struct Args {
    /// A results file or folder, or anything that `fit` reads
    old: PathBuf,
    /// The same, for the later run
    new: PathBuf,
    /// Exit with 1 if the data support a slowdown of more than this
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    fail_over: Option<f64>,
    #[command(flatten)]
    options: import::Options,
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    let read = |path: &Path| fit::read(path, &args.options).map(Results::new);
    let comparison = compare(&read(&args.old)?, &read(&args.new)?);
    for warning in comparison.warnings.iter().chain(&comparison.broken) {
        output::warn(report::printable(warning));
    }
    if comparison.series.is_empty() && comparison.broken.is_empty() {
        return Err(Failure::usage("the two runs have no series and size in common"));
    }
    let printed =
        if json { output::json(&comparison) } else { output::line(report::changes(&comparison)) };
    let Some(percent) = args.fail_over else { return printed };
    let describe = |change: &Change| {
        let at_least = (change.at_least() - 1.0) * 100.0;
        format!("\n  {}, {}: at least {at_least:.0}%", change.experiment, change.variant)
    };
    let over = comparison.series.iter().filter(|change| change.at_least() > 1.0 + percent / 100.0);
    let broken = comparison.broken.iter().map(|series| format!("\n  {series}"));
    match over.map(describe).chain(broken).collect::<String>() {
        slower if slower.is_empty() => printed,
        slower => Err(Failure::check(format!("slower by more than {percent}%:{slower}"))),
    }
}

fn percent(text: &str) -> Result<f64, String> {
    let number = text.trim().trim_end_matches('%').trim_end();
    match number.parse::<f64>() {
        Ok(value) if value > 0.0 && value < 1.0 && !text.contains('%') => {
            Err(format!("write {number}% or {}%", value * 100.0))
        }
        Ok(value) if value >= 0.0 && value.is_finite() => Ok(value),
        _ => Err("expected a percentage such as 10%".into()),
    }
}
