//! The output of `go test -bench`.

use std::collections::HashSet;

use crate::import::collector::Collector;
use crate::import::names::{Benchmark, Benchmarks};
use crate::import::text::table::Notation;
use crate::import::text::{Mark, Outcome, printable, quote};
use crate::import::values::{Unit, Value};
use crate::results::Reason;

/// A larger number after a name is no count of processors.
const MAX_PROCESSORS: usize = 512;

const NANOSECONDS: Unit = Unit::Time(1e-9);

/// How Go says that the test program failed or died.
const DEATHS: [&str; 7] = [
    "panic: ",
    "fatal error: ",
    "signal: ",
    "*** Test killed",
    "exit status ",
    "FAIL ",
    "--- FAIL: ",
];

/// One run of a benchmark.
struct Run {
    package: String,
    name: String,
    value: Value,
}

pub(super) fn wrote(line: &str) -> bool {
    line.starts_with("Benchmark") && time(line).is_some()
        || line.starts_with("goarch: ")
        || line.starts_with("--- FAIL: Benchmark")
}

pub(super) fn read(text: &str, collector: &mut Collector) -> Outcome {
    collector.tool = Some("go test");
    collector.options.file_states(&NANOSECONDS);
    let (mut runs, mut package) = (Vec::<Run>::new(), String::new());
    // Go prints a name and a tab, runs the benchmark, and then prints its figures. Whatever the
    // benchmark prints itself comes before the name, or between the name and the figures.
    let (mut is_running, mut is_explained) = (false, false);
    for (number, raw) in (1..).zip(text.lines()) {
        let line = printable(raw);
        let first = line.split(' ').next().unwrap_or("");
        let verdict =
            ["--- FAIL: Benchmark", "--- SKIP: Benchmark"].map(|mark| line.split_once(mark));
        let mut push = |name: &str, reason| {
            runs.push(Run {
                package: package.clone(),
                name: name.into(),
                value: Value::Gap(reason),
            });
        };
        if first.contains(".go:") || line.starts_with("--- BENCH: ") {
            continue;
        } else if let [Some((_, name)), _] | [_, Some((_, name))] = verdict {
            let name = format!("Benchmark{}", name.split(' ').next().unwrap_or(name));
            let reason = if verdict[0].is_some() { Reason::Failed } else { Reason::Blank };
            push(&name, reason);
            drop_repeats(&mut runs, is_running);
            (is_running, is_explained) = (false, is_explained || reason.is_failure());
            continue;
        } else if let Some(name) = line.strip_prefix("pkg: ") {
            (package, is_explained) = (name.into(), false);
            continue;
        }
        let has_figures =
            line.split(' ').skip(1).any(|word| word.parse::<u64>().is_ok()) && line.contains('/');
        let started = raw.split_once('\t').map_or(first, |(name, _)| name.trim_end());
        if let Some(at) = started.find("Benchmark")
            && !started[at..].contains(' ')
            && (raw.contains('\t') || has_figures)
        {
            push(&printable(&started[at..]), Reason::Blank);
            is_running = true;
        }
        let is_death = DEATHS.iter().any(|sign| {
            line.starts_with(sign) || is_running && sign.starts_with("panic") && line.contains(sign)
        }) || line == "FAIL";
        match (runs.last_mut().filter(|_| is_running), time(&line)) {
            (Some(run), Some(value)) => (run.value, is_running) = (value, false),
            (None, Some(_)) => {
                collector.add_file_gap(Reason::Unreadable, &format_args!("line {number}"))
            }
            (Some(run), None) if is_death => {
                (run.value, is_running, is_explained) = (Value::Gap(Reason::Failed), false, true)
            }
            (None, None) if is_death && !is_explained => {
                collector.add_file_gap(
                    Reason::Halted,
                    &format_args!("line {number} ({})", quote(&line)),
                );
                is_explained = true;
            }
            // A benchmark may report a metric of its own in place of the time.
            (Some(_), None) if has_figures && first.contains("Benchmark") => is_running = false,
            _ => {}
        }
    }
    collector.say("Read `ns/op`.".into());
    gather(&runs)?.collect(collector)
}

/// Keeps only one run for the failure or skip that was pushed last. The benchmark may have been
/// noted when it started, and Go repeats a failure for each benchmark that encloses the one that
/// failed.
fn drop_repeats(runs: &mut Vec<Run>, was_running: bool) {
    let Some(last) = runs.pop() else { return };
    let name = split_suffix(&last.name).0;
    runs.pop_if(|run| was_running && split_suffix(&run.name).0 == name);
    let inner = format!("{name}/");
    if !runs
        .iter()
        .rev()
        .take(1000)
        .any(|run| matches!(run.value, Value::Gap(_)) && run.name.starts_with(&inner))
    {
        runs.push(last);
    }
}

/// The time in `1000000  12.5 ns/op  8 B/op`.
fn time(line: &str) -> Option<Value> {
    let text = line.split_once(" ns/op")?.0.split_whitespace().next_back()?;
    let step = Notation::new(Some(Mark::Point), &[], &[], None).step(text);
    Some(NANOSECONDS.value(text.parse().ok().filter(|time: &f64| time.is_finite())?, step))
}

/// A name and the number after its last dash.
fn split_suffix(name: &str) -> (&str, Option<usize>) {
    let split = name.rsplit_once('-').and_then(|(stem, suffix)| Some((stem, suffix.parse().ok()?)));
    split.map_or((name, None), |(stem, suffix)| (stem, Some(suffix)))
}

/// The suffixes that are GOMAXPROCS. Go adds none on one processor, so the 8 of `Sort/cutoff-8`
/// is the benchmark's own unless something shows otherwise.
fn processors(names: &HashSet<&str>) -> HashSet<usize> {
    let split = || names.iter().map(|name| split_suffix(name));
    let suffixes: HashSet<Option<usize>> = split().map(|(_, suffix)| suffix).collect();
    let mut seen = HashSet::new();
    let is_added = |&(stem, suffix): &(&str, Option<usize>)| {
        let is_repeated = !seen.insert(stem.to_owned());
        // The name of a Go function has no dash in it.
        suffixes.len() == 1
            || !stem.contains('/')
            || names.contains(stem) && suffix.is_some()
            || is_repeated && stem.ends_with(char::is_numeric)
    };
    let stems: HashSet<&str> = split()
        .filter(|(_, suffix)| suffix.is_some())
        .filter(is_added)
        .map(|(stem, _)| stem)
        .collect();
    let added = split().filter(|(stem, _)| stems.contains(stem)).filter_map(|(_, suffix)| suffix);
    added.filter(|count| (2..=MAX_PROCESSORS).contains(count)).collect()
}

fn gather(runs: &[Run]) -> Outcome<Benchmarks> {
    let timed = runs.iter().filter(|run| matches!(run.value, Value::Figure(_)));
    let names: HashSet<&str> = timed.map(|run| &*run.name).collect();
    let processors = processors(&names);
    let split = |name| match split_suffix(name) {
        (stem, Some(count)) if processors.contains(&count) => (stem, count),
        _ => (name, 1),
    };
    // Only a run with `-cpu 1,2,4` shows that the benchmark is meant to use the processors.
    let varies = names.iter().map(|name| split(name).1).collect::<HashSet<_>>().len() > 1;
    let mut benchmarks = Benchmarks::default();
    for Run { package, name, value } in runs {
        let (stem, count) = split(name);
        let threads = if varies { count } else { 1 };
        let name = stem.strip_prefix("Benchmark").unwrap_or(stem).trim_start_matches('_');
        let new = || Benchmark {
            context: [package.clone(), String::new()],
            ..Benchmark::named(name).on_threads(threads)
        };
        benchmarks.entry(format!("{package} {stem} {threads}"), &new)?.values.push(*value);
    }
    Ok(benchmarks)
}
