//! Timings that were taken elsewhere.
//!
//! Each format hands its timings to one `Collector`, which sorts them into series. Medians of
//! samples and verdicts are left to the analysis.

mod collector;
mod criterion;
mod google;
mod hyperfine;
mod options;
mod parameters;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod vocabulary;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use collector::Collector;
pub(crate) use options::Options;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::results::{self, Measurement};

/// The longest file: millions of rows, and read within a second.
const MAX_BYTES: u64 = 256 << 20;

/// Why timings could not be read, and from where.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub(crate) struct Error {
    place: String,
    cause: text::Error,
}

type Outcome<T = ()> = Result<T, text::Error>;

/// Reads a file, a criterion folder, or standard input (`None` or `-`), in whichever format it is.
pub(crate) fn read(path: Option<&Path>, options: &Options) -> Result<Vec<Measurement>, Error> {
    let path = path.filter(|&path| path != Path::new("-"));
    let measurements = match path {
        None => read_stream(io::stdin(), "timings", options),
        Some(folder) if folder.is_dir() => criterion::read(folder),
        Some(file) => File::open(file).map_err(Into::into).and_then(|stream| {
            read_stream(stream, &file.file_stem().unwrap_or_default().to_string_lossy(), options)
        }),
    };
    let place = path.map_or_else(|| "standard input".into(), |path| path.display().to_string());
    measurements.map_err(|cause| Error { place, cause })
}

/// `name` stands in for the experiment and the variant where the file names none.
pub(crate) fn read_stream(
    stream: impl Read,
    name: &str,
    options: &Options,
) -> Outcome<Vec<Measurement>> {
    let text = text::read_all(stream, MAX_BYTES)?;

    let body = unwrapped(&text);
    let mut collector = Collector::new(name);
    if body.is_empty() {
        return Err(text::Error::new("there are no timings: it is empty"));
    } else if !body.starts_with('{') {
        table::read(&text, options, &mut collector)?;
        return collector.finish();
    }

    let json = google::without_non_finite(body);
    match from_json(&json, "valid JSON")? {
        Keys { experiments: Some(_), .. } | Keys { format: Some(_), .. } => {
            return results::parse(body)
                .map(|results| results.experiments)
                .map_err(text::Error::new);
        }
        Keys { benchmarks: Some(_), .. } => google::read(&json, options, &mut collector)?,
        Keys { results: Some(_), .. } => hyperfine::read_json(&json, options, &mut collector)?,
        _ => {
            return Err(text::Error::new(
                "this JSON is not from recurve, Google Benchmark or hyperfine; for criterion, give \
                 the folder",
            ));
        }
    }
    collector.finish()
}

/// `text` without the code fence or the comments that JSON picks up when it is passed around.
fn unwrapped(mut text: &str) -> &str {
    loop {
        text = text.trim_matches(text::is_space);
        match text.split_once('\n') {
            Some((first, rest)) if first.starts_with("```") || first.starts_with("//") => {
                text = rest
            }
            _ => return text.trim_end_matches('`'),
        }
    }
}

/// The keys that tell the JSON formats apart.
#[derive(Deserialize)]
struct Keys {
    format: Option<IgnoredAny>,
    experiments: Option<IgnoredAny>,
    benchmarks: Option<IgnoredAny>,
    results: Option<IgnoredAny>,
}

fn from_json<T: DeserializeOwned>(json: &str, expected: &str) -> Outcome<T> {
    serde_json::from_str(json).map_err(|error| match error.is_eof() {
        true => text::Error::new(format!("the JSON is cut short: {error}")),
        false => text::Error::new(format!("not {expected}: {error}")),
    })
}
