//! The `selection` experiment: the median of n keys.

mod median_of_medians;

use super::{Entry, Steps, inputs};
use crate::algorithms::fork::{Fork, Sequential, trace};
use crate::algorithms::selection::{CUTOFF, GRAIN, par_tuned, textbook, tuned};
use crate::error::Error;
use crate::experiment::Experiment;
use crate::harness::Job;
use crate::recursion;

pub(super) const ENTRY: Entry = Entry {
    name: "selection",
    unit: "elements",
    inputs: &["random", "sorted", "few-distinct"],
    steps: Steps::Doubling,
    // Below this, the count of the median of medians is still rising towards its 13n.
    sizes: 1 << 10..=1 << 20,
    allowed: 1..=1 << 28,
    budget_s: 11,
    by_default: false,
    headline: "textbook",
    build,
};

const SHRINKS: &str = "T(n) = T(3n/4) + n";

#[rustfmt::skip]
fn build(kind: &'static str) -> Result<Job, Error> {
    Experiment::new(ENTRY.name, move |n, seed| inputs::keys(kind, n, seed))
        .input_bytes(|n| n * size_of::<i32>())
        .verify(|keys, found: &Option<i32>| found.is_some_and(|found| is_median(keys, found)))
        .changes("sort-first", |keys| by_sorting(keys))
            .describe("Sorts all the keys, and takes the middle one.")
            .theory_if(kind == "random", "n log n").bench_up_to(1 << 17).colour(4)
        .recursion("textbook", GRAIN, recursion!(|fork, keys| textbook(fork, keys, middle(keys)).ok()))
            .describe("Quickselect: it splits around a random key, and goes on in the part that holds the median.")
            .theory(SHRINKS).operations("comparisons").bench_up_to(1 << 17).colour(0)
        .reads("median-of-medians", |keys| by_medians(Sequential, keys))
            .describe("Quickselect with a pivot that is never bad: the median of the medians of groups of five.")
            .counts("comparisons", |keys| trace(usize::MAX, |fork| by_medians(fork, keys)).1.work)
            .theory("T(n) = T(n/5) + T(7n/10) + n").bench_up_to(1 << 17).colour(2)
        .with_cutoff("tuned", CUTOFF, |keys, cutoff| in_place(keys, cutoff))
            .describe("Our fastest selection, which works in place and takes its pivots from a sample.")
            .theory(SHRINKS).colour(1)
        .changes("tuned-par", |keys| on_rayon(keys))
            .theory(SHRINKS).parallel_form_of("tuned")
        .into_job()
}

fn middle(keys: &[i32]) -> usize {
    keys.len() / 2
}

fn by_sorting(keys: &mut [i32]) -> Option<i32> {
    keys.sort_unstable();
    Some(keys[middle(keys)])
}

fn by_medians(fork: impl Fork, keys: &[i32]) -> Option<i32> {
    Some(median_of_medians::select(fork, keys, middle(keys)))
}

fn in_place(keys: &mut [i32], cutoff: usize) -> Option<i32> {
    tuned(keys, middle(keys), cutoff).ok().copied()
}

fn on_rayon(keys: &mut [i32]) -> Option<i32> {
    par_tuned(keys, middle(keys), CUTOFF).ok().copied()
}

fn is_median(keys: &[i32], found: i32) -> bool {
    let smaller = keys.iter().filter(|&&key| key < found).count();
    let equal = keys.iter().filter(|&&key| key == found).count();
    (smaller..smaller + equal).contains(&middle(keys))
}
