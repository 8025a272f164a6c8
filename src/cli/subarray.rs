//! `recurve subarray`.

use std::fmt::Display;
use std::ops::Range;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::value::RawValue;

use super::explain::{self, Rest};
use super::failure::{Failure, Outcome};
use super::{output, source, threads, variant};
use crate::algorithms::max_subarray::{Element, Subarray, Wide};
use crate::explain::explained::json_number;
use crate::explain::families::max_subarray;
use crate::import::text::Error;
use crate::import::text::decimal::{Decimal, on_one_scale};
use crate::import::text::list::{self, Numbers};
use crate::suite::max_subarray::{BRUTE_FORCE, searches};

/// Brute force tries n²/2 slices, which for this many numbers is about half a minute's work.
const MAX_BRUTE_FORCE: usize = 250_000;

/// Every decimal of this many digits has an `f64` of its own.
const EXACT_DIGITS: i32 = 15;

/// Find the slice of numbers with the largest sum
///
/// Positions count from 0, and the end is excluded. The slice is never empty; of equal ones it is
/// the one that starts first, and then ends first. Reads integers and decimals between any usual
/// separators, or one column of a table.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo '5, 4, -7, 2, 5, 5, -20, 4, 7, -1' | recurve subarray
  recurve subarray numbers.txt --explain --svg tree.svg
  recurve subarray numbers.txt --variant textbook --json
  recurve subarray prices.csv --column change")]
pub(super) struct Args {
    /// The numbers; standard input if omitted or -
    file: Option<PathBuf>,
    /// The algorithm
    #[arg(long, default_value = variant::DEFAULT, value_parser = variant::parser(searches::<i32>().variants()))]
    variant: String,
    #[command(flatten)]
    reading: source::Reading,
    #[command(flatten)]
    explaining: explain::Options,
}

#[derive(Serialize)]
struct Answer {
    sum: Box<RawValue>,
    start: usize,
    end: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<Box<RawValue>>,
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    args.explaining.check(args.file.as_deref(), json)?;
    variant::note_if_unexplained(&args.variant, &args.explaining);
    let job = Job { args: &args, json };
    threads::install(None, || match source::read_numbers(args.file.as_deref(), &args.reading)? {
        Numbers::I32(values) => job.run(values, &|sum| sum.to_string()),
        Numbers::I64(values) => job.run(values, &|sum| sum.to_string()),
        Numbers::I128(values) => job.run_scaled(values, 0),
        Numbers::Scaled(units, exponent) => job.run_scaled(units, exponent),
        Numbers::F64(values) => job.run_decimals(values),
    })?
}

struct Job<'a> {
    args: &'a Args,
    json: bool,
}

impl Job<'_> {
    /// Sums in units of the last decimal place, so that 0.1 + 0.2 is 0.3, ties are real ties, and
    /// all variants agree.
    fn run_decimals(&self, values: Vec<f64>) -> Outcome {
        let Some(places) = decimal_places(&values) else {
            let (units, exponent) = on_one_scale(&values, &[]).map_err(|why| self.refusal(why))?;
            drop(values);
            return self.run_scaled(units, exponent);
        };
        let scale = 10f64.powi(places);
        let scaled = list::convert(&values, |value| (value * scale).round() as i64);
        let scaled = scaled.map_err(|error| self.refusal(Error::from(error)))?;
        self.run(scaled, &|units| Decimal { units, exponent: -places }.to_string())
    }

    /// Each number is so many `units` of 10^`exponent`.
    fn run_scaled(&self, units: Vec<i128>, exponent: i32) -> Outcome {
        // The parts of a sum may overflow where the whole does not, so the bound is on all of them.
        if units
            .iter()
            .try_fold(0_i128, |sum, units| sum.checked_add(units.checked_abs()?))
            .is_none()
        {
            return Err(self.refusal("the exact sums could have more than the limit of 38 digits"));
        }
        self.run(units.into_iter().map(Wide).collect(), &|units| {
            Decimal { units, exponent }.to_string()
        })
    }

    /// `spell` writes a sum as a JSON number.
    fn run<T: Element + PartialEq + 'static>(
        &self,
        mut values: Vec<T>,
        spell: &dyn Fn(T::Sum) -> String,
    ) -> Outcome {
        let (variant, none) = (&self.args.variant, || self.refusal("there are no numbers"));
        if variant == BRUTE_FORCE && values.len() > MAX_BRUTE_FORCE {
            let why =
                format!("{variant} has a limit of {MAX_BRUTE_FORCE} numbers: try another variant");
            return Err(self.refusal(why));
        }
        let explain = |depth| max_subarray::explain(&values, spell, depth).ok_or_else(none);
        let Rest::Answer(explanation) = self.args.explaining.deliver(self.json, &explain)? else {
            return Ok(());
        };
        let best: Option<Subarray<T::Sum>> =
            searches().solve(variant, &mut values).expect("the parser takes only these names");
        let Subarray { sum, range } = best.ok_or_else(none)?;
        let (sum, Range { start, end }) = (spell(sum), range);
        if self.json {
            return output::json(&Answer { sum: json_number(sum), start, end, explanation });
        }
        output::line(format_args!("sum {sum} on {start}..{end} (from 0, end excluded)"))
    }

    fn refusal(&self, why: impl Display) -> Failure {
        source::failure(self.args.file.as_deref(), why)
    }
}

/// The fewest decimal places that spell every value in `EXACT_DIGITS` digits.
fn decimal_places(values: &[f64]) -> Option<i32> {
    let limit = 10f64.powi(EXACT_DIGITS);
    (0..=EXACT_DIGITS).find(|&places| {
        let scale = 10f64.powi(places);
        values.iter().all(|&value| {
            let scaled = (value * scale).round();
            scaled.abs() < limit && scaled / scale == value
        })
    })
}
