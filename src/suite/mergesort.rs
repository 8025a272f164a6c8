//! The `mergesort` experiment.

use rayon::slice::ParallelSliceMut;

use super::{Entry, Steps, inputs};
use crate::fork::JoinsOnly;
use crate::harness::Job;
use crate::mergesort::{self, GRAIN, textbook};
use crate::{Error, Experiment, recursion};

pub(super) const ENTRY: Entry = Entry {
    name: "mergesort",
    unit: "elements",
    inputs: &inputs::KEY_KINDS,
    steps: Steps::Doubling,
    sizes: 1 << 8..=1 << 20,
    allowed: 1..=1 << 28,
    budget_s: 16,
    by_default: true,
    headline: "textbook",
    build,
};

const HALVES: &str = "T(n) = 2T(n/2) + n";

#[rustfmt::skip]
fn build(kind: &'static str) -> Result<Job, Error> {
    // The other sorts look for order, and are owed n log n only where there is none to find.
    let unordered = kind == "random";
    Experiment::new(ENTRY.name, move |n, seed| inputs::keys(kind, n, seed))
        .input_bytes(|n| n * size_of::<i32>())
        .oracle(|keys| sorted(keys))
        .recursion("textbook", GRAIN, recursion!(|fork, keys| textbook(fork, keys)))
            .theory(HALVES).operations("comparisons").colour(0)
        // On one thread it is the textbook sort, so only its parallel form is news.
        .parallel_recursion("serial-merge", GRAIN, recursion!(|fork, keys| textbook(JoinsOnly(fork), keys)))
            .theory(HALVES).operations("comparisons").parallel_of("textbook").colour(5)
        .changes("tuned", |keys| mergesort::sort(keys))
            .theory_if(unordered, HALVES).colour(1)
        .changes("tuned-par", |keys| mergesort::par_sort(keys))
            .theory_if(unordered, HALVES).parallel_of("tuned")
        .changes("std-stable", |keys| keys.sort())
            .theory_if(unordered, "n log n").colour(2)
        .changes("std-unstable", |keys| keys.sort_unstable())
            .theory_if(unordered, "n log n").colour(3)
        .changes("rayon-stable", |keys| keys.par_sort())
            .theory_if(unordered, "n log n").parallel_of("std-stable")
        .changes("rayon-unstable", |keys| keys.par_sort_unstable())
            .theory_if(unordered, "n log n").parallel_of("std-unstable")
        .into_job()
}

fn sorted(keys: &[i32]) -> Vec<i32> {
    let mut keys = keys.to_vec();
    keys.sort_unstable();
    keys
}
