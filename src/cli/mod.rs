//! The `recurve` command. It is public for `main.rs` alone, and no part of the library's API.

mod board_game;
mod check;
mod compare;
mod completions;
mod delivery;
mod exercise;
mod explain;
mod failure;
mod fit;
mod forecast;
#[cfg(fuzzing)]
mod fuzzing;
mod hanoi;
mod interactive;
mod list;
mod output;
mod presentation;
mod recurrence;
mod report;
mod reversi;
mod run;
mod signals;
mod sizes;
mod sort;
mod source;
mod subarray;
mod threads;
mod tictactoe;
mod time;
mod tree;
mod tune;
mod variant;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
#[cfg(fuzzing)]
pub use fuzzing::fuzz;

use self::failure::{Failure, Outcome};
use crate::algorithms::cpu::Isa;

/// Measure how an algorithm's time and memory grow, and what more threads gain
///
/// recurve measures the classic recursions, and any program or timings of yours. Without a
/// command it runs the first six of its experiments, and writes plots/index.html.
#[derive(Parser)]
#[command(name = "recurve", version)]
#[command(after_help = "Examples:
  recurve run mergesort --threads 1,2
  recurve time --sizes 10k..1M --input random 'sort -n'
  recurve fit times.csv --at-most 'n log n'
  recurve recurrence 'T(n) = 2T(n/2) + n'
  echo '[[3,12,8],[2,4,6],[14,5,2]]' | recurve tree

Exit status: 0 done, 1 a check failed, 2 bad usage or input, 3 the data cannot decide a gate.")]
struct Cli {
    /// Print one JSON document on standard output
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    List(list::Args),
    Tune(tune::Args),
    Time(time::Args),
    Check(check::Args),
    Fit(fit::Args),
    Report(report::Args),
    Compare(compare::Args),
    Recurrence(recurrence::Args),
    Subarray(subarray::Args),
    Sort(sort::Args),
    Hanoi(hanoi::Args),
    Tree(tree::Args),
    Explain(explain::Args),
    Exercise(exercise::Args),
    Tictactoe(tictactoe::Args),
    Reversi(reversi::Args),
    Completions(completions::Args),
}

/// Runs the command that this process was started with.
pub fn main() -> ExitCode {
    run::serve_if_worker();
    let Cli { json, command } = Cli::parse();
    let command = command.or_else(|| Cli::parse_from(["recurve", "run"]).command);
    match execute(command.expect("`run` is a command"), json) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            if let Some(message) = failure.message {
                output::note(format_args!("error: {message}"));
            }
            ExitCode::from(failure.status)
        }
    }
}

fn execute(command: Command, json: bool) -> Outcome {
    Isa::cap().map_err(Failure::usage)?;
    match command {
        Command::Run(args) => run::run(args, json),
        Command::List(args) => list::run(args, json),
        Command::Tune(args) => tune::run(args, json),
        Command::Time(args) => time::run(args, json),
        Command::Check(args) => check::run(args, json),
        Command::Fit(args) => fit::run(args, json),
        Command::Report(args) => report::run(args, json),
        Command::Compare(args) => compare::run(args, json),
        Command::Completions(args) => completions::run(args),
        Command::Recurrence(args) => recurrence::run(args, json),
        Command::Subarray(args) => subarray::run(args, json),
        Command::Sort(args) => sort::run(args, json),
        Command::Hanoi(args) => hanoi::run(args, json),
        Command::Tree(args) => tree::run(args, json),
        Command::Explain(args) => explain::run(args, json),
        Command::Exercise(args) => exercise::run(args, json),
        Command::Tictactoe(args) => tictactoe::run(args, json),
        Command::Reversi(args) => reversi::run(args, json),
    }
}
