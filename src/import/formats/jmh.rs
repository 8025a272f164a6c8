//! The JSON, the CSV and the closing table of JMH.

use serde_json::Value as Json;

use super::sheet::Sheet;
use super::{json, numbered_lines};
use crate::import::collector::Collector;
use crate::import::names::{Benchmark, Benchmarks};
use crate::import::table::Table;
use crate::import::text::{Error, Mark, Outcome, quote};
use crate::import::values::{Unit, Value};
use crate::results::Reason;

/// A benchmark's result, in its own unit.
struct Score<'a> {
    /// With its package and class.
    method: &'a str,
    mode: &'a str,
    threads: f64,
    parameters: Vec<(String, String)>,
    unit: &'a str,
    /// The calls that JMH counts as one operation. Only the JSON states it.
    batch: f64,
    /// One for each iteration; `None` if it is not a number.
    samples: Vec<Option<f64>>,
    mean: Option<f64>,
    /// What a step of the mean's last digit is worth. The CSV has six decimals in any unit.
    step: f64,
    error: Option<f64>,
}

pub(super) fn read_json(report: &Json, collector: &mut Collector) -> Outcome {
    let mut benchmarks = Benchmarks::default();
    for entry in json::items(report) {
        let metric = &entry["primaryMetric"];
        let iterations = |key: &str| json::items(&metric[key]).iter().flat_map(json::items);
        let samples = iterations("rawData").map(Json::as_f64);
        let parameters = entry["params"].as_object().into_iter().flatten();
        let score = Score {
            method: json::text(entry, "benchmark")?,
            mode: entry["mode"].as_str().unwrap_or(""),
            threads: entry["threads"].as_f64().unwrap_or(1.0),
            parameters: parameters
                .filter_map(|(k, v)| Some((k.clone(), json::scalar(v)?)))
                .collect(),
            unit: json::text(metric, "scoreUnit")?,
            samples: samples.chain(iterations("rawDataHistogram").map(mean)).collect(),
            batch: entry["measurementBatchSize"].as_f64().unwrap_or(1.0).max(1.0),
            mean: metric["score"].as_f64(),
            step: 0.0,
            error: metric["scoreError"].as_f64(),
        };
        benchmarks.push(score.benchmark(collector)?)?;
    }
    benchmarks.collect(collector)
}

/// The mean of a list of times, each with how often it was seen.
fn mean(histogram: &Json) -> Option<f64> {
    let bins = json::items(histogram).iter().filter_map(|bin| bin[0].as_f64().zip(bin[1].as_f64()));
    let (sum, count) = bins.fold((0.0, 0.0), |(sum, all), (time, n)| (sum + time * n, all + n));
    (count > 0.0).then(|| sum / count)
}

pub(super) fn wrote(line: &str) -> bool {
    line.starts_with("Benchmark ") && line.contains(" Mode ") && line.ends_with(" Units")
}

/// Turns the table that ends a run into the columns of the CSV.
pub(super) fn read_console(text: &str, collector: &mut Collector) -> Outcome {
    let (mut table, mut parameters) = (Table::default(), None::<Vec<String>>);
    for (number, line) in numbered_lines(text) {
        let words: Vec<&str> =
            line.split_whitespace().filter(|word| !["±", "?", "�", "≈"].contains(word)).collect();
        let mode = words.iter().position(|word| ["thrpt", "avgt", "sample", "ss"].contains(word));
        if wrote(&line) {
            let names = words.iter().filter_map(|word| word.strip_prefix('(')?.strip_suffix(')'));
            parameters = Some(names.map(|name| format!("Param: {name}")).collect());
        } else if line == "<failure>" {
            collector.add_file_gap(Reason::Failed, &format_args!("line {number}"));
        } else if let Some((names, mode)) =
            parameters.as_ref().zip(mode).filter(|_| !line.starts_with('#'))
        {
            // The count of iterations is left out where it is 1, and the error where it is below 3.
            let (score, error, unit) = match words[mode + 1..] {
                [score, unit] | [_, score, unit] if mode == names.len() + 1 => (score, "", unit),
                [_, score, error, unit] if mode == names.len() + 1 => (score, error, unit),
                _ => {
                    collector.add_file_gap(Reason::Unreadable, &format_args!("line {number}"));
                    continue;
                }
            };
            table.add_row(number)?;
            // JMH prints `≈ 10⁻⁶` for a score that rounds to 0.
            let score = if line.contains('≈') { "0.000" } else { score };
            let cells = [
                ("Benchmark", words[0]),
                ("Mode", words[mode]),
                ("Score", score),
                ("Score Error", error),
                ("Unit", unit),
            ];
            let values = names
                .iter()
                .map(String::as_str)
                .zip(words[1..].iter().copied())
                .filter(|&(_, value)| value != "N/A");
            cells
                .into_iter()
                .chain(values)
                .for_each(|(heading, cell)| table.set_under(heading, cell));
        }
    }
    if table.rows() == 0 { Ok(()) } else { read_csv(&table, collector) }
}

pub(super) fn read_csv(table: &Table, collector: &mut Collector) -> Outcome {
    let options = collector.options;
    let [method, mode, mean, unit] =
        ["Benchmark", "Mode", "Score", "Unit"].map(|name| table.find(name));
    let (method, mode, mean, unit) = (method?, mode?, mean?, unit?);
    let (threads, error) = (table.find("Threads").ok(), table.find("Score Error").ok());
    if let Some([name]) = options.time_columns.peek().map(Vec::as_slice)
        && table.find(name) == Ok(mean)
    {
        options.time_columns.get();
    }
    // The heading `Score Error (99,9%)` is in the locale of the numbers. JMH sets off no thousands.
    let has_comma = |column: usize| {
        table.columns[column].heading.contains(',')
            || table.cells(column).all(|cell| cell.contains(',') && !cell.contains('.'))
    };
    let shown = error.into_iter().chain([mean]).any(has_comma).then_some(Mark::Comma);
    let mut sheet =
        Sheet::new(table, options.decimal_mark.get().copied().or(shown), &[mean], "Param:");
    let mut benchmarks = Benchmarks::default();
    for row in 0..table.rows() {
        if table.cell(row, method).contains(':') {
            collector.say("Secondary results, such as those of profilers, are not used.".into());
            continue;
        }
        let score = Score {
            method: table.cell(row, method),
            mode: table.cell(row, mode),
            mean: sheet.number(row, mean)?,
            step: sheet.step(row, mean),
            error: error.map_or(Ok(None), |column| sheet.number(row, column))?,
            threads: threads.map_or(Ok(None), |column| sheet.number(row, column))?.unwrap_or(1.0),
            parameters: sheet.parameters(row, ""),
            unit: table.cell(row, unit),
            batch: 1.0,
            samples: Vec::new(),
        };
        benchmarks.push(score.benchmark(collector)?)?;
    }
    benchmarks.collect(collector)
}

impl Score<'_> {
    fn benchmark(self, collector: &mut Collector) -> Outcome<Benchmark> {
        const DAY: f64 = 86_400.0;
        let unit = match self.unit {
            "day/op" => Some(Unit::Time(DAY)),
            "ops/day" => Some(Unit::Rate(DAY)),
            unit => {
                Unit::named(&unit.replace("hr", "h")).filter(|unit| !matches!(unit, Unit::Count(_)))
            }
        };
        let unit = unit.ok_or_else(|| {
            Error::new(format!("{}: {} is no time or rate", quote(self.method), quote(self.unit)))
        })?;
        collector.tool = Some("JMH");
        collector.options.file_states(&unit);
        collector.say(format!("Read the scores as {}.", unit.describe()));
        // A rate is the sum over all threads.
        let scale = if let Unit::Rate(_) = unit {
            self.batch / self.threads.max(1.0)
        } else {
            self.batch.recip()
        };
        let value = |score: Option<f64>| {
            score.map_or(Value::Gap(Reason::Blank), |score| {
                unit.value(score * scale, self.step * scale)
            })
        };
        let values = match (value(self.mean), self.mean) {
            _ if !self.samples.is_empty() => self.samples.iter().copied().map(value).collect(),
            (Value::Figure(time), Some(mean)) => {
                vec![Value::Figure(time.within(time.value * self.error.unwrap_or(0.0) / mean))]
            }
            (gap, _) => vec![gap],
        };
        let class = self.method.rmatch_indices('.').nth(1).map_or(0, |(at, _)| at + 1);
        let (package, name) = self.method.split_at(class);
        let mut benchmark = Benchmark {
            context: [package.trim_end_matches('.').into(), self.mode.into()],
            values,
            ..Benchmark::named(name).on_threads(self.threads as usize)
        };
        self.parameters.iter().for_each(|(key, value)| benchmark.name.push_parameter(key, value));
        Ok(benchmark)
    }
}
