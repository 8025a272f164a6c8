//! The JSON of Google Benchmark.

use std::borrow::Cow;
use std::collections::HashMap;

use serde::Deserialize;

use super::collector::{Collector, Failure, Label, Time};
use super::parameters::{self, Parameters};
use super::vocabulary::{Role, role};
use super::{Options, Outcome, from_json};
use crate::import::text::{Error, quote, seconds_in};
use crate::results::Machine;

/// The parts of a name that say how a benchmark ran, and not on what.
const SETTINGS: [&str; 8] = [
    "threads",
    "iterations",
    "repeats",
    "min_time",
    "min_warmup_time",
    "real_time",
    "manual_time",
    "process_time",
];

#[derive(Deserialize)]
struct Report {
    #[serde(default)]
    context: Context,
    benchmarks: Vec<Entry>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Context {
    num_cpus: Option<f64>,
    mhz_per_cpu: f64,
    cpu_scaling_enabled: bool,
    library_build_type: String,
}

#[derive(Deserialize)]
struct Entry {
    name: String,
    run_name: Option<String>,
    aggregate_name: Option<String>,
    repetitions: Option<f64>,
    real_time: Option<f64>,
    time_unit: Option<String>,
    #[serde(default)]
    error_occurred: bool,
    #[serde(default)]
    skipped: bool,
}

/// All entries of one benchmark with the same arguments.
#[derive(Default)]
struct Run<'a> {
    name: &'a str,
    samples: Vec<f64>,
    aggregates: HashMap<&'a str, f64>,
    repetitions: f64,
    failed: bool,
}

/// A name such as `sort/1024/order:1/threads:2`, in parts.
struct Name<'a> {
    /// Each part, with the name of the parameter that it gives.
    parts: Vec<(&'a str, Option<String>)>,
    parameters: Parameters,
    threads: usize,
}

pub(super) fn read(json: &str, options: &Options, collector: &mut Collector) -> Outcome {
    let report: Report = from_json(json, "as Google Benchmark writes it")?;
    describe(&report.context, collector);
    let runs = gather(&report.benchmarks, options, collector)?;
    let names: Vec<Name> = runs.iter().map(|run| Name::parse(run.name)).collect();
    let mut families = HashMap::<Vec<&str>, Vec<&Parameters>>::new();
    names.iter().for_each(|name| families.entry(name.family()).or_default().push(&name.parameters));

    let mut sizes = HashMap::new();
    for (run, name) in runs.iter().zip(&names) {
        let (family, place) = (name.family(), quote(run.name));
        if let Some(members) = families.remove(&family) {
            let size = parameters::choose_size(members.into_iter(), options.size_column.as_deref());
            sizes
                .insert(family.clone(), size.map_err(|why| Error::new(format!("{place}: {why}")))?);
        }
        let size = &sizes[&family];
        let n = size.as_ref().and_then(|size| parameters::size(name.parameters.get(size)?));
        let Some(n) = n else {
            collector.omit("no argument that gives a size", &place);
            continue;
        };
        let others = name.parts.iter().filter(|(_, parameter)| parameter != size);
        let variant = others.map(|&(part, _)| part).collect::<Vec<_>>().join("/");
        let label = Label { variant, threads: name.threads, ..Label::default() };
        if run.failed {
            collector.fail(&label, n, Failure::Error)?;
        }
        for time in run.samples.iter().map(|&seconds| Time::Sample(seconds)).chain(run.summary()) {
            collector.add(&label, n, time, &place)?;
        }
    }
    Ok(())
}

/// Google Benchmark writes `NaN` and `Infinity` for some counters, though JSON has no such words.
pub(super) fn without_non_finite(json: &str) -> Cow<'_, str> {
    ["\": NaN", "\": -NaN", "\": Infinity", "\": -Infinity"].iter().fold(
        json.into(),
        |json, word| {
            if json.contains(word) { json.replace(word, "\": null").into() } else { json }
        },
    )
}

fn describe(context: &Context, collector: &mut Collector) {
    collector.tool = Some("Google Benchmark");
    let cpu = match context.mhz_per_cpu {
        mhz @ 100.0.. => format!("{mhz:.0} MHz CPU"),
        _ => "unknown CPU".into(),
    };
    collector.machine = context.num_cpus.map(|cores| Machine { cpu, cores: cores as usize });
    if context.cpu_scaling_enabled {
        let warning =
            "CPU frequency scaling was on, which adds noise: use the performance governor";
        collector.warnings.push(warning.into());
    }
    if context.library_build_type == "debug" {
        let warning = "the benchmark library was a debug build, which may inflate the shortest \
                       times: link a release build";
        collector.warnings.push(warning.into());
    }
}

fn gather<'a>(
    entries: &'a [Entry],
    options: &Options,
    collector: &mut Collector,
) -> Outcome<Vec<Run<'a>>> {
    let (mut runs, mut index) = (Vec::<Run>::new(), HashMap::new());
    for entry in entries {
        let (name, aggregate) = entry.identity();
        let fail = |why: &str| Error::new(format!("{} {why}", quote(&entry.name)));
        if entry.error_occurred {
            runs.push(Run { name, failed: true, ..Run::default() });
            continue;
        }
        if entry.skipped {
            collector.omit("an error in place of a time", &quote(name));
            continue;
        }
        if !matches!(aggregate, None | Some("median" | "mean" | "stddev")) {
            continue;
        }
        let unit = entry.time_unit.as_deref().map_or(options.unit, seconds_in);
        let unit = unit.ok_or_else(|| fail("has no known time_unit"))?;
        let seconds = entry.real_time.ok_or_else(|| fail("has no real_time"))? * unit;
        let at = *index.entry(name).or_insert_with(|| {
            runs.push(Run {
                name,
                repetitions: entry.repetitions.unwrap_or(1.0),
                ..Run::default()
            });
            runs.len() - 1
        });
        match aggregate {
            Some(aggregate) => runs[at].aggregates.extend([(aggregate, seconds)]),
            None => runs[at].samples.push(seconds),
        }
    }
    Ok(runs)
}

impl Entry {
    /// The name of the run, and which aggregate of it this is. Old releases only mark that by a suffix.
    fn identity(&self) -> (&str, Option<&str>) {
        let is_aggregate =
            |suffix| ["mean", "median", "stddev", "cv", "BigO", "RMS"].contains(suffix);
        match (&self.run_name, &self.name.rsplit_once('_')) {
            (Some(name), _) => (name, self.aggregate_name.as_deref()),
            (None, Some((name, suffix))) if is_aggregate(suffix) => (name, Some(suffix)),
            (None, _) => (&self.name, None),
        }
    }
}

impl Run<'_> {
    /// What the aggregates say, if there are no samples.
    fn summary(&self) -> Option<Time> {
        let get = |name| self.aggregates.get(name).copied();
        let median = get("median").or(get("mean")).filter(|_| self.samples.is_empty())?;
        // The 95% interval of the median of normal samples: 1.96 · sqrt(π/2) standard errors.
        let reach = 2.46 * get("stddev").unwrap_or(0.0) / self.repetitions.max(1.0).sqrt();
        // Times scatter by factors, which also keeps the lower end above zero.
        let factor = 1.0 + reach / median;
        Some(Time::Summary { median, low: median / factor, high: median * factor })
    }
}

impl<'a> Name<'a> {
    fn parse(name: &'a str) -> Self {
        let mut this = Self { parts: Vec::new(), parameters: Parameters::new(), threads: 1 };
        for (index, part) in name.split('/').enumerate() {
            let (key, value) = part.rsplit_once(':').unwrap_or(("", part));
            if let (Role::Threads, Ok(threads)) = (role(key), value.parse()) {
                this.threads = threads;
            } else if index == 0 || !(SETTINGS.contains(&key) || SETTINGS.contains(&part)) {
                let position = this.parameters.len() + 1;
                let key = if key.is_empty() { position.to_string() } else { key.into() };
                let parameter = Some(key).filter(|_| index > 0 && value.parse::<i64>().is_ok());
                this.parameters.extend(parameter.clone().map(|key| (key, value.into())));
                this.parts.push((part, parameter));
            }
        }
        this
    }

    /// What the runs of one registered benchmark share.
    fn family(&self) -> Vec<&'a str> {
        let part = |(part, parameter): &(&'a str, Option<String>)| {
            parameter.as_ref().map_or(*part, |_| "")
        };
        self.parts.iter().map(part).collect()
    }
}
