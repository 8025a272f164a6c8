//! Results files: one for each experiment and input kind, with a history of those replaced.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::file::write_whole;
use super::folder::{Folder, read_start, slug};
use super::{FORMAT, Measurement, Point, Results, Series};
use crate::error::Error;
use crate::units;

/// Twenty times the file for a million samples.
const MAX_FILE_BYTES: u64 = 512 << 20;

/// Above whatever an import accepts, and far enough from overflow for any ratio.
const MAX_SECONDS: f64 = 1e30;

/// What tells a results file from other JSON.
#[derive(Deserialize)]
struct Envelope {
    format: Option<serde_json::Value>,
    experiments: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Saved {
    experiments: Vec<Measurement>,
}

/// Reads results from JSON text. The derived figures are still to be worked out.
pub(crate) fn parse(text: &str) -> Result<Results, String> {
    let text = text.trim_start_matches('\u{feff}');
    let damaged = |error: serde_json::Error| format!("damaged, or not a results file: {error}");
    let envelope: Envelope = serde_json::from_str(text).map_err(damaged)?;
    match envelope.format.and_then(|format| format.as_u64()) {
        Some(format) if format > FORMAT.into() => {
            return Err(format!(
                "results of format {format}, from a newer recurve (this one reads up to format \
                 {FORMAT}): upgrade to open them"
            ));
        }
        Some(1..) if envelope.experiments.is_some() => {}
        _ => return Err("not a results file: it has no `format` and `experiments`".into()),
    }
    let Saved { experiments } = serde_json::from_str(text).map_err(damaged)?;
    let mut results = Results::new(experiments);
    for measurement in &mut results.experiments {
        tidy(measurement).map_err(|flaw| format!("damaged: {flaw}"))?;
    }
    Ok(results)
}

/// Puts the points in order, and refuses figures that no run could give. If samples were removed by
/// hand, the lists with one entry for each sample no longer match, and are dropped.
pub(crate) fn tidy(measurement: &mut Measurement) -> Result<(), String> {
    for series in &mut measurement.series {
        series.recover_gap();
        series.points.sort_by_key(|point| point.n);
        for point in
            series.points.iter_mut().chain(&mut series.copies).chain(&mut series.on_one_thread)
        {
            let lists = [&mut point.rounds, &mut point.batches, &mut point.speed_probes_ns];
            lists
                .into_iter()
                .filter(|list| list.len() != point.samples_s.len())
                .for_each(Vec::clear);
            if point.cpu_samples_s.len() != point.samples_s.len() {
                point.cpu_samples_s.clear();
            }
        }
        if let Some(counts) = &mut series.counts {
            counts.points = by_size(&counts.points, |count| count.n);
        }
        if let Some(executed) = &mut series.instructions {
            executed.points = by_size(&executed.points, |executed| executed.n);
        }
        if let Some(memory) = &mut series.memory {
            memory.points = by_size(&memory.points, |peak| peak.n);
        }
        let twice = series.points.windows(2).find(|pair| pair[0].n == pair[1].n);
        let flaw = twice.map(|pair| (pair[0].n, "the size comes twice")).or_else(|| {
            let mut points =
                series.points.iter().chain(&series.copies).chain(&series.on_one_thread);
            points.find_map(|point| Some((point.n, flaw_of(point)?)))
        });
        if let Some((n, flaw)) = flaw {
            return Err(format!("in {}, {} at n = {n}, {flaw}", measurement.name, series.variant));
        }
    }
    Ok(())
}

/// In the order of sizes, with the last figure for each.
fn by_size<T: Copy>(points: &[T], n: fn(&T) -> u64) -> Vec<T> {
    let mut places = BTreeMap::new();
    places.extend(points.iter().map(n).zip(0..));
    places.into_values().map(|place: usize| points[place]).collect()
}

fn flaw_of(point: &Point) -> Option<&'static str> {
    if point
        .samples_s
        .iter()
        .chain([&point.median_s])
        .any(|time| !(0.0..=MAX_SECONDS).contains(time))
    {
        Some("a time is negative or absurd")
    } else if point.samples_s.is_empty() && point.median_s == 0.0 {
        Some("there are neither samples nor a median")
    } else {
        None
    }
}

fn read_text(path: &Path) -> Result<String, Error> {
    let size = fs::metadata(path).map_err(|error| Error::file(path, error))?.len();
    if size > MAX_FILE_BYTES {
        let limit = units::bytes(MAX_FILE_BYTES);
        return Err(Error::content(path, format!("larger than the limit of {limit}")));
    }
    let bytes = read_start(path, size).map_err(|error| Error::file(path, error))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub(crate) fn load_file(path: &Path) -> Result<Results, Error> {
    parse(&read_text(path)?).map_err(|reason| Error::content(path, reason))
}

/// The results in a folder, and an error for each file that looks like results but cannot be read.
/// Where several files hold one experiment, as in `history/`, the latest counts.
pub(crate) fn load_folder(folder: &Path) -> Result<(Results, Vec<Error>), Error> {
    let entries = fs::read_dir(folder).map_err(|error| Error::file(folder, error))?;
    let is_json = |path: &PathBuf| path.extension().is_some_and(|e| e == "json") && path.is_file();
    let mut paths: Vec<PathBuf> = entries.flatten().map(|e| e.path()).filter(is_json).collect();
    paths
        .sort_by_cached_key(|path| (path.metadata().and_then(|m| m.modified()).ok(), path.clone()));
    let mut found = BTreeMap::new();
    let mut unreadable = Vec::new();
    for path in paths {
        let results = read_text(&path).and_then(|text| match parse(&text) {
            Ok(results) => Ok(results.experiments),
            Err(_) if is_other_json(&text) => Ok(Vec::new()),
            Err(reason) => Err(Error::content(&path, reason)),
        });
        match results {
            Ok(list) => {
                found.extend(list.into_iter().map(|m| ((m.name.clone(), m.input.clone()), m)))
            }
            Err(error) => unreadable.push(error),
        }
    }
    Ok((Results::new(found.into_values().collect()), unreadable))
}

fn is_other_json(text: &str) -> bool {
    match serde_json::from_str::<Envelope>(text) {
        Ok(envelope) => envelope.format.is_none() && envelope.experiments.is_none(),
        Err(_) => serde_json::from_str::<IgnoredAny>(text).is_ok(),
    }
}

/// What the names of a measurement's files start with.
pub(crate) fn stem(measurement: &Measurement) -> String {
    match measurement.input.as_str() {
        "" => slug(&measurement.name),
        input => format!("{}.{}", slug(&measurement.name), slug(input)),
    }
}

/// Writes a measurement's file. The one that it replaces is first copied to `history/`, with
/// a warning if it held more.
pub(crate) fn save(folder: &mut Folder, measurement: &Measurement) -> Result<(), Error> {
    let same_experiment = |folder: &Folder, name: &str| {
        load_file(&folder.path().join(name)).is_ok_and(|results| match &results.experiments[..] {
            [only] => only.name == measurement.name && only.input == measurement.input,
            _ => false,
        })
    };
    let name = folder.claim(&stem(measurement), "json", &same_experiment);
    let path = folder.path().join(&name);
    let results = Results::new(vec![measurement.clone()]);
    let mut json = serde_json::to_vec(&results).map_err(|error| Error::content(&path, error))?;
    json.push(b'\n');
    if path.exists() {
        let kept = folder.archive(&name)?;
        if let Some(lost) =
            load_file(&path)?.experiments.iter().find_map(|old| lost(old, measurement))
        {
            folder.warnings.push(format!(
                "{}: this run replaces one that also had {lost}. That run is kept as {}",
                measurement.title(),
                kept.display()
            ));
        }
    }
    write_whole(&path, &json)
}

/// What `old` holds and `new` does not, in words. A size or two may be down to the budget.
fn lost(old: &Measurement, new: &Measurement) -> Option<String> {
    let mut lost: Vec<String> = Vec::new();
    let (mut sizes, mut instructions) = (false, false);
    for before in &old.series {
        let same = |s: &&Series| s.variant == before.variant && s.threads == before.threads;
        let Some(after) = new.series.iter().find(same) else {
            lost.push(old.label(before));
            continue;
        };
        sizes |= before.points.iter().filter(|point| after.at(point.n).is_none()).count() > 2
            || after.points.len() * 2 <= before.points.len() && !before.points.is_empty();
        instructions |= before.instructions.is_some() && after.instructions.is_none();
    }
    lost.extend(sizes.then(|| "other sizes".into()));
    lost.extend(instructions.then(|| "instruction counts".into()));
    (!lost.is_empty()).then(|| lost.join(", "))
}
