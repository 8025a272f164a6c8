//! `recurve time`.

use std::io::Write;
use std::time::Duration;

use super::delivery::{self, Delivery};
use super::failure::{Failure, Outcome};
use super::sizes::Sizes;
use super::{run, signals, threads};
use crate::harness::Finished;
use crate::harness::program::{Commands, Input};
use crate::import::text;
use crate::results::Timed;
use crate::suite::{Steps, inputs};
use crate::{Measurement, units};

/// A built-in input is held in memory, at four bytes a number.
const MAX_NUMBERS: u64 = 1 << 27;

/// clap prints `{n}` as a line break. A reset of the text's style, which shows nowhere, hides it.
const N: &str = "{\x1b[0mn}";
const HELP: &str = "\
Each command runs in a shell, with these replaced:
  {n}        the size
  {seed}     a seed, new in each round
  {threads}  each of --threads
  {input}    a file with the input, which is otherwise on standard input

To keep start-up and reading off the clock, a program can print its own time, as in
`recurve-time: 12.5 ms`, on standard output or standard error.

Examples:
  recurve time --sizes 10k..1M --input random 'sort -n' 'java Mergesort' --same-output
  recurve time --sizes 1k..64k --gen 'python3 gen.py {n} {seed}' './solve {input}'
  recurve time --sizes 100k..4M --input random --threads 1,2 'sort -n --parallel={threads}'";

/// Measure how any program's time grows
#[derive(clap::Args)]
#[command(after_help = HELP.replace("{n}", N))]
pub(super) struct Args {
    /// The commands to compare, each in quotes
    #[arg(value_name = "COMMAND", required = true)]
    commands: Vec<String>,
    /// A list (100,2k,2^20) or a range: A..B doubles, A..B+S steps by S
    #[arg(long)]
    sizes: Sizes,
    /// A command that prints the input; it runs off the clock, anew for each round
    #[arg(long = "gen", value_name = "COMMAND", conflicts_with = "input")]
    generator: Option<String>,
    /// A built-in input of n integers, one a line: random, sorted, reversed, nearly-sorted,
    /// few-distinct or saw
    #[arg(long, value_name = "KIND")]
    input: Option<String>,
    /// The values for {threads} [default: 1, and one a core]
    #[arg(long, value_name = "1,2", value_delimiter = ',', value_parser = threads::parse)]
    threads: Vec<usize>,
    /// Fail unless all commands print the same for the same input
    #[arg(long)]
    same_output: bool,
    /// A short name for a command; give it once for each, in their order
    #[arg(long = "label", value_name = "NAME")]
    labels: Vec<String>,
    /// The experiment's name, which also names its files
    #[arg(long, default_value = "time")]
    name: String,
    /// The seed of the inputs and of the order of samples
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The wall time for all the runs, making inputs included
    #[arg(long, value_name = "TIME", default_value = "20s", value_parser = units::parse_duration)]
    budget: Duration,
    /// End a command, with its children, after this long [default: the budget, and 1 s at least]
    #[arg(long, value_name = "TIME", value_parser = units::parse_duration)]
    timeout: Option<Duration>,
    #[command(flatten)]
    delivery: delivery::Args,
}

pub(super) fn run(mut args: Args, json: bool) -> Outcome {
    check_placeholders(&args)?;
    let kind = run::known("input kind", args.input.as_slice(), &inputs::KEY_KINDS)?.pop();
    let commands = Commands {
        name: args.name.clone(),
        commands: labels(&args)?.into_iter().zip(args.commands.clone()).collect(),
        input: input(&args, kind)?,
        timeout: args.timeout.unwrap_or(args.budget.max(Duration::from_secs(1))),
        same_output: args.same_output,
    };
    // Children have a process group of their own, so Ctrl-C reaches them only through the flag.
    signals::catch();
    let mut job = commands.into_job()?;
    let plan = &mut job.plan;
    plan.sizes = args.sizes.expand(Steps::Doubling).map_err(Failure::usage)?;
    (plan.seed, plan.budget, plan.input) = (args.seed, args.budget, kind.unwrap_or("").into());
    if args.threads.is_empty() {
        plan.threads.push(1)
    } else {
        plan.threads = args.threads
    }
    plan.validate()?;

    args.delivery.out.get_or_insert_with(|| delivery::DEFAULT_FOLDER.into());
    let mut delivery = Delivery::new(args.delivery, json)?;
    let Finished { mut measurement, failures } = delivery::measure(&mut job, 0.0, 0.0)?;
    measurement.command = Some(delivery::command_line(&[]));
    measurement.warnings.extend(start_up_warnings(&measurement));
    // The build of recurve says nothing about the programs.
    measurement.profile = None;
    delivery.deliver(vec![measurement])?;
    if failures.is_empty() { delivery.finish() } else { delivery.finish_after(&failures) }
}

fn check_placeholders(args: &Args) -> Outcome {
    let has_input = args.generator.is_some() || args.input.is_some();
    for command in &args.commands {
        let fault = if command.trim().is_empty() {
            "is no command"
        } else if command.contains("{input}") && !has_input {
            "has {input}, which needs --gen or --input"
        } else if !command.contains("{n}") && !has_input {
            "would do the same at every size: put the whole command in quotes with {n} in it, or \
             give it an input with --gen or --input"
        } else {
            continue;
        };
        return Err(Failure::usage(format!("{} {fault}", text::quote(command))));
    }
    let mentions = |placeholder: &str| args.commands.iter().any(|c| c.contains(placeholder));
    if !args.threads.is_empty() && !mentions("{threads}") {
        return Err(Failure::usage("--threads needs {threads} in a command"));
    }
    if args.generator.as_ref().is_some_and(|made| !made.contains("{n}")) && !mentions("{n}") {
        return Err(Failure::usage("neither --gen nor a command has {n}, so no size would differ"));
    }
    Ok(())
}

/// A command that is timed against itself gets a number, since names must differ.
fn labels(args: &Args) -> Outcome<Vec<String>> {
    if args.labels.len() > args.commands.len() {
        return Err(Failure::usage("there are more --label than commands"));
    }
    let names: Vec<&String> =
        args.labels.iter().chain(&args.commands[args.labels.len()..]).collect();
    let numbered = names.iter().enumerate().map(|(place, &name)| {
        match names[..place].iter().filter(|&&earlier| earlier == name).count() {
            0 => name.clone(),
            earlier => format!("{name} ({})", earlier + 1),
        }
    });
    Ok(numbered.collect())
}

fn input(args: &Args, kind: Option<&'static str>) -> Outcome<Input> {
    let Some(kind) = kind else {
        return Ok(args.generator.clone().map_or(Input::None, Input::Command));
    };
    if args.sizes.largest() > MAX_NUMBERS {
        let limit = units::size(MAX_NUMBERS);
        return Err(Failure::usage(format!("the limit for --input is {limit} numbers")));
    }
    Ok(Input::BuiltIn(Box::new(move |n: u64, seed: u64, out: &mut dyn Write| {
        let mut digits = itoa::Buffer::new();
        inputs::keys(kind, n as usize, seed).into_iter().try_for_each(|key| {
            out.write_all(digits.format(key).as_bytes())?;
            out.write_all(b"\n")
        })
    })))
}

/// A time that hardly moves is, for a program, mostly the time to start it.
fn start_up_warnings(measurement: &Measurement) -> Vec<String> {
    let flat = measurement.series.iter().filter(|series| match &series.points[..] {
        [first, _, .., last] if series.timed == Some(Timed::WholeProcess) => {
            last.median_s < 2.0 * first.median_s
        }
        _ => false,
    });
    let warning = |series| {
        format!(
            "{} takes much the same time at every size, which may be its start-up alone: use \
             larger sizes, or let it print `recurve-time: SECONDS`",
            measurement.label(series)
        )
    };
    flat.map(warning).collect()
}
