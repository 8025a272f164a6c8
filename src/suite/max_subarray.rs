//! The `max-subarray` experiment.

use super::{Entry, Steps, inputs};
use crate::algorithms::max_subarray::{self as subarray, Element, GRAIN, read};
use crate::error::Error;
use crate::experiment::Experiment;
use crate::harness::Job;
use crate::recursion;

pub(super) const ENTRY: Entry = Entry {
    name: "max-subarray",
    unit: "elements",
    inputs: &inputs::GAIN_KINDS,
    steps: Steps::Doubling,
    sizes: 1 << 8..=1 << 21,
    allowed: 1..=1 << 28,
    budget_s: 14,
    by_default: true,
    headline: "textbook",
    build,
};

/// The one variant that is too slow for a long input.
pub(crate) const BRUTE_FORCE: &str = "brute-force";

/// Every variant that finds the answer, to search a user's own numbers with.
#[cfg(feature = "cli")]
pub(crate) fn searches<T: Element + PartialEq + 'static>() -> Experiment<Vec<T>> {
    with_searches(Experiment::new(ENTRY.name, |_, _| Vec::new()))
}

#[rustfmt::skip]
fn with_searches<T: Element + PartialEq + 'static>(experiment: Experiment<Vec<T>>) -> Experiment<Vec<T>> {
    experiment
        .changes(BRUTE_FORCE, |values| subarray::brute_force(values))
            .describe("Adds up every range, and keeps the best.")
            .theory("T(n) = T(n-1) + n").bench_up_to(1 << 13).colour(4)
        .recursion("textbook", GRAIN, recursion!(|fork, values| subarray::textbook(fork, values)))
            .describe("Solves both halves, and then looks for a better range across the middle.")
            .theory("T(n) = 2T(n/2) + n").operations("additions").colour(0)
        .recursion("linear", GRAIN, recursion!(|fork, values| subarray::linear(fork, values)))
            .describe("Solves both halves, and combines four sums from each, so that nothing is read twice.")
            .theory("T(n) = 2T(n/2) + 1").operations("additions").colour(3)
        .changes("kadane", |values| subarray::kadane(values))
            .describe("Kadane's single pass, which starts a new range whenever the sum turns negative.")
            .theory("T(n) = T(n-1) + 1").colour(2)
        .changes("tuned", |values| subarray::find(values))
            .describe("Our fastest search: the linear recursion, with vector instructions for short parts.")
            .theory("T(n) = 2T(n/2) + 1").colour(1)
        .changes("tuned-par", |values| subarray::par_find(values))
            .theory("T(n) = 2T(n/2) + 1").parallel_form_of("tuned")
}

#[rustfmt::skip]
fn build(kind: &'static str) -> Result<Job, Error> {
    let experiment = Experiment::new(ENTRY.name, move |n, seed| inputs::gains(kind, n, seed))
        .input_bytes(|n| n * size_of::<i32>())
        .oracle(|values| subarray::kadane(values));
    with_searches(experiment)
        .unchecked("read", |values| read(values))
            .describe("Solves nothing: it only reads the array, to show how fast any search could be.")
            .theory("n").physical_limit().colour(7)
        .into_job()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_skips_no_element() {
        for n in [0, 1, 127, 128, 1000, 4096, 70_001] {
            let values = inputs::gains("full-range", n, 5);
            assert_eq!(read(&values), values.iter().copied().fold(0, i32::wrapping_add), "{n}");
        }
    }
}
