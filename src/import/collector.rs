//! Figures in any order, sorted into measurements.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;

use super::series::{Figure, Gathered, Label, SANE, two_groups};
use super::text::list::ensure_room;
use super::text::{Error, Failure, NOT_UTF8, Outcome, enumerate, printable, quote};
use crate::results::{Machine, Measurement, Series};
use crate::units;

/// The memory that a size takes until it is printed: 142 MB were measured for 300,000.
const BYTES_A_SIZE: usize = 500;

/// Limits that keep a run under 2 GB, however the timings are spread over sizes.
const MAX_TIMINGS: usize = 3_000_000;
pub(super) const MAX_SERIES: usize = 1000;

#[derive(Default)]
pub(super) struct Collector {
    name: String,
    pub(super) tool: Option<&'static str>,
    pub(super) machine: Option<Machine>,
    warnings: Vec<String>,
    /// For each reason to leave a figure out: how often it held, and where first.
    omitted: BTreeMap<&'static str, (usize, String)>,
    index: HashMap<Label, usize>,
    series: Vec<Gathered>,
    timings: usize,
}

impl Collector {
    pub(super) fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Adds a figure that was found at `place`, or leaves it out if no growth can be fitted to it.
    pub(super) fn add(
        &mut self,
        label: &Label,
        n: u64,
        figure: Figure,
        place: &dyn Display,
    ) -> Outcome {
        let (value, is_time) = (figure.value(), label.counted.is_empty());
        let at = self.position(label)?;
        if value == 0.0 && is_time {
            self.omit("a time of zero (the clock is too coarse: time many calls at once)", place);
        } else if value == 0.0 {
            self.omit("a count of zero", place);
        } else if is_time && !SANE.contains(&value) {
            let limits = format!("{:e} to {:e} s", SANE.start(), SANE.end());
            return Err(Error::new(format!("{place}: a time must be {limits}, not {value:?} s")));
        } else if !is_time && !(1.0..=u64::MAX as f64).contains(&value) {
            let why = format!("a count of {} must be 1 to 2^64, not {value:?}", label.counted);
            return Err(Error::new(format!("{place}: {why}: if it is a time, state its unit")));
        } else if n == 0 {
            self.omit("a size of zero (it says nothing of growth)", place);
        } else {
            self.count_one()?;
            self.series[at].figures.push((n, figure));
        }
        Ok(())
    }

    /// Notes that a run at size `n` gave no time.
    pub(super) fn fail(&mut self, label: &Label, n: u64, how: Failure) -> Outcome {
        let at = self.position(label)?;
        self.series[at].failures.insert(n, how);
        self.count_one()
    }

    /// Notes that a series failed at a size that is not known: the latest series, without a
    /// `label`.
    pub(super) fn abort(&mut self, label: Option<&Label>, why: &'static str) -> Outcome {
        let at = match (label, self.series.len()) {
            (None, count @ 1..) => count - 1,
            _ => self.position(label.unwrap_or(&Label::default()))?,
        };
        self.series[at].aborted = Some(why);
        Ok(())
    }

    /// Notes that a series has nothing at `place`.
    pub(super) fn add_blank(&mut self, label: &Label, place: &dyn Display) -> Outcome {
        self.omit("a cell that holds no time", place);
        self.position(label).map(drop)
    }

    /// Notes that what is at `place` is left out, because it has `what`.
    pub(super) fn omit(&mut self, what: &'static str, place: &dyn Display) {
        self.omitted.entry(what).or_insert_with(|| (0, place.to_string())).0 += 1;
    }

    /// Gives a reason to doubt the figures, once.
    pub(super) fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn count_one(&mut self) -> Outcome {
        self.timings += 1;
        if self.timings > MAX_TIMINGS {
            return Err(Error::new(format!("more than the limit of {MAX_TIMINGS} timings")));
        }
        Ok(())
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
        self.series.push(Gathered { label: label.clone(), ..Gathered::default() });
        Ok(self.series.len() - 1)
    }

    fn or_file_name(&self, name: &str) -> String {
        Some(printable(name))
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| printable(&self.name))
    }

    /// The measurements and their series, in the order in which they first appeared.
    pub(super) fn finish(mut self) -> Outcome<Vec<Measurement>> {
        let mut omissions: Vec<String> = Vec::new();
        for (what, (count, place)) in &self.omitted {
            let more = if *count > 1 { format!(" and {} more", count - 1) } else { String::new() };
            omissions.push(format!("left out {place}{more}, with {what}"));
        }
        let (empty, mut filled): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.series).into_iter().partition(Gathered::is_empty);
        if filled.is_empty() {
            omissions.insert(0, "there are no timings".into());
            return Err(Error::new(omissions.join("; ")));
        }
        self.warnings.extend(omissions);
        if !empty.is_empty() {
            let names = empty.iter().map(|series| quote(&self.or_file_name(&series.label.variant)));
            self.warn(format!("nothing is left of {}", enumerate(names.collect())));
        }
        if let Some(damaged) = filled.iter().find(|series| series.label.variant.contains('�')) {
            let name = quote(&damaged.label.variant);
            self.warn(format!("names such as {name} cannot be told apart; {NOT_UTF8}"));
        }

        ensure_room(BYTES_A_SIZE * filled.iter_mut().map(Gathered::sort).sum::<usize>())?;
        let mut measurements: Vec<Measurement> = Vec::new();
        for gathered in filled {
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
                    warnings: self.warnings.clone(),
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

/// A warning if `series` seems to hold the times of two different things.
fn pooling(series: &Series) -> Option<String> {
    let (n, factor) = two_groups(&series.points)?;
    Some(format!(
        "the samples of {} fall into groups far apart ({}× at n = {}): if the machine was not \
         disturbed, different benchmarks are pooled in it, and each needs a name",
        quote(&series.variant),
        units::three_digits(factor),
        units::size(n)
    ))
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
