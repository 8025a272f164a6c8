//! What criterion prints: `sort/1000   time:   [26.0 µs 26.2 µs 26.5 µs]`.

use super::{libtest, numbered_lines};
use crate::import::collector::Collector;
use crate::import::names::{Benchmark, Benchmarks};
use crate::import::series::Figure;
use crate::import::text::{Outcome, quote, seconds_in};
use crate::import::values::{Unit, Value};
use crate::results::Reason;

pub(super) fn wrote(line: &str) -> bool {
    estimate(line).is_some()
}

pub(super) fn read(text: &str, collector: &mut Collector) -> Outcome {
    collector.tool = Some("criterion");
    // A long name has a line of its own.
    let (mut benchmarks, mut above) = (Benchmarks::default(), String::new());
    for (number, line) in numbered_lines(text) {
        if let Some((name, figure)) = estimate(&line) {
            let name = if name.is_empty() { &above } else { name };
            benchmarks
                .entry(name.into(), &|| Benchmark::named(name))?
                .values
                .push(Value::Figure(figure));
        } else if libtest::tells_of_failure(&line) {
            collector
                .add_file_gap(Reason::Halted, &format_args!("line {number} ({})", quote(&line)));
        } else if line.contains("time:   [") && !line.contains('%') {
            collector.add_file_gap(Reason::Unreadable, &format_args!("line {number}"));
        } else if !line.is_empty() {
            above = line;
        }
    }
    collector.say("Read criterion's estimates of the time of one call.".into());
    benchmarks.collect(collector)
}

fn estimate(line: &str) -> Option<(&str, Figure)> {
    let (name, times) = line.split_once("time:")?;
    let words: Vec<&str> = times.trim().strip_prefix('[')?.strip_suffix(']')?.split(' ').collect();
    let seconds =
        |pair: &[&str; 2]| Some(Unit::Time(seconds_in(pair[1])?).apply(pair[0].parse().ok()?));
    let ([low, middle, high], []) = words.as_chunks() else { return None };
    Some((name.trim(), Figure::sample(seconds(middle)?).between(seconds(low)?, seconds(high)?)))
}
