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

    /// Whether no series of the same variant has more threads.
    pub(crate) fn is_widest(&self, series: &Series) -> bool {
        self.variant(&series.variant).is_some_and(|widest| widest.threads == series.threads)
    }
}
