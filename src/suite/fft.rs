//! The `fft` experiment: the transform of n complex points.

use super::fractions::fractions;
use super::{Entry, Steps};
use crate::algorithms::fft::{CUTOFF, Complex, GRAIN, agrees, direct, textbook, tuned};
use crate::error::Error;
use crate::experiment::Experiment;
use crate::harness::Job;
use crate::recursion;

pub(super) const ENTRY: Entry = Entry {
    name: "fft",
    unit: "points",
    inputs: &["random"],
    steps: Steps::PowersOfTwo,
    sizes: 1 << 4..=1 << 16,
    allowed: 1..=1 << 26,
    budget_s: 11,
    by_default: false,
    headline: "textbook",
    build,
};

const HALVES: &str = "T(n) = 2T(n/2) + n";
const POWERS: &str = "the sizes are powers of two";

#[rustfmt::skip]
fn build(_kind: &'static str) -> Result<Job, Error> {
    Experiment::new(ENTRY.name, signal)
        .input_bytes(|n| n * size_of::<Complex>())
        .oracle(|signal| stockham(signal))
        .agree_if(|wanted: &Vec<Complex>, found| agrees(wanted, found))
        .reads("direct", |signal| direct::transform(signal))
            .theory("n^2").bench_up_to(1 << 10).colour(4)
        .recursion("textbook", GRAIN, recursion!(|fork, signal| textbook(fork, signal).expect(POWERS)))
            .theory(HALVES).operations("butterflies").colour(0)
        .with_cutoff("tuned", CUTOFF, |signal, cutoff| tuned(signal, cutoff).expect(POWERS))
            .theory(HALVES).colour(1)
        .into_job()
}

fn signal(n: usize, seed: u64) -> Vec<Complex> {
    fractions(2 * n, seed).as_chunks().0.iter().map(|&[re, im]| Complex { re, im }).collect()
}

/// Stockham's transform. Unlike the variants it splits the frequencies, and has no recursion.
fn stockham(signal: &[Complex]) -> Vec<Complex> {
    let n = signal.len();
    let (mut from, mut to) = (signal.to_vec(), signal.to_vec());
    for stride in (0..n.ilog2()).map(|level| 1 << level) {
        for start in (0..n / 2).step_by(stride) {
            let root = Complex::root_of_unity(start, n);
            for j in start..start + stride {
                to[start + j] = from[j] + from[j + n / 2];
                to[start + j + stride] = (from[j] - from[j + n / 2]) * root;
            }
        }
        std::mem::swap(&mut from, &mut to);
    }
    from
}
