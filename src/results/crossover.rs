//! Where two variants change places, as plain data.

use serde::Serialize;

use super::{Measurement, Series};

/// The size from which one variant is quicker than another that was ahead until then. A variant
/// that ran on several numbers of threads counts with the most.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Crossover {
    pub(crate) winner: String,
    pub(crate) loser: String,
    pub(crate) n: u64,
    /// The ends of the interval of `n`, which allows for noise and for the gap between sizes.
    pub(crate) low: u64,
    pub(crate) high: u64,
}

impl Measurement {
    /// The series that solve the problem; of a variant's, the one with the most threads.
    pub(crate) fn contenders(&self) -> impl Iterator<Item = &Series> {
        self.series.iter().filter(|series| !series.limit && self.is_widest(series))
    }

    /// Whether several series were timed, all at one and the same size. They can be compared, but
    /// nobody asks how they grow.
    pub(crate) fn is_comparison_at_one_size(&self) -> bool {
        let sizes = || self.series.iter().flat_map(|series| &series.points).map(|point| point.n);
        sizes().count() > 1 && sizes().min() == sizes().max()
    }

    /// Whether no series of the same variant has more threads.
    pub(crate) fn is_widest(&self, series: &Series) -> bool {
        self.variant(&series.variant).is_some_and(|widest| widest.threads == series.threads)
    }
}
