//! `recurve tune`.

use std::path::PathBuf;
use std::time::Duration;

use super::failure::{Failure, Outcome};
use super::run::{known, sizes_for};
use super::sizes::Sizes;
use super::{delivery, output, threads};
use crate::experiment::tune::{MAX_VALUES, measure_values, order_values};
use crate::harness::Job;
use crate::harness::plan::Variant;
use crate::report::{self, Format};
use crate::results::folder::Folder;
use crate::suite::{CATALOGUE, Entry, Steps};
use crate::units;

/// Without values, this many doublings on either side of the one in use are tried.
const DOUBLINGS: u32 = 4;

/// Find where a recursion should stop dividing: the best cut-off or parallel grain at one size
///
/// The values take turns on the same inputs. VALUES is a list (8,16,24) or a range: A..B doubles,
/// and A..B+S steps by S. Without either flag it tries the cut-off, or else the grain, around the
/// value in use. A grain is also compared with the sequential variant, which does not fork.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  recurve tune mergesort --cutoff 1..512 --size 100k
  recurve tune karatsuba --cutoff 8..64+8 --size 1000
  recurve tune max-subarray --grain 16..1M --size 1M --variant linear-par")]
pub(super) struct Args {
    /// The experiment; `recurve list` names them
    experiment: String,
    /// The largest part that is left to the simple method
    #[arg(long, value_name = "VALUES", conflicts_with = "grain")]
    cutoff: Option<Sizes>,
    /// The largest part that stays on one thread
    #[arg(long, value_name = "VALUES")]
    grain: Option<Sizes>,
    /// The n to tune at [default: a large one of the experiment's own]
    #[arg(long, value_name = "N")]
    size: Option<Sizes>,
    /// The variant, where several have the parameter [default: the first]
    #[arg(long)]
    variant: Option<String>,
    /// The kind of input [default: the experiment's first]
    #[arg(long, value_name = "KIND")]
    input: Option<String>,
    /// The threads for a grain [default: one a core]
    #[arg(long, value_name = "N", value_parser = threads::parse)]
    threads: Option<usize>,
    /// The seed of the inputs and of the order of samples
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The wall time; it ends sooner once every value is judged
    #[arg(long, value_name = "TIME", value_parser = units::parse_duration, default_value = "10s")]
    budget: Duration,
    /// The folder for the plot and the JSON
    #[arg(long, value_name = "DIR", default_value = delivery::DEFAULT_FOLDER)]
    out: PathBuf,
    /// Also draw the plot as PNG
    #[arg(long = "format", value_name = "FORMAT", value_delimiter = ',', value_parser = ["svg", "png"])]
    formats: Vec<String>,
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    let (mut job, tuned) = job(&args)?;
    // A folder that cannot be written is better known before the measuring.
    drop(Folder::open(&args.out)?);
    let mut measure = |job: &mut Job| {
        let finished = delivery::measure(job, 0.0, 0.0)?;
        finished
            .failures
            .into_iter()
            .next()
            .map_or(Ok(finished.measurement), |e| Err(Failure::from(e)))
    };
    let mut curve = measure_values(&mut job, parameter(&tuned), &mut measure)?;
    curve.in_use = tuned.threshold.map(|value| (tuned.name, value));

    let printed = match json {
        true => output::json(&report::tuning::json(&curve)),
        false => output::line(report::tuning::text(&curve)),
    };
    let mut formats = vec![Format::Svg];
    formats.extend(args.formats.iter().any(|format| format == "png").then_some(Format::Png));
    let mut folder = Folder::open(&args.out)?;
    let files = report::tuning::publish(&mut folder, &curve, &formats)?;
    curve.measurement.warnings.iter().chain(&folder.warnings).for_each(output::warn);
    files.iter().skip(1).for_each(|plot| output::note(format_args!("Plot: {}", plot.display())));
    printed
}

fn parameter(variant: &Variant) -> &'static str {
    if variant.parallel { "grain" } else { "cutoff" }
}

/// A job with a copy of the tuned variant for each value, and its sequential baseline if it has
/// one. Also returns that variant.
fn job(args: &Args) -> Outcome<(Job, Variant)> {
    let place = choose("experiment", Some(&args.experiment), &CATALOGUE.map(|entry| entry.name))?;
    let entry = CATALOGUE[place];
    let input = entry.inputs[choose("input kind", args.input.as_ref(), entry.inputs)?];
    let mut job = entry.job_to_tune(input)?;
    let plan = &mut job.plan;
    let tuned = variant(args, entry, &plan.variants)?;

    let copy = |value: u64| Variant {
        id: tuned.id,
        name: value.to_string(),
        parallel: tuned.parallel,
        colour: tuned.colour,
        threshold: Some(usize::try_from(value).unwrap_or(usize::MAX)),
        ..Variant::default()
    };
    let baseline = plan.variants.iter().find(|v| Some(&v.name) == tuned.baseline.as_ref());
    let baseline = baseline.map(|baseline| Variant { counted: false, ..baseline.clone() });
    plan.variants = values(args, &tuned)?.into_iter().map(copy).collect();
    plan.sizes = match &args.size {
        Some(size) => sizes_for(entry, size)?,
        // A textbook recursion may be far too slow for its experiment's last size.
        None => vec![tuned.bench_up_to.filter(|_| tuned.parallel).unwrap_or(*entry.sizes.end())],
    };
    if let Some(threads) = args.threads {
        if !tuned.parallel {
            return Err(Failure::usage(
                "a cut-off is tuned on one thread: --threads is for --grain",
            ));
        }
        plan.threads = vec![threads];
    }
    (plan.seed, plan.budget) = (args.seed, args.budget);
    order_values(plan, parameter(&tuned))?;
    plan.variants.extend(baseline);
    Ok((job, tuned))
}

fn variant(args: &Args, entry: &Entry, variants: &[Variant]) -> Outcome<Variant> {
    let with = |parallel: bool, refused: bool| {
        let fits = move |v: &&Variant| !refused && v.threshold.is_some() && v.parallel == parallel;
        variants.iter().filter(fits)
    };
    let tunable: Vec<&Variant> =
        with(false, args.grain.is_some()).chain(with(true, args.cutoff.is_some())).collect();
    if tunable.is_empty() {
        return Err(Failure::usage(format!("{} has no cut-off to tune: try --grain", entry.name)));
    }
    let names: Vec<&str> = tunable.iter().map(|variant| &*variant.name).collect();
    Ok(tunable[choose("tunable variant", args.variant.as_ref(), &names)?].clone())
}

fn values(args: &Args, tuned: &Variant) -> Outcome<Vec<u64>> {
    let Some(typed) = args.cutoff.as_ref().or(args.grain.as_ref()) else {
        let in_use = tuned.threshold.unwrap_or(1) as u64;
        return Ok((0..=2 * DOUBLINGS).map(|k| (in_use << k >> DOUBLINGS).max(1)).collect());
    };
    let values = typed.expand(Steps::Doubling).ok().filter(|values| values.len() <= MAX_VALUES);
    values.ok_or_else(|| {
        let flag = parameter(tuned);
        Failure::usage(format!("--{flag} {typed} is more than the limit of {MAX_VALUES} values"))
    })
}

/// The place of what was typed among `choices`, or else of the first.
fn choose(what: &str, typed: Option<&String>, choices: &[&str]) -> Outcome<usize> {
    let found = known(what, typed.map_or(&[], std::slice::from_ref), choices)?;
    Ok(choices.iter().position(|choice| found.contains(choice)).unwrap_or(0))
}
