//! `recurve recurrence`.

use serde::Serialize;
use serde_json::value::RawValue;

use super::explain::{self, Rest};
use super::failure::{Failure, Outcome};
use super::output;
use crate::analysis::recurrence::{Solution, solve};
use crate::explain::recurrence;

/// Where the reason is broken into lines.
const COLUMNS: usize = 100;

/// Solve a recurrence, and say which case applies and why
///
/// Calls may divide n (the master theorem, or Akra–Bazzi for unequal parts), subtract from it or
/// take a root of it. The work is any sum of terms such as n^k log^p n and b^n. The letters a, b, c,
/// d and k stand for positive constants, and log is to base 2. Floors, ceilings and base cases may
/// be given. --explain uses the base cases to work out a value such as T(16).
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  recurve recurrence 'T(n) = 2T(n/2) + n'          n log n
  recurve recurrence '7*T(n/2) + Θ(n²)'            n^2.807
  recurve recurrence 'T(n/5) + T(7n/10) + O(n)'    n
  recurve recurrence 'F(n) = F(n-1) + F(n-2) + c'  1.618^n
  recurve recurrence '3T(n/4) + n^2' --explain     the cost of each level")]
pub(super) struct Args {
    /// The recurrence, in quotes; `T(n) =` may be left out
    #[arg(required = true)]
    recurrence: Vec<String>,
    #[command(flatten)]
    explaining: explain::Options,
    /// The n for which the levels are added up [default: one that gives a small tree]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    size: Option<u64>,
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    solution: &'a Solution,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<Box<RawValue>>,
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    args.explaining.check(None, json)?;
    if args.size.is_some() && !args.explaining.is_wanted() {
        return Err(Failure::usage("--size goes with --explain, --svg or --html"));
    }
    let solution = solve(&args.recurrence.join(" ")).map_err(Failure::usage)?;
    let rest = args.explaining.deliver(json, &|depth| {
        recurrence::explain(&solution, args.size, depth).map_err(Failure::usage)
    })?;
    let Rest::Answer(explanation) = rest else { return Ok(()) };
    if json {
        return output::json(&Answer { solution: &solution, explanation });
    }
    let indented =
        textwrap::Options::new(COLUMNS).initial_indent("Why      ").subsequent_indent("         ");
    output::line(format_args!(
        "{}\n\nRead as  {}\nCase     {}\n{}",
        solution.class,
        solution.recurrence,
        solution.case,
        textwrap::fill(&solution.why, indented)
    ))
}
