//! The `hanoi` experiment. Every variant writes every move into a buffer that is made off the clock.

use super::{Entry, Steps};
use crate::algorithms::hanoi::{self, GRAIN, Move};
use crate::error::Error;
use crate::experiment::Experiment;
use crate::harness::Job;
use crate::recursion;

pub(super) const ENTRY: Entry = Entry {
    name: "hanoi",
    unit: "disks",
    inputs: &["tower"],
    steps: Steps::ByOne,
    sizes: 8..=24,
    allowed: 0..=28,
    budget_s: 8,
    by_default: true,
    headline: "textbook",
    build,
};

const TWICE: &str = "T(n) = 2T(n-1) + 1";

#[rustfmt::skip]
fn build(_kind: &'static str) -> Result<Job, Error> {
    Experiment::new(ENTRY.name, |disks, _seed| vec![Move::default(); (1 << disks) - 1])
        .input_bytes(|disks| size_of::<Move>() << disks)
        .oracle(|blank| replayed(blank))
        .recursion("textbook", GRAIN, recursion!(|fork, out| fits(hanoi::textbook(fork, disks(out), out))))
            .theory(TWICE).operations("moves").colour(0)
        .changes("iterative", |out| iterate(out))
            .theory(TWICE).colour(2)
        .changes("tuned", |out| fits(hanoi::solve_into(disks(out), out)))
            .theory(TWICE).colour(1)
        .changes("tuned-par", |out| fits(hanoi::par_solve_into(disks(out), out)))
            .theory(TWICE).parallel_of("tuned")
        .unchecked("fill", |out| hanoi::fill(out))
            .theory("2^n").physical_limit().colour(7)
        .into_job()
}

fn disks(buffer: &[Move]) -> u32 {
    (buffer.len() + 1).ilog2()
}

fn fits<T>(outcome: Result<T, hanoi::Error>) -> T {
    outcome.expect("the buffer has the length for its disks")
}

fn iterate(out: &mut [Move]) {
    fits(hanoi::moves(disks(out))).zip(out).for_each(|(next, slot)| *slot = next);
}

/// The shortest solution is unique, so one that the checker has replayed is the answer. If the
/// checker objects, the blank buffer stands in, and every variant fails.
fn replayed(blank: &[Move]) -> Vec<Move> {
    let mut moves = blank.to_vec();
    fits(hanoi::solve_into(disks(blank), &mut moves));
    if hanoi::check(disks(blank), moves.iter().copied()).is_ok() { moves } else { blank.to_vec() }
}
