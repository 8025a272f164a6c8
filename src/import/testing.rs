//! What the tests of the importers share.

use std::path::{Path, PathBuf};

use super::{Options, read, read_stream};
use crate::results::Measurement;

pub(super) fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

pub(super) fn export(name: &str) -> PathBuf {
    data("exports").join(name)
}

#[track_caller]
pub(super) fn read_export(name: &str) -> Measurement {
    let mut all = read(&export(name), &Options::default()).unwrap();
    assert_eq!(all.len(), 1);
    all.remove(0)
}

pub(super) fn read_with(text: &str, options: &Options) -> Result<Vec<Measurement>, String> {
    read_stream(&mut text.as_bytes(), "file", options).map_err(|error| error.to_string())
}

#[track_caller]
pub(super) fn parse(text: &str) -> Measurement {
    match read_with(text, &Options::default()) {
        Ok(mut all) => all.remove(0),
        Err(error) => panic!("{text:?}: {error}"),
    }
}

#[track_caller]
pub(super) fn refusal(text: &str) -> String {
    read_with(text, &Options::default()).expect_err(text)
}

pub(super) fn size_column(name: &str) -> Options {
    Options { size_column: Some(name.to_owned()).into(), ..Options::default() }
}

/// Every sample, as `variant n=seconds,seconds n=seconds; variant …`.
pub(super) fn digest(measurement: &Measurement) -> String {
    let series = measurement.series.iter().map(|series| {
        let points =
            series.points.iter().map(|point| format!(" {}={:?}", point.n, point.samples_s));
        format!("{}{}", series.variant, points.collect::<String>().replace(['[', ']'], ""))
    });
    series.collect::<Vec<_>>().join("; ")
}

pub(super) fn variants(measurement: &Measurement) -> Vec<&str> {
    measurement.series.iter().map(|series| &*series.variant).collect()
}

/// The sizes of each series, as `variant: 1 2 4; variant on 2: 1 2`, and why any has stopped.
pub(super) fn outline(measurement: &Measurement) -> String {
    let series = measurement.series.iter().map(|series| {
        let threads =
            if series.threads > 1 { format!(" on {}", series.threads) } else { "".into() };
        let sizes: String = series.points.iter().map(|point| format!(" {}", point.n)).collect();
        let why =
            crate::report::gaps::in_words(&series.gaps).into_iter().map(|why| format!(", {why}"));
        format!("{}{threads}:{sizes}{}", series.variant, why.collect::<String>())
    });
    series.collect::<Vec<_>>().join("; ")
}

/// The first time of each series, to three digits.
pub(super) fn first_times(measurement: &Measurement) -> Vec<String> {
    let points = measurement.series.iter().map(|series| &series.points[0]);
    let times = points.map(|point| point.samples_s.first().copied().unwrap_or(point.median_s));
    times.map(crate::units::seconds).collect()
}

#[track_caller]
pub(super) fn assert_warns(measurement: &Measurement, words: &str) {
    let warnings = &measurement.warnings;
    assert!(warnings.iter().any(|warning| warning.contains(words)), "{warnings:?}");
}
