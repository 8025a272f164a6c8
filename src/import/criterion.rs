//! The output folder of criterion.
//!
//! Its files are not a stable format, so whatever differs from that of release 0.8 is an error.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::collector::{Collector, Label, Time};
use super::{MAX_BYTES, Outcome, from_json, parameters};
use crate::import::text::{self, Error, quote};
use crate::results::Measurement;

/// Deep enough for `target/criterion/GROUP/FUNCTION/VALUE/new` from a project's root.
const MAX_DEPTH: usize = 6;
const MAX_FOLDERS: usize = 50_000;

/// `benchmark.json`. A key that may be null must still be there.
#[derive(Deserialize)]
struct Benchmark {
    group_id: String,
    #[serde(deserialize_with = "Option::deserialize")]
    function_id: Option<String>,
    #[serde(deserialize_with = "Option::deserialize")]
    value_str: Option<String>,
    throughput: Option<Throughput>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Throughput {
    elements: Option<u64>,
    bytes: Option<u64>,
}

/// `sample.json`: the calls in each batch, and the nanoseconds that the whole batch took.
#[derive(Deserialize)]
struct Sample {
    iters: Vec<f64>,
    times: Vec<f64>,
}

pub(super) fn read(root: &Path) -> Outcome<Vec<Measurement>> {
    let folders = latest_runs(root)?;
    if folders.is_empty() {
        return Err(Error::new(
            "this folder has no criterion results (new/benchmark.json and new/sample.json), or \
             criterion has changed its format",
        ));
    }
    let mut collector = Collector::new("criterion");
    collector.tool = Some("criterion");
    for folder in folders {
        let place = folder.strip_prefix(root).unwrap_or(&folder);
        let changed = |file: &str, why: Error| {
            let file = place.join(file);
            Error::new(format!("{}: {why}; criterion may have changed its format", file.display()))
        };
        let benchmark: Benchmark =
            load(&folder.join("benchmark.json")).map_err(|why| changed("benchmark.json", why))?;
        let samples = load(&folder.join("sample.json")).and_then(Sample::seconds);
        let samples = samples.map_err(|why| changed("sample.json", why))?;
        let place = quote(&place.parent().unwrap_or(place).to_string_lossy());
        let Some((label, n)) = benchmark.identify() else {
            collector.omit("no size in its name or throughput", &place);
            continue;
        };
        samples
            .into_iter()
            .try_for_each(|time| collector.add(&label, n, Time::Sample(time), &place))?;
    }
    collector.finish()
}

/// The `new` folders under `root`, by name. Beside them lie older baselines, which are not wanted.
fn latest_runs(root: &Path) -> Outcome<Vec<PathBuf>> {
    let (mut found, mut pending, mut seen) = (Vec::new(), vec![(root.to_owned(), 0)], 0);
    while let Some((folder, depth)) = pending.pop() {
        let has_results = ["benchmark.json", "sample.json"].iter().any(|f| folder.join(f).exists());
        if has_results && (depth == 0 || folder.ends_with("new")) {
            found.push(folder);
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
    found.sort();
    Ok(found)
}

fn load<T: DeserializeOwned>(file: &Path) -> Outcome<T> {
    from_json(&text::read_all(File::open(file)?, MAX_BYTES)?, "as criterion 0.8 writes it")
}

impl Sample {
    fn seconds(self) -> Outcome<Vec<f64>> {
        let paired = !self.times.is_empty() && self.times.len() == self.iters.len();
        if !paired || self.iters.iter().any(|&calls| calls < 1.0) {
            return Err(Error::new("`times` and `iters` do not describe batches of calls"));
        }
        Ok(self.times.iter().zip(self.iters).map(|(total, calls)| total / calls / 1e9).collect())
    }
}

impl Benchmark {
    /// The series and size. That is the number at the end of the name, or else the throughput.
    fn identify(self) -> Option<(Label, u64)> {
        let Self { group_id, function_id, value_str, throughput } = self;
        let mut parts: Vec<String> =
            [Some(group_id), function_id, value_str].into_iter().flatten().collect();
        let throughput = throughput.and_then(|amount| amount.elements.or(amount.bytes));
        let last = parts.last_mut()?;
        let (stem, end) = match last.rsplit_once([' ', '/', '_', '-', '=', ':']) {
            Some(split) if parameters::size(last).is_none() => split,
            _ => ("", last.as_str()),
        };
        let named = parameters::size(end);
        if named.is_some() {
            last.truncate(stem.len());
        }
        let n = named.or(throughput)?;
        parts.retain(|part| !part.is_empty());
        let experiment = parts.first().cloned().unwrap_or_default();
        let variant = if parts.len() > 1 { parts[1..].join("/") } else { experiment.clone() };
        Some((Label { experiment, variant, ..Label::default() }, n))
    }
}
