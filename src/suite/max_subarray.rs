//! The `max-subarray` experiment.

use super::solver::Method::{Plain, Recursion};
use super::solver::Solver;
use super::{Entry, Steps, inputs};
use crate::algorithms::max_subarray::{self as subarray, Element, GRAIN, Subarray};
use crate::error::Error;
use crate::experiment::Experiment;
use crate::harness::Job;
use crate::recursion;

pub(super) const ENTRY: Entry = Entry {
    name: "max-subarray",
    unit: "elements",
    inputs: &inputs::GAIN_KINDS,
    steps: Steps::Doubling,
    sizes: 1 << 8..=1 << 22,
    allowed: 1..=1 << 28,
    budget_s: 14,
    by_default: true,
    headline: "textbook",
    build,
};

/// Every variant that finds the answer, for values of one type.
#[rustfmt::skip]
pub(crate) fn searches<T: Element>() -> Vec<Solver<T, Option<Subarray<T::Sum>>>> {
    vec![
        Solver::new("brute-force", "T(n) = T(n-1) + n", Plain(|values| subarray::brute_force(values)))
            .quadratic().colour(4),
        Solver::new("textbook", "T(n) = 2T(n/2) + n", Recursion(GRAIN, recursion!(|fork, values| subarray::textbook(fork, values))))
            .colour(0),
        Solver::new("linear", "T(n) = 2T(n/2) + 1", Recursion(GRAIN, recursion!(|fork, values| subarray::linear(fork, values))))
            .colour(3),
        Solver::new("kadane", "T(n) = T(n-1) + 1", Plain(|values| subarray::kadane(values)))
            .colour(2),
        Solver::new("tuned", "T(n) = 2T(n/2) + 1", Plain(|values| subarray::find(values)))
            .colour(1),
        Solver::new("tuned-par", "T(n) = 2T(n/2) + 1", Plain(|values| subarray::par_find(values)))
            .parallel_of("tuned"),
    ]
}

fn build(kind: &'static str) -> Result<Job, Error> {
    let mut experiment = Experiment::new(ENTRY.name, move |n, seed| inputs::gains(kind, n, seed))
        .input_bytes(|n| n * size_of::<i32>())
        .oracle(|values| subarray::kadane(values));
    for search in searches() {
        experiment = search.add_to(experiment, "additions", true);
    }
    let limit = experiment.unchecked("read", |values| subarray::read(values));
    limit.theory("n").physical_limit().colour(7).into_job()
}
