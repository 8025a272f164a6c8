//! The JSON, CSV and console output of Google Benchmark.

use std::collections::HashMap;

use serde_json::Value;

use super::benchmark::{Benchmark, Benchmarks};
use super::json;
use super::sheet::Sheet;
use crate::import::collector::Collector;
use crate::import::options::Options;
use crate::import::series::Figure;
use crate::import::text::table::{Layout, head};
use crate::import::text::{Error, Outcome, count_lines, quote};
use crate::import::unit::Unit;
use crate::results::Machine;

/// The parts of a name that say how long a benchmark ran, and by which clock.
const SETTINGS: [&str; 3] = ["repeats:", "min_time:", "min_warmup_time:"];
const TIMERS: [&str; 3] = ["real_time", "manual_time", "process_time"];

/// One line of a report: a repetition, or a statistic of several.
#[derive(Default)]
struct Entry<'a> {
    name: &'a str,
    aggregate: Option<&'a str>,
    /// Tells benchmarks of one name apart.
    family: u64,
    repetitions: Option<f64>,
    time: Option<f64>,
    unit: Option<&'a str>,
    failed: bool,
    skipped: bool,
}

#[derive(Default)]
struct Report {
    benchmarks: Benchmarks,
    /// By the benchmark's place and the statistic's name.
    aggregates: HashMap<(usize, &'static str), f64>,
}

pub(super) fn read_json(json: &Value, options: &Options, collector: &mut Collector) -> Outcome {
    let (context, key, mut report) = (&json["context"], time_key(options)?, Report::default());
    describe(context, collector);
    // Releases before 1.9 divide the real time by the threads, and those before 1.8.4 state no
    // version.
    let version = context["library_version"].as_str().unwrap_or("").trim_start_matches('v');
    let version: Vec<u32> = version.split('.').map_while(|part| part.parse().ok()).collect();
    let is_divided = version < vec![1, 9] && key == "real_time";
    for item in json::items(&json["benchmarks"]) {
        let named = Entry::named(json::text(item, "name")?);
        let run_name = item["run_name"].as_str();
        let threads = item["threads"].as_f64().filter(|_| is_divided).unwrap_or(1.0);
        let entry = Entry {
            name: run_name.unwrap_or(named.name),
            aggregate: run_name.map_or(named.aggregate, |_| item["aggregate_name"].as_str()),
            family: item["family_index"].as_u64().unwrap_or(0),
            repetitions: item["repetitions"].as_f64(),
            time: item[key].as_f64().map(|time| time * threads),
            unit: item["time_unit"].as_str(),
            // A counter may have either name, but is never a truth value.
            failed: item["error_occurred"] == true,
            skipped: item["skipped"] == true,
        };
        report.add(&entry, options, collector)?;
    }
    report.finish(options, collector)
}

/// Empties the lines above the header of a CSV, whose load averages would pass for a row of it.
pub(in crate::import) fn blank_out_context(text: &mut String) {
    if let Some(at) = head(text).find("\nname,iterations,real_time,") {
        text.replace_range(..at, &"\n".repeat(count_lines(&text[..at]) as usize));
    }
}

pub(super) fn read_csv(
    text: &str,
    layout: &Layout,
    options: &Options,
    collector: &mut Collector,
) -> Outcome {
    let (name, time) = (layout.find("name")?, layout.find(time_key(options)?)?);
    let (unit, error) = (layout.find("time_unit")?, layout.find("error_occurred")?);
    let iterations = layout.find("iterations").ok();
    let mut sheet = Sheet::new(layout, options.decimal_mark.get().copied(), &[time], "");
    let mut report = Report::default();
    layout.for_each_row(&mut text.as_bytes(), &mut |row| {
        let entry = Entry {
            time: sheet.number(row, time)?,
            repetitions: iterations.and_then(|column| row.cell(column).parse().ok()),
            unit: Some(row.cell(unit)),
            failed: row.cell(error).eq_ignore_ascii_case("true"),
            skipped: row.cell(time).is_empty(),
            ..Entry::named(row.cell(name))
        };
        report.add(&entry, options, collector)
    })?;
    report.finish_without_version(options, collector)
}

pub(super) fn wrote(line: &str) -> bool {
    let is_header = line.split_whitespace().take(4).eq(["Benchmark", "Time", "CPU", "Iterations"]);
    let is_named_so = |entry: Entry| entry.name.contains('/') || entry.name.starts_with("BM_");
    is_header || Entry::printed(line, false).is_some_and(is_named_so)
}

pub(super) fn read_console(
    lines: &mut dyn Iterator<Item = String>,
    options: &Options,
    collector: &mut Collector,
) -> Outcome {
    let (is_cpu, mut report) = (time_key(options)? == "cpu_time", Report::default());
    for line in lines {
        if let Some(entry) = Entry::printed(&line, is_cpu) {
            report.add(&entry, options, collector)?;
        }
        warn(line.contains("CPU scaling is enabled"), line.contains("built as DEBUG"), collector);
    }
    report.finish_without_version(options, collector)
}

fn time_key(options: &Options) -> Outcome<&'static str> {
    match options.time_columns.get().map(|names| names.join(" ").to_lowercase()).as_deref() {
        None | Some("real_time" | "time") => Ok("real_time"),
        Some("cpu_time" | "cpu") => Ok("cpu_time"),
        _ => Err(Error::new(
            "the --time-column of Google Benchmark is one of real_time and cpu_time",
        )),
    }
}

fn describe(context: &Value, collector: &mut Collector) {
    let cpu = match context["mhz_per_cpu"].as_f64() {
        Some(mhz @ 100.0..) => format!("{mhz:.0} MHz CPU"),
        _ => "unknown CPU".into(),
    };
    collector.machine =
        context["num_cpus"].as_f64().map(|cores| Machine { cpu, cores: cores as usize });
    warn(
        context["cpu_scaling_enabled"] == true,
        context["library_build_type"] == "debug",
        collector,
    );
}

fn warn(scaling: bool, debug: bool, collector: &mut Collector) {
    if scaling {
        collector
            .warn("CPU frequency scaling was on, which adds noise: use the performance governor");
    }
    if debug {
        collector.warn(
            "the benchmark library was a debug build, which may inflate the shortest times: link a \
             release build",
        );
    }
}

impl<'a> Entry<'a> {
    /// Outside the JSON of later releases, only a suffix marks a statistic.
    fn named(name: &'a str) -> Self {
        let is_aggregate =
            |suffix| ["mean", "median", "stddev", "cv", "BigO", "RMS"].contains(suffix);
        match &name.rsplit_once('_') {
            Some((name, suffix)) if is_aggregate(suffix) => {
                Self { name, aggregate: Some(suffix), ..Self::default() }
            }
            _ => Self { name, ..Self::default() },
        }
    }

    /// `Sum<int, long>/1000  12.5 ns  12.4 ns  700000  counter=3`, or a name and an error.
    fn printed(line: &'a str, is_cpu: bool) -> Option<Self> {
        if let Some((name, _)) = line.split_once(" ERROR OCCURRED:") {
            return Some(Self { failed: true, ..Self::named(name.trim()) });
        } else if let Some((name, _)) = line.split_once(" SKIPPED:") {
            return Some(Self { skipped: true, ..Self::named(name.trim()) });
        }
        let words: Vec<&str> = line.split_whitespace().collect();
        let is_time = |pair: &[&str]| {
            pair[0].parse::<f64>().is_ok() && ["ns", "us", "ms", "s"].contains(&pair[1])
        };
        let mut windows = words.get(1..)?.windows(5);
        let figures = windows.find(|words| {
            is_time(words) && is_time(&words[2..]) && words[4].parse::<u64>().is_ok()
        })?;
        let name = line[..figures[0].as_ptr().addr() - line.as_ptr().addr()].trim();
        let time = &figures[if is_cpu { 2 } else { 0 }..];
        let repetitions = figures[4].parse().ok();
        Some(Self {
            time: time[0].parse().ok(),
            unit: Some(time[1]),
            repetitions,
            ..Self::named(name)
        })
    }
}

impl Report {
    fn add(&mut self, entry: &Entry, options: &Options, collector: &mut Collector) -> Outcome {
        let known = ["median", "mean", "stddev"].into_iter().find(|&s| Some(s) == entry.aggregate);
        if entry.aggregate.is_some() && known.is_none() {
            return Ok(());
        } else if entry.skipped && !entry.failed {
            collector.omit("no time, as it was skipped", &quote(entry.name));
            return Ok(());
        }
        let key = format!("{} {}", entry.family, entry.name);
        let at = self.benchmarks.entry(key, &|| benchmark(entry.name))?;
        if entry.failed {
            self.benchmarks.list[at].failed = true;
            return Ok(());
        }
        let fail = |why: &str| Error::new(format!("{} {why}", quote(entry.name)));
        let unit = entry.unit.map_or_else(|| options.unit.get().cloned(), Unit::named);
        let Some(Unit::Time(unit)) = unit else { return Err(fail("has no known time_unit")) };
        let seconds = entry.time.ok_or_else(|| fail("has no real_time"))? * unit;
        match known {
            Some(statistic) => {
                let repetitions = ((at, "repetitions"), entry.repetitions.unwrap_or(1.0));
                self.aggregates.extend([((at, statistic), seconds), repetitions]);
            }
            None => self.benchmarks.list[at].figures.push(Figure::Sample(seconds)),
        }
        Ok(())
    }

    fn finish_without_version(self, options: &Options, collector: &mut Collector) -> Outcome {
        let mut fields = self.benchmarks.list.iter().flat_map(|benchmark| &benchmark.name.fields);
        if fields.any(|field| field.key == "threads" && field.number > Some(1)) {
            collector.warn(
                "Google Benchmark before 1.9 divides times by the threads, and this output does \
                 not name its release: give the JSON",
            );
        }
        self.finish(options, collector)
    }

    /// A benchmark with no repetitions of its own gets what the statistics say.
    fn finish(mut self, options: &Options, collector: &mut Collector) -> Outcome {
        for (at, benchmark) in self.benchmarks.list.iter_mut().enumerate() {
            let get = |statistic| self.aggregates.get(&(at, statistic)).copied();
            if let Some(median) =
                get("median").or(get("mean")).filter(|_| benchmark.figures.is_empty())
            {
                // The 95% interval of the median of normal samples: 1.96 · sqrt(π/2) standard
                // errors.
                let root = get("repetitions").unwrap_or(1.0).max(1.0).sqrt();
                benchmark
                    .figures
                    .push(Figure::around(median, 2.46 * get("stddev").unwrap_or(0.0) / root));
            }
        }
        collector.tool = Some("Google Benchmark");
        self.benchmarks.collect(options, collector)
    }
}

fn benchmark(name: &str) -> Benchmark {
    let parts = name.split('/').filter(|part| !SETTINGS.iter().any(|key| part.starts_with(key)));
    let (timers, parts): (Vec<&str>, Vec<&str>) = parts.partition(|part| TIMERS.contains(part));
    Benchmark { context: [timers.join(", "), String::new()], ..Benchmark::named(&parts.join("/")) }
}
