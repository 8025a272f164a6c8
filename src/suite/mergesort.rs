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
    budget_s: 20,
    build,
};

const HALVES: &str = "T(n) = 2T(n/2) + n";

#[rustfmt::skip]
fn build(kind: &'static str) -> Result<Job, Error> {
    let mut job = Experiment::new(ENTRY.name, move |n, seed| inputs::keys(kind, n, seed))
        .input_bytes(|n| n * size_of::<i32>())
        .oracle(|keys| sorted(keys))
        .recursion("textbook", GRAIN, recursion!(|fork, keys| textbook(fork, keys)))
            .theory(HALVES).operations("comparisons")
        .recursion("serial-merge", GRAIN, recursion!(|fork, keys| textbook(JoinsOnly(fork), keys)))
            .theory(HALVES).operations("comparisons")
        .changes("tuned", |keys| mergesort::sort(keys))
            .theory(HALVES)
        .changes("tuned-par", |keys| mergesort::par_sort(keys))
            .theory(HALVES).parallel_of("tuned")
        .changes("std-stable", |keys| keys.sort())
            .theory("n log n")
        .changes("std-unstable", |keys| keys.sort_unstable())
            .theory("n log n")
        .changes("rayon-stable", |keys| keys.par_sort())
            .theory("n log n").parallel_of("std-stable")
        .changes("rayon-unstable", |keys| keys.par_sort_unstable())
            .theory("n log n").parallel_of("std-unstable")
        .into_job()?;
    // On one thread the serial merge is the textbook sort, so only its parallel form is news.
    job.plan.variants.retain(|variant| variant.name != "serial-merge");
    for variant in &mut job.plan.variants {
        if variant.name == "serial-merge-par" {
            (variant.name, variant.baseline) = ("serial-merge".into(), Some("textbook".into()));
        }
        // The other sorts look for order, and are owed n log n only where there is none to find.
        if kind != "random" && variant.operations.is_none() {
            (variant.expected, variant.recurrence) = (None, None);
        }
    }
    Ok(job)
}

fn sorted(keys: &[i32]) -> Vec<i32> {
    let mut keys = keys.to_vec();
    keys.sort_unstable();
    keys
}
