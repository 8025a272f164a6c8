//! `recurve recurrence`.

use super::failure::{Failure, Outcome};
use super::output;
use crate::analysis::recurrence::solve;

/// Solve a recurrence, and say which case applies and why
///
/// Calls may divide n (the master theorem, or Akra–Bazzi for unequal parts), subtract from it or
/// take a root of it. The work is any sum of terms n^k log^p n and b^n. Floors, ceilings and base
/// cases may be given, and change nothing; a, b, c, d and k stand for positive constants, and log
/// is to base 2.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  recurve recurrence 'T(n) = 2T(n/2) + n'          n log n
  recurve recurrence '7*T(n/2) + Θ(n²)'            n^2.807
  recurve recurrence 'T(n/5) + T(7n/10) + O(n)'    n
  recurve recurrence 'F(n) = F(n-1) + F(n-2) + c'  1.618^n")]
pub(super) struct Args {
    /// The recurrence, in quotes; `T(n) =` may be left out
    #[arg(required = true)]
    recurrence: Vec<String>,
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    let solution = solve(&args.recurrence.join(" ")).map_err(Failure::usage)?;
    if json {
        return output::json(&solution);
    }
    output::line(format_args!(
        "{}\n\nRead as  {}\nCase     {}\nWhy      {}",
        solution.class,
        solution.recurrence,
        solution.case,
        solution.why.replace(". ", ".\n         ")
    ))
}
