//! Which growth class the data support.
//!
//! Each class is scored by how likely a real machine is to have bent it into the data: `drift`
//! holds the model of a machine and `habits` its numbers, `fit` weighs one class, `contest` all of
//! them, and `verdict` draws the line. docs/verdicts.md explains the method.

mod contest;
#[cfg(test)]
mod corpus;
mod curve;
mod drift;
mod fit;
mod habits;
mod landmarks;
#[cfg(test)]
mod tests;
mod verdict;

use crate::results::{Count, Growth, Point};

/// The verdict on timings whose medians and intervals are filled in.
pub(crate) fn of_times(points: &[Point]) -> Growth {
    verdict::of(&curve::of_times(points), &habits::TIMES)
}

/// The same for a variant that runs on several threads.
pub(crate) fn of_parallel_times(points: &[Point]) -> Growth {
    verdict::of(&curve::of_times(points), &habits::PARALLEL_TIMES)
}

/// The verdict on exact counts.
pub(crate) fn of_counts(counts: &[Count]) -> Growth {
    let growth = verdict::of(&curve::of_counts(counts), &habits::COUNTS);
    Growth { overhead_s: None, cliffs: Vec::new(), ..growth }
}
