//! The output of other benchmarking tools: which tool wrote a text, and one reader for each.
//!
//! A reader only takes its format apart. What a benchmark's name and parameters say of n is decided
//! for all of them in `name` and `size`, and `benchmark` turns that into series.

mod benchmark;
mod criterion;
mod go;
mod google;
mod hyperfine;
mod jmh;
mod json;
mod libtest;
mod name;
mod namesakes;
mod pytest;
mod sheet;
mod size;
mod template;
#[cfg(test)]
mod tests;

pub(super) use criterion::read as read_criterion;
pub(super) use google::blank_out_context;

use super::collector::Collector;
use super::options::Options;
use super::pattern::ADVICE;
use super::text::table::{self, Layout};
use super::text::{Error, Outcome, printable};

/// Formats that are known and not read: a text that marks one, its name, and what would work.
const UNSUPPORTED: [(&str, &str, &str); 17] = [
    ("\"HostEnvironmentInfo\"", "the JSON of BenchmarkDotNet", "give its CSV"),
    ("\"median(elapsed)\"", "the JSON of nanobench", "give its CSV, with --time-column"),
    ("\"perf_version\"", "the JSON of pyperf", TABLE),
    ("\"warmups\"", "the JSON of pyperf", TABLE),
    ("\"result_columns\"", "the JSON of asv", TABLE),
    ("\"Action\":", "the output of `go test -json`", "leave out -json"),
    ("\"benchmark-complete\"", "the JSON of cargo-criterion", FOLDER),
    ("\"point_estimate\"", "one file of criterion", FOLDER),
    ("\"sampling_mode\"", "one file of criterion", FOLDER),
    ("time:   [", "the console output of criterion", FOLDER),
    ("<BenchmarkResults", "the XML of Catch2", TABLE),
    ("│ slowest", "the console output of divan", ADVICE),
    (" sec/op ", "the output of benchstat", "give that of `go test -bench` itself"),
    ("  Mode  Cnt ", "the console output of JMH", "run it with -rf json"),
    ("Name (time in ", "the console output of pytest-benchmark", "run it with --benchmark-json"),
    ("| Command | Mean [", "the Markdown of hyperfine", "run it with --export-json"),
    ("Time (mean ± σ)", "the console output of hyperfine", "run it with --export-json"),
];
const TABLE: &str = "save the timings as a table with the columns variant, n and seconds";
const FOLDER: &str = "give the folder target/criterion that `cargo bench` writes";

pub(super) fn read_json(text: &str, options: &Options, collector: &mut Collector) -> Outcome {
    let json = json::parse(text).map_err(|error| unsupported(text).unwrap_or(error))?;
    let has = |pointer: &str| json.pointer(pointer).is_some();
    let is_empty = |key: &str| json[key].as_array().is_some_and(Vec::is_empty);
    if has("/0/primaryMetric") {
        jmh::read_json(&json, options, collector)
    } else if has("/machine_info") {
        pytest::read(&json, options, collector)
    } else if has("/results/0/command") || is_empty("results") {
        hyperfine::read_json(&json, options, collector)
    } else if has("/benchmarks/0/name") || is_empty("benchmarks") {
        google::read_json(&json, options, collector)
    } else {
        Err(unsupported(text).unwrap_or_else(|| {
            let tools = "recurve, Google Benchmark, hyperfine, JMH or pytest-benchmark";
            Error::new(format!("this JSON is not from {tools}; {ADVICE}"))
        }))
    }
}

/// Reads what a tool prints, and says whether `text` is such output.
pub(super) fn read_lines(
    text: &str,
    options: &Options,
    collector: &mut Collector,
) -> Outcome<bool> {
    let head: Vec<String> = table::head(text).lines().map(printable).collect();
    let lines = &mut text.lines().map(printable);
    if head.iter().any(|line| go::wrote(line)) {
        go::read(lines, options, collector)?;
    } else if head.iter().any(|line| libtest::wrote(line)) {
        libtest::read(lines, options, collector)?;
    } else if head.iter().any(|line| google::wrote(line)) {
        google::read_console(lines, options, collector)?;
    } else {
        // Whoever names the column of times has seen a table in it.
        let refusal = unsupported(text).filter(|_| options.time_columns.peek().is_none());
        return refusal.map_or(Ok(false), Err);
    }
    Ok(true)
}

/// Reads a tool's CSV, and says whether the table is one.
pub(super) fn read_csv(
    text: &str,
    layout: &Layout,
    options: &Options,
    collector: &mut Collector,
) -> Outcome<bool> {
    let has = |headings: &str| headings.split(' ').all(|heading| layout.find(heading).is_ok());
    if has("Benchmark Mode Score Unit") {
        jmh::read_csv(text, layout, options, collector)?;
    } else if has("name real_time time_unit error_occurred") {
        google::read_csv(text, layout, options, collector)?;
    } else if has("command median user system min max") || has("command time_wall_clock_median") {
        // Another time of it than the median is read as from any table.
        if options.time_columns.peek().is_some() {
            return Ok(false);
        }
        hyperfine::read_csv(text, layout, options, collector)?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

fn unsupported(text: &str) -> Option<Error> {
    let head = &text[..text.floor_char_boundary(table::HEAD_BYTES)];
    let (_, name, remedy) = UNSUPPORTED.iter().find(|(mark, ..)| head.contains(mark))?;
    Some(Error::new(format!("this is {name}, which is not read: {remedy}")))
}
