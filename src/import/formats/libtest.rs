//! The `bench:` lines of Rust's test harness, which criterion and bencher print too.

use super::numbered_lines;
use crate::import::collector::Collector;
use crate::import::names::{Benchmark, Benchmarks};
use crate::import::series::Figure;
use crate::import::text::{Error, Mark, Number, Outcome, quote};
use crate::import::values::{Unit, Value};
use crate::results::Reason;

pub(super) fn wrote(line: &str) -> bool {
    (line.starts_with("test ") || line.starts_with("bench:"))
        && line.contains("bench:")
        && line.contains("/iter")
}

/// Whether cargo or a Rust program says in `line` that the run went wrong.
pub(super) fn tells_of_failure(line: &str) -> bool {
    let signs = [
        "error: bench failed",
        "error: could not compile",
        "test result: FAILED",
        "process didn't exit successfully",
    ];
    signs.iter().any(|sign| line.contains(sign))
        || line.contains("thread 'main'") && line.contains(" panicked at ")
}

pub(super) fn read(text: &str, collector: &mut Collector) -> Outcome {
    collector.tool = Some("libtest");
    collector.options.file_states(&Unit::Time(1e-9));
    let (mut benchmarks, mut program) = (Benchmarks::default(), String::new());
    // What a benchmark prints comes between its name and its result.
    let (mut running, mut is_explained) = (None::<String>, false);
    let mut finish = |program: &str, name: Option<String>, value: Value| -> Outcome {
        let Some(name) = name else { return Ok(()) };
        let new =
            || Benchmark { context: [program.into(), String::new()], ..Benchmark::named(&name) };
        benchmarks.entry(format!("{program} {name}"), &new)?.values.push(value);
        Ok(())
    };
    for (number, line) in numbered_lines(text) {
        let mut result = &*line;
        if let Some(next) = line.strip_prefix("Running ") {
            finish(&program, running.take(), Value::Gap(Reason::Blank))?;
            (program, is_explained) = (next.split(" (").next().unwrap_or(next).into(), false);
        } else if let Some((name, rest)) =
            line.split_once("test ").and_then(|(_, rest)| rest.split_once(" ..."))
        {
            finish(&program, running.replace(name.trim().into()), Value::Gap(Reason::Blank))?;
            result = rest.trim();
        }
        if let Some((_, time)) =
            result.split_once("bench:").filter(|(_, time)| time.contains("/iter"))
        {
            let no_time =
                || Error::at(number, format!("{} is not a time in ns/iter", quote(time.trim())));
            if running.is_none() {
                collector.add_file_gap(Reason::Unreadable, &format_args!("line {number}"));
            }
            finish(&program, running.take(), Value::Figure(figure(time).ok_or_else(no_time)?))?;
        } else if result == "ok" || result.starts_with("ignored") {
            running = None;
        } else if result.starts_with("FAILED") || tells_of_failure(&line) {
            if running.is_none() && !is_explained {
                collector.add_file_gap(
                    Reason::Halted,
                    &format_args!("line {number} ({})", quote(&line)),
                );
            }
            finish(&program, running.take(), Value::Gap(Reason::Failed))?;
            is_explained = true;
        }
    }
    finish(&program, running, Value::Gap(Reason::Blank))?;
    collector.say("Read the medians in ns/iter.".into());
    benchmarks.collect(collector)
}

/// `1,000.50 ns/iter (+/- 20.00)`: a median, and the range from the least to the most.
fn figure(text: &str) -> Option<Figure> {
    let seconds = |text: &str| Some(Number::parse(text.trim(), Mark::Point).ok()?.to_f64() / 1e9);
    let (median, rest) = text.split_once("ns/iter")?;
    let range = rest.split_once("+/-").and_then(|(_, rest)| seconds(rest.split(')').next()?));
    let step = if median.contains('.') { 1e-11 } else { 1e-9 };
    Some(Figure::sample(seconds(median)?).rounded(step).within(range.unwrap_or(0.0) / 2.0))
}
