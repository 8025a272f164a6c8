//! The `quicksort` experiment.

mod randomised;

use super::{Entry, Steps, inputs};
use crate::algorithms::fork::{Sequential, trace};
use crate::algorithms::quicksort::{CUTOFF, GRAIN, par_tuned, steps, textbook, tuned};
use crate::error::Error;
use crate::experiment::Experiment;
use crate::harness::Job;
use crate::recursion;

pub(super) const ENTRY: Entry = Entry {
    name: "quicksort",
    unit: "elements",
    inputs: &["random", "sorted", "reversed", "few-distinct"],
    steps: Steps::Doubling,
    sizes: 1 << 6..=1 << 20,
    allowed: 1..=1 << 28,
    budget_s: 11,
    by_default: false,
    headline: "textbook",
    build,
};

const HALVES: &str = "T(n) = 2T(n/2) + n";
const ONE_LESS: &str = "T(n) = T(n-1) + n";

#[rustfmt::skip]
fn build(kind: &'static str) -> Result<Job, Error> {
    let last_pivot = if kind == "random" { HALVES } else { ONE_LESS };
    // With equals set aside, 20 distinct keys are done after a few levels.
    let good_pivot = if kind == "few-distinct" { "n" } else { HALVES };
    Experiment::new(ENTRY.name, move |n, seed| inputs::keys(kind, n, seed))
        .input_bytes(|n| n * size_of::<i32>())
        .oracle(|keys| sorted(keys))
        .changes("insertion", |keys| steps::insertion_sort(keys))
            .describe("Insertion sort: it moves each key left until it is in its place.")
            .theory(if kind == "sorted" { "n" } else { ONE_LESS }).bench_up_to(1 << 12).colour(4)
        .recursion("textbook", GRAIN, recursion!(|fork, keys| textbook(fork, keys)))
            .describe("Partitions around the last key, and then sorts both sides.")
            .theory(last_pivot).operations("comparisons").bench_up_to(1 << 17).colour(0)
        .changes("randomised", |keys| randomised::sort(Sequential, keys))
            .describe("Partitions around a random key, and sets the keys that equal it aside.")
            .counts("comparisons", |keys| trace(usize::MAX, |fork| randomised::sort(fork, &mut keys.clone())).1.work)
            .theory(good_pivot).bench_up_to(1 << 17).colour(2)
        .with_cutoff("tuned", CUTOFF, |keys, cutoff| tuned(keys, cutoff))
            .describe("Our fastest quicksort, which no input can make quadratic.")
            .theory(good_pivot).bench_up_to(1 << 17).colour(1)
        .changes("tuned-par", |keys| par_tuned(keys, CUTOFF))
            .theory(good_pivot).parallel_form_of("tuned")
        .into_job()
}

fn sorted(keys: &[i32]) -> Vec<i32> {
    let mut keys = keys.to_vec();
    keys.sort_unstable();
    keys
}
