//! `recurve check`.

use std::time::Duration;

use super::failure::{Failure, Outcome};
use super::{output, signals, time};
use crate::explain::check::{self, Check, Checked, Problem};
use crate::harness::program;
use crate::{report, units};

const HELP: &str = "\
The input comes on standard input, or in the file {input} if the command has that. {n} becomes
the length of the list, or the number of disks. A `recurve-time:` line and standard error are ignored.

The exit status is 1 if the program is wrong, crashes or hangs.

Examples:
  recurve check sort 'python3 mergesort.py'
  recurve check subarray './subarray {input}'
  recurve check hanoi 'java Hanoi {n}'";

/// Check that a program's answers are right, and show the smallest input on which they are not
#[derive(clap::Args)]
#[command(after_help = time::with_placeholders(HELP))]
pub(super) struct Args {
    /// What the program does
    #[arg(value_name = "KIND")]
    problem: Problem,
    /// The command that runs it, in quotes
    command: String,
    /// Chooses the random inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// A run that takes longer than this counts as a hang [default: 5s]
    #[arg(long, value_name = "TIME", value_parser = units::parse_duration)]
    timeout: Option<Duration>,
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    let Args { problem, command, seed, timeout } = args;
    time::refuse_mistakes(&command, &program::PLACEHOLDERS)?;
    signals::catch();
    let timeout = timeout.unwrap_or(check::TIMEOUT);
    let check = Check { problem, command: &command, seed, threads: 2, timeout };
    let checked = check.run().map_err(signals::failure)?;
    let printed = if json {
        output::json(&serde_json::json!({
            "kind": problem,
            "correct": checked.finding.is_none(),
            "cases": checked.cases,
            "failure": checked.finding.as_ref().map(check::Finding::json),
        }))
    } else {
        output::line(describe(&command, problem, &checked))
    };
    checked.finding.map_or(printed, |_| Err(Failure { status: 1, message: None }))
}

/// For `time --check`: fails with the finding, or says that there is none.
pub(super) fn require(name: &str, check: &Check) -> Outcome {
    let checked = check.run().map_err(signals::failure)?;
    let said = describe(name, check.problem, &checked);
    if checked.finding.is_some() {
        return Err(Failure::check(format!("nothing was timed, because {said}")));
    }
    output::note(said);
    Ok(())
}

fn describe(name: &str, problem: Problem, checked: &Checked) -> String {
    let name = report::printable(name);
    let Some(finding) = &checked.finding else {
        let unit = if problem == Problem::Hanoi { "disks" } else { "numbers" };
        let (cases, largest) = (checked.cases, units::size(checked.largest));
        return format!(
            "`{name}` gave the right answer on all {cases} inputs, of up to {largest} {unit}."
        );
    };
    format!("`{name}` {}\n\n{finding}", finding.heading(checked.cases == 1))
}
