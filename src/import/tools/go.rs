//! The output of `go test -bench`.

use std::collections::HashSet;

use super::benchmark::{Benchmark, Benchmarks};
use crate::import::collector::Collector;
use crate::import::options::Options;
use crate::import::series::Figure;
use crate::import::text::Outcome;
use crate::import::vocabulary::{Role, role, words};

/// A larger number after a name is no count of processors.
const MAX_PROCS: usize = 512;

/// One run of a benchmark, which has no time if it failed.
struct Run {
    package: String,
    name: String,
    seconds: Option<f64>,
}

pub(super) fn wrote(line: &str) -> bool {
    let result = line.split_once(' ').filter(|(name, _)| name.starts_with("Benchmark"));
    result.is_some_and(|(_, figures)| seconds(figures).is_some())
        || line.starts_with("goarch: ")
        || line.starts_with("--- FAIL: Benchmark")
}

pub(super) fn read(
    lines: &mut dyn Iterator<Item = String>,
    options: &Options,
    collector: &mut Collector,
) -> Outcome {
    collector.tool = Some("go test");
    let (mut runs, mut package, mut died) = (Vec::<Run>::new(), String::new(), false);
    // What a benchmark prints comes between its name and its figures.
    let mut name = String::new();
    for line in lines {
        let (first, rest) = line.split_once(' ').unwrap_or((&line, ""));
        let is_named = first.starts_with("Benchmark");
        if is_named {
            name = first.into();
        }
        let mut push = |name: &str, seconds| {
            runs.push(Run { package: package.clone(), name: name.into(), seconds });
        };
        if let Some(seconds) = seconds(if is_named { rest } else { &line }) {
            push(&name, Some(seconds));
        } else if let Some(failed) = line.split_once("--- FAIL: ").map(|(_, name)| name) {
            // A failure is repeated for each benchmark that encloses it.
            let inner = format!("{}/", split_procs(failed).0);
            if failed.starts_with("Benchmark")
                && !runs
                    .iter()
                    .rev()
                    .take(1000)
                    .any(|run| run.seconds.is_none() && run.name.starts_with(&inner))
            {
                runs.push(Run { package: package.clone(), name: failed.into(), seconds: None });
            }
        } else if first == "pkg:" {
            package = rest.into();
        } else if let Some(skipped) = line.strip_prefix("--- SKIP: Benchmark") {
            collector.omit("no time, as it was skipped", &crate::tokens::quote(skipped));
        }
        died |= ["panic: ", "fatal error: ", "signal: ", "*** Test killed"]
            .iter()
            .any(|sign| line.contains(sign));
    }
    gather(&runs)?.collect(options, collector)?;
    if died { collector.abort(None, "the run ended in a panic, or was killed") } else { Ok(()) }
}

/// The time in `1000000  12.5 ns/op  8 B/op`, whose first number counts the iterations.
fn seconds(figures: &str) -> Option<f64> {
    let words: Vec<&str> = figures.split_whitespace().collect();
    let pairs = words.split_first().filter(|(iterations, _)| iterations.parse::<u64>().is_ok())?.1;
    let time = pairs.chunks_exact(2).find(|pair| pair[1] == "ns/op")?;
    Some(time[0].parse::<f64>().ok()? / 1e9)
}

/// A name and the number after its last dash, which is GOMAXPROCS unless that is 1.
fn split_procs(name: &str) -> (&str, Option<usize>) {
    let split = name.rsplit_once('-').and_then(|(stem, procs)| Some((stem, procs.parse().ok()?)));
    split.map_or((name, None), |(stem, procs)| (stem, Some(procs)))
}

fn gather(runs: &[Run]) -> Outcome<Benchmarks> {
    let timed = runs.iter().filter(|run| run.seconds.is_some()).map(|run| split_procs(&run.name));
    let counts: HashSet<Option<usize>> = timed.clone().map(|(_, procs)| procs).collect();
    // On one processor there is no suffix, and the 1000 of `Sort/size-1000` is a part of the name.
    let is_size = |(stem, procs): (&str, Option<usize>)| {
        let is_called_so = stem.contains('/')
            && stem.ends_with(char::is_alphabetic)
            && words(stem).pop().is_some_and(|word| matches!(role(&word), Role::Size(..=1)));
        procs.is_some_and(|procs| procs > MAX_PROCS || (is_called_so && counts.len() > 1))
    };
    let has_suffixes = !timed.clone().any(is_size);
    let mut benchmarks = Benchmarks::default();
    for Run { package, name, seconds } in runs {
        let (stem, procs) = split_procs(name);
        // The first call of a benchmark, which most failures end, has no suffix yet.
        let (stem, procs) =
            if has_suffixes && counts.contains(&procs) { (stem, procs) } else { (&name[..], None) };
        // Only a run with `-cpu 1,2,4` shows that the benchmark is meant to use them.
        let threads = procs.filter(|_| counts.len() > 1).unwrap_or(1);
        let new = || Benchmark {
            context: [package.clone(), String::new()],
            threads,
            ..Benchmark::named(
                stem.strip_prefix("Benchmark").unwrap_or(stem).trim_start_matches('_'),
            )
        };
        let at = benchmarks.entry(format!("{package} {stem} {threads}"), &new)?;
        benchmarks.list[at].figures.extend(seconds.map(Figure::Sample));
        benchmarks.list[at].failed |= seconds.is_none();
    }
    Ok(benchmarks)
}
