//! Timings in any order, sorted into measurements.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;

use super::Outcome;
use crate::import::text::{Error, printable, quote};
use crate::results::{Machine, Measurement, Point, Series};

/// Limits that keep a run well under 1 GB, however the timings are spread over sizes.
const MAX_TIMINGS: usize = 3_000_000;
pub(super) const MAX_SERIES: usize = 1000;

/// Times in seconds whose squares and ratios cannot overflow.
const SANE: std::ops::RangeInclusive<f64> = 1e-18..=1e18;

/// What tells one series from another. An empty name is filled in with that of the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Label {
    pub(super) experiment: String,
    pub(super) input: String,
    pub(super) variant: String,
    pub(super) threads: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Time {
    Sample(f64),
    /// A sample that recurve took.
    Paired {
        seconds: f64,
        round: u32,
        batch: u32,
    },
    Summary {
        median: f64,
        low: f64,
        high: f64,
    },
}

impl Time {
    fn seconds(self) -> f64 {
        match self {
            Self::Sample(seconds) | Self::Paired { seconds, .. } => seconds,
            Self::Summary { median, .. } => median,
        }
    }
}

/// How a run ended without a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Failure {
    Error,
    Timeout,
}

#[derive(Default)]
pub(super) struct Collector {
    name: String,
    pub(super) tool: Option<&'static str>,
    pub(super) machine: Option<Machine>,
    pub(super) warnings: Vec<String>,
    /// For each reason to leave a timing out: how often it held, and where first.
    omitted: BTreeMap<&'static str, (usize, String)>,
    index: HashMap<Label, usize>,
    series: Vec<(Label, Vec<(u64, Time)>)>,
    failures: HashMap<usize, BTreeMap<u64, Failure>>,
    timings: usize,
}

impl Collector {
    pub(super) fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Adds a timing that was found at `place`, or leaves it out if no growth can be fitted to it.
    pub(super) fn add(
        &mut self,
        label: &Label,
        n: u64,
        time: Time,
        place: &dyn Display,
    ) -> Outcome {
        let seconds = time.seconds();
        if seconds == 0.0 {
            self.omit("a time of zero (the clock is too coarse: time many calls at once)", place);
        } else if !SANE.contains(&seconds) {
            let limits = format!("{:e} to {:e} s", SANE.start(), SANE.end());
            return Err(Error::new(format!("{place}: a time must be {limits}, not {seconds:?} s")));
        } else if n == 0 {
            self.omit("a size of zero (it says nothing of growth)", place);
        } else if self.timings == MAX_TIMINGS {
            return Err(Error::new(format!("more than the limit of {MAX_TIMINGS} timings")));
        } else {
            let at = self.position(label)?;
            self.series[at].1.push((n, time));
            self.timings += 1;
        }
        Ok(())
    }

    /// Notes that a run at size `n` gave no time.
    pub(super) fn fail(&mut self, label: &Label, n: u64, how: Failure) -> Outcome {
        let at = self.position(label)?;
        self.failures.entry(at).or_default().insert(n, how);
        Ok(())
    }

    /// Notes that the timing at `place` is left out, because it has `what`.
    pub(super) fn omit(&mut self, what: &'static str, place: &dyn Display) {
        self.omitted.entry(what).or_insert_with(|| (0, place.to_string())).0 += 1;
    }

    fn position(&mut self, label: &Label) -> Outcome<usize> {
        if let Some(&at) = self.index.get(label) {
            return Ok(at);
        }
        if self.series.len() == MAX_SERIES {
            let variant = quote(&label.variant);
            return Err(Error::new(format!("{variant} is past the limit of {MAX_SERIES} series")));
        }
        self.index.insert(label.clone(), self.series.len());
        self.series.push((label.clone(), Vec::new()));
        Ok(self.series.len() - 1)
    }

    /// The measurements and their series, in the order in which they first appeared.
    pub(super) fn finish(mut self) -> Outcome<Vec<Measurement>> {
        let omissions = self.omitted.iter().map(|(what, (count, place))| match count {
            1 => format!("left out {place}, with {what}"),
            _ => format!("left out {place} and {} more, with {what}", count - 1),
        });
        let omissions: Vec<String> = omissions.collect();
        if self.series.is_empty() {
            let all = ["there are no timings".into()].into_iter().chain(omissions);
            return Err(Error::new(all.collect::<Vec<String>>().join("; ")));
        }
        self.warnings.extend(omissions);

        let or_name = |given: String| match printable(&given) {
            name if name.is_empty() => printable(&self.name),
            name => name,
        };
        let mut measurements: Vec<Measurement> = Vec::new();
        for (at, (Label { experiment, input, variant, threads }, timings)) in
            self.series.into_iter().enumerate()
        {
            let stopped = self.failures.get(&at).map(why_stopped);
            let (name, variant, points) = (or_name(experiment), or_name(variant), points(timings));
            let series = Series {
                variant,
                threads: threads.max(1),
                points,
                failed: stopped.is_some(),
                stopped,
                ..Series::default()
            };
            match measurements.iter_mut().find(|m| m.name == name && m.input == input) {
                Some(measurement) => measurement.series.push(series),
                None => measurements.push(Measurement {
                    name,
                    input,
                    machine: self.machine.clone(),
                    version: self.tool.map(String::from),
                    warnings: self.warnings.clone(),
                    series: vec![series],
                    ..Measurement::default()
                }),
            }
        }
        measurements.iter_mut().for_each(|measurement| set_baselines(&mut measurement.series));
        Ok(measurements)
    }
}

fn why_stopped(failures: &BTreeMap<u64, Failure>) -> String {
    let timed_out = failures.values().all(|&how| how == Failure::Timeout);
    let sizes: Vec<String> = failures.keys().take(12).map(|&n| crate::units::size(n)).collect();
    format!("it {} at n = {}", if timed_out { "timed out" } else { "failed" }, sizes.join(", "))
}

fn points(mut timings: Vec<(u64, Time)>) -> Vec<Point> {
    timings.sort_by_key(|&(n, _)| n);
    let sizes = || timings.chunk_by(|a, b| a.0 == b.0);
    let mut points = Vec::with_capacity(sizes().count());
    points.extend(sizes().map(point));
    points
}

/// Of several summaries at one size, each median counts as a sample.
fn point(timings: &[(u64, Time)]) -> Point {
    if let [(n, Time::Summary { median, low, high })] = *timings {
        let low_s = if SANE.contains(&low) { low.min(median) } else { median };
        let high_s = if SANE.contains(&high) { high.max(median) } else { median };
        return Point { n, median_s: median, low_s, high_s, ..Point::default() };
    }
    let pairing = timings.iter().map(|&(_, time)| match time {
        Time::Paired { round, batch, .. } => Some((round, batch)),
        _ => None,
    });
    let (rounds, batches) = pairing.collect::<Option<(Vec<u32>, Vec<u32>)>>().unwrap_or_default();
    let samples_s = timings.iter().map(|(_, time)| time.seconds()).collect();
    Point { n: timings[0].0, samples_s, rounds, batches, ..Point::default() }
}

/// `X-par` is compared with `X`, and any other variant with itself on fewer threads.
fn set_baselines(all: &mut [Series]) {
    for at in 0..all.len() {
        let Series { variant, threads, .. } = &all[at];
        let twin = all.iter().find(|other| variant.strip_suffix("-par") == Some(&other.variant));
        let fewer =
            || all.iter().find(|other| other.variant == *variant && other.threads < *threads);
        all[at].baseline = twin.or_else(fewer).map(|baseline| baseline.variant.clone());
    }
}
