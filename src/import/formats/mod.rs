//! The formats that timings come in, one a file, and how each is recognised.
//!
//! A reader only takes its format apart. It gives tables, whose columns `roles` then sorts out, or
//! benchmarks, in whose names `names` finds n. To add a format, write its reader and list it in
//! [`read`].

mod blocks;
pub(super) mod criterion;
mod criterion_console;
mod delimited;
mod divan;
mod go;
mod google;
mod hyperfine;
mod jmh;
pub(super) mod json;
mod json_records;
mod libtest;
mod log;
mod log_line;
mod markdown;
mod pattern;
mod pattern_syntax;
mod pytest;
mod sections;
mod sheet;
mod template;

use std::borrow::Cow;

pub(crate) use pattern::Pattern;

use super::collector::Collector;
use super::roles;
use super::table::Table;
use super::text::table::head;
use super::text::{Error, Outcome, printable};

/// Whether a line is one that only a certain tool prints, and the reader of that tool's output.
type Console = (fn(&str) -> bool, fn(&str, &mut Collector) -> Outcome);

const CONSOLES: [Console; 6] = [
    (go::wrote, go::read),
    (libtest::wrote, libtest::read),
    (google::wrote, google::read_console),
    (criterion_console::wrote, criterion_console::read),
    (jmh::wrote, jmh::read_console),
    (divan::wrote, divan::read),
];

/// Formats that are known and not read: a text that marks one, its name, and what would work.
const UNSUPPORTED: [(&str, &str, &str); 12] = [
    ("\"HostEnvironmentInfo\"", "the JSON of BenchmarkDotNet", "give its Markdown or CSV report"),
    ("\"median(elapsed)\"", "the JSON of nanobench", "give the table that it prints"),
    ("\"perf_version\"", "the JSON of pyperf", TABLE),
    ("\"warmups\": [", "the JSON of pyperf", TABLE),
    ("\"result_columns\"", "the JSON of asv", TABLE),
    ("\"Action\":", "the output of `go test -json`", "leave out -json"),
    ("\"benchmark-complete\"", "the JSON of cargo-criterion", FOLDER),
    ("\"point_estimate\"", "one file of criterion", FOLDER),
    ("\"sampling_mode\"", "one file of criterion", FOLDER),
    ("<BenchmarkResults", "the XML of Catch2", TABLE),
    (" sec/op ", "the output of benchstat", "give that of `go test -bench` itself"),
    ("Time (mean ± σ)", "the console output of hyperfine", "run it with --export-json"),
];
const TABLE: &str = "save the timings as a table with the columns variant, n and seconds";
const FOLDER: &str = "give the folder target/criterion that `cargo bench` writes";

/// Hands the timings in `text` to `collector`.
pub(super) fn read(text: &str, collector: &mut Collector) -> Outcome {
    if text.trim_matches(crate::tokens::is_space).is_empty() {
        return Err(Error::new("there are no timings: it is empty"));
    } else if let Some(pattern) = collector.options.pattern.get() {
        return roles::read(vec![pattern.table(text, collector)?], collector);
    }
    let start = &text[..text.floor_char_boundary(super::text::table::HEAD_BYTES)];
    let unsupported = UNSUPPORTED.iter().find(|(mark, ..)| start.contains(mark));
    let unsupported = unsupported.map(|(_, name, remedy)| {
        Error::new(format!("this is {name}, which is not read: {remedy}"))
    });
    if let Some(json) = json::within(text) {
        return unsupported.map_or_else(|| read_json(json, collector), Err);
    }
    let lines: Vec<String> = head(text).lines().map(printable).collect();
    if let Some((_, read)) = CONSOLES.iter().find(|(wrote, _)| lines.iter().any(|line| wrote(line)))
    {
        return read(text, collector);
    }
    let text = &*without_boxes(text);
    let mut tables = markdown::tables(text, collector)?;
    if tables.is_empty() {
        unsupported.map_or(Ok(()), Err)?;
        tables = tables_or_log(google::without_context(text), collector)?;
    }
    let Some(first) = tables.first() else {
        return Err(Error::new(
            "found no timings. Give rows with a size and a time, such as `1000,0.25`, or describe \
             a line of a log, as in --pattern 'size {n}: {time} ms'",
        ));
    };
    let has = |headings: &str| headings.split(' ').all(|heading| first.find(heading).is_ok());
    // Any time of hyperfine's but the median is read as from any other table.
    let wants_median = collector.options.time_columns.peek().is_none();
    let read_sheet = match () {
        () if has("Benchmark Mode Score Unit") => jmh::read_csv,
        () if has("name real_time time_unit error_occurred") => google::read_csv,
        () if wants_median
            && (has("command median user system min max")
                || has("command time_wall_clock_median")) =>
        {
            hyperfine::read_csv
        }
        () => return roles::read(tables, collector),
    };
    read_sheet(&sheet::joined(tables)?, collector)
}

fn read_json(text: &str, collector: &mut Collector) -> Outcome {
    let documents = json::documents(text)?;
    let [json] = &documents[..] else {
        return roles::read(vec![json_records::table(text)?], collector);
    };
    let has = |pointer: &str| json.pointer(pointer).is_some();
    if has("/0/primaryMetric") {
        jmh::read_json(json, collector)
    } else if has("/machine_info") && has("/benchmarks") {
        pytest::read(json, collector)
    } else if has("/results/0/command") {
        hyperfine::read_json(json, collector)
    } else if has("/benchmarks/0/name") && (has("/context") || has("/benchmarks/0/real_time")) {
        google::read_json(json, collector)
    } else {
        drop(documents);
        roles::read(vec![json_records::table(text)?], collector)
    }
}

/// Lines with words between their numbers are a log, unless a header makes them a table.
fn tables_or_log(
    (text, first_line): (&str, u64),
    collector: &mut Collector,
) -> Outcome<Vec<Table>> {
    if log::is_log(head(text)) && !delimited::has_header(head(text)) {
        let table = log::table(text, collector)?;
        if table.rows() > 0 {
            return Ok(vec![table]);
        }
    }
    delimited::tables(text, first_line, collector)
}

/// `text` with bars and dashes for the lines that a table is drawn with.
fn without_boxes(text: &str) -> Cow<'_, str> {
    let plain = |c: char| match c {
        '│' | '┃' | '║' => '|',
        '─'..='╿' => '-',
        _ => c,
    };
    if text.contains(['│', '┃', '║']) {
        text.chars().map(plain).collect()
    } else {
        text.into()
    }
}

/// The lines of a tool's output with their numbers, without colour codes and outer spaces.
fn numbered_lines(text: &str) -> impl Iterator<Item = (u64, String)> {
    (1..).zip(text.lines().map(printable))
}
