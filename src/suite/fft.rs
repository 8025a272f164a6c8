//! The `fft` experiment: the transform of n complex points.

use super::fractions::fractions;
use super::{Entry, Steps};
use crate::algorithms::fft::{CUTOFF, Complex, GRAIN, par_tuned, textbook, tuned};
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
        .reads("direct", |signal| direct(signal))
            .describe("Works out each frequency from the definition, as a sum over all points.")
            .theory("n^2").bench_up_to(1 << 10).colour(4)
        .recursion("textbook", GRAIN, recursion!(|fork, signal| textbook(fork, signal).expect(POWERS)))
            .describe("Transforms the even points and the odd points, and then combines them.")
            .theory(HALVES).operations("butterflies").colour(0)
        .with_cutoff("tuned", CUTOFF, |signal, cutoff| tuned(signal, cutoff).expect(POWERS))
            .describe("Our fastest transform, which uses vector instructions and takes several levels at once.")
            .theory(HALVES).colour(1)
        .changes("tuned-par", |signal| par_tuned(signal, CUTOFF).expect(POWERS))
            .theory(HALVES).parallel_form_of("tuned")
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

/// The transform by its definition.
fn direct(signal: &[Complex]) -> Vec<Complex> {
    let n = signal.len();
    let roots: Vec<Complex> = (0..n).map(|k| Complex::root_of_unity(k, n)).collect();
    let frequency = |k: usize| {
        let terms = signal.iter().enumerate().map(|(j, &x)| x * roots[j.wrapping_mul(k) & (n - 1)]);
        terms.fold(Complex::default(), |sum, term| sum + term)
    };
    (0..n).map(frequency).collect()
}

/// Whether `found` is `wanted` but for rounding: within (8 log₂ n + √n) ε of its size, both in the
/// 2-norm. The logarithm allows for the recursion, and the root for the direct method's long sums.
fn agrees(wanted: &[Complex], found: &[Complex]) -> bool {
    let square = |z: Complex| z.re * z.re + z.im * z.im;
    let error: f64 = wanted.iter().zip(found).map(|(&x, &y)| square(x - y)).sum();
    let size: f64 = wanted.iter().copied().map(square).sum();
    let n = wanted.len() as f64;
    let bound = (8.0 * n.log2() + n.sqrt()) * f64::EPSILON;
    found.len() == wanted.len() && error.sqrt() <= bound * size.sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_than_rounding_is_no_agreement() {
        let point = |re: f64| [Complex { re, im: 1.0 }; 8];
        assert!(agrees(&point(1.0), &point(1.0 + 1e-15)));
        assert!(
            !agrees(&point(1.0), &point(1.0 + 1e-13)) && !agrees(&point(1.0), &point(f64::NAN))
        );
    }
}
