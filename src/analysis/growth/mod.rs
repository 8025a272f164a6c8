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
pub(super) mod rise;
#[cfg(test)]
mod tests;
mod verdict;

use crate::results::{Count, Growth, Point, Quantity, Scale, Series};

/// How `quantity` grows in `series`, whose medians and adjusted times are filled in.
pub(super) fn of(series: &Series, quantity: Quantity, _scale: Scale) -> Growth {
    if quantity.is_exact() {
        let points = series.by_size(quantity).map_or_else(Vec::new, |counts| counts.points);
        let counts = points.iter().map(|&(n, count)| Count { n, operations: count.value as u64 });
        return of_counts(&Vec::from_iter(counts));
    }
    let fit = if series.threads > 1 { of_parallel_times } else { of_times };
    let mut growth = fit(&series.points);
    if series.stopped.is_some() && growth.advice.is_some() {
        // Asking for more sizes is no help to a series that did not reach those it was given.
        growth.advice = (!series.failed).then(|| "raise the budget".into());
    }
    growth
}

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
