//! The catalogue: binds each family to the harness. `cargo bench`, the command line and the plots
//! all come from here, so a new variant is one line in its family's file.

pub(crate) mod board_game;
mod closest_pair;
mod comparisons;
mod fft;
mod fractions;
mod game_tree;
mod hanoi;
pub(crate) mod inputs;
mod joins_only;
mod karatsuba;
pub(crate) mod max_subarray;
pub(crate) mod mergesort;
mod quicksort;
mod reversi;
mod selection;
mod strassen;
mod tictactoe;

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::error::Error;
use crate::harness::Job;

/// The catalogue, in the order of the report.
pub(crate) const CATALOGUE: [&Entry; 12] = [
    &max_subarray::ENTRY,
    &mergesort::ENTRY,
    &hanoi::ENTRY,
    &game_tree::ENTRY,
    &tictactoe::ENTRY,
    &reversi::ENTRY,
    &quicksort::ENTRY,
    &selection::ENTRY,
    &karatsuba::ENTRY,
    &strassen::ENTRY,
    &fft::ENTRY,
    &closest_pair::ENTRY,
];

/// One experiment of the catalogue.
pub(crate) struct Entry {
    pub(crate) name: &'static str,
    /// What n counts.
    pub(crate) unit: &'static str,
    /// The first is the default.
    pub(crate) inputs: &'static [&'static str],
    pub(crate) steps: Steps,
    /// The sizes of a default run.
    pub(crate) sizes: RangeInclusive<u64>,
    /// The sizes that may be asked for.
    pub(crate) allowed: RangeInclusive<u64>,
    /// The seconds of a default run.
    pub(crate) budget_s: u64,
    /// Whether `recurve run` takes it without being asked. Those together take under a minute.
    pub(crate) by_default: bool,
    /// The variant that stands for it in a summary.
    headline: &'static str,
    /// The generator and the variants, for one of `inputs`. The rest is filled in from this entry.
    build: fn(&'static str) -> Result<Job, Error>,
}

/// How an experiment goes from one size to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Steps {
    Doubling,
    /// Doubling, and no other sizes exist.
    PowersOfTwo,
    ByOne,
}

impl Steps {
    pub(crate) fn after(self, n: u64) -> Option<u64> {
        n.checked_add(if self == Self::ByOne { 1 } else { n.max(1) })
    }

    fn over(self, range: RangeInclusive<u64>) -> impl Iterator<Item = u64> {
        std::iter::successors(Some(*range.start()), move |&n| self.after(n))
            .take_while(move |n| n <= range.end())
    }
}

impl Entry {
    /// The default run on one kind of input.
    pub(crate) fn job(&self, input: &'static str) -> Result<Job, Error> {
        let mut job = self.job_to_tune(input)?;
        job.plan.variants.retain(|variant| !variant.only_to_tune);
        Ok(job)
    }

    /// The same, including the variants that only exist to be tuned.
    pub(crate) fn job_to_tune(&self, input: &'static str) -> Result<Job, Error> {
        let mut job = (self.build)(input)?;
        let plan = &mut job.plan;
        (plan.name, plan.input, plan.unit) = (self.name.into(), input.into(), self.unit.into());
        plan.sizes = self.steps.over(self.sizes.clone()).collect();
        plan.pilots = self.steps.over(*self.sizes.start()..=*self.allowed.end()).collect();
        plan.rank = CATALOGUE.iter().position(|entry| entry.name == self.name).map(|i| i as u32);
        plan.headline = Some(self.headline.into());
        plan.budget = Duration::from_secs(self.budget_s);
        // Six samples are the fewest for which a median has a 95% interval. The published figures
        // need more to agree between runs.
        plan.min_rounds = if self.by_default { 16 } else { 6 };
        Ok(job)
    }
}

/// Adds the catalogue's order, headline and colours to results that were saved without them.
#[cfg(feature = "cli")]
pub(crate) fn add_style(measurement: &mut crate::results::Measurement) {
    let entry = CATALOGUE.iter().find(|entry| entry.name == measurement.name);
    let ours = entry.filter(|_| measurement.rank.is_none() && measurement.seed.is_some());
    let Some(Ok(Job { plan, .. })) = ours.map(|entry| entry.job(entry.inputs[0])) else { return };
    (measurement.rank, measurement.headline) = (plan.rank, plan.headline);
    for series in &mut measurement.series {
        series.colour =
            plan.variants.iter().find(|v| v.name == series.variant).and_then(|v| v.colour);
    }
}

#[cfg(feature = "criterion")]
impl crate::experiment::Bench {
    /// A bench of recurve's own catalogue. It is public for `benches/catalogue.rs` alone.
    #[doc(hidden)]
    pub fn catalogue() -> Self {
        Self { jobs: CATALOGUE.iter().map(|entry| entry.job(entry.inputs[0])).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::WallClock;

    #[test]
    fn every_variant_gives_the_right_answer_on_every_input_from_the_smallest_size() {
        for entry in CATALOGUE {
            for input in entry.inputs {
                let mut job = entry.job_to_tune(input).unwrap();
                job.plan.sizes = entry.steps.over(entry.allowed.clone()).take(3).collect();
                job.plan.threads = vec![2];
                job.plan.budget = Duration::from_millis(40);
                let finished = job.run(&WallClock::new(), &mut |_| ()).unwrap();
                for series in finished.measurement.series {
                    let first = series.points.first().map(|point| point.n);
                    assert_eq!(first, Some(*entry.allowed.start()), "{}", series.variant);
                    assert!(series.description.is_some(), "{}", series.variant);
                    let baseline = series.variant.strip_suffix("-par");
                    assert!(baseline.is_none() || baseline == series.baseline.as_deref());
                }
            }
        }
    }
}
