//! The `hanoi` experiment. Every variant writes every move into a buffer that is made off the
//! clock.

use super::{Entry, Steps};
use crate::algorithms::hanoi::{self, GRAIN, Move, Stores, Writer};
use crate::error::Error;
use crate::experiment::Experiment;
use crate::harness::Job;
use crate::recursion;

pub(super) const ENTRY: Entry = Entry {
    name: "hanoi",
    unit: "disks",
    inputs: &["tower"],
    steps: Steps::ByOne,
    sizes: 8..=22,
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
        .oracle(|blank| shortest_solution(disks(blank)))
        .recursion("textbook", GRAIN, recursion!(|fork, out| fits(hanoi::textbook(fork, disks(out), out))))
            .describe("Moves the smaller disks aside, moves the largest, and puts the smaller ones back on it.")
            .theory(TWICE).operations("moves").colour(0)
        .changes("iterative", |out| iterate(out))
            .describe("Works out each move from its number in binary, without recursion.")
            .theory(TWICE).colour(2)
        .changes("tuned", |out| fits(hanoi::solve_into(disks(out), out)))
            .describe("Our fastest solver: the recursion, which copies the moves of small towers from a table.")
            .theory(TWICE).colour(1)
        .changes("tuned-par", |out| fits(hanoi::par_solve_into(disks(out), out)))
            .theory(TWICE).parallel_form_of("tuned")
        .unchecked("fill", |out| fill(out))
            .describe("Solves nothing: it only fills the list of moves, to show how fast any solver could be.")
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

/// There is only one, so every variant must write exactly these moves.
fn shortest_solution(disks: u32) -> Vec<Move> {
    let mut moves = Vec::with_capacity(1 << disks);
    hanoi::move_tower(disks, 0, 2, 1, &mut moves);
    moves
}

/// Sets every element to the same move, which takes as long as writing the buffer does. It uses the
/// same kind of stores as the tuned solver.
fn fill(out: &mut [Move]) {
    // Its two bytes are equal, so the compiler can use `memset`, which nothing beats in cache.
    const STEP: Move = Move::new(1, 8, 1).expect("such a move exists");
    static BLOCK: [Move; 4096] = [STEP; _];
    let (length, stores) = (out.len(), Stores::for_buffer(out.len()));
    if stores == Stores::Cached {
        return out.fill(STEP);
    }
    // After a first block that ends with a cache line, no line is shared between two blocks.
    let first = out.as_ptr().align_offset(64).min(BLOCK.len());
    let mut writer = Writer::new(out, stores);
    writer.extend(&BLOCK[..first]);
    for done in (first..length).step_by(BLOCK.len()) {
        writer.extend(&BLOCK[..BLOCK.len().min(length - done)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fill_writes_every_element() {
        for length in [0, 1, 5000, 1 << 23] {
            let mut padded = vec![Move::default(); length + 2];
            fill(&mut padded[1..=length]);
            assert_eq!(padded.iter().filter(|&&step| step != Move::default()).count(), length);
            assert_eq!([padded[0], padded[length + 1]], [Move::default(); 2]);
        }
    }
}
