//! The JSON and CSV of hyperfine.
//!
//! Both hold each command with its parameters already put in, so a series is found by taking them
//! out again.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use serde::Deserialize;

use super::collector::{Collector, Failure, Label, Time};
use super::parameters::{self, Parameters};
use super::vocabulary::{Role, role};
use super::{Options, Outcome, from_json};
use crate::import::text::table::{Layout, Notation};
use crate::import::text::{Error, Number, printable, quote};

/// A value that stands in a command more often than this is taken out everywhere or nowhere.
const MAX_PLACES: usize = 6;

/// More than a day of hyperfine at its default of three seconds a command.
const MAX_COMMANDS: usize = 50_000;

#[derive(Deserialize)]
struct Export {
    results: Vec<Run>,
}

#[derive(Default, Deserialize)]
struct Run {
    command: String,
    #[serde(default)]
    parameters: Parameters,
    #[serde(default)]
    times: Vec<f64>,
    /// `None` for a command that a signal ended.
    #[serde(default)]
    exit_codes: Vec<Option<f64>>,
    median: Option<f64>,
    min: Option<f64>,
    max: Option<f64>,
}

pub(super) fn read_json(json: &str, options: &Options, collector: &mut Collector) -> Outcome {
    let export: Export = from_json(json, "as hyperfine writes it")?;
    collect(export.results, options, collector)
}

/// Whether this table is hyperfine's CSV, unless the user wants another time of it than the median.
pub(super) fn wrote(layout: &Layout, options: &Options) -> bool {
    let columns = ["command", "median", "user", "system", "min", "max"];
    options.time_column.is_empty() && columns.iter().all(|name| layout.find(name).is_ok())
}

pub(super) fn read_csv(
    text: &str,
    layout: &Layout,
    options: &Options,
    collector: &mut Collector,
) -> Outcome {
    let command = layout.find("command")?;
    let times = [layout.find("median")?, layout.find("min")?, layout.find("max")?];
    let parameter = |column| {
        let heading = layout.heading(column);
        let (prefix, name) = heading.split_once(['_', ' '])?;
        prefix.eq_ignore_ascii_case("parameter").then(|| (name.to_owned(), column))
    };
    let parameters: Vec<(String, usize)> = (0..layout.width).filter_map(parameter).collect();
    let mut notation = Notation::new(layout, options.decimal_mark, &times, &[]);
    let mut runs = Vec::new();
    let notes = layout.for_each_row(text.as_bytes(), |row| {
        let [median, min, max] = times.map(|column| {
            let time = notation.value(row.cell(column)).map_err(|why| Error::at(row.line, why))?;
            Outcome::Ok(Some(time.to_f64()))
        });
        let command = row.cell(command);
        // A spreadsheet may have turned the 16000 of the command into 16,000 or 16000.0.
        let mut value = |cell: &str| match notation.count(cell) {
            Ok(Number::Whole(whole)) if !command.contains(cell) => whole.to_string(),
            _ => cell.into(),
        };
        runs.push(Run {
            command: command.into(),
            parameters: parameters.iter().map(|(p, c)| (p.clone(), value(row.cell(*c)))).collect(),
            median: median?,
            min: min?,
            max: max?,
            ..Run::default()
        });
        within_limit(&runs)
    })?;
    collector.warnings.extend(notes);
    collect(runs, options, collector)
}

fn within_limit(runs: &[Run]) -> Outcome {
    if runs.len() > MAX_COMMANDS {
        return Err(Error::new(format!("more than the limit of {MAX_COMMANDS} commands")));
    }
    Ok(())
}

fn collect(mut runs: Vec<Run>, options: &Options, collector: &mut Collector) -> Outcome {
    within_limit(&runs)?;
    collector.tool = Some("hyperfine");
    runs.iter_mut().for_each(|run| run.command = printable(&run.command));
    let Roles { size, threads, variant } = Roles::choose(&runs, options)?;
    let places: Vec<String> = runs.iter().map(|run| quote(&run.command)).collect();
    let sizes = take_out(&mut runs, &size);
    let threads = threads.map(|name| take_out(&mut runs, &name)).unwrap_or_default();
    let variants = name_variants(&runs, variant.as_deref());

    for (at, (run, variant)) in runs.iter().zip(variants).enumerate() {
        let fail = |why: &str| Error::new(format!("{}: {why}", places[at]));
        let n = parameters::size(&sizes[at]);
        let n = n.ok_or_else(|| fail(&format!("{} is not a size", quote(&sizes[at]))))?;
        let threads = threads.get(at).and_then(|threads| threads.parse().ok()).unwrap_or(1);
        let label = Label { variant, threads, ..Label::default() };
        if run.times.is_empty() {
            let median = run.median.ok_or_else(|| fail("it has neither times nor a median"))?;
            let (low, high) = (run.min.unwrap_or(median), run.max.unwrap_or(median));
            collector.add(&label, n, Time::Summary { median, low, high }, &places[at])?;
        }
        for (index, &seconds) in run.times.iter().enumerate() {
            match run.exit_codes.get(index) {
                None | Some(Some(0.0)) => {
                    collector.add(&label, n, Time::Sample(seconds), &places[at])?
                }
                _ => collector.fail(&label, n, Failure::Error)?,
            }
        }
    }
    Ok(())
}

/// The names of the parameters with a meaning.
struct Roles {
    size: String,
    threads: Option<String>,
    variant: Option<String>,
}

impl Roles {
    fn choose(runs: &[Run], options: &Options) -> Outcome<Self> {
        let all = || runs.iter().map(|run| &run.parameters);
        let names: BTreeSet<&str> = all().flat_map(Parameters::keys).map(String::as_str).collect();
        let missing = |what: &str| {
            Error::new(match parameters::list(names.iter().copied()).as_str() {
                "" => {
                    "there are no sizes: run hyperfine with --parameter-list n 1000,2000,…".into()
                }
                names => format!("{what}; the parameters are {names}"),
            })
        };
        let size = parameters::choose_size(all(), options.size_column.as_deref())?;
        let size = size.ok_or_else(|| missing("name the size with --size-column"))?;
        let variant =
            options.variant_column.as_deref().filter(|&name| name != "command").map(|name| {
                let found = parameters::find(names.iter().copied(), name);
                found.ok_or_else(|| missing(&format!("there is no parameter {}", quote(name))))
            });
        let variant = variant.transpose()?;
        let counts_threads = |name: &&str| {
            let is_count =
                |p: &Parameters| p.get(*name).is_some_and(|v| matches!(v.parse(), Ok(1u32..)));
            let is_free = **name != size && variant.as_deref() != Some(name);
            is_free && role(name) == Role::Threads && all().all(is_count)
        };
        Ok(Self {
            threads: names.iter().copied().find(counts_threads).map(String::from),
            size,
            variant,
        })
    }
}

/// Puts `{name}` back into each command, and returns the values that the parameter had.
///
/// A value may also stand in a command by chance, as 1 does in `sort -k1 in-1.txt`. Of the templates
/// that would give a command, the right one gives the most other commands too.
fn take_out(runs: &mut [Run], name: &str) -> Vec<String> {
    let values: Vec<String> =
        runs.iter_mut().map(|run| run.parameters.remove(name).unwrap_or_default()).collect();
    // Templates are many and may be long, so only their hashes are kept.
    let hasher = RandomState::new();
    let mut support = HashMap::<u64, HashSet<&str>>::new();
    for (run, value) in runs.iter().zip(&values) {
        for template in templates(&run.command, name, value) {
            support.entry(hasher.hash_one(&template)).or_default().insert(value);
        }
    }
    for (run, value) in runs.iter_mut().zip(&values) {
        let candidates = templates(&run.command, name, value).into_iter();
        run.command = candidates
            .max_by_key(|template| support[&hasher.hash_one(template)].len())
            .unwrap_or_default();
    }
    values
}

/// `command` with `{name}` for `value` in each choice of its places, and last in all of them.
fn templates(command: &str, name: &str, value: &str) -> Vec<String> {
    let placeholder = format!("{{{name}}}");
    if value.is_empty() {
        return vec![command.into()];
    }
    let parts: Vec<&str> = command.split(value).collect();
    if parts.len() > MAX_PLACES + 1 {
        return vec![command.into(), parts.join(&placeholder)];
    }
    let template = |choice: usize| {
        let gap = |place: usize| if choice >> place & 1 == 1 { &placeholder } else { value };
        let rest = parts[1..].iter().enumerate().flat_map(|(place, &part)| [gap(place), part]);
        std::iter::once(parts[0]).chain(rest).collect()
    };
    (0..1 << (parts.len() - 1)).map(template).collect()
}

/// Each run's command, or its value of `parameter`, with what else it takes to tell series apart.
fn name_variants(runs: &[Run], parameter: Option<&str>) -> Vec<String> {
    let short = |run: &'_ Run| -> String {
        parameter.and_then(|name| run.parameters.get(name)).unwrap_or(&run.command).clone()
    };
    let mut meanings = HashMap::<String, HashSet<(&String, &Parameters)>>::new();
    for run in runs {
        meanings.entry(short(run)).or_default().insert((&run.command, &run.parameters));
    }
    let name = |run: &Run| {
        let short = short(run);
        let namesakes = &meanings[&short];
        let settings = run.parameters.iter().map(|(name, value)| format!("{name}={value}"));
        match namesakes.len() {
            1 => short,
            _ if run.parameters.is_empty() => run.command.clone(),
            _ => format!("{} ({})", run.command, settings.collect::<Vec<_>>().join(", ")),
        }
    };
    runs.iter().map(name).collect()
}
