//! The `max-subarray` experiment.

use super::{Entry, Steps, inputs};
use crate::harness::Job;
use crate::max_subarray::{self as subarray, GRAIN};
use crate::{Error, Experiment, recursion};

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

#[rustfmt::skip]
fn build(kind: &'static str) -> Result<Job, Error> {
    Experiment::new(ENTRY.name, move |n, seed| inputs::gains(kind, n, seed))
        .input_bytes(|n| n * size_of::<i32>())
        .oracle(|values| subarray::kadane(values))
        .reads("brute-force", |values| subarray::brute_force(values))
            .theory("T(n) = T(n-1) + n").bench_up_to(1 << 13).colour(4)
        .recursion("textbook", GRAIN, recursion!(|fork, values| subarray::textbook(fork, values)))
            .theory("T(n) = 2T(n/2) + n").operations("additions").colour(0)
        .recursion("linear", GRAIN, recursion!(|fork, values| subarray::linear(fork, values)))
            .theory("T(n) = 2T(n/2) + 1").operations("additions").colour(3)
        .reads("kadane", |values| subarray::kadane(values))
            .theory("T(n) = T(n-1) + 1").colour(2)
        .reads("tuned", |values| subarray::find(values))
            .theory("T(n) = 2T(n/2) + 1").colour(1)
        .reads("tuned-par", |values| subarray::par_find(values))
            .theory("T(n) = 2T(n/2) + 1").parallel_of("tuned")
        .unchecked("read", |values| subarray::read(values))
            .theory("n").physical_limit().colour(7)
        .into_job()
}
