//! `recurve subarray`.

use std::ops::Range;
use std::path::PathBuf;

use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};

use super::failure::Outcome;
use super::{output, source, threads};
use crate::fork::{Parallel, Sequential};
use crate::import::text::Error;
use crate::import::text::list::{self, Numbers};
use crate::max_subarray::{self, Element, GRAIN, Subarray};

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
  recurve subarray numbers.txt --variant textbook --json
  recurve subarray prices.csv --column change")]
pub(super) struct Args {
    /// The numbers; standard input if omitted or -
    file: Option<PathBuf>,
    /// The algorithm
    #[arg(long, default_value = "tuned-par")]
    variant: Variant,
    #[command(flatten)]
    reading: list::Options,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Variant {
    BruteForce,
    Textbook,
    TextbookPar,
    Linear,
    LinearPar,
    Kadane,
    Tuned,
    TunedPar,
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    let file = args.file.as_deref();
    let (sum, Range { start, end }) = threads::install(None, || {
        let numbers = source::read_numbers(file, &args.reading)?;
        solve(numbers, args.variant).map_err(|error| source::failure(file, error))
    })??;
    if json {
        // serde_json would round a sum of many digits through an f64.
        return output::line(format_args!(r#"{{"sum":{sum},"start":{start},"end":{end}}}"#));
    }
    output::line(format_args!("sum {sum} on {start}..{end} (from 0, end excluded)"))
}

/// The best slice, with its sum as a JSON number.
fn solve(numbers: Numbers, variant: Variant) -> Result<(String, Range<usize>), Error> {
    if variant == Variant::BruteForce && numbers.len() > MAX_BRUTE_FORCE {
        let why =
            format!("brute-force has a limit of {MAX_BRUTE_FORCE} numbers: try another variant");
        return Err(Error::new(why));
    }
    match numbers {
        Numbers::I32(values) => find(&values, variant).map(|s| (s.sum.to_string(), s.range)),
        Numbers::I64(values) => find(&values, variant).map(|s| (s.sum.to_string(), s.range)),
        Numbers::I128(values) => {
            let huge = values.into_iter().find(|&value| i64::try_from(value).is_err());
            let huge = huge.unwrap_or_default();
            Err(Error::new(format!("{huge} is beyond the limit of a 64-bit integer, ±9.2e18")))
        }
        Numbers::F64(values) => solve_decimals(&values, variant),
    }
}

/// Sums in units of the last decimal place where it can, so that 0.1 + 0.2 is 0.3, ties are real
/// ties, and all variants agree.
fn solve_decimals(values: &[f64], variant: Variant) -> Result<(String, Range<usize>), Error> {
    if let Some(places) = decimal_places(values) {
        let scale = 10f64.powi(places);
        let scaled = list::convert(values, |value| (value * scale).round() as i64)?;
        return find(&scaled, variant).map(|s| (fixed_point(s.sum, places as usize), s.range));
    }
    // The parts of a sum may overflow where the whole does not, so the bound is on all of them.
    if values.par_iter().map(|value| value.abs()).sum::<f64>().is_infinite() {
        return Err(Error::new("the numbers add up to more than the limit of 1e308"));
    }
    find(values, variant).map(|s| (format!("{:?}", s.sum), s.range))
}

/// The fewest decimal places that spell every value in `EXACT_DIGITS` digits.
fn decimal_places(values: &[f64]) -> Option<i32> {
    let limit = 10f64.powi(EXACT_DIGITS);
    (0..=EXACT_DIGITS).find(|&places| {
        let scale = 10f64.powi(places);
        values.par_iter().all(|&value| {
            let scaled = (value * scale).round();
            scaled.abs() < limit && scaled / scale == value
        })
    })
}

fn fixed_point(units: i128, places: usize) -> String {
    let digits = format!("{:0>1$}", units.unsigned_abs(), places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    let sign = if units < 0 { "-" } else { "" };
    match fraction.trim_end_matches('0') {
        "" => format!("{sign}{whole}"),
        fraction => format!("{sign}{whole}.{fraction}"),
    }
}

fn find<T: Element>(values: &[T], variant: Variant) -> Result<Subarray<T::Sum>, Error> {
    let best = match variant {
        Variant::BruteForce => max_subarray::brute_force(values),
        Variant::Textbook => max_subarray::textbook(Sequential, values),
        Variant::TextbookPar => max_subarray::textbook(Parallel::with_grain(GRAIN), values),
        Variant::LinearPar => max_subarray::linear(Parallel::with_grain(GRAIN), values),
        Variant::Linear => max_subarray::linear(Sequential, values),
        Variant::Kadane => max_subarray::kadane(values),
        Variant::Tuned => max_subarray::find(values),
        Variant::TunedPar => max_subarray::par_find(values),
    };
    best.ok_or_else(|| Error::new("there are no numbers"))
}
