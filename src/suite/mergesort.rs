//! The `mergesort` experiment.

use rayon::slice::ParallelSliceMut;

use super::solver::Method::{Plain, Recursion};
use super::solver::Solver;
use super::{Entry, Steps, inputs};
use crate::algorithms::fork::JoinsOnly;
use crate::algorithms::mergesort::{self, GRAIN, Key, hybrid, textbook};
use crate::error::Error;
use crate::experiment::Experiment;
use crate::harness::Job;
use crate::recursion;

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

/// Every variant, for keys of one type.
#[rustfmt::skip]
pub(crate) fn sorts<T: Key + Ord>() -> Vec<Solver<T, ()>> {
    let [tuned, tuned_par] = tuned_sorts();
    vec![
        Solver::new("textbook", HALVES, Recursion(GRAIN, recursion!(|fork, keys| textbook(fork, keys))))
            .with_scratch().colour(0),
        // On one thread it is the textbook sort, so only its parallel form is news.
        Solver::new("serial-merge", HALVES, Recursion(GRAIN, recursion!(|fork, keys| textbook(JoinsOnly(fork), keys))))
            .with_scratch().parallel_of("textbook").colour(5),
        tuned,
        tuned_par,
        Solver::new("std-stable", "n log n", Plain(<[T]>::sort))
            .with_scratch().colour(2),
        Solver::new("std-unstable", "n log n", Plain(<[T]>::sort_unstable))
            .colour(3),
        Solver::new("rayon-stable", "n log n", Plain(<[T]>::par_sort))
            .with_scratch().parallel_of("std-stable"),
        Solver::new("rayon-unstable", "n log n", Plain(<[T]>::par_sort_unstable))
            .parallel_of("std-unstable"),
    ]
}

/// Those of the [`sorts`] that have a kernel for each width of key.
pub(crate) fn tuned_sorts<T: Key>() -> [Solver<T, ()>; 2] {
    [
        Solver::new("tuned", HALVES, Plain(mergesort::sort)).with_scratch().colour(1),
        Solver::new("tuned-par", HALVES, Plain(mergesort::par_sort))
            .with_scratch()
            .parallel_of("tuned"),
    ]
}

fn build(kind: &'static str) -> Result<Job, Error> {
    // The other sorts look for order, and are owed n log n only where there is none to find.
    let unordered = matches!(kind, "random" | "worst");
    let mut experiment = Experiment::new(ENTRY.name, move |n, seed| inputs::keys(kind, n, seed))
        .input_bytes(|n| n * size_of::<i32>())
        .oracle(|keys| sorted(keys));
    for sort in sorts() {
        experiment = sort.add_to(experiment, "comparisons", unordered);
    }
    let hybrid =
        experiment.with_cutoff("hybrid", hybrid::CUTOFF, |keys, cutoff| hybrid::sort(keys, cutoff));
    hybrid.only_to_tune().into_job()
}

fn sorted(keys: &[i32]) -> Vec<i32> {
    let mut keys = keys.to_vec();
    keys.sort_unstable();
    keys
}
