//! The JSON and CSV of JMH.

use serde_json::Value;

use super::benchmark::{Benchmark, Benchmarks};
use super::json;
use super::sheet::Sheet;
use crate::import::collector::Collector;
use crate::import::options::Options;
use crate::import::series::Figure;
use crate::import::text::table::Layout;
use crate::import::text::{Error, Mark, Outcome, quote};
use crate::import::unit::Unit;

/// A benchmark's result, in its own unit.
struct Score<'a> {
    /// With its package and class.
    method: &'a str,
    mode: &'a str,
    threads: f64,
    parameters: Vec<(String, String)>,
    unit: &'a str,
    /// One for each iteration.
    samples: Vec<f64>,
    mean: Option<f64>,
    error: Option<f64>,
}

pub(super) fn read_json(report: &Value, options: &Options, collector: &mut Collector) -> Outcome {
    let mut benchmarks = Benchmarks::default();
    for entry in json::items(report) {
        let metric = &entry["primaryMetric"];
        let iterations = |key: &str| json::items(&metric[key]).iter().flat_map(json::items);
        let samples = iterations("rawData").filter_map(Value::as_f64);
        let parameters = entry["params"].as_object().into_iter().flatten();
        let score = Score {
            method: json::text(entry, "benchmark")?,
            mode: entry["mode"].as_str().unwrap_or(""),
            threads: entry["threads"].as_f64().unwrap_or(1.0),
            parameters: parameters
                .filter_map(|(k, v)| Some((k.clone(), json::scalar(v)?)))
                .collect(),
            unit: json::text(metric, "scoreUnit")?,
            samples: samples.chain(iterations("rawDataHistogram").filter_map(mean)).collect(),
            mean: metric["score"].as_f64(),
            error: metric["scoreError"].as_f64(),
        };
        benchmarks.push(score.benchmark()?)?;
    }
    collector.tool = Some("JMH");
    benchmarks.collect(options, collector)
}

/// The mean of a list of times, each with how often it was seen.
fn mean(histogram: &Value) -> Option<f64> {
    let bins = json::items(histogram).iter().filter_map(|bin| bin[0].as_f64().zip(bin[1].as_f64()));
    let (sum, count) = bins.fold((0.0, 0.0), |(sum, all), (time, n)| (sum + time * n, all + n));
    (count > 0.0).then(|| sum / count)
}

pub(super) fn read_csv(
    text: &str,
    layout: &Layout,
    options: &Options,
    collector: &mut Collector,
) -> Outcome {
    let [method, mode, mean, unit] =
        ["Benchmark", "Mode", "Score", "Unit"].map(|name| layout.find(name));
    let (method, mode, mean, unit) = (method?, mode?, mean?, unit?);
    let (threads, error) = (layout.find("Threads").ok(), layout.find("Score Error").ok());
    if let Some([name]) = options.time_columns.peek().map(Vec::as_slice)
        && layout.find(name) == Ok(mean)
    {
        options.time_columns.get();
    }
    // The heading `Score Error (99,9%)` is in the locale of the numbers.
    let shown =
        error.is_some_and(|column| layout.heading(column).contains(',')).then_some(Mark::Comma);
    let mark = options.decimal_mark.get().copied().or(shown);
    let (mut sheet, mut benchmarks) =
        (Sheet::new(layout, mark, &[mean], "Param:"), Benchmarks::default());
    layout.for_each_row(&mut text.as_bytes(), &mut |row| {
        if row.cell(method).contains(':') {
            collector
                .omit("a secondary result, which is no time of a call", &quote(row.cell(method)));
            return Ok(());
        }
        let score = Score {
            method: row.cell(method),
            mode: row.cell(mode),
            mean: sheet.number(row, mean)?,
            error: error.map_or(Ok(None), |column| sheet.number(row, column))?,
            threads: threads.map_or(Ok(None), |column| sheet.number(row, column))?.unwrap_or(1.0),
            parameters: sheet.parameters(row, ""),
            unit: row.cell(unit),
            samples: Vec::new(),
        };
        benchmarks.push(score.benchmark()?)
    })?;
    collector.tool = Some("JMH");
    benchmarks.collect(options, collector)
}

impl Score<'_> {
    fn benchmark(self) -> Outcome<Benchmark> {
        let unit = Unit::named(self.unit).filter(|unit| !matches!(unit, Unit::Count(_)));
        let unit = unit.ok_or_else(|| {
            Error::new(format!("{}: {} is no time or rate", quote(self.method), quote(self.unit)))
        })?;
        // A rate is the sum over all threads.
        let share = if let Unit::Rate(_) = unit { self.threads.max(1.0) } else { 1.0 };
        let seconds = |score: f64| unit.apply(score / share);
        let samples = self.samples.iter().filter(|&&score| score != 0.0);
        let mut figures: Vec<Figure> =
            samples.map(|&score| Figure::Sample(seconds(score))).collect();
        if let Some(mean) = self.mean.filter(|&mean| figures.is_empty() && mean != 0.0) {
            let time = seconds(mean);
            figures.push(Figure::around(time, time * self.error.unwrap_or(0.0) / mean));
        }
        let class = self.method.rmatch_indices('.').nth(1).map_or(0, |(at, _)| at + 1);
        let (package, name) = self.method.split_at(class);
        let mut benchmark = Benchmark {
            context: [package.trim_end_matches('.').into(), self.mode.into()],
            threads: self.threads as usize,
            figures,
            ..Benchmark::named(name)
        };
        self.parameters.iter().for_each(|(key, value)| benchmark.name.push_parameter(key, value));
        Ok(benchmark)
    }
}
