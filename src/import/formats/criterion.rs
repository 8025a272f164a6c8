//! The output folder of criterion.
//!
//! Its files are not a stable format, so whatever differs from that of release 0.8 is an error.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde_json::Value as Json;

use super::json;
use crate::import::collector::Collector;
use crate::import::names::{Benchmark, Benchmarks};
use crate::import::series::Figure;
use crate::import::text::{self, Error, Outcome, Setting, enumerate, quote, seconds_in};
use crate::import::values::{Unit, Value};

/// Deep enough for `target/criterion/GROUP/FUNCTION/VALUE/new` from a project's root.
const MAX_DEPTH: usize = 6;
const MAX_FOLDERS: usize = 50_000;

const MAX_FILE_BYTES: u64 = 64 << 20;

/// Results that lie further apart than this are hardly of one run.
const ONE_RUN: Duration = Duration::from_hours(24);

/// `benchmark.json`.
struct Id {
    group: String,
    function: Option<String>,
    value: Option<String>,
    throughput: Option<u64>,
}

pub(in crate::import) fn read(root: &Path, collector: &mut Collector) -> Outcome {
    collector.tool = Some("criterion");
    collector.say("Read each sample as the time of one call.".into());
    collector.options.file_states(&Unit::Time(1e-9));
    let folders = choose_baseline(root, runs_under(root)?, collector)?;
    let mut runs = Vec::new();
    for folder in &folders {
        let changed = |file: &str, why: Error| {
            let file = folder.strip_prefix(root).unwrap_or(folder).join(file);
            Error::new(format!("{}: {why}; criterion may have changed its format", file.display()))
        };
        let load = |file: &str| {
            json::documents(&read_text(&folder.join(file))?)
                .map(|mut all| all.pop().unwrap_or_default())
        };
        let id = load("benchmark.json").and_then(|json| Id::read(&json));
        let id = id.map_err(|why| changed("benchmark.json", why))?;
        let samples = load("sample.json").and_then(|json| per_call(&json));
        runs.push((id, samples.map_err(|why| changed("sample.json", why))?, other_unit(folder)));
    }
    let sized = sized_by_words(runs.iter().map(|run| &run.0).collect());
    let mut benchmarks = Benchmarks::default();
    for ((id, samples, unit), is_sized) in runs.into_iter().zip(sized) {
        let mut benchmark = id.benchmark(is_sized);
        let scale = if unit.is_some() { 1.0 } else { 1e9 };
        benchmark.values =
            samples.into_iter().map(|value| Value::Figure(Figure::sample(value / scale))).collect();
        if let Some(unit) = unit {
            collector.warn(&format!(
                "criterion measured {}, and no time: they are read as counts",
                quote(&unit)
            ));
            benchmark.label.counted = unit;
        }
        benchmarks.push(benchmark)?;
    }
    warn_of_ages(root, &folders, collector);
    benchmarks.collect(collector)
}

/// The folders under `root` that hold results, by name.
fn runs_under(root: &Path) -> Outcome<Vec<PathBuf>> {
    let (mut found, mut pending, mut seen) = (BTreeSet::new(), vec![(root.to_owned(), 0)], 0);
    let mut has_cbor = false;
    while let Some((folder, depth)) = pending.pop() {
        has_cbor |= folder.join("benchmark.cbor").exists();
        if ["benchmark.json", "sample.json"].iter().any(|file| folder.join(file).exists()) {
            found.insert(folder);
        } else if depth < MAX_DEPTH {
            let fail = |error: io::Error| Error::new(format!("{}: {error}", folder.display()));
            for entry in fs::read_dir(&folder).map_err(fail)? {
                let entry = entry.map_err(fail)?;
                if entry.file_type().map_err(fail)?.is_dir() {
                    pending.push((entry.path(), depth + 1));
                    seen += 1;
                }
            }
        }
        if seen > MAX_FOLDERS {
            let why = format!("more than the limit of {MAX_FOLDERS} folders: give criterion's own");
            return Err(Error::new(why));
        }
    }
    if found.is_empty() && has_cbor {
        return Err(Error::new(
            "these are results of cargo-criterion, which are not read: run `cargo bench`",
        ));
    }
    Ok(found.into_iter().collect())
}

/// Those `folders` that are of the baseline that was asked for, or else of the latest run, `new`.
fn choose_baseline(
    root: &Path,
    folders: Vec<PathBuf>,
    collector: &mut Collector,
) -> Outcome<Vec<PathBuf>> {
    let given = collector.options.baseline.get();
    let wanted = given.map_or("new", String::as_str);
    let is_wanted =
        |folder: &PathBuf| folder.ends_with(wanted) || (folder == root && given.is_none());
    let (chosen, others): (Vec<PathBuf>, Vec<PathBuf>) = folders.into_iter().partition(is_wanted);
    let names = others.iter().filter_map(|folder| folder.file_name()?.to_str());
    let mut names: BTreeSet<&str> = names.collect();
    if chosen.is_empty() {
        let why = format!(
            "this folder has no criterion results called {} (a benchmark.json and a sample.json)",
            quote(wanted)
        );
        let choices = names.iter().map(|&name| Setting::Baseline(name.into())).collect();
        let others = enumerate(names.into_iter().map(quote).collect());
        let others = if others.is_empty() { others } else { format!("; it has {others}") };
        return Err(Error::new(why + &others).offering(choices));
    }
    let present: HashSet<_> = chosen.iter().map(|folder| folder.parent()).collect();
    let absent = others.iter().map(|folder| folder.parent()).filter(|p| !present.contains(p));
    let absent: BTreeSet<&Path> = absent.flatten().collect();
    if !absent.is_empty() {
        let name = |path: &Path| quote(&path.strip_prefix(root).unwrap_or(path).to_string_lossy());
        let names = enumerate(absent.into_iter().map(name).collect());
        collector.warn(&format!("these have results only in another baseline: {names}"));
    }
    // criterion keeps `base` by itself.
    names.remove("base");
    if given.is_none() && !names.is_empty() {
        let names = enumerate(names.into_iter().map(quote).collect());
        collector.warn(&format!("the latest run is read; for the saved {names}, give --baseline"));
    }
    Ok(chosen)
}

fn read_text(file: &Path) -> Outcome<String> {
    text::read_all(File::open(file)?, MAX_FILE_BYTES)
}

/// `sample.json` has the calls in each batch, and what the whole batch took.
fn per_call(sample: &Json) -> Outcome<Vec<f64>> {
    let (calls, totals) = (json::numbers(&sample["iters"])?, json::numbers(&sample["times"])?);
    if totals.is_empty() || totals.len() != calls.len() || calls.iter().any(|&calls| calls < 1.0) {
        return Err(Error::new("`times` and `iters` do not describe batches of calls"));
    }
    Ok(totals.iter().zip(calls).map(|(total, calls)| total / calls).collect())
}

/// What was measured, if not time. The JSON never says; `raw.csv` and the report do, where they
/// exist.
fn other_unit(folder: &Path) -> Option<String> {
    let from_csv = || {
        let csv = read_text(&folder.join("raw.csv")).ok()?;
        Some(csv.lines().nth(1)?.rsplit(',').nth(1)?.to_owned())
    };
    let from_report = || {
        let page = read_text(&folder.with_file_name("report").join("index.html")).ok()?;
        let cell = page.split_once("<td>Mean</td>")?.1.split_once('>')?.1.split_once('<')?.0;
        Some(cell.trim_start_matches(|c: char| !c.is_alphabetic()).trim().to_owned())
    };
    from_csv().or_else(from_report).filter(|unit| !unit.is_empty() && seconds_in(unit).is_none())
}

/// criterion never deletes the results of a benchmark that no longer runs.
fn warn_of_ages(root: &Path, folders: &[PathBuf], collector: &mut Collector) {
    let written = |folder: &PathBuf| fs::metadata(folder.join("sample.json")).ok()?.modified().ok();
    let times: Vec<(SystemTime, &PathBuf)> =
        folders.iter().filter_map(|f| Some((written(f)?, f))).collect();
    let (Some(&(first, oldest)), Some(&(last, _))) = (times.iter().min(), times.iter().max())
    else {
        return;
    };
    if let Some(span) = last.duration_since(first).ok().filter(|&span| span > ONE_RUN) {
        let name = oldest.strip_prefix(root).unwrap_or(oldest).parent().unwrap_or(oldest);
        collector.warn(&format!(
            "{} is {} older than the newest results, and may be of other code: delete it, or \
             run it again",
            quote(&name.to_string_lossy()),
            crate::units::plural(span.as_secs() / ONE_RUN.as_secs(), "day")
        ));
    }
}

/// For each benchmark, whether its value is only a word for its throughput, as `tiny` and `huge`
/// are.
fn sized_by_words(ids: Vec<&Id>) -> Vec<bool> {
    let mut functions = HashMap::<_, (usize, HashSet<u64>)>::new();
    for id in &ids {
        let (count, amounts) = functions.entry((&id.group, &id.function)).or_default();
        let is_word = id.value.as_ref().is_some_and(|value| !value.contains(char::is_numeric));
        *count += 1;
        amounts.extend(id.throughput.filter(|_| is_word));
    }
    let is_sized = |id: &&Id| {
        let (count, amounts) = &functions[&(&id.group, &id.function)];
        *count > 1 && amounts.len() == *count
    };
    ids.iter().map(is_sized).collect()
}

impl Id {
    fn read(json: &Json) -> Outcome<Self> {
        // A key that may be null must still be there.
        let optional = |key: &str| match json.get(key) {
            Some(Json::Null) => Ok(None),
            _ => json::text(json, key).map(|text| Some(text.to_owned())),
        };
        // `{"Bytes": 8}`, or `{"ElementsAndBytes": {"elements": 1, "bytes": 8}}`.
        let amount = json["throughput"].as_object().and_then(|kinds| kinds.values().next());
        Ok(Self {
            group: json::text(json, "group_id")?.into(),
            function: optional("function_id")?,
            value: optional("value_str")?,
            throughput: amount.and_then(|amount| amount.as_u64().or(amount["elements"].as_u64())),
        })
    }

    fn benchmark(self, without_value: bool) -> Benchmark {
        let mut benchmark = Benchmark::named(&self.group);
        benchmark.experiment_bytes = benchmark.name.text.len();
        let parts = [self.function, self.value.filter(|_| !without_value)];
        parts.iter().flatten().for_each(|part| benchmark.name.push_path(part));
        self.throughput.into_iter().for_each(|amount| benchmark.name.push_throughput(amount));
        benchmark
    }
}
