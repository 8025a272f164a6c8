//! The `bench:` lines of Rust's test harness, which criterion and bencher print too.

use super::benchmark::{Benchmark, Benchmarks};
use crate::import::collector::Collector;
use crate::import::options::Options;
use crate::import::series::Figure;
use crate::import::text::{Error, Mark, Number, Outcome, quote};

pub(super) fn wrote(line: &str) -> bool {
    line.starts_with("test ") && line.contains(" ... bench:")
}

pub(super) fn read(
    lines: &mut dyn Iterator<Item = String>,
    options: &Options,
    collector: &mut Collector,
) -> Outcome {
    collector.tool = Some("libtest");
    let (mut benchmarks, mut program, mut died) = (Benchmarks::default(), String::new(), false);
    for (number, line) in (1..).zip(lines) {
        if let Some(running) = line.strip_prefix("Running ") {
            program = running.split(" (").next().unwrap_or(running).into();
        }
        died |= line.contains("process didn't exit successfully") && line.contains("signal");
        let Some((name, result)) = line.strip_prefix("test ").and_then(|l| l.split_once(" ... "))
        else {
            continue;
        };
        let figure = match result.strip_prefix("bench:") {
            Some(time) => Some(figure(time).ok_or_else(|| {
                Error::at(number, format!("{} is not a time in ns/iter", quote(time.trim())))
            })?),
            None if result.starts_with("FAILED") => None,
            None => continue,
        };
        let new = || Benchmark {
            context: [program.clone(), String::new()],
            ..Benchmark::named(name.trim())
        };
        let at = benchmarks.entry(format!("{program} {}", name.trim()), &new)?;
        benchmarks.list[at].figures.extend(figure);
        benchmarks.list[at].failed |= figure.is_none();
    }
    benchmarks.collect(options, collector)?;
    if died { collector.abort(None, "the run was ended by a signal") } else { Ok(()) }
}

/// `1,000.50 ns/iter (+/- 20.00)`: a median, and the range from the least to the most.
fn figure(text: &str) -> Option<Figure> {
    let seconds = |text: &str| Some(Number::parse(text.trim(), Mark::Point).ok()?.to_f64() / 1e9);
    let (median, rest) = text.split_once("ns/iter")?;
    let range = rest.split_once("+/-").and_then(|(_, rest)| seconds(rest.split(')').next()?));
    Some(Figure::around(seconds(median)?, range.unwrap_or(0.0) / 2.0))
}
