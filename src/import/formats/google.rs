//! The JSON, CSV and console output of Google Benchmark.

use std::collections::HashMap;

use serde_json::Value as Json;

use super::sheet::Sheet;
use super::{json, numbered_lines};
use crate::import::collector::Collector;
use crate::import::names::{Benchmark, Benchmarks};
use crate::import::series::Figure;
use crate::import::table::Table;
use crate::import::text::table::head;
use crate::import::text::{Error, Outcome, count_lines, failure, quote};
use crate::import::values::{Unit, Value};
use crate::results::{Machine, Reason};

/// The parts of a name that say how long a benchmark ran, and by which clock.
const SETTINGS: [&str; 3] = ["repeats:", "min_time:", "min_warmup_time:"];
const TIMERS: [&str; 3] = ["real_time", "manual_time", "process_time"];

/// One line of a report: a repetition, or a statistic of several.
#[derive(Default)]
struct Entry<'a> {
    name: &'a str,
    aggregate: Option<&'a str>,
    /// Google Benchmark's own key, which tells benchmarks of one name apart.
    family_index: u64,
    repetitions: Option<f64>,
    real_time: Option<f64>,
    cpu_time: Option<f64>,
    /// What a step of the last digit is worth.
    step: f64,
    unit: Option<&'a str>,
    gap: Option<Reason>,
}

#[derive(Default)]
struct Report {
    benchmarks: Benchmarks,
    /// For each benchmark, by the statistic's name.
    aggregates: HashMap<String, HashMap<&'static str, f64>>,
    wants_cpu_time: bool,
    /// Whether the real time is divided by the threads, as it is before release 1.9. `None` if the
    /// output does not name its release.
    is_divided: Option<bool>,
}

pub(super) fn read_json(json: &Json, collector: &mut Collector) -> Outcome {
    let (context, mut report) = (&json["context"], Report::new(collector)?);
    describe(context, collector);
    // 1.8.4 is the first release to state its version. It is taken from `git describe`, so it may
    // also be empty, or be that of the project around the library.
    report.is_divided = match context["library_version"]
        .as_str()
        .map(|version| version.trim_start_matches('v'))
    {
        None => Some(true),
        Some(version) if version.starts_with("1.8.4") || version.starts_with("1.8.5") => Some(true),
        Some(version) => version.starts_with("1.9.").then_some(false),
    };
    for item in json::items(&json["benchmarks"]) {
        let named = Entry::named(json::text(item, "name")?);
        let run_name = item["run_name"].as_str();
        // A counter may have either name, but is never a truth value.
        let gaps = [("error_occurred", Reason::Failed), ("skipped", Reason::Blank)];
        let entry = Entry {
            name: run_name.unwrap_or(named.name),
            aggregate: run_name.map_or(named.aggregate, |_| item["aggregate_name"].as_str()),
            family_index: item["family_index"].as_u64().unwrap_or(0),
            repetitions: item["repetitions"].as_f64(),
            real_time: item["real_time"].as_f64(),
            cpu_time: item["cpu_time"].as_f64(),
            step: 0.0,
            unit: item["time_unit"].as_str(),
            gap: gaps.into_iter().find(|(key, _)| item[key] == true).map(|(_, reason)| reason),
        };
        report.add(&entry, collector)?;
    }
    report.finish(collector)
}

/// `text` from the header of a CSV on, and the line that this is. The load averages above the
/// header would pass for a row.
pub(super) fn without_context(text: &str) -> (&str, u64) {
    let start = head(text).find("\nname,iterations,real_time,").map_or(0, |at| at + 1);
    (&text[start..], 1 + count_lines(&text[..start]))
}

pub(super) fn read_csv(table: &Table, collector: &mut Collector) -> Outcome {
    let (name, real, cpu) =
        (table.find("name")?, table.find("real_time")?, table.find("cpu_time").ok());
    let (unit, error) = (table.find("time_unit")?, table.find("error_occurred")?);
    let iterations = table.find("iterations").ok();
    let mut sheet = Sheet::new(table, collector.options.decimal_mark.get().copied(), &[real], "");
    let mut report = Report::new(collector)?;
    for row in 0..table.rows() {
        let entry = Entry {
            real_time: sheet.number(row, real)?,
            cpu_time: cpu.map_or(Ok(None), |column| sheet.number(row, column))?,
            repetitions: iterations.and_then(|column| table.cell(row, column).parse().ok()),
            unit: Some(table.cell(row, unit)),
            gap: table.cell(row, error).eq_ignore_ascii_case("true").then_some(Reason::Failed),
            ..Entry::named(table.cell(row, name))
        };
        report.add(&entry, collector)?;
    }
    report.finish(collector)
}

pub(super) fn wrote(line: &str) -> bool {
    let is_header = line.split_whitespace().take(4).eq(["Benchmark", "Time", "CPU", "Iterations"]);
    let is_named_so = |entry: Entry| {
        !entry.name.contains('|') && (entry.name.contains('/') || entry.name.starts_with("BM_"))
    };
    is_header || Entry::printed(line).is_some_and(is_named_so)
}

pub(super) fn read_console(text: &str, collector: &mut Collector) -> Outcome {
    let mut report = Report::new(collector)?;
    // A blank line or a code fence ends the table, so that the prose of a README is passed over.
    let mut in_table = false;
    for (number, line) in numbered_lines(text) {
        let first = line.split(' ').next().unwrap_or("");
        let is_statistic =
            line.contains("_BigO ") || line.contains("_RMS ") || line.contains("_cv ");
        let place = format_args!("line {number} ({})", quote(&line));
        if let Some(entry) = Entry::printed(&line) {
            report.add(&entry, collector)?;
            in_table = true;
        } else if line.is_empty() || line.starts_with("```") || wrote(&line) {
            in_table = false;
        } else if let Some(reason) = failure::mentioned(&line).filter(|_| in_table && !is_statistic)
        {
            collector.add_file_gap(reason, &place);
        } else if in_table
            && !is_statistic
            && (first.starts_with("BM_") || first.contains('/'))
            && line.contains(char::is_numeric)
        {
            collector.add_file_gap(Reason::Unreadable, &place);
        }
        warn(line.contains("CPU scaling is enabled"), line.contains("built as DEBUG"), collector);
    }
    report.finish(collector)
}

fn describe(context: &Json, collector: &mut Collector) {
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
    fn printed(line: &'a str) -> Option<Self> {
        if let Some((name, _)) = line.split_once(" ERROR OCCURRED:") {
            return Some(Self { gap: Some(Reason::Failed), ..Self::named(name.trim()) });
        } else if let Some((name, _)) = line.split_once(" SKIPPED:") {
            return Some(Self { gap: Some(Reason::Blank), ..Self::named(name.trim()) });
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
        let decimals = figures[0].split_once('.').map_or(0, |(_, decimals)| decimals.len());
        Some(Self {
            real_time: figures[0].parse().ok(),
            cpu_time: figures[2].parse().ok(),
            step: 0.1_f64.powi(decimals as i32),
            unit: Some(figures[1]),
            repetitions: figures[4].parse().ok(),
            ..Self::named(name)
        })
    }
}

impl Report {
    fn new(collector: &mut Collector) -> Outcome<Self> {
        let names =
            collector.options.time_columns.get().map(|names| names.join(" ").to_lowercase());
        let wants_cpu_time = match names.as_deref() {
            None | Some("real_time" | "time") => false,
            Some("cpu_time" | "cpu") => true,
            _ => {
                return Err(Error::new(
                    "the --time-column of Google Benchmark is one of real_time and cpu_time",
                ));
            }
        };
        collector.tool = Some("Google Benchmark");
        collector.say(format!("Read `{}`.", if wants_cpu_time { "cpu_time" } else { "real_time" }));
        Ok(Self { wants_cpu_time, ..Self::default() })
    }

    fn add(&mut self, entry: &Entry, collector: &mut Collector) -> Outcome {
        let known = ["median", "mean", "stddev"].into_iter().find(|&s| Some(s) == entry.aggregate);
        if entry.aggregate.is_some() && known.is_none() {
            return Ok(());
        }
        let factor = self.threads_factor(entry, collector);
        let key = format!("{} {}", entry.family_index, entry.name);
        let benchmark = self.benchmarks.entry(key.clone(), &|| benchmark(entry.name))?;
        let time = if self.wants_cpu_time { entry.cpu_time } else { entry.real_time };
        let (None, Some(time)) = (entry.gap, time) else {
            benchmark.values.push(Value::Gap(entry.gap.unwrap_or(Reason::Blank)));
            return Ok(());
        };
        let unit = entry.unit.map_or_else(|| collector.options.unit.get().cloned(), Unit::named);
        let Some(unit @ Unit::Time(_)) = unit else {
            return Err(Error::new(format!("{} has no known time_unit", quote(entry.name))));
        };
        collector.options.file_states(&unit);
        match known {
            Some(statistic) => {
                let figures = [
                    (statistic, unit.apply(time * factor)),
                    ("repetitions", entry.repetitions.unwrap_or(1.0)),
                ];
                self.aggregates.entry(key).or_default().extend(figures);
            }
            None => benchmark.values.push(unit.value(time * factor, entry.step * factor)),
        }
        Ok(())
    }

    /// What turns the real time of `entry` into that of one call.
    fn threads_factor(&mut self, entry: &Entry, collector: &mut Collector) -> f64 {
        let threads = entry.name.rsplit_once("/threads:").and_then(|(_, count)| count.parse().ok());
        let Some(threads @ 2.0..) = threads.filter(|_| !self.wants_cpu_time) else { return 1.0 };
        // A thread cannot use more processor time than passes, unless that time was divided.
        let is_per_thread =
            !entry.name.contains("/process_time") && entry.aggregate != Some("stddev");
        if self.is_divided.is_none()
            && is_per_thread
            && entry.cpu_time > entry.real_time.map(|real| 1.25 * real)
        {
            self.is_divided = Some(true);
        } else if self.is_divided.is_none() {
            collector.warn(
                "Google Benchmark before 1.9 divides times by the threads, and this output does \
                 not name its release. The times are taken as they stand",
            );
        }
        if self.is_divided == Some(true) { threads } else { 1.0 }
    }

    /// A benchmark with no repetitions of its own gets what the statistics say.
    fn finish(mut self, collector: &mut Collector) -> Outcome {
        for (key, statistics) in self.aggregates {
            let values = &mut self.benchmarks.entry(key, &Benchmark::default)?.values;
            let get = |statistic| statistics.get(statistic).copied();
            if let Some(median) = get("median").or(get("mean")).filter(|_| values.is_empty()) {
                // The 95% interval of the median of normal samples: 1.96 · sqrt(π/2) standard
                // errors.
                let root = get("repetitions").unwrap_or(1.0).max(1.0).sqrt();
                let reach = 2.46 * get("stddev").unwrap_or(0.0) / root;
                values.push(Value::Figure(Figure::sample(median).within(reach)));
            }
        }
        self.benchmarks.collect(collector)
    }
}

fn benchmark(name: &str) -> Benchmark {
    let parts = name.split('/').filter(|part| !SETTINGS.iter().any(|key| part.starts_with(key)));
    let (timers, parts): (Vec<&str>, Vec<&str>) = parts.partition(|part| TIMERS.contains(part));
    Benchmark { context: [timers.join(", "), String::new()], ..Benchmark::named(&parts.join("/")) }
}
