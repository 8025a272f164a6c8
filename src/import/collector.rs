//! Figures and gaps in any order, sorted into measurements.

use std::collections::HashMap;
use std::fmt::Display;

use super::options::Options;
use super::series::{Figure, Gathered, Label, SANE, two_groups};
use super::text::list::ensure_room;
use super::text::{Error, NOT_UTF8, Outcome, enumerate, printable, quote};
use crate::results::{Gap, Machine, Measurement, Reason, Series};
use crate::units;

/// The memory that a size takes until it is printed.
const BYTES_A_SIZE: usize = 500;

/// Limits that keep a run under 2 GB, however the timings are spread over sizes.
const MAX_TIMINGS: usize = 3_000_000;
pub(super) const MAX_SERIES: usize = 1000;

/// So many places are remembered for each reason. The rest are counted.
const PLACES_KEPT: usize = 5;

pub(super) struct Collector<'a> {
    pub(super) options: &'a Options,
    /// The file's name, which stands in for any name that is missing.
    name: &'a str,
    pub(super) tool: Option<&'static str>,
    pub(super) machine: Option<Machine>,
    readings: Vec<String>,
    warnings: Vec<String>,
    /// Where there were gaps, for the warnings; and the gaps that belong to no series.
    losses: Vec<Loss>,
    file_gaps: Vec<Loss>,
    index: HashMap<Label, usize>,
    series: Vec<Gathered>,
    timings: usize,
}

/// The places that gave no sample for one reason.
struct Loss {
    reason: Reason,
    places: Vec<String>,
    count: usize,
}

impl<'a> Collector<'a> {
    pub(super) fn new(name: &'a str, options: &'a Options) -> Self {
        Self {
            options,
            name,
            tool: None,
            machine: None,
            readings: Vec::new(),
            warnings: Vec::new(),
            losses: Vec::new(),
            file_gaps: Vec::new(),
            index: HashMap::new(),
            series: Vec::new(),
            timings: 0,
        }
    }

    /// Adds a figure that was found at `place`.
    pub(super) fn add(
        &mut self,
        label: &Label,
        n: u64,
        figure: Figure,
        place: &dyn Display,
    ) -> Outcome {
        let (value, is_time) = (figure.value, label.counted.is_empty());
        if n == 0 {
            return self.add_gap(label, Some(0), Reason::NoSize, place);
        } else if value == 0.0 && (is_time || !self.options.for_comparison) {
            self.add_gap(label, Some(n), Reason::Rounded, place)?;
        } else if is_time && !SANE.contains(&value) {
            let limits = format!("{:e} to {:e} s", SANE.start(), SANE.end());
            return Err(Error::new(format!("{place}: a time must be {limits}, not {value:?} s")));
        } else if !is_time && value != 0.0 && !(1.0..=u64::MAX as f64).contains(&value) {
            let why = format!("a count of {} must be 1 to 2^64, not {value:?}", label.counted);
            return Err(Error::new(format!("{place}: {why}. If it is a time, state its unit")));
        }
        self.series_of(label)?.figures.push((n, figure));
        Ok(())
    }

    /// Records that a series has no sample at `place`.
    pub(super) fn add_gap(
        &mut self,
        label: &Label,
        n: Option<u64>,
        reason: Reason,
        place: &dyn Display,
    ) -> Outcome {
        if !reason.is_failure() {
            Loss::record(&mut self.losses, reason, place);
        }
        let gaps = &mut self.series_of(label)?.gaps;
        gaps.entry((n, reason as u8))
            .or_insert_with(|| Gap::new(n, reason).because(place.to_string()));
        Ok(())
    }

    /// Records a gap that belongs to no one series, such as a line that was not understood.
    pub(super) fn add_file_gap(&mut self, reason: Reason, place: &dyn Display) {
        Loss::record(&mut self.file_gaps, reason, place);
    }

    /// Gives a reason to doubt the figures, once.
    pub(super) fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|earlier| earlier == warning) {
            self.warnings.push(warning.into());
        }
    }

    /// Adds a sentence on what was read, once.
    pub(super) fn say(&mut self, sentence: String) {
        if self.readings.len() < PLACES_KEPT && !self.readings.contains(&sentence) {
            self.readings.push(sentence);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.series.is_empty()
    }

    fn series_of(&mut self, label: &Label) -> Outcome<&mut Gathered> {
        self.timings += 1;
        if self.timings > MAX_TIMINGS {
            return Err(Error::new(format!("more than the limit of {MAX_TIMINGS} timings")));
        } else if let Some(&at) = self.index.get(label) {
            return Ok(&mut self.series[at]);
        } else if self.series.len() == MAX_SERIES {
            let variant = quote(&label.variant);
            return Err(Error::new(format!("{variant} is past the limit of {MAX_SERIES} series")));
        }
        self.index.insert(label.clone(), self.series.len());
        Ok(self.series.push_mut(Gathered { label: label.clone(), ..Gathered::default() }))
    }

    fn or_file_name(&self, name: &str) -> String {
        Some(printable(name))
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| printable(self.name))
    }

    /// The measurements and their series, in the order in which they first appeared.
    pub(super) fn finish(mut self) -> Outcome<Vec<Measurement>> {
        let mut gaps: Vec<Gap> = self.file_gaps.iter().map(Loss::gap).collect();
        if self.series.is_empty() && gaps.iter().any(|gap| gap.reason.is_failure()) {
            let keyed = gaps.drain(..).map(|gap| ((gap.n, gap.reason as u8), gap)).collect();
            self.series.push(Gathered { gaps: keyed, ..Gathered::default() });
        }
        let mut all = std::mem::take(&mut self.series);
        let sizes: usize =
            all.iter_mut().map(|series| series.settle(self.options.for_comparison)).sum();
        let losses: Vec<String> =
            self.losses.iter().chain(&self.file_gaps).map(Loss::warning).collect();
        if sizes == 0 && !all.iter().any(Gathered::has_failed) {
            return Err(Error::new(
                [vec!["there are no timings".into()], losses].concat().join("; "),
            ));
        }
        ensure_room(BYTES_A_SIZE * sizes)?;
        self.warnings.extend(losses);
        if let Some(damaged) = all.iter().find(|series| series.label.variant.contains('�')) {
            let name = quote(&damaged.label.variant);
            self.warn(&format!("names such as {name} cannot be told apart; {NOT_UTF8}"));
        }

        let mut measurements: Vec<Measurement> = Vec::new();
        for gathered in all {
            let name = self.or_file_name(&gathered.label.experiment);
            let (input, variant) =
                (&gathered.label.input, self.or_file_name(&gathered.label.variant));
            let at = measurements.iter().position(|m| m.name == name && m.input == *input);
            let at = at.unwrap_or_else(|| {
                measurements.push(Measurement {
                    name,
                    input: input.clone(),
                    machine: self.machine.clone(),
                    version: self.tool.map(String::from),
                    reading: Some(self.readings.join(" ")),
                    warnings: self.warnings.clone(),
                    gaps: gaps.clone(),
                    ..Measurement::default()
                });
                measurements.len() - 1
            });
            let series = gathered.into_series(variant);
            measurements[at].warnings.extend(pooling(&series));
            measurements[at].series.push(series);
        }
        measurements.iter_mut().for_each(|measurement| set_baselines(&mut measurement.series));
        Ok(measurements)
    }
}

impl Loss {
    fn record(all: &mut Vec<Self>, reason: Reason, place: &dyn Display) {
        let loss = match all.iter().position(|loss| loss.reason == reason) {
            Some(at) => &mut all[at],
            None => all.push_mut(Self { reason, places: Vec::new(), count: 0 }),
        };
        loss.count += 1;
        if loss.count <= PLACES_KEPT {
            loss.places.push(place.to_string());
        }
    }

    fn places(&self) -> String {
        match self.count - self.places.len() {
            0 => enumerate(self.places.clone()),
            more => format!("{} and {more} more", self.places.join(", ")),
        }
    }

    fn gap(&self) -> Gap {
        Gap::new(None, self.reason).because(self.places())
    }

    fn warning(&self) -> String {
        let what = match self.reason {
            Reason::Blank => "there is no figure at",
            Reason::Rounded => "a figure of 0 says nothing about growth (time many calls at once):",
            Reason::NoSize => {
                "no growth can be fitted without a size above 0, so these are left out:"
            }
            Reason::Unmatched => "the pattern does not match the figures at",
            Reason::Unreadable => "the figures could not be understood at",
            _ => "the file tells of a failure at",
        };
        format!("{what} {}", self.places())
    }
}

/// A warning if `series` seems to hold the times of two different things.
fn pooling(series: &Series) -> Option<String> {
    let (n, factor) = two_groups(&series.points)?;
    Some(format!(
        "the samples of {} fall into groups far apart ({}× at n = {}). Unless the machine was \
         disturbed, it holds the times of different benchmarks, and each needs a name",
        quote(&series.variant),
        units::three_digits(factor),
        units::size(n)
    ))
}

/// `X-par` is compared with `X`, and any other variant with itself on fewer threads.
fn set_baselines(all: &mut [Series]) {
    for at in 0..all.len() {
        let Series { variant, threads, .. } = &all[at];
        let sequential =
            all.iter().find(|other| variant.strip_suffix("-par") == Some(&other.variant));
        let fewer =
            || all.iter().find(|other| other.variant == *variant && other.threads < *threads);
        all[at].baseline = sequential.or_else(fewer).map(|baseline| baseline.variant.clone());
    }
}
